// The colony as a setting for the world.
import "./labels.css";
import type { Point } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { language } from "../../state/language";
import { battle, colony } from "../../state/room";
import { centreOf, things, tileAt, type Thing } from "../../state/things";
import { hasRoad, isWalled } from "../../state/tiles";
import { isAtWork } from "../../state/work";
import type { Frame } from "../frame";
import type { Verb } from "../hands";
import { snowCover } from "../models/paints";
import { Scenery } from "../scenery";
import type { Scene, Setting, Theatre } from "../world";
import { Guests } from "./guests";
import { showHappenings } from "./happenings";
import { Haulage } from "./haulage";
import { Horde } from "./horde";
import { Island } from "./island";
import { Lanterns } from "./lanterns";
import { Roads } from "./roads";
import { Silhouettes } from "./silhouettes";
import { Snowfall } from "./snowfall";
import { Ghost } from "./tools/ghost";
import { Inspector } from "./tools/inspector";
import { Paver } from "./tools/paver";
import { Pointer } from "./tools/pointer";
import { Wrecker } from "./tools/wrecker";
import { Townsfolk } from "./townsfolk";
import { colonyVerbs } from "./verbs";
import { Wagon } from "./wagon";
import { Walls } from "./walls";

const AROUND = [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].map((y) => ({ x, y })));

class ColonyScene implements Scene {
  private readonly scenery = new Scenery();
  private readonly roads = new Roads();
  private readonly walls = new Walls();
  private readonly snowfall = new Snowfall();
  private readonly silhouettes = new Silhouettes();
  private readonly guests: Guests;
  private readonly island: Island;
  private readonly townsfolk: Townsfolk;
  private readonly haulage: Haulage;
  private readonly wagon: Wagon;
  private readonly lanterns: Lanterns;
  private readonly horde: Horde;
  private readonly inspector: Inspector;
  private readonly pointer: Pointer;

  constructor(private readonly theatre: Theatre) {
    const { stage } = theatre;
    const { seed = 0, size = 0 } = colony.get() ?? {};
    this.island = new Island(seed, size);
    this.townsfolk = new Townsfolk(theatre);
    this.guests = new Guests(theatre, this.silhouettes);
    this.haulage = new Haulage(theatre);
    this.wagon = new Wagon(theatre);
    this.lanterns = new Lanterns(theatre);
    this.horde = new Horde(theatre);
    this.inspector = new Inspector(stage, this.scenery, this.townsfolk, this.guests);
    const tools = { ghost: new Ghost(stage), paver: new Paver(), wrecker: new Wrecker(stage, this.scenery) };
    this.pointer = new Pointer(stage, { ...tools, inspector: this.inspector }, theatre.signal);
    theatre.show(this.island, this.roads, this.walls, this.scenery, this.snowfall, this.silhouettes);
    theatre.show(this.haulage, this.wagon, this.horde, ...Object.values(tools));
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
    stage.sky.mood = battle.get() ? "raid" : colony.get()?.night ? "evening" : winter ? "winter" : "summer";
    this.pointer.preview();
    this.island.draw(stage, winter);
    this.roads.draw(stage);
    this.walls.draw(stage);
    this.haulage.draw(frame);
    this.wagon.draw(frame);
    this.scenery.draw(stage, [target, this.inspector.building], frame);
    this.snowfall.draw(place, winter, frame.ambient);
    this.silhouettes.startFrame();
    this.silhouettes.draw("player", place, 1);
    this.guests.draw(place, frame);
    this.townsfolk.draw(place, this.inspector.colonist, frame);
    this.horde.draw(frame);
    if (battle.get()) return;
    this.markIdle();
    this.lanterns.draw(frame);
  }

  private markIdle(): void {
    const text = language.get().words.colony.idle;
    // Guards take their posts by themselves, so an empty tower wants nothing.
    const isTower = ({ kind }: Thing) => !!catalog.get()?.colony?.buildings[kind]?.attack;
    for (const thing of things.get().filter((each) => !isAtWork(each) && !isTower(each)))
      this.theatre.signs.post({ key: thing.id, style: "idle", text }, centreOf(thing), this.scenery.heightOf(thing));
  }
}

export const COLONY: Setting = {
  ground: {
    op: "colony.move",
    size() {
      const { size = Infinity } = colony.get() ?? {};
      return { width: size, height: size };
    },
    speedAt(place) {
      const { walk_speed = 0, road_speed = 1 } = catalog.get()?.colony ?? {};
      return walk_speed * (hasRoad(place) ? road_speed : 1);
    },
    obstaclesNear(place) {
      const walls = AROUND.map(({ x, y }) => tileAt({ x: place.x + x, y: place.y + y })).filter(isWalled);
      return [...(colony.get()?.buildings ?? []), ...walls];
    },
  },
  open: (theatre) => new ColonyScene(theatre),
};
