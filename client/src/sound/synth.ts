// Turns descriptions of sounds into Web Audio nodes. Nothing is sampled or downloaded.

export interface Voice {
  /** Noise is filtered to a band round `hz`. */
  wave: "sine" | "triangle" | "square" | "sawtooth" | "noise";
  hz: number;
  /** The pitch that it slides to. */
  to?: number;
  /** Seconds after the sound begins. */
  at?: number;
  seconds: number;
  gain: number;
  /** Seconds to its loudest. By default it is struck. */
  swell?: number;
}

const STRUCK_SECONDS = 0.004;
const SILENCE = 0.0005;
// Square and sawtooth waves are shrill with all of their overtones.
const OVERTONES = 4;

const hisses = new WeakMap<BaseAudioContext, AudioBuffer>();

function hissOf(context: BaseAudioContext): AudioBuffer {
  let hiss = hisses.get(context);
  if (!hiss) {
    hisses.set(context, (hiss = context.createBuffer(1, context.sampleRate, context.sampleRate)));
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  return hiss;
}

/** `pitch` multiplies every frequency. */
export function sound(voice: Voice, output: AudioNode, pitch = 1): void {
  const { wave, hz, to = hz, at = 0, seconds, gain, swell = STRUCK_SECONDS } = voice;
  const { context } = output;
  const [start, end] = [context.currentTime + at, context.currentTime + at + seconds];
  const filter = new BiquadFilterNode(context, {
    type: wave === "noise" ? "bandpass" : "lowpass",
    frequency: Math.min(Math.max(hz, to) * OVERTONES, context.sampleRate / 2),
  });
  const source =
    wave === "noise"
      ? new AudioBufferSourceNode(context, { buffer: hissOf(context), loop: true })
      : new OscillatorNode(context, { type: wave });
  const { frequency } = source instanceof OscillatorNode ? source : filter;
  frequency.setValueAtTime(hz * pitch, start).exponentialRampToValueAtTime(to * pitch, end);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(gain, start + swell)
    .exponentialRampToValueAtTime(SILENCE, end);
  source.connect(filter).connect(envelope).connect(output);
  source.start(start);
  source.stop(end);
}
