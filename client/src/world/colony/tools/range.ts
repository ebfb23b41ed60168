import { CircleGeometry, Mesh, MeshBasicMaterial, PlaneGeometry, type BufferGeometry } from "three";
import { catalog } from "../../../state/catalog";
import { centreOf, type Footprint } from "../../../state/things";

const DISC = new CircleGeometry(0.5, 48).rotateX(-Math.PI / 2);
const SQUARE = new PlaneGeometry().rotateX(-Math.PI / 2);
const TINT = new MeshBasicMaterial({ color: "#5fb0ff", transparent: true, opacity: 0.22, depthWrite: false });

/** The ground that a building reaches. A tower shoots from its middle, and the rest count tiles from their walls. */
export class Range extends Mesh<BufferGeometry> {
  constructor() {
    super(SQUARE, TINT);
  }

  show(kind: string, site: Footprint): void {
    const { range = 0, attack } = catalog.get()?.colony?.buildings[kind] ?? {};
    const { x, y } = centreOf(site);
    this.visible = range > 0;
    this.geometry = attack ? DISC : SQUARE;
    this.position.set(x, 0.05, y);
    this.scale.set(2 * range + (attack ? 0 : site.width), 1, 2 * range + (attack ? 0 : site.height));
  }
}
