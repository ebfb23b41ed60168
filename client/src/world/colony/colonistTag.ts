import type { Colonist } from "../../net/colony";
import type { Point } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { language } from "../../state/language";
import { describe, type Phase } from "../../state/trips";
import { Label, setText } from "../label";
import { thumbnailOf } from "../models/thumbnail";

/** Flags for a colonist who is stuck or hungry and, when it is open, their name and what they are doing. */
export class ColonistTag extends Label {
  private readonly stuckFlag = this.addSpan("flag", "!");
  private readonly hungerFlag = this.addSpan("flag hunger");
  private readonly card = this.addSpan("card");
  private readonly who = this.card.appendChild(this.addSpan("who"));
  private readonly quirk = this.card.appendChild(this.addSpan("quirk"));
  private readonly hunger = this.card.appendChild(this.addSpan("hunger-note"));
  private readonly doing = this.card.appendChild(this.addSpan("doing"));

  constructor(host: HTMLElement) {
    super(host, "colonist-tag");
    const picture = thumbnailOf({ look: "item.bread" });
    if (picture) this.hungerFlag.style.backgroundImage = `url("${picture}")`;
  }

  /** Without a pixel, the colonist is out of view. */
  draw(colonist: Colonist, phase: Phase, pixel: Point | undefined, isOpen: boolean): void {
    const { name, hungry, waiting, quirk = "", mood = "" } = colonist;
    const isShown = !!pixel && (isOpen || hungry || !!waiting);
    this.element.toggleAttribute("hidden", !isShown);
    if (!isShown) return;
    this.moveTo(pixel);
    this.element.classList.toggle("open", isOpen);
    this.stuckFlag.toggleAttribute("hidden", !waiting);
    this.hungerFlag.toggleAttribute("hidden", !hungry);
    if (!isOpen) return;
    setText(this.who, name);
    setText(this.quirk, catalog.get()?.colony?.quirks[quirk]?.name ?? "");
    this.quirk.dataset.mood = mood;
    setText(this.hunger, hungry ? language.get().words.colonist.hungry : "");
    setText(this.doing, describe(colonist, phase));
  }
}
