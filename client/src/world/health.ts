import type { Label } from "./label";

export class HealthBar {
  private readonly bar: HTMLElement;
  private health?: number;

  constructor(label: Label) {
    this.bar = label.addSpan("gauge health");
    this.bar.hidden = true;
  }

  /** Returns the health lost since the last call. */
  show(of?: { health: number; max_health: number }): number {
    if (of?.health === this.health) return 0;
    const lost = of && this.health !== undefined ? this.health - of.health : 0;
    this.health = of?.health;
    this.bar.hidden = !of;
    if (of) this.bar.style.setProperty("--share", String(of.health / of.max_health));
    return lost;
  }
}
