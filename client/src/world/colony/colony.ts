// The colony as a setting for the world.
import { connection } from "../../net/connection";
import type { Events, Point } from "../../net/protocol";
import { catalog, itemName } from "../../state/catalog";
import { language } from "../../state/language";
import { hasRoad } from "../../state/roads";
import { colony } from "../../state/room";
import { centreOf, things } from "../../state/things";
import { Ghost } from "./tools/ghost";
import { Guests } from "./guests";
import { Hands } from "./hands";
import { Horde } from "./horde";
import { Inspector } from "./tools/inspector";
import { Island } from "./island";
import { Paver } from "./tools/paver";
import { Pointer } from "./tools/pointer";
import type { Prompted } from "../prompt";
import { Puppets } from "../people/puppets";
import { Roads } from "./roads";
import { Scenery } from "../scenery";
import { Snowfall } from "./snowfall";
import { Townsfolk } from "./townsfolk";
import type { Scene, Setting, Theatre } from "../world";
import { Wrecker } from "./tools/wrecker";

class ColonyScene implements Scene {
  readonly hands: Hands;
  private readonly scenery = new Scenery();
  private readonly roads = new Roads();
  private readonly snowfall = new Snowfall();
  private readonly puppets = new Puppets();
  private readonly guests: Guests;
  private readonly island: Island;
  private readonly townsfolk: Townsfolk;
  private readonly horde: Horde;
  private readonly inspector: Inspector;
  private readonly pointer: Pointer;

  constructor(private readonly theatre: Theatre) {
    const { host, stage } = theatre;
    const { seed = 0, size = 0 } = colony.get() ?? {};
    this.hands = new Hands(theatre.walker);
    this.island = new Island(seed, size);
    this.townsfolk = new Townsfolk(host, this.puppets);
    this.guests = new Guests(host, this.puppets);
    this.horde = new Horde(host);
    this.inspector = new Inspector(stage, this.scenery, this.townsfolk, this.guests);
    const tools = { ghost: new Ghost(stage), paver: new Paver(), wrecker: new Wrecker(stage, this.scenery) };
    this.pointer = new Pointer(stage, { ...tools, inspector: this.inspector }, theatre.signal);
    const land = [this.island, this.roads, this.scenery, this.snowfall];
    theatre.show(...land, this.puppets, this.horde, ...Object.values(tools));
    theatre.finally(
      () => this.townsfolk.release(),
      () => this.guests.release(),
      connection.on("colony.gathered", (event) => this.showGathering(event)),
      connection.on("colony.struck", (event) => this.showStrike(event)),
    );
  }

  draw(place: Point, elapsed: number, seconds: number): Prompted | undefined {
    const { stage } = this.theatre;
    const target = this.hands.target();
    const winter = !!colony.get()?.winter;
    stage.lightFor(winter);
    this.pointer.preview();
    this.island.draw(stage, winter);
    this.roads.draw(stage);
    this.scenery.draw(stage, [target, this.inspector.building], seconds);
    this.snowfall.draw(place, winter, seconds);
    this.puppets.startFrame();
    this.guests.draw(stage, place, elapsed, seconds);
    this.townsfolk.draw(stage, place, this.inspector.colonist, elapsed, seconds);
    this.horde.draw(stage, elapsed);
    return target ?? this.foePrompt();
  }

  private showGathering({ player, node, resource, amount }: Events["colony.gathered"]): void {
    const thing = things.get().find(({ type, id }) => type === "node" && id === node);
    if (!thing) return;
    this.scenery.wobble(thing, performance.now() / 1000);
    this.theatre.crowd.swing(player, centreOf(thing), `+${amount} ${itemName(resource)}`);
  }

  private showStrike({ player, goblin, damage }: Events["colony.struck"]): void {
    const { crowd } = this.theatre;
    const place = this.horde.strike(goblin, damage, crowd.placeOf(player));
    if (place) crowd.swing(player, place);
  }

  private foePrompt(): Prompted | undefined {
    const foe = this.hands.foe();
    const place = foe && this.horde.placeOf(foe.id);
    const label = language.get().words.battle.strike;
    return place && { x: place.x - 0.5, y: place.y - 0.5, width: 1, height: 1, label };
  }
}

export const COLONY: Setting = {
  ground: {
    op: "colony.move",
    takesCourse: true,
    size: () => colony.get()?.size ?? Infinity,
    speedAt(place) {
      const { walk_speed = 0, road_speed = 1 } = catalog.get()?.colony ?? {};
      return walk_speed * (hasRoad(place) ? road_speed : 1);
    },
    obstacles: () => things.get().filter(({ type }) => type === "building"),
  },
  open: (theatre) => new ColonyScene(theatre),
};
