// The light at each building's door by night.
import { MathUtils } from "three";
import type { Building } from "../../net/colony";
import { colony } from "../../state/room";
import type { Frame } from "../frame";
import { poolOf, type Pool } from "../lamps";
import type { Theatre } from "../world";

const COLOR = "#ffb45e";
const RADIUS = 3;
const BRIGHTNESS = 0.9;
const FADE_RATE = 1.6;

export class Lanterns {
  private readonly pools = new WeakMap<Building, Pool>();
  private glow = 0;

  constructor(private readonly theatre: Theatre) {
    theatre.lamps.strength = 1;
  }

  draw({ elapsed }: Frame): void {
    const { night, buildings = [] } = colony.get() ?? {};
    this.glow = MathUtils.damp(this.glow, night ? BRIGHTNESS : 0, FADE_RATE, elapsed);
    if (this.glow < 0.01) return;
    for (const building of buildings.filter((each) => !each.damaged && this.theatre.stage.sees(each, 2 * RADIUS))) {
      const door = { x: building.x + building.width / 2, y: building.y + building.height };
      const pool = this.pools.get(building) ?? poolOf(door, RADIUS);
      this.pools.set(building, pool);
      this.theatre.lamps.shine(pool, COLOR, this.glow);
    }
  }
}
