import type { Point } from "../net/protocol";

const FLOAT_MS = 1600;

/** Leaves the page alone if the text is there already, since labels are written on every frame. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Text that is pinned to a place in the world. It is HTML, so it stays sharp and can be read aloud. */
export class Label {
  readonly element = document.createElement("div");

  constructor(host: HTMLElement, className: string) {
    this.element.className = `world-label ${className}`;
    host.append(this.element);
  }

  addSpan(className: string, text = ""): HTMLElement {
    const span = this.element.appendChild(document.createElement("span"));
    span.className = className;
    span.textContent = text;
    return span;
  }

  /** Adds text that drifts up and away. */
  float(text: string, style: "gain" | "hit" | "shot" | "hurt"): void {
    const span = this.addSpan(`floating ${style}`, text);
    setTimeout(() => span.remove(), FLOAT_MS);
  }

  moveTo({ x, y }: Point): void {
    this.element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }

  remove(): void {
    this.element.remove();
  }
}
