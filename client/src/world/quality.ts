// How much is drawn, by the player's setting or else by what the device can hold.
import { settings } from "../state/settings";

export interface Quality {
  /** Smooth edges and soft shadows. */
  smooth: boolean;
  /** A shadow map with four times the texels. */
  sharpShadows: boolean;
  /** A view with more than this is drawn smaller and stretched. */
  mostPixels: number;
  /** A frame that comes sooner than this after the last is left out. */
  leastFrameMs: number;
  /** Whether it gives up pixels while frames are slow. */
  adapts: boolean;
}

const HIGH: Quality = { smooth: true, sharpShadows: true, mostPixels: Infinity, leastFrameMs: 0, adapts: false };
// A phone's graphics smooth edges almost for nothing, but pay for each pixel, and get hot at 120 frames a second.
const HANDHELD: Quality = { smooth: true, sharpShadows: false, mostPixels: 1e6, leastFrameMs: 10, adapts: true };
// Without a graphics card every frame is paid for by the processor, which the page and its input need too.
const LOW: Quality = { smooth: false, sharpShadows: false, mostPixels: 960 * 540, leastFrameMs: 45, adapts: false };

let graphicsCard: boolean | undefined;

function hasGraphicsCard(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  const info = gl?.getExtension("WEBGL_debug_renderer_info");
  const renderer = info ? String(gl?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : "";
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return !/swiftshader|llvmpipe|software|basic render/i.test(renderer);
}

export function chooseQuality(): Quality {
  const { graphics } = settings.get();
  if (graphics !== "auto") return graphics === "high" ? HIGH : LOW;
  if (!(graphicsCard ??= hasGraphicsCard())) return LOW;
  return matchMedia("(pointer: coarse)").matches ? HANDHELD : HIGH;
}

const JUDGED_FRAMES = 30;
// A phone that is saving its battery draws 30 a second whatever it is given, and that is not slow.
const SLOW_FRAME_MS = 40;
const SHARES = [1, 0.7, 0.5, 0.35];

/**
 * Gives up pixels a step at a time while most frames are slow. Counting them ignores a single stall, such as a
 * shader being compiled. It never steps back up within a room, which would make the picture pump.
 */
export class Governor {
  private step = 0;
  private frames: number[] = [];

  /** Of the pixels that the quality allows. */
  get share(): number {
    return SHARES[this.step] ?? 1;
  }

  note(frameMs: number): void {
    if (this.frames.push(frameMs) < JUDGED_FRAMES) return;
    const slow = this.frames.filter((each) => each > SLOW_FRAME_MS).length;
    if (slow > JUDGED_FRAMES / 2) this.step = Math.min(this.step + 1, SHARES.length - 1);
    this.frames = [];
  }
}
