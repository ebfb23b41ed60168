// The quarry as a setting for the world.
import { connection } from "../../net/connection";
import type { Events, Point } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { allPedestals, ownTheft, wholeRocks } from "../../state/mining";
import { me } from "../../state/player";
import { quarry } from "../../state/room";
import { centreOf, tileAt } from "../../state/things";
import { play } from "../../sound/speaker";
import type { Frame } from "../frame";
import type { Verb } from "../hands";
import { Scenery } from "../scenery";
import type { Scene, Setting, Theatre } from "../world";
import { Bases } from "./bases";
import { openPedestal, quarryVerbs } from "./verbs";
import { Drops } from "./drops";
import { drawGuides } from "./guides";
import { Pit } from "./pit";
import { Rocks } from "./rocks";
import { Trimmings } from "./trimmings";
import { compact } from "../signs";

class QuarryScene implements Scene {
  private readonly props = new Scenery();
  private readonly pit = new Pit();
  private readonly trimmings: Trimmings;
  private readonly rocks: Rocks;
  private readonly bases: Bases;
  private readonly drops: Drops;

  constructor(private readonly theatre: Theatre) {
    const { stage, signal } = theatre;
    this.trimmings = new Trimmings(theatre);
    this.rocks = new Rocks(theatre);
    this.bases = new Bases(theatre);
    this.drops = new Drops(theatre);
    theatre.show(this.pit, this.props, this.bases, this.drops);
    theatre.finally(
      connection.on("quarry.struck", (event) => this.showSwing(event)),
      connection.on("quarry.dropped", (event) => this.drops.begin(event)),
    );
    const pointedAt = ({ offsetX, offsetY }: MouseEvent) => this.bases.pedestalAt({ x: offsetX, y: offsetY });
    const hover = (event: MouseEvent) => (stage.canvas.dataset.site = pointedAt(event) ? "thing" : "none");
    const click = (event: MouseEvent) => {
      const pedestal = pointedAt(event);
      if (pedestal) openPedestal(pedestal);
    };
    stage.canvas.addEventListener("pointermove", hover, { signal });
    stage.canvas.addEventListener("click", click, { signal });
  }

  verbs(): Verb[] {
    return quarryVerbs();
  }

  draw(place: Point, frame: Frame): void {
    const map = quarry.get();
    if (!map) return;
    this.pit.draw(map);
    this.trimmings.draw(map);
    this.props.draw(this.theatre.stage, [], frame);
    this.rocks.draw(map, frame.ambient);
    this.bases.draw(map, place, frame.ambient);
    this.drops.draw(frame.ambient);
    drawGuides(this.theatre);
  }

  private showSwing({ player, rock: id, cash }: Events["quarry.struck"]): void {
    const { crowd, effects, stage } = this.theatre;
    const rock = quarry.get()?.rocks.find((each) => each.id === id);
    if (!rock) return;
    const place = centreOf(tileAt(rock));
    this.rocks.shake(id);
    crowd.swing(player, place, "pick", cash ? `+${compact(cash)}` : undefined);
    effects.burst("sparks", place);
    play(cash === undefined ? "chip" : "crumble", place);
    if (cash === undefined) return;
    effects.burst("rubble", place);
    effects.burst("smoke", place);
    effects.toss("cash", place, () => crowd.placeOf(player));
    if (player !== me.get()?.id) return;
    play("coins");
    stage.shake(0.12);
  }
}

export const QUARRY: Setting = {
  ground: {
    op: "quarry.move",
    takesCourse: false,
    size: () => ({ width: quarry.get()?.size ?? Infinity, height: quarry.get()?.size ?? Infinity }),
    speedAt: () => catalog.get()?.quarry?.[ownTheft()?.carrying ? "thief_speed" : "walk_speed"] ?? 0,
    // Only their middles, since they are round, and a corner would catch whoever runs past.
    obstaclesNear: () =>
      [...wholeRocks(), ...allPedestals()].map(({ x, y }) => ({ x: x + 0.25, y: y + 0.25, width: 0.5, height: 0.5 })),
  },
  open: (theatre) => new QuarryScene(theatre),
};
