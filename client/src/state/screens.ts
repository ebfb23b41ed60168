// Which screens are wanted, and keeping the server's idea of that in step.
import { connection } from "../net/connection";
import type { ScreenContent } from "../net/protocol";
import type { Args } from "../net/widgets";
import { catalog } from "./catalog";
import { link } from "./player";
import { room } from "./room";
import { loginStore } from "./store";

export interface Visit {
  name: string;
  args: Args;
}

export interface Content extends ScreenContent {
  /** Those that the view was drawn with. */
  args: Args;
  /** Other arguments are wanted, or the server has stopped sending updates, and its next view has yet to come. */
  isBehind: boolean;
}

const NO_ARGS: Args = {};

/** The screen in the window comes last, after those that led to it. */
export const trail = loginStore<Visit[]>([]);
export const contents = loginStore<ReadonlyMap<string, Content>>(new Map());

const hudArgs = loginStore<ReadonlyMap<string, Args>>(new Map());
/** What this connection has open, and with which arguments. */
const opened = new Map<string, Args>();

function wantedScreens(): Map<string, Args> {
  const lobby = !room.get() && catalog.get()?.game.lobby;
  const huds = catalog.get()?.screens.filter(({ name, hud }) => hud || name === lobby) ?? [];
  const wanted = new Map(huds.map(({ name }) => [name, hudArgs.get().get(name) ?? NO_ARGS]));
  const shown = trail.get().at(-1);
  return shown ? wanted.set(shown.name, shown.args) : wanted;
}

// The last good view outlives an error, so that what the player had typed is there when the screen recovers.
function receive(name: string, args: Args, { view, error }: ScreenContent, isBehind = false): void {
  const shown = error ? contents.get().get(name)?.view : view;
  contents.update((old) => new Map(old).set(name, { view: shown, error, args, isBehind }));
}

async function open(name: string, args: Args): Promise<void> {
  opened.set(name, args);
  const reply = await connection.ask<ScreenContent>("screen.open", { name, args: { ...args } });
  // After a refusal the server goes on with the arguments that it had, so its updates are still not of these.
  if (opened.get(name) === args) receive(name, args, reply.ok ? reply.result : { error: reply.error }, !reply.ok);
}

function synchronise(): void {
  const wanted = wantedScreens();
  const isKept = (name: string) => wanted.has(name) || trail.get().some((visit) => visit.name === name);
  const marked = (name: string, content: Content): Content =>
    content.isBehind || wanted.get(name) === content.args ? content : { ...content, isBehind: true };
  const kept = [...contents.get()].filter(([name]) => isKept(name));
  contents.set(new Map(kept.map(([name, content]) => [name, marked(name, content)])));
  if (link.get() !== "online") return opened.clear();
  for (const name of opened.keys()) {
    if (wanted.has(name)) continue;
    opened.delete(name);
    void connection.ask("screen.close", { name });
  }
  for (const [name, args] of wanted) if (opened.get(name) !== args) void open(name, args);
}

export function retryScreen(name: string): void {
  const args = opened.get(name);
  if (args) void open(name, args);
}

/** Has the server word every open screen again. */
export function reopenScreens(): void {
  for (const name of opened.keys()) retryScreen(name);
}

/** Those that a screen on the trail was left with. */
function keptArgs(name: string): Args {
  return trail.get().find((visit) => visit.name === name)?.args ?? NO_ARGS;
}

export function openWindow(name: string, args = keptArgs(name)): void {
  trail.set([{ name, args }]);
}

export const isOffered = (name: string): boolean => !!catalog.get()?.screens.some((screen) => screen.name === name);

/** Opens a screen that the scripts may not have. */
export function openWindowIfOffered(name: string, args: Args): void {
  if (isOffered(name)) openWindow(name, args);
}

/** Goes on to a screen from the one in the window. One that is on the trail already is gone back to. */
export function advanceWindow(name: string, args = keptArgs(name)): void {
  trail.update((visits) => {
    const index = visits.findIndex((visit) => visit.name === name);
    return [...(index < 0 ? visits : visits.slice(0, index)), { name, args }];
  });
}

export function toggleWindow(name: string): void {
  if (trail.get()[0]?.name === name) closeWindow();
  else openWindow(name, NO_ARGS);
}

export function stepBack(): void {
  trail.update((visits) => visits.slice(0, -1));
}

export function closeWindow(): void {
  trail.set([]);
}

export function setHudArgs(name: string, args?: Args): void {
  if (args) hudArgs.update((old) => new Map(old).set(name, args));
}

for (const source of [trail, hudArgs, catalog, link, room]) source.watch(synchronise);

// An update that comes while the screen is behind is of the old arguments, and the reply that follows outdates it.
connection.on("screen", ({ name, ...update }) => {
  const content = contents.get().get(name);
  if (opened.has(name) && content && !content.isBehind) receive(name, content.args, update);
});

connection.on("screen.show", ({ name, args }) => advanceWindow(name, args));

connection.on("screen.hide", ({ name }) =>
  trail.update((visits) => {
    const index = name ? visits.findIndex((visit) => visit.name === name) : 0;
    return index < 0 ? visits : visits.slice(0, index);
  }),
);

// A screen that refused to open sends no updates, and a reload or a new role may have mended it.
connection.on("catalog.changed", () => {
  for (const [name, { error }] of contents.get()) if (error) retryScreen(name);
});
