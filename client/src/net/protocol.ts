// The messages of docs/protocol.md.
import type { ColonyCatalog, ColonyEvents } from "./colony";
import type { PlaceCatalog, PlaceEvents } from "./places";
import type { Args, Widget } from "./widgets";

export type * from "./colony";

export interface Refusal {
  code: string;
  /** Missing from the refusals that the client makes up when the server cannot be reached. */
  message?: string;
  /** Of `invalid_args`: which argument, what is wrong with it, and the bound that it is beyond, and a chat command's form. */
  details?: { field?: string; problem?: string; limit?: number | string; usage?: string };
}

export type Reply<Result = unknown> = { ok: true; result: Result } | { ok: false; error: Refusal };

export interface Player {
  id: string;
  name: string;
}

export interface Point {
  x: number;
  y: number;
}

export type Vector = [x: number, y: number, z: number];

export interface Part {
  shape: "box" | "sphere" | "cylinder" | "cone" | "pyramid" | "prism";
  size: Vector;
  color: string;
  accent?: boolean;
  rank?: number;
  at?: Vector;
  turn?: Vector;
  spin?: number;
  motion?: "puff" | "flicker" | "sway" | "beat";
  pivot?: Vector;
}

export type Act = "idle" | "walk" | "work" | "haul" | "fight" | "wave" | "fall";

/** A glTF file that is drawn in place of a look. */
export interface PackModel {
  url: string;
  /** Where each file that it names is served. */
  files: Record<string, string>;
  size?: number;
  turn: number;
  /** In degrees a second. */
  spin: { node: string; x: number; y: number; z: number }[];
  animations: Partial<Record<Act, string>>;
}

export interface Figure {
  look: string;
  accent?: string;
  rainbow?: boolean;
  finish?: "rustic" | "polished" | "chrome" | "prismatic" | "flawless";
  glow?: number;
  rank?: number;
}

/** The colours of an island. */
export interface Ground {
  lush: string;
  dry: string;
  road: string;
  shore: string[];
  sea: string;
  grass: string;
  flowers: string[];
}

export interface Theme {
  looks: Record<string, string>;
  colors: { from: string; to: string }[];
  ground?: Ground;
}

export interface Appearance {
  skin: string;
  hair: string;
  clothes: string;
  parts: string[];
}

export type Wears = Partial<Record<"hand" | "body" | "overhead" | "outfit", Figure>>;

export type Amounts = Record<string, number>;
export type HudSlot = "top_left" | "top" | "top_right" | "left" | "right" | "bottom";
export type ToastStyle = "info" | "good" | "bad" | "urgent";

export interface ChatCommand {
  name: string;
  usage: string;
  doc?: string;
}

export interface MenuEntry {
  label: string;
  icon?: string;
  color?: string;
  key?: string;
  order?: number;
}

export interface Game {
  /** By language. */
  words: Record<string, { title: string; tagline: string }>;
  backdrop: "meadow" | "night";
  /** The screen for a player who is in no room. */
  lobby?: string;
}

export interface Catalog extends Partial<PlaceCatalog> {
  game: Game;
  images: Record<string, string>;
  sounds: Record<string, string>;
  locale?: string | null;
  locales: { id: string; name: string }[];
  items: Record<string, { name: string; icon?: string; color?: string }>;
  looks: Record<string, Part[]>;
  models: Record<string, PackModel>;
  /** What is wrong with the models that are left out. Only admins have it. */
  model_faults?: string[];
  screens: { name: string; menu?: MenuEntry; hud?: HudSlot }[];
  props: Record<string, { label: string; size: number }>;
  chat_commands: ChatCommand[];
  /** It is missing while the colony is switched off. */
  colony?: ColonyCatalog;
}

export interface Prop extends Point {
  id: string;
  kind: string;
}

export interface Plot extends Point {
  width: number;
  height: number;
}

export interface ScreenContent {
  view?: Widget | null;
  error?: Refusal;
}

export interface ClockReading {
  now_ms: number;
  ahead_of_utc_ms?: number;
}

export interface Events extends ColonyEvents, PlaceEvents {
  hello: ClockReading & { player: Player };
  dismissed: { banned: boolean; reason?: string };
  clock: ClockReading;
  "catalog.changed": unknown;
  sound: { name: string };
  announcement: { text: string };
  toast: { text: string; style: ToastStyle };
  chat: { text: string; from?: Player; channel?: string; label?: string; color?: string };
  screen: { name: string } & ScreenContent;
  "screen.show": { name: string; args?: Args };
  "screen.hide": { name?: string };
  outcome: { id: number; key?: string } & Reply;
  "script.error": { message: string };
  props: { props: Prop[] };
  "avatar.placed": Point & { epoch: number };
  avatars: { avatars: (Point & { id: string; name?: string; vx?: number; vy?: number })[] };
  "avatar.wears": { id: string; wears: Wears };
  theme: { room: string; theme?: Theme };
  "avatar.left": { id: string };
}
