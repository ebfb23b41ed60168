// One tooltip for the page, shown for whichever `data-tooltip` element has the pointer or the focus. An attribute
// needs no wrapper, so a widget that gains or loses its tooltip keeps its element, and with it the focus.
import { useEffect, useLayoutEffect, useRef, useState } from "react";

const ID = "tooltip";
const GAP = 8;

function place(tip: HTMLElement, anchor: HTMLElement): void {
  const text = anchor.checkVisibility() ? (anchor.dataset.tooltip ?? "") : "";
  if (tip.textContent !== text) tip.textContent = text;
  const box = anchor.getBoundingClientRect();
  const centred = box.left + (box.width - tip.offsetWidth) / 2;
  const left = Math.max(GAP, Math.min(centred, innerWidth - tip.offsetWidth - GAP));
  const above = box.top - tip.offsetHeight - GAP;
  tip.style.translate = `${Math.round(left)}px ${Math.round(above < GAP ? box.bottom + GAP : above)}px`;
}

function useAnchor(): HTMLElement | null {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  useEffect(() => {
    const lifetime = new AbortController();
    const { signal } = lifetime;
    const show = ({ target }: Event) =>
      setAnchor(target instanceof Element ? target.closest<HTMLElement>("[data-tooltip]") : null);
    addEventListener("pointermove", show, { signal });
    addEventListener("focusin", show, { signal });
    addEventListener("focusout", () => setAnchor(null), { signal });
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
