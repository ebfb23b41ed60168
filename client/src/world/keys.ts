// The keys that drive the avatar. They go by position, so WASD is the same cluster on every layout.
import type { Point } from "../net/protocol";

const DIRECTIONS: Record<string, Point> = {
  KeyW: { x: 0, y: -1 },
  KeyA: { x: -1, y: 0 },
  KeyS: { x: 0, y: 1 },
  KeyD: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowRight: { x: 1, y: 0 },
};
const USE = "KeyE";
const INPUT_METHOD_KEY_CODE = 229;
const TAKES_KEYS = "input:not([type=checkbox]), textarea, select, dialog";

const isInside = ({ target }: Event, selector: string) => target instanceof Element && !!target.closest(selector);

/** Whether a key press is free to be a game control, and is not typing or a browser shortcut. */
export function isGameKey(event: KeyboardEvent): boolean {
  return !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isInside(event, TAKES_KEYS));
}

/** Whether the key belongs to an input method. Safari ends the composition before the Enter that ends it arrives. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE;
}

export function drivesAvatar({ code }: KeyboardEvent): boolean {
  return code in DIRECTIONS || code === USE;
}

interface Listener {
  steer(direction: Point, at: number): void;
  use(held: boolean): void;
}

export function listenToKeys(listener: Listener, signal: AbortSignal): void {
  const held = new Set<string>();

  function change(code: string, isDown: boolean, at: number): void {
    if (held.has(code) === isDown) return;
    if (isDown) held.add(code);
    else held.delete(code);
    if (code === USE) return listener.use(isDown);
    const sum = (axis: keyof Point) => [...held].reduce((total, key) => total + (DIRECTIONS[key]?.[axis] ?? 0), 0);
    listener.steer({ x: Math.sign(sum("x")), y: Math.sign(sum("y")) }, at);
  }

  function press(event: KeyboardEvent): void {
    // macOS reports no key as let go while Cmd is held, so the avatar would walk on for ever.
    if (event.metaKey) return releaseAll();
    const scrollsWindow = event.code.startsWith("Arrow") && isInside(event, "[role=dialog]");
    if (!isGameKey(event) || !drivesAvatar(event) || scrollsWindow) return;
    event.preventDefault();
    change(event.code, true, event.timeStamp);
  }

  function releaseAll(): void {
    for (const code of held) change(code, false, performance.now());
  }

  addEventListener("keydown", press, { signal });
  addEventListener("keyup", (event) => change(event.code, false, event.timeStamp), { signal });
  addEventListener("blur", releaseAll, { signal });
  addEventListener("focusin", (event) => isInside(event, TAKES_KEYS) && releaseAll(), { signal });
}
