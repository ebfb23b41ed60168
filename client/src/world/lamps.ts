// Torches, lanterns and all else that gives light, in any number.
//
// A light of three.js's costs every pixel of every model, so a dungeon could afford only a handful. Here the lamps in
// view are added up each frame into one small picture of the ground round the player, which every paint reads once.
import { Color, DataTexture, LinearFilter } from "three";
import type { Point } from "../net/protocol";
import { surroundings } from "./models/patches";

const SIDE_TILES = 80;
const TEXELS_A_TILE = 2;
const SIDE = SIDE_TILES * TEXELS_A_TILE;
// How many times its own colour a surface has at the picture's brightest.
const BRIGHTEST = 3;

/** How a lamp's light falls on a square of texels, from 0 to 1. */
export interface Pool {
  left: number;
  top: number;
  side: number;
  shares: Float32Array;
}

/** Without `reaches`, it shines through walls. */
export function poolOf(centre: Point, radius: number, reaches?: (place: Point) => boolean): Pool {
  const [left, top] = [
    Math.floor((centre.x - radius) * TEXELS_A_TILE),
    Math.floor((centre.y - radius) * TEXELS_A_TILE),
  ];
  const side = Math.ceil(radius * 2 * TEXELS_A_TILE) + 1;
  const shares = new Float32Array(side * side);
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const [x, y] = [(left + column + 0.5) / TEXELS_A_TILE, (top + row + 0.5) / TEXELS_A_TILE];
      const near = 1 - Math.sqrt((x - centre.x) ** 2 + (y - centre.y) ** 2) / radius;
      if (near > 0 && (!reaches || reaches({ x, y }))) shares[row * side + column] = near * near * (1.5 - near / 2);
    }
  }
  return { left, top, side, shares };
}

const colors = new Map<string, Color>();

/** Parsed once, for what is drawn on every frame. It must not be changed. */
export function colorOf(name: string): Color {
  if (!colors.has(name)) colors.set(name, new Color(name));
  return colors.get(name) as Color;
}

export class Lamps {
  /** Lamps count for little in daylight. */
  strength = 0.35;
  private readonly texels = new Uint8ClampedArray(SIDE * SIDE * 4);
  private readonly texture = new DataTexture(new Uint8Array(this.texels.buffer), SIDE, SIDE);
  private left = 0;
  private top = 0;
  private isLit = false;

  constructor() {
    this.texture.magFilter = this.texture.minFilter = LinearFilter;
  }

  startFrame(player: Point): void {
    if (this.isLit) this.texels.fill(0);
    this.isLit = false;
    this.left = Math.floor(player.x * TEXELS_A_TILE) - SIDE / 2;
    this.top = Math.floor(player.y * TEXELS_A_TILE) - SIDE / 2;
    surroundings.playerPlace.value.set(player.x, 0, player.y);
  }

  /** The picture's rim stays dark, since all the ground beyond it reads the rim. */
  shine({ left, top, side, shares }: Pool, color: string, brightness: number): void {
    const { texels } = this;
    const { r, g, b } = colorOf(color);
    const [across, down, scale] = [left - this.left, top - this.top, (brightness * 255) / BRIGHTEST];
    this.isLit = true;
    for (let row = Math.max(0, 1 - down); row < Math.min(side, SIDE - 1 - down); row++) {
      for (let column = Math.max(0, 1 - across); column < Math.min(side, SIDE - 1 - across); column++) {
        const share = (shares[row * side + column] ?? 0) * scale;
        if (!share) continue;
        const at = ((down + row) * SIDE + across + column) * 4;
        texels[at] = (texels[at] ?? 0) + r * share;
        texels[at + 1] = (texels[at + 1] ?? 0) + g * share;
        texels[at + 2] = (texels[at + 2] ?? 0) + b * share;
      }
    }
  }

  /** Pictures of items are drawn with the same paints, so lamps are on only for the length of `render`. */
  during(render: () => void): void {
    const { lampMap, lampArea, lampStrength } = surroundings;
    lampMap.value = this.isLit ? this.texture : null;
    lampArea.value.set(this.left / TEXELS_A_TILE, this.top / TEXELS_A_TILE, 1 / SIDE_TILES);
    lampStrength.value = this.isLit ? this.strength * BRIGHTEST : 0;
    this.texture.needsUpdate = this.isLit;
    render();
    lampMap.value = null;
    lampStrength.value = 0;
  }

  release(): void {
    this.texture.dispose();
  }
}
