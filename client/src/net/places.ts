// The messages of places and actors.
import type { Appearance, Figure, Point } from "./protocol";

export type Material =
  "stone" | "brick" | "tile" | "rock" | "dirt" | "grass" | "sand" | "wood" | "water" | "lava" | "snow" | "void";

export interface Tile {
  solid?: boolean;
  /** It is seen and shot over. */
  low?: boolean;
  material?: Material;
  color?: string;
  height?: number;
  light?: string;
  figures?: Figure[];
  /** The share of such tiles that have one of the figures, turned and sized at random. */
  scatter?: number;
  facing?: number;
}

export interface SkyLook {
  color?: string;
  fog?: string;
  light?: string;
  brightness?: number;
  daylight?: boolean;
  lantern?: string;
  /** These four are of the land beyond the map's edge. */
  ground?: string;
  cliffs?: string;
  ground_figures?: Figure[];
  cliff_figures?: Figure[];
  /** The sound that is heard now and then. */
  sound?: string;
}

export interface PlaceMap {
  room: string;
  kind: string;
  name?: string;
  width: number;
  height: number;
  speed: number;
  reach: number;
  /** The op that brings a player back after a reconnect, if the server does not. */
  rejoin?: string;
  sky?: SkyLook;
  legend: Tile[];
  /** An index into the legend, and how many tiles in a row have it, again and again. */
  tiles: number[];
}

export interface Progress {
  from_ms: number;
  to_ms: number;
  label?: string;
  color?: string;
}

/** Which players something is for. */
export interface Offer {
  only?: string;
  except?: string;
  nobody?: boolean;
}

/** By the verb's op. */
export type Offers = Record<string, Offer>;

export type Animation = "attack" | "work" | "mine" | "chop" | "cast" | "jump" | "cheer" | "hurt";

/** What a kind says of its actors, and each may say otherwise. */
export interface ActorLook {
  name?: string;
  caption?: string;
  name_color?: string;
  name_range?: number;
  figure?: Figure;
  appearance?: Appearance;
  holds?: Figure;
  scale?: number;
  lift?: number;
  facing?: number;
  speed?: number;
  radius?: number;
  /** It fills so many tiles each way. */
  size?: number;
  solid?: boolean;
  /** Avatars walk round it, though the server would let them through. */
  bumps?: boolean;
  shown_to?: Offer;
  flies?: boolean;
  ghostly?: boolean;
  animation?: "work" | "cast" | "sit" | "spin" | "bob" | "pose";
  light?: string;
  bar?: "always" | "hurt" | "never" | "boss";
  dot?: string;
  progress?: Progress;
  countdown_ms?: number;
  offers?: Offers;
}

export interface ActorNews extends ActorLook, Point {
  /** What the other lists of `actors` call it. */
  n: number;
  id: string;
  kind: string;
  to?: [x: number, y: number, ms: number];
  health?: number;
  max_health?: number;
  fields?: Record<string, unknown>;
}

export interface AvatarState {
  id: string;
  health?: number;
  max_health?: number;
  speed?: number;
  color?: string;
  caption?: string;
  progress?: Progress;
  offers?: Offers;
  without?: string[];
  /** To a place, or to a player. */
  guide?: Partial<Point> & { player?: string; label?: string };
}

export interface VerbKind {
  op: string;
  /** Kinds of actor, or "player". A verb with none is done anywhere in `place`. */
  on: string[];
  place?: string;
  label: string;
  key: string;
  icon?: string;
  reach?: number;
  cooldown_ms?: number;
  repeats?: boolean;
  release?: string;
  animation?: Animation;
  through_walls?: boolean;
  on_offer?: boolean;
  /** Where each argument comes from: "id" or "fields.NAME". */
  args?: Record<string, string>;
}

interface EffectDetails {
  say: { text: string };
  play: { animation: Animation; to_x?: number; to_y?: number };
  hurt: { amount: number };
  heal: { amount: number };
  float: { text: string; color?: string; big?: boolean };
  mark: { radius?: number; to_x?: number; to_y?: number; width?: number; ms: number; color?: string };
  sound: { name: string };
  burst: { style?: "sparks" | "chips" | "rubble" | "smoke" | "dust" | "confetti"; color?: string; count?: number };
  shake: { strength: number };
  toss: { item: string; to: string };
  reveal: { figure: Figure; text?: string; to?: string; rank?: number };
}

/** It may be on an actor or a player, who need not be known here. */
export type Effect<Type extends keyof EffectDetails = keyof EffectDetails> = {
  [Each in Type]: { type: Each; x?: number; y?: number; actor?: string; player?: string } & EffectDetails[Each];
}[Type];

export interface PlaceCatalog {
  actors: Record<string, ActorLook>;
  verbs: VerbKind[];
}

export interface PlaceEvents {
  "place.map": PlaceMap;
  "place.tiles": { tiles: number[] };
  "place.changed": Pick<PlaceMap, "sky">;
  "room.left": { room: string };
  actors: { reset?: boolean; gone?: number[]; died?: number[]; set?: ActorNews[]; moves?: number[] };
  effect: Effect;
  "avatar.state": AvatarState;
}
