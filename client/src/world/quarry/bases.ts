// Draws the bases, with their pedestals and golems, and the gate.
import { Color, Matrix4, MeshBasicMaterial, Vector3 } from "three";
import type { Base, Part, Pedestal, Plot, Point, Quarry } from "../../net/protocol";
import { rarityName } from "../../state/catalog";
import { language } from "../../state/language";
import { allPedestals, isSafe, ownBase } from "../../state/mining";
import { centreOf, tileAt } from "../../state/things";
import { Model } from "../models/model";
import { Models } from "../models/models";
import { playerColor } from "../people/outfit";
import { pair, part } from "../models/shapes";
import type { Theatre } from "../world";
import { compact } from "../signs";

const VACANT = "#d5cbe0";
const WHITE = "#ffffff";
const PEDESTAL_HEIGHT = 0.44;
const GOLEM_SIZE = 1.15;
const READING_TILES = 7;
const WARD = new MeshBasicMaterial({ color: "#62e8ff", transparent: true, opacity: 0.35, depthWrite: false });

const transform = new Matrix4();

function rim({ width, height: depth }: Plot, thickness: number, height: number): Part[] {
  return [
    ...pair((side) => part("box", [width, height, thickness], [0, height / 2, (side * depth) / 2], WHITE)),
    ...pair((side) => part("box", [thickness, height, depth], [(side * width) / 2, height / 2, 0], WHITE)),
  ];
}

/** It is white, to be tinted for the owner. */
function kerb(plot: Base): Part[] {
  const [centre, mat] = [centreOf(plot), centreOf(plot.doormat)];
  const doormat = part(
    "box",
    [plot.doormat.width, 0.04, plot.doormat.height],
    [mat.x - centre.x, 0.02, mat.y - centre.y],
    WHITE,
  );
  const posts = [-1, 1].flatMap((end) =>
    pair((side) => part("cylinder", [0.4, 0.6, 0.4], [(side * plot.width) / 2, 0.3, (end * plot.height) / 2], WHITE)),
  );
  return [...rim(plot, 0.22, 0.04), ...posts, doormat];
}

export class Bases extends Models {
  constructor(private readonly theatre: Theatre) {
    super();
  }

  draw({ bases, gate }: Quarry, player: Point, seconds: number): void {
    this.startFrame();
    for (const base of bases) this.drawBase(base, player, seconds);
    const { x, y } = centreOf(gate);
    this.theatre.figures.draw({ look: "quarry.gate" }, transform.makeTranslation(x, 0, y), seconds);
  }

  /** The pedestal that is drawn at a pixel, or whose golem is. */
  pedestalAt(pixel: Point): (Pedestal & { base: Base }) | undefined {
    const { stage } = this.theatre;
    const pedestals = allPedestals();
    // From the camera, the top of a golem is in line with a place behind it.
    const spots = pedestals.flatMap(({ x, y, golem }, index) =>
      (golem ? [0.1, -0.7] : [0.1]).map((tiles): [string, Point] => [
        String(index),
        stage.towardsCamera(centreOf(tileAt({ x, y })), tiles),
      ]),
    );
    return pedestals[Number(stage.personAt(pixel, spots))];
  }

  private drawBase(base: Base, player: Point, seconds: number): void {
    const centre = centreOf(base);
    if (!this.theatre.stage.sees(centre, base.width)) return;
    const color = base.owner ? playerColor(base.owner.id) : VACANT;
    transform.makeTranslation(centre.x, 0, centre.y);
    this.own("kerb", () => kerb(base)).draw(transform, new Color(color));
    if (!base.owner) return;
    if (isSafe(base))
      this.cached("ward", () => new Model(rim(base, 0.06, 0.9), { paint: WARD, shadowless: true })).draw(transform);
    const text = base === ownBase() ? language.get().words.quarry.home : base.owner.name;
    const sign = { key: `base ${base.base}`, style: "signpost", text, color };
    this.theatre.signs.post(sign, { x: centre.x, y: base.y + base.height }, 0);
    for (const pedestal of base.pedestals) this.drawPedestal(pedestal, color, player, seconds);
  }

  private drawPedestal(pedestal: Pedestal, accent: string, player: Point, seconds: number): void {
    const { stage, figures } = this.theatre;
    const { golem } = pedestal;
    const { x, y } = centreOf(tileAt(pedestal));
    if (!stage.sees({ x, y }, 2.5)) return;
    figures.draw({ look: "quarry.pedestal", accent }, transform.makeTranslation(x, 0, y), seconds);
    if (!golem || golem.stolen) return;
    const breath = 1 + Math.sin(seconds * 2.2 + x + y) * 0.025;
    transform
      .makeRotationY(stage.turn + Math.sin(seconds * 0.7 + x * 3) * 0.35)
      .scale(new Vector3(1, breath, 1).multiplyScalar(GOLEM_SIZE))
      .setPosition(x, PEDESTAL_HEIGHT, y);
    figures.draw(golem.figure, transform, seconds);
    if (Math.hypot(player.x - x, player.y - y) > READING_TILES) return;
    const text = `${rarityName(golem.figure.rank)}\n${language.get().words.quarry.income(compact(golem.income))}`;
    this.theatre.signs.post(
      { key: golem.uid, style: "earning", text, color: golem.figure.accent },
      { x, y },
      PEDESTAL_HEIGHT + figures.boundsOf(golem.figure).max.y * GOLEM_SIZE,
    );
  }
}
