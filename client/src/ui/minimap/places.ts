// What the minimap shows of a mod's place, and of actors in any room.
import { actors, placeOfActor } from "../../state/actors";
import { guidedTo, type Place } from "../../state/place";
import { Land } from "../../world/place/land";
import type { Chart, Marker } from "./chart";

const FOE = "#e0453f";
const WALL_SHADE = 0.22;

const pictures = new WeakMap<Place, HTMLCanvasElement>();

/** A pixel for each tile. */
function pictureOf(map: Place): HTMLCanvasElement {
  const { width, height, legend, tiles } = map;
  const land = new Land(map);
  const palette = legend.map((tile) => {
    const { color, material } = land.cellOf(tile);
    const isWall = tile.solid && !["water", "lava"].includes(material);
    const hex = color
      .clone()
      .multiplyScalar(isWall ? WALL_SHADE : 1)
      .getHex();
    return [hex >> 16, (hex >> 8) & 255, hex & 255, material === "void" ? 0 : 255];
  });
  const image = new ImageData(width, height);
  tiles.forEach((index, at) => image.data.set(palette[index] ?? [], at * 4));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export function ofPlace(map: Place): Chart {
  const { daylight, ground = daylight ? "#a4df72" : "#2a2140" } = map.sky ?? {};
  if (!pictures.has(map)) pictures.set(map, pictureOf(map));
  return { backdrop: ground, picture: pictures.get(map), patches: [], markers: [] };
}

/** Those with a `dot`, those that can be fought, and where the player is being guided to. */
export function actorMarkers(): Marker[] {
  const markers = [...actors.get().values()].flatMap((actor): Marker[] => {
    const { health, size, bar, dot = health && !size ? FOE : undefined } = actor;
    const shape = bar === "boss" ? "foe" : (size ?? 0) > 1 ? "landmark" : "speck";
    return dot ? [{ ...placeOfActor(actor), color: dot, shape }] : [];
  });
  const guide = guidedTo();
  return guide ? [...markers, { ...guide, color: "#ffcf4d", shape: "landmark" }] : markers;
}
