// The visitors who wait by the tavern.
import type { Visitor } from "../../net/colony";
import type { Point } from "../../net/protocol";
import { language } from "../../state/language";
import { battle, colony } from "../../state/room";
import { Gait } from "../people/gait";
import { Label, setText } from "../label";
import type { Frame } from "../frame";
import type { Theatre } from "../world";
import type { Silhouettes } from "./silhouettes";
import { TOWNSFOLK_SIZE } from "./townsfolk";
import { scatter, seedOf } from "../random";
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
    private readonly theatre: Theatre,
    private readonly silhouettes: Silhouettes,
  ) {}

  draw(player: Point, frame: Frame): void {
    const { stage, puppets } = this.theatre;
    // They sit out a raid indoors.
    const visitors = battle.get() ? [] : (colony.get()?.visitors ?? []);
    for (const id of this.guests.keys()) if (!visitors.some((visitor) => visitor.id === id)) this.dismiss(id);
    const distance = ({ x, y }: Point) => Math.hypot(player.x - x, player.y - y);
    // They stand too close together for all to be named.
    const [nearest] = visitors.toSorted((a, b) => distance(a) - distance(b));
    for (const visitor of visitors) {
      const { id, appearance, ready } = visitor;
      const { gait, tag, marker } = this.guests.get(id) ?? this.admit(visitor);
      tag.element.hidden = !stage.sees(visitor, TAG_HEIGHT);
      gait.moveTo(visitor, frame.elapsed);
      if (tag.element.hidden) continue;
      const isNoticing = distance(visitor) < NOTICE_TILES;
      gait.face(isNoticing ? player : stage.towardsCamera(visitor, 1));
      const offbeat = scatter(seedOf(id), 9) * 10;
      puppets.draw({ role: "visitor", size: TOWNSFOLK_SIZE, offbeat, appearance, gait, waving: isNoticing }, frame);
      this.silhouettes.draw("visitor", gait.place, TOWNSFOLK_SIZE);
      tag.moveTo(stage.toScreen(visitor, TAG_HEIGHT));
      tag.element.classList.toggle("ready", ready);
      tag.element.classList.toggle("unnamed", visitor !== nearest);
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
    const tag = new Label(this.theatre.host, "visitor-tag");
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
