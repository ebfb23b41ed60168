import { Mesh, MeshBasicMaterial, RingGeometry } from "three";
import type { Point } from "../../net/protocol";

/** The ring on the ground where a click or a tap is taking the avatar. */
export class Goal extends Mesh<RingGeometry, MeshBasicMaterial> {
  constructor() {
    super(new RingGeometry(0.2, 0.32, 20).rotateX(-Math.PI / 2), new MeshBasicMaterial({ color: "#fffbe0" }));
  }

  draw(destination?: Point): void {
    this.visible = !!destination;
    if (destination) this.position.set(destination.x, 0.09, destination.y);
  }

  release(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
