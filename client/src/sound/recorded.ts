// Mods' sounds. Each is fetched when it is first to be heard.
import type { Point } from "../net/protocol";
import { catalog } from "../state/catalog";
import { CUES, type Cue } from "./cues";
import { outputFor, play } from "./speaker";

// A sound that comes later than this would seem to belong to something else.
const LATEST_MS = 3000;

/** By address. */
const recordings = new Map<string, { decoded?: Promise<AudioBuffer> }>();

catalog.watch(() => {
  const wanted = Object.values(catalog.get()?.sounds ?? {});
  for (const url of recordings.keys()) if (!wanted.includes(url)) recordings.delete(url);
});

async function decode(url: string, context: BaseAudioContext): Promise<AudioBuffer> {
  return context.decodeAudioData(await (await fetch(url)).arrayBuffer());
}

async function playRecording(name: string, url: string, from?: Point): Promise<void> {
  const recording = recordings.get(url) ?? {};
  recordings.set(url, recording);
  const [output, askedAt] = [outputFor(recording, from), performance.now()];
  if (!output) return;
  try {
    const source = new AudioBufferSourceNode(output.context, {
      buffer: await (recording.decoded ??= decode(url, output.context)),
    });
    source.connect(output);
    if (performance.now() - askedAt < LATEST_MS) source.start();
  } catch (error) {
    recording.decoded = undefined;
    console.warn(`The sound ${name} cannot be played.`, error);
  }
}

/** A mod's sound, or else the built-in one of that name. */
export function playNamed(name: string, from?: Point): void {
  const sounds = catalog.get()?.sounds ?? {};
  const url = Object.hasOwn(sounds, name) ? sounds[name] : undefined;
  if (url) void playRecording(name, url, from);
  else if (Object.hasOwn(CUES, name)) play(name as Cue, from);
}
