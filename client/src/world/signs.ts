import type { Point } from "../net/protocol";
import { language } from "../state/language";
import { Label, setText } from "./label";
import type { Stage } from "./stage";

const formats = new Map<string, Intl.NumberFormat>();

/** As 1.36K. */
export function compact(amount: number): string {
  const { locale } = language.get();
  const format =
    formats.get(locale) ?? new Intl.NumberFormat(locale, { notation: "compact", maximumSignificantDigits: 3 });
  formats.set(locale, format);
  return format.format(amount);
}

export interface Sign {
  /** Tells it from the others of its style. */
  key: string | number;
  style: string;
  text?: string;
  color?: string;
}

/** Labels that are listed afresh each frame. */
export class Signs {
  private readonly labels = new Map<string, { label: Label; caption: HTMLElement }>();
  private readonly listed = new Set<string>();

  constructor(
    private readonly host: HTMLElement,
    private readonly stage: Stage,
  ) {}

  /** For the caller to place. */
  take({ key, style, text = "", color }: Sign): Label {
    const name = `${style} ${key}`;
    let entry = this.labels.get(name);
    if (!entry) {
      const label = new Label(this.host, style);
      this.labels.set(name, (entry = { label, caption: label.addSpan("caption") }));
    }
    this.listed.add(name);
    setText(entry.caption, text);
    if (color) entry.label.element.style.setProperty("--accent", color);
    return entry.label;
  }

  /** Over a place, if that is in view. */
  post(sign: Sign, place: Point, height: number): Label | undefined {
    if (!this.stage.sees(place, height + 1)) return;
    const label = this.take(sign);
    label.moveTo(this.stage.toScreen(place, height));
    return label;
  }

  endFrame(): void {
    for (const [name, { label }] of this.labels) {
      if (this.listed.has(name)) continue;
      label.remove();
      this.labels.delete(name);
    }
    this.listed.clear();
  }

  release(): void {
    for (const { label } of this.labels.values()) label.remove();
  }
}
