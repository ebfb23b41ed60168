// The messages of docs/protocol-colony.md.
import type { Amounts, Appearance, Player, Point } from "./protocol";

export type Laid = "road" | "wall" | "gate" | "belt";

export interface BuildingKind {
  name: string;
  about?: string;
  width: number;
  height: number;
  cost: Amounts;
  level: number;
  placeable: boolean;
  workers: number;
  laid?: Laid;
  range?: number;
  attack?: number;
  takes?: Amounts;
  makes?: Amounts;
  gathers?: string[];
}

export interface ColonyCatalog {
  walk_speed: number;
  road_speed: number;
  reach: number;
  strike_reach: number;
  strike_cooldown_ms: number;
  swing_reach: number;
  harvest_cooldown_ms: number;
  resources: string[];
  buildings: Record<string, BuildingKind>;
  nodes: Record<string, { name: string; resource: string; amount: number; seasonal: boolean }>;
  coin?: string;
  resource_levels: Record<string, number>;
  quirks: Record<string, { name: string; says_up?: string; says_down?: string }>;
  caravans: Record<string, { name: string }>;
}

export interface Building extends Point {
  kind: string;
  width: number;
  height: number;
  damaged: boolean;
}

export type Wall = [x: number, y: number, kind: string, broken: boolean];

export interface Belt {
  id: string;
  kind: string;
  resource: string;
  tiles: [x: number, y: number][];
  step_ticks: number;
  drains: boolean;
}

export interface BeltGoods {
  id: string;
  tick: number;
  places: number[];
}

export interface Depot extends Point {
  stock: Amounts;
  road: boolean;
}

export interface Caravan extends Point {
  kind: string;
  leaves_at: number;
}

export interface ResourceNode extends Point {
  id: string;
  kind: string;
  left: number;
}

export interface Visitor extends Point {
  id: string;
  name: string;
  appearance: Appearance;
  ready: boolean;
}

export interface Colony {
  colony: string;
  name: string;
  seed: number;
  size: number;
  founder: string;
  founded_ms: number;
  stock: Amounts;
  capacity: number;
  level: number;
  winter: boolean;
  raids_won: number;
  members: Player[];
  buildings: Building[];
  door: Point;
  roads: [x: number, y: number][];
  walls: Wall[];
  belts: Belt[];
  depots: Depot[];
  caravan: Caravan | false;
  night: boolean;
  nodes: ResourceNode[];
  visitors?: Visitor[];
}

export type Waypoint = [x: number, y: number, tick: number];

export interface Colonist {
  id: string;
  name: string;
  hungry: boolean;
  route: [Waypoint, ...Waypoint[]];
  appearance?: Appearance;
  job?: string;
  /** The corner of their workplace. */
  post?: Point;
  waiting?: "no_job" | "no_path" | "no_nodes" | "winter" | "no_input" | "mill_full" | "no_road" | "no_load" | "summer";
  needs?: string;
  takes?: string;
  brings?: string;
  cart?: boolean;
  /** How much a carter brings. */
  load?: number;
  wears?: string[];
  quirk?: string;
  mood?: "up" | "down";
  work?: Point & { from: number; to: number };
}

export interface Goblin extends Point {
  id: string;
  kind: string;
  health: number;
  max_health: number;
  loot: boolean;
  swings_at?: number;
  aim?: Point & { radius: number };
  batters?: Point;
  routed?: boolean;
}

export interface Fighter {
  player: string;
  health: number;
  max_health: number;
  up_at?: number;
}

export interface Battle {
  goblins: Goblin[];
  fighters: Fighter[];
  shots: (Point & { goblin: string })[];
}

/** The fields of a colony that change many times a second. */
interface Bustle {
  tick: number;
  colonists: Colonist[];
  belt_goods: BeltGoods[];
  battle: Battle | false;
}

export interface ColonySummary {
  colony: string;
  name: string;
  members: number;
}

export interface ColonyEvents {
  "colony.map": Colony & Bustle;
  "colony.changed": Partial<Colony & Bustle> & { tick: number; gone?: string[] };
  "colony.struck": { player: string; goblin: string; damage: number };
  "colony.removed": { colony: string };
  "colony.gathered": { player: string; node: string; resource: string; amount: number };
}
