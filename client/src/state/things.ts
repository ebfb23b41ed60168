// Buildings, nodes and props as one list of footprints, which is what drawing, reach and collision need.
import type { Catalog, Colony, Plot, Point, Prop } from "../net/protocol";
import { catalog } from "./catalog";
import { colony, props } from "./room";
import { Store } from "./store";

export type Footprint = Plot;

export interface Thing extends Footprint {
  type: "building" | "node" | "prop";
  /** Unique among the things of its type. */
  id: string;
  kind: string;
  look: string;
  label: string;
  usable: boolean;
  damaged?: boolean;
}

export const things = new Store<Thing[]>([]);

function colonyThings(map: Colony, kinds: Catalog): Thing[] {
  const buildings = map.buildings.map(({ kind, x, y, width, height, damaged }): Thing => {
    const { name = kind } = kinds.colony?.buildings[kind] ?? {};
    const look = `building.${kind}`;
    return { type: "building", id: `${x},${y}`, kind, x, y, width, height, look, label: name, usable: false, damaged };
  });
  const nodes = map.nodes.map(({ id, kind, x, y, left }): Thing => {
    const { name = kind, seasonal } = kinds.colony?.nodes[kind] ?? {};
    const usable = left > 0 && !(seasonal && map.winter);
    const look = usable ? `node.${kind}` : `node.${kind}.spent`;
    return { type: "node", id, kind, x, y, width: 1, height: 1, look, label: name, usable };
  });
  return [...buildings, ...nodes];
}

function propThings(placed: Prop[], kinds: Catalog): Thing[] {
  return placed.map(({ id, kind, x, y }): Thing => {
    const { label = kind, size = 1 } = kinds.props[kind] ?? {};
    return {
      type: "prop",
      id,
      kind,
      x,
      y,
      width: size,
      height: size,
      look: `prop.${kind}`,
      label,
      usable: kind in kinds.props,
    };
  });
}

for (const source of [colony, props, catalog]) {
  source.watch(() => {
    const map = colony.get();
    const kinds = catalog.get();
    things.set(kinds ? [...(map ? colonyThings(map, kinds) : []), ...propThings(props.get(), kinds)] : []);
  });
}

export function tileAt({ x, y }: Point): Footprint {
  return { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 };
}

/** A footprint of no size, for what is measured from its middle. */
export function spotAt({ x, y }: Point): Footprint {
  return { x, y, width: 0, height: 0 };
}

export function tileAround({ x, y }: Point): Footprint {
  return { x: x - 0.5, y: y - 0.5, width: 1, height: 1 };
}

export function centreOf({ x, y, width, height }: Footprint): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function distanceTo({ x, y, width, height }: Footprint, from: Point): number {
  return Math.hypot(Math.max(x - from.x, 0, from.x - x - width), Math.max(y - from.y, 0, from.y - y - height));
}

export function overlap(a: Footprint, b: Footprint): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function isFree(site: Footprint): boolean {
  const size = colony.get()?.size ?? 0;
  const onMap = site.x >= 0 && site.y >= 0 && site.x + site.width <= size && site.y + site.height <= size;
  return onMap && !things.get().some((thing) => overlap(thing, site));
}
