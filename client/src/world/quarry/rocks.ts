// Draws the rocks with their wounds, and the zones' names.
import { Matrix4, Vector3 } from "three";
import type { Quarry, Rock } from "../../net/protocol";
import { isUnlocked } from "../../state/mining";
import { centreOf, tileAt } from "../../state/things";
import { scatter } from "../random";
import type { Theatre } from "../world";
import { now } from "../frame";

const SHAKE_SECONDS = 0.3;
const transform = new Matrix4();

export class Rocks {
  private readonly struckAt = new Map<string, number>();

  constructor(private readonly theatre: Theatre) {}

  shake(id: string): void {
    this.struckAt.set(id, now());
  }

  draw({ zones, rocks }: Quarry, seconds: number): void {
    for (const { zone, name, color, x, y, width, height } of zones) {
      const style = isUnlocked(zone) ? "signpost" : "signpost locked";
      this.theatre.signs.post(
        { key: `zone ${zone}`, style, text: name, color },
        { x: x + width / 2, y: y + height + 0.8 },
        0,
      );
    }
    for (const rock of rocks) this.drawRock(rock, zones[rock.zone - 1]?.color, seconds);
  }

  private drawRock(rock: Rock, accent: string | undefined, seconds: number): void {
    const { stage, figures } = this.theatre;
    const place = centreOf(tileAt(rock));
    if (!stage.sees(place, 2)) return;
    const share = rock.health / rock.max_health;
    const shaking = Math.max(0, 1 - Math.abs(seconds - (this.struckAt.get(rock.id) ?? -Infinity)) / SHAKE_SECONDS);
    const size = share ? 0.9 + 0.3 * share + 0.08 * rock.zone : 1.2;
    transform
      .makeRotationY(scatter(2, rock.x, rock.y) * 2 - 1)
      .scale(new Vector3(size, size * (1 - 0.18 * shaking), size))
      .setPosition(place.x + Math.sin(seconds * 70) * 0.06 * shaking, 0, place.y);
    figures.draw({ look: share ? "quarry.rock" : "quarry.rubble", accent }, transform, seconds);
    if (share === 0 || share === 1) return;
    const bar = this.theatre.signs.post({ key: rock.id, style: "rock-health gauge health" }, place, 1.6);
    bar?.element.style.setProperty("--share", String(share));
  }
}
