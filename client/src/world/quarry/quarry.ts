// The quarry as a setting for the world.
import { connection } from "../../net/connection";
import type { Events, Point } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { allPedestals, ownTheft, wholeRocks } from "../../state/mining";
import { quarry } from "../../state/room";
import { centreOf, tileAt } from "../../state/things";
import { Effects } from "../effects";
import type { Prompted } from "../prompt";
import { Scenery } from "../scenery";
import type { Scene, Setting, Theatre } from "../world";
import { Bases } from "./bases";
import { openPedestal } from "./deeds";
import { Drops } from "./drops";
import { drawGuides } from "./guides";
import { Pickaxe } from "./pickaxe";
import { Pit } from "./pit";
import { Rocks } from "./rocks";
import { compact, Signs } from "../signs";

class QuarryScene implements Scene {
  readonly hands: Pickaxe;
  private readonly props = new Scenery();
  private readonly effects = new Effects();
  private readonly pit = new Pit();
  private readonly signs: Signs;
  private readonly rocks: Rocks;
  private readonly bases: Bases;
  private readonly drops: Drops;

  constructor(private readonly theatre: Theatre) {
    const { stage, signal } = theatre;
    this.hands = new Pickaxe(theatre.walker);
    this.signs = new Signs(theatre.host, stage);
    this.rocks = new Rocks(theatre, this.signs);
    this.bases = new Bases(theatre, this.signs);
    this.drops = new Drops(theatre, this.signs, this.effects);
    theatre.show(this.pit, this.props, this.effects, this.bases, this.drops);
    theatre.finally(
      () => this.signs.release(),
      connection.on("quarry.struck", (event) => this.showSwing(event)),
      connection.on("quarry.dropped", (event) => this.drops.begin(event, performance.now() / 1000)),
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

  draw(place: Point, _elapsed: number, seconds: number): Prompted | undefined {
    const map = quarry.get();
    if (!map) return;
    const { stage, crowd } = this.theatre;
    this.pit.draw(map);
    this.props.draw(stage, [], seconds);
    this.rocks.draw(map, seconds);
    this.bases.draw(map, place, seconds);
    this.drops.draw(seconds);
    this.effects.draw(seconds);
    drawGuides(stage, this.signs, crowd);
    this.signs.endFrame();
    return this.hands.deed();
  }

  private showSwing({ player, rock: id, cash }: Events["quarry.struck"]): void {
    const rock = quarry.get()?.rocks.find((each) => each.id === id);
    if (!rock) return;
    const [place, seconds] = [centreOf(tileAt(rock)), performance.now() / 1000];
    this.rocks.shake(id, seconds);
    this.effects.burst(cash === undefined ? "sparks" : "smoke", place, seconds);
    this.theatre.crowd.swing(player, place, cash ? `+${compact(cash)}` : undefined);
  }
}

export const QUARRY: Setting = {
  ground: {
    op: "quarry.move",
    takesCourse: false,
    size: () => quarry.get()?.size ?? Infinity,
    speedAt: () => catalog.get()?.quarry?.[ownTheft()?.carrying ? "thief_speed" : "walk_speed"] ?? 0,
    // Only their middles, since they are round, and a corner would catch whoever runs past.
    obstacles: () =>
      [...wholeRocks(), ...allPedestals()].map(({ x, y }) => ({ x: x + 0.25, y: y + 0.25, width: 0.5, height: 0.5 })),
  },
  open: (theatre) => new QuarryScene(theatre),
};
