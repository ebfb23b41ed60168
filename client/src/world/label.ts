import type { Point } from "../net/protocol";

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

  moveTo({ x, y }: Point): void {
    this.element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }

  remove(): void {
    this.element.remove();
  }
}
