// The visitors who wait by the tavern.
import type { Point, Visitor } from "../../net/protocol";
import { language } from "../../state/language";
import { battle, colony } from "../../state/room";
import { Gait } from "../people/gait";
import { Label, setText } from "../label";
import type { Puppets } from "../people/puppets";
import { seedOf } from "../random";
import type { Stage } from "../stage";

interface Guest {
  gait: Gait;
  tag: Label;
  marker: HTMLElement;
}

const TAG_HEIGHT = 1.45;
const NOTICE_TILES = 3.5;

export class Guests {
  private readonly guests = new Map<string, Guest>();

  constructor(
    private readonly host: HTMLElement,
    private readonly puppets: Puppets,
  ) {}

  draw(stage: Stage, player: Point, elapsed: number, seconds: number): void {
    // They sit out a raid indoors.
    const visitors = battle.get() ? [] : (colony.get()?.visitors ?? []);
    for (const id of this.guests.keys()) if (!visitors.some((visitor) => visitor.id === id)) this.dismiss(id);
    for (const visitor of visitors) {
      const { id, appearance, x, y, ready } = visitor;
      const { gait, tag, marker } = this.guests.get(id) ?? this.admit(visitor);
      tag.element.hidden = !stage.sees(visitor, TAG_HEIGHT);
      gait.moveTo(visitor, elapsed);
      if (tag.element.hidden) continue;
      const isNoticing = Math.hypot(player.x - x, player.y - y) < NOTICE_TILES;
      gait.face(isNoticing ? player : { x, y: y + 1 });
      this.puppets.draw({ seed: seedOf(id), appearance, gait, waving: isNoticing }, seconds);
      tag.moveTo(stage.toScreen(visitor, TAG_HEIGHT));
      tag.element.classList.toggle("ready", ready);
      setText(marker, ready ? "✓" : "!");
      marker.ariaLabel = language.get().words.visitor[ready ? "ready" : "quest"];
    }
  }

  visitorAt(stage: Stage, pixel: Point): string | undefined {
    return stage.personAt(
      pixel,
      [...this.guests].map(([id, { gait }]) => [id, gait.place]),
    );
  }

  release(): void {
    for (const id of this.guests.keys()) this.dismiss(id);
  }

  private admit({ id, name, x, y }: Visitor): Guest {
    const tag = new Label(this.host, "visitor-tag");
    const guest = { gait: new Gait({ x, y }), tag, marker: tag.addSpan("marker") };
    guest.marker.role = "img";
    tag.addSpan("card", name);
    this.guests.set(id, guest);
    return guest;
  }

  private dismiss(id: string): void {
    this.guests.get(id)?.tag.remove();
    this.guests.delete(id);
  }
}
