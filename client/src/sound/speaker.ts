// Plays sounds, at the player's volume and from where they happen.
import type { Point } from "../net/protocol";
import { ownPlace } from "../state/room";
import { settings } from "../state/settings";
import { asSeen } from "../state/view";
import { CUES, type Cue } from "./cues";
import { sound, type Voice } from "./synth";

const EARSHOT_TILES = 16;
// Twenty arrows in one tick are one sound.
const SOONEST_AGAIN_MS = 70;
// Each blow from a place differs a little, or a held key would sound like a machine.
const PITCH_SPREAD = 0.14;

const playedAt = new WeakMap<object, number>();
let master: GainNode | undefined;

function loudness(): number {
  const { muted, volume } = settings.get();
  return muted ? 0 : volume * volume;
}

/** Browsers allow sound only from a key press or a click. */
export function wakeSpeaker(): void {
  if (!master && loudness() > 0) {
    const context = new AudioContext();
    master = new GainNode(context, { gain: loudness() });
    master.connect(new DynamicsCompressorNode(context)).connect(context.destination);
  }
  // Safari has a third state, "interrupted", after a call or a sleep.
  if (master && master.context.state !== "running") void (master.context as AudioContext).resume();
}

settings.watch(() => master?.gain.setTargetAtTime(loudness(), master.context.currentTime, 0.02));

/** Where to send a sound so that it comes from that place. There is none if it would not be heard. */
export function outputFor(sound: object, from?: Point, strength = 1): GainNode | undefined {
  const ear = ownPlace.get();
  const away = from && ear ? asSeen({ x: from.x - ear.x, y: from.y - ear.y }) : { x: 0, y: 0 };
  const nearness = 1 - Math.hypot(away.x, away.y) / EARSHOT_TILES;
  const isRepeat = performance.now() - (playedAt.get(sound) ?? -Infinity) < SOONEST_AGAIN_MS;
  // An alarm is most needed by someone who is looking at another tab.
  const isUnwanted = document.hidden && sound !== CUES.alarm;
  if (master?.context.state !== "running" || !loudness() || isUnwanted || nearness <= 0 || isRepeat) return;
  playedAt.set(sound, performance.now());
  const output = new GainNode(master.context, { gain: nearness * nearness * strength });
  output.connect(new StereoPannerNode(master.context, { pan: away.x / EARSHOT_TILES })).connect(master);
  return output;
}

/** `strength` is from 0 to 1. */
export function play(cue: Cue | Voice[], from?: Point, strength = 1): void {
  const voices = typeof cue === "string" ? CUES[cue] : cue;
  const output = outputFor(voices, from, strength);
  const pitch = from ? 1 + (Math.random() - 0.5) * PITCH_SPREAD : 1;
  if (output) for (const voice of voices) sound(voice, output, pitch);
}
