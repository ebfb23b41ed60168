// Every sound in the game. Tunes keep to one five-note scale, so that any two that overlap agree.
import type { Voice } from "./synth";

const SCALE = [0, 2, 4, 7, 9];
const MIDDLE_C = 261.6;

/** Step 0 is middle C, and five steps make an octave. */
function note(step: number): number {
  const octave = Math.floor(step / SCALE.length);
  return MIDDLE_C * 2 ** (octave + (SCALE[step - octave * SCALE.length] ?? 0) / 12);
}

const thud = (hz: number, gain: number, at = 0): Voice => ({ wave: "sine", hz, to: hz / 3, seconds: 0.22, gain, at });
const hiss = (hz: number, to: number, seconds: number, gain: number, at = 0): Voice => {
  return { wave: "noise", hz, to, seconds, gain, at };
};
const bell = (step: number, at = 0, seconds = 0.6, gain = 0.22): Voice[] => [
  { wave: "triangle", hz: note(step), seconds, gain, at },
  { wave: "sine", hz: note(step) * 4, seconds: seconds / 3, gain: gain / 4, at },
];
const tune = (steps: number[], gap: number): Voice[] =>
  steps.flatMap((step, index) => bell(step, index * gap, index === steps.length - 1 ? 1.2 : 0.5));
const horn = (step: number, at: number, seconds: number): Voice[] =>
  [1, 1.006].map((detune) => ({ wave: "sawtooth", hz: note(step) * detune, at, seconds, gain: 0.2, swell: 0.12 }));
const knock = (at: number): Voice[] => [thud(420, 0.35, at), hiss(1500, 900, 0.06, 0.5, at)];
const chirp = (at: number): Voice => ({ wave: "sine", hz: 2600, to: 3600, seconds: 0.09, gain: 0.03, swell: 0.03, at });

export const CUES = {
  click: [{ wave: "triangle", hz: 620, to: 900, seconds: 0.07, gain: 0.14 }],
  chat: bell(9, 0, 0.25, 0.1),
  info: bell(7, 0, 0.4, 0.12),
  good: tune([5, 8], 0.08),
  bad: [0, 0.11].map((at): Voice => ({ wave: "square", hz: 190 - at * 350, seconds: 0.2, gain: 0.12, at })),
  alarm: [0, 1, 2, 3, 4, 5].map((beat): Voice => ({
    wave: "square",
    hz: note(beat % 2 ? 8 : 10),
    seconds: 0.3,
    gain: 0.2,
    at: beat * 0.2,
  })),
  fanfare: tune([3, 5, 7, 8, 7, 10], 0.11),
  defeat: [...horn(-1, 0, 0.7), ...horn(-3, 0.35, 0.7), ...horn(-6, 0.7, 1.6)],

  chop: [thud(260, 0.5), hiss(1100, 500, 0.12, 0.7)],
  chip: [{ wave: "triangle", hz: 1900, seconds: 0.16, gain: 0.14 }, hiss(3200, 1800, 0.07, 0.5), thud(200, 0.25)],
  pluck: [hiss(3800, 2400, 0.16, 0.25), { wave: "sine", hz: 420, to: 980, seconds: 0.14, gain: 0.3, at: 0.04 }],
  crumble: [thud(130, 0.6), hiss(900, 160, 0.7, 0.9), hiss(2200, 700, 0.2, 0.3, 0.14)],
  coins: [...bell(12, 0.1, 0.15, 0.12), ...bell(15, 0.17, 0.5, 0.12)],
  build: [...knock(0), ...knock(0.12), thud(140, 0.6, 0.28), ...bell(5, 0.3), ...bell(8, 0.4, 0.9)],
  pave: [thud(220, 0.3), hiss(1400, 700, 0.12, 0.4)],

  horn: [...horn(-6, 0, 1.1), ...horn(-3, 0.55, 0.6), ...horn(-1, 0.85, 2.2)],
  drums: [0, 0.4, 0.6, 0.8, 1.2].map((at, index) => thud(index % 3 ? 150 : 110, index % 3 ? 0.25 : 0.45, at)),
  strike: [hiss(700, 2600, 0.1, 0.5), thud(300, 0.55, 0.04)],
  arrow: [hiss(3400, 1300, 0.25, 0.3)],
  smash: [thud(120, 0.7), hiss(500, 140, 0.35, 0.8)],
  hurt: [{ wave: "square", hz: 330, to: 120, seconds: 0.25, gain: 0.2 }],
  squeal: [{ wave: "sawtooth", hz: 760, to: 240, seconds: 0.35, gain: 0.14 }, hiss(1200, 400, 0.3, 0.3)],

  triumph: [hiss(5000, 9000, 0.7, 0.12), ...tune([5, 7, 8, 10, 12], 0.07)],
  failure: [hiss(4500, 900, 0.4, 0.5), thud(160, 0.5), ...bell(-1, 0.08), ...bell(-4, 0.28, 0.9)],

  birds: [0, 0.13, 0.26].map(chirp),
  wind: [{ wave: "noise", hz: 380, to: 700, seconds: 7, gain: 0.1, swell: 2.5 }],
  drip: [{ wave: "sine", hz: 900, to: 1700, seconds: 0.12, gain: 0.04 }],
} satisfies Record<string, Voice[]>;

export type Cue = keyof typeof CUES;

/** It climbs further the rarer the find, so that rarity can be heard. */
export function findOf(rarity: number): Voice[] {
  return tune(
    Array.from({ length: rarity + 2 }, (_, index) => 4 + index),
    0.09,
  );
}

/** Ticks that quicken and rise until a result is due. */
export function suspenseFor(seconds: number): Voice[] {
  const ticks = Math.min(14, Math.ceil(seconds * 7));
  return Array.from({ length: ticks }, (_, index) => bell(index, seconds * (index / ticks) ** 0.7, 0.18, 0.09)).flat();
}
