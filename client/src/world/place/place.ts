// Any place that a mod has made, as a setting for the world: its tiles, under its sky.
import { Color } from "three";
import type { SkyLook } from "../../net/places";
import type { Point } from "../../net/protocol";
import { place, tileOf } from "../../state/place";
import { tileAt } from "../../state/things";
import { DISTANCE, distance } from "../../state/view";
import type { Frame } from "../frame";
import { poolOf } from "../lamps";
import { surroundings } from "../models/patches";
import type { Scene, Setting, Theatre } from "../world";
import { Terrain } from "./terrain";

const DAY = { color: "#bfe8f7", light: "#ffffff", brightness: 1, haze: [30, 80] };
const DARK = { color: "#151024", light: "#98a8f5", brightness: 0.4, haze: [7, 24] };
const LANTERN = { radius: 6, brightness: 0.7 };
const HALF_TILE = [-0.5, 0.5];

class PlaceScene implements Scene {
  private readonly terrain: Terrain;

  constructor(private readonly theatre: Theatre) {
    this.terrain = new Terrain(theatre);
    theatre.show(this.terrain);
    const watchSky = () => this.setSky(place.get()?.sky ?? {});
    watchSky();
    theatre.stage.sky.settle();
    theatre.finally(place.watch(watchSky), () => surroundings.hazeRange.value.setZ(0));
  }

  verbs = () => [];

  draw(player: Point, frame: Frame): void {
    const { crowd, lamps } = this.theatre;
    const map = place.get();
    if (!map) return;
    this.terrain.draw(map, player, frame);
    const { daylight, lantern } = map.sky ?? {};
    // The haze stands back as the camera does, or zooming out would show nothing more.
    const [from = 0, to = 0] = (daylight ? DAY : DARK).haze.map(
      (tiles) => tiles * Math.max(1, distance.get() / DISTANCE.first),
    );
    surroundings.hazeRange.value.set(from, to, 1);
    if (lantern) for (const at of crowd.places()) lamps.shine(poolOf(at, LANTERN.radius), lantern, LANTERN.brightness);
  }

  private setSky(look: SkyLook): void {
    const { stage, lamps } = this.theatre;
    const { color, light, brightness, fog = color } = { ...(look.daylight ? DAY : DARK), ...look };
    stage.scene.background = new Color(fog);
    stage.sky.tint = new Color(light).multiplyScalar(brightness);
    surroundings.hazeColor.value.set(fog);
    lamps.strength = look.daylight ? Math.max(0.35, 1 - brightness * 0.65) : 1;
  }
}

export const PLACE: Setting = {
  ground: {
    get op() {
      return `${place.get()?.kind}.move`;
    },
    size: () => place.get() ?? { width: Infinity, height: Infinity },
    speedAt: () => place.get()?.speed ?? 0,
    obstaclesNear({ x, y }) {
      const map = place.get();
      const tiles = HALF_TILE.flatMap((dx) => HALF_TILE.map((dy) => tileAt({ x: x + dx, y: y + dy })));
      return tiles.filter((tile) => map && tileOf(map, tile.x, tile.y)?.solid);
    },
  },
  open: (theatre) => new PlaceScene(theatre),
};
