// One tooltip for the page, shown for whichever `data-tooltip` element has the pointer or the focus. An attribute
// needs no wrapper, so a widget that gains or loses its tooltip keeps its element, and with it the focus.
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { controls } from "../../state/controls";

const ID = "tooltip";
const GAP = 8;
const LONG_PRESS_MS = 450;

function place(tip: HTMLElement, anchor: HTMLElement): void {
  const text = anchor.checkVisibility() ? (anchor.dataset.tooltip ?? "") : "";
  if (tip.textContent !== text) tip.textContent = text;
  const box = anchor.getBoundingClientRect();
  const centred = box.left + (box.width - tip.offsetWidth) / 2;
  const left = Math.max(GAP, Math.min(centred, innerWidth - tip.offsetWidth - GAP));
  const above = box.top - tip.offsetHeight - GAP;
  tip.style.translate = `${Math.round(left)}px ${Math.round(above < GAP ? box.bottom + GAP : above)}px`;
}

const anchorOf = ({ target }: Event) =>
  target instanceof Element ? target.closest<HTMLElement>("[data-tooltip]") : null;

/** A finger shows a tooltip by a tap, or on what a tap would press, by a long press that then presses nothing. */
function followFingers(show: (anchor: HTMLElement | null) => void, signal: AbortSignal): void {
  let timer: number | undefined;
  let wasLong = false;

  function press(event: PointerEvent): void {
    wasLong = false;
    if (event.pointerType === "mouse") return;
    const anchor = anchorOf(event);
    const isPressable = (event.target as Element).closest(":is(button, a, input, select):not([aria-disabled=true])");
    show(isPressable ? null : anchor);
    clearTimeout(timer);
    if (!anchor || !isPressable) return;
    timer = setTimeout(() => {
      wasLong = true;
      show(anchor);
    }, LONG_PRESS_MS);
  }

  function swallow(event: Event): void {
    if (!wasLong) return;
    wasLong = event.type !== "click";
    event.preventDefault();
    event.stopPropagation();
  }

  const options = { signal, capture: true };
  addEventListener("pointerdown", press, options);
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => clearTimeout(timer), options);
  // The finger has begun to scroll.
  addEventListener("pointercancel", () => wasLong || show(null), options);
  for (const name of ["click", "contextmenu"]) addEventListener(name, swallow, options);
}

function useAnchor(): HTMLElement | null {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  useEffect(() => {
    const lifetime = new AbortController();
    const { signal } = lifetime;
    const hasKeys = () => controls.get() === "keys";
    followFingers(setAnchor, signal);
    addEventListener("pointermove", (event) => event.pointerType === "mouse" && setAnchor(anchorOf(event)), { signal });
    addEventListener("focusin", (event) => hasKeys() && setAnchor(anchorOf(event)), { signal });
    addEventListener("focusout", () => hasKeys() && setAnchor(null), { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && setAnchor(null), { signal });
    return () => lifetime.abort();
  }, []);
  return anchor;
}

export function Tooltip() {
  const anchor = useAnchor();
  const ref = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const tip = ref.current;
    if (!anchor || !tip) return;
    // The anchor can scroll, change or vanish under it at any time.
    let request = 0;
    const follow = () => {
      place(tip, anchor);
      request = requestAnimationFrame(follow);
    };
    follow();
    const described = anchor.contains(document.activeElement) ? document.activeElement : anchor;
    described?.setAttribute("aria-describedby", ID);
    return () => {
      cancelAnimationFrame(request);
      described?.removeAttribute("aria-describedby");
    };
  }, [anchor]);

  return anchor && <div ref={ref} id={ID} role="tooltip" />;
}
