// One click's worth, for every button in the page.
//
// The second half of a double click often lands on something that the first half brought there: the next row of a list,
// a dialog's Yes, or a window that has just opened. No single button can know that, so it is dropped here before any
// button hears of it. The browser counts clicks by the player's own double-click setting. Someone who goes on clicking
// means it, and gets one press for each pause.

/** How long a button rests after a press. */
export const PAUSE_MS = 500;

/** These only move the view, so each click counts. */
const FREE_TO_REPEAT = ".pager, .minimap, [role=tablist]";

export function dropDoubleClicks(): void {
  let countedAt = -Infinity;

  function onClick(event: MouseEvent): void {
    const button = event.target instanceof Element && event.target.closest("button, a");
    const isEcho = event.detail === 2 || (event.detail > 2 && event.timeStamp - countedAt < PAUSE_MS);
    if (isEcho && button && !button.closest(FREE_TO_REPEAT)) drop(event);
    else countedAt = event.timeStamp;
  }

  // A held Enter would press a button, or send a form, as fast as the keyboard repeats.
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && event.repeat) drop(event);
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKeyDown, { capture: true });
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
