import { CircleGeometry, Group, Mesh, MeshBasicMaterial, RingGeometry } from "three";
import type { Point } from "../../net/protocol";

const DISC = new CircleGeometry(1, 32).rotateX(-Math.PI / 2);
const RIM = new RingGeometry(0.94, 1, 32).rotateX(-Math.PI / 2);

const red = (opacity: number) =>
  new MeshBasicMaterial({ color: "#ff2f2a", transparent: true, opacity, depthWrite: false });
const [FAINT, STRONG, SOLID] = [red(0.2), red(0.45), red(0.95)];

/** The ground that a goblin is about to hit. The blow lands as the circle fills. */
export class Warning extends Group {
  private readonly fill = new Mesh(DISC, STRONG);

  constructor() {
    super();
    this.add(new Mesh(DISC, FAINT), new Mesh(RIM, SOLID), this.fill);
    this.visible = false;
  }

  show({ x, y }: Point, radius: number, share: number): void {
    this.visible = true;
    this.position.set(x, 0.07, y);
    this.scale.setScalar(radius);
    this.fill.scale.setScalar(Math.max(share, 0.01));
  }
}
