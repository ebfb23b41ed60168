// The light, its moods, and the shadows that it throws.
import { Color, DirectionalLight, Group, HemisphereLight, Vector3 } from "three";

const TOWARDS_SUN = new Vector3(-22, 34, 27);
const FADE_RATE = 1.6;

const mood = (sun: string, sky: string, ground: string) => ({
  sun: new Color(sun),
  sky: new Color(sky),
  ground: new Color(ground),
});

// Shadows have only the sky's light, so its colour is theirs.
const MOODS = {
  summer: mood("#fff2d4", "#e9ecff", "#fff0dc"),
  winter: mood("#fff4ea", "#d3e0ff", "#e6ecff"),
  evening: mood("#a9b4ee", "#aab4f5", "#b9b0e0"),
  raid: mood("#ffa66e", "#d9b4ff", "#f0a0b0"),
};

export type Mood = keyof typeof MOODS;

export function daylight(): [HemisphereLight, DirectionalLight] {
  const sun = new DirectionalLight(MOODS.summer.sun, 1.85);
  sun.position.copy(TOWARDS_SUN);
  return [new HemisphereLight(MOODS.summer.sky, MOODS.summer.ground, 2), sun];
}

export class Sky extends Group {
  mood: Mood = "summer";
  /** All of the mood's light is multiplied by this. */
  tint = new Color("#ffffff");
  private readonly dome: HemisphereLight;
  private readonly sun: DirectionalLight;

  constructor(fine: boolean) {
    super();
    const [dome, sun] = daylight();
    this.dome = dome;
    this.sun = sun;
    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(fine ? 2048 : 1024);
    sun.shadow.radius = 3.5;
    sun.shadow.normalBias = 0.06;
    sun.shadow.intensity = 0.85;
    this.add(dome, sun, sun.target);
  }

  /** Takes on its mood and tint at once. */
  settle(): void {
    this.fade(1);
  }

  /**
   * The sun goes round with the camera, so that what faces the player is always lit. Shadows cover only `extent` tiles
   * round the focus. Moving them by whole texels keeps their edges from crawling.
   */
  draw(focus: Vector3, turn: number, extent: number, elapsed: number): void {
    this.fade(1 - Math.exp(-FADE_RATE * elapsed));

    const { camera, mapSize } = this.sun.shadow;
    Object.assign(camera, { left: -extent, right: extent, top: extent, bottom: -extent, far: 120 });
    camera.updateProjectionMatrix();
    const texel = (2 * extent) / mapSize.x;
    const target = this.sun.target.position.copy(focus).applyQuaternion(camera.quaternion.clone().invert());
    target.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(camera.quaternion);
    this.sun.position.copy(TOWARDS_SUN).applyAxisAngle(this.up, turn).add(target);
  }

  release(): void {
    this.sun.dispose();
  }

  private fade(share: number): void {
    const { sun, sky, ground } = MOODS[this.mood];
    this.sun.color.lerp(sun.clone().multiply(this.tint), share);
    this.dome.color.lerp(sky.clone().multiply(this.tint), share);
    this.dome.groundColor.lerp(ground.clone().multiply(this.tint), share);
  }
}
