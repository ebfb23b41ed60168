// The colony as a setting for the world.
import type { Point } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { language } from "../../state/language";
import { hasRoad } from "../../state/roads";
import { battle, colony } from "../../state/room";
import { centreOf, things } from "../../state/things";
import { isAtWork } from "../../state/work";
import type { Frame } from "../frame";
import type { Verb } from "../hands";
import { snowCover } from "../models/paints";
import { Scenery } from "../scenery";
import type { Scene, Setting, Theatre } from "../world";
import { Guests } from "./guests";
import { showHappenings } from "./happenings";
import { Horde } from "./horde";
import { Island } from "./island";
import { Roads } from "./roads";
import { Snowfall } from "./snowfall";
import { Ghost } from "./tools/ghost";
import { Inspector } from "./tools/inspector";
import { Paver } from "./tools/paver";
import { Pointer } from "./tools/pointer";
import { Wrecker } from "./tools/wrecker";
import { Townsfolk } from "./townsfolk";
import { colonyVerbs } from "./hands";

class ColonyScene implements Scene {
  private readonly scenery = new Scenery();
  private readonly roads = new Roads();
  private readonly snowfall = new Snowfall();
  private readonly guests: Guests;
  private readonly island: Island;
  private readonly townsfolk: Townsfolk;
  private readonly horde: Horde;
  private readonly inspector: Inspector;
  private readonly pointer: Pointer;

  constructor(private readonly theatre: Theatre) {
    const { stage } = theatre;
    const { seed = 0, size = 0 } = colony.get() ?? {};
    this.island = new Island(seed, size);
    this.townsfolk = new Townsfolk(theatre);
    this.guests = new Guests(theatre);
    this.horde = new Horde(theatre);
    this.inspector = new Inspector(stage, this.scenery, this.townsfolk, this.guests);
    const tools = { ghost: new Ghost(stage), paver: new Paver(), wrecker: new Wrecker(stage, this.scenery) };
    this.pointer = new Pointer(stage, { ...tools, inspector: this.inspector }, theatre.signal);
    theatre.show(this.island, this.roads, this.scenery, this.snowfall, this.horde, ...Object.values(tools));
    showHappenings(theatre, this.scenery);
    theatre.finally(
      () => this.townsfolk.release(),
      () => this.guests.release(),
      () => (snowCover.value = 0),
    );
  }

  verbs(): Verb[] {
    return colonyVerbs((goblin) => this.horde.placeOf(goblin));
  }

  draw(place: Point, frame: Frame): void {
    const { stage, hands } = this.theatre;
    const target = things.get().find((thing) => thing === hands.nearest?.target);
    const winter = !!colony.get()?.winter;
    snowCover.value = winter ? 1 : 0;
    stage.sky.mood = battle.get() ? "raid" : winter ? "winter" : "summer";
    this.pointer.preview();
    this.island.draw(stage, winter);
    this.roads.draw(stage);
    this.scenery.draw(stage, [target, this.inspector.building], frame);
    this.snowfall.draw(place, winter, frame.ambient);
    this.guests.draw(place, frame);
    this.townsfolk.draw(place, this.inspector.colonist, frame);
    this.horde.draw(frame);
    if (!battle.get()) this.markIdle();
  }

  private markIdle(): void {
    const text = language.get().words.colony.idle;
    for (const thing of things.get().filter((each) => !isAtWork(each)))
      this.theatre.signs.post({ key: thing.id, style: "idle", text }, centreOf(thing), this.scenery.heightOf(thing));
  }
}

export const COLONY: Setting = {
  ground: {
    op: "colony.move",
    takesCourse: true,
    size() {
      const { size = Infinity } = colony.get() ?? {};
      return { width: size, height: size };
    },
    speedAt(place) {
      const { walk_speed = 0, road_speed = 1 } = catalog.get()?.colony ?? {};
      return walk_speed * (hasRoad(place) ? road_speed : 1);
    },
    obstaclesNear: () => colony.get()?.buildings ?? [],
  },
  open: (theatre) => new ColonyScene(theatre),
};
