// The preview of a building under the pointer, and the click that builds it.
import { GridHelper, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial, PlaneGeometry } from "three";
import type { Catalog, Point } from "../net/protocol";
import { build, placing } from "../state/building";
import { catalog } from "../state/catalog";
import { centreOf, isFree, type Footprint } from "../state/things";
import { geometryOf, plainBlock } from "./shapes";
import type { Stage } from "./stage";

const GRID_TILES = 10;
const FITS = { pad: "#d9ffe0", body: "#ffffff" };
const BLOCKED = { pad: "#ff4a45", body: "#ff7570" };

export class Ghost extends Group {
  private readonly body = new Mesh(
    geometryOf([]),
    new MeshLambertMaterial({ vertexColors: true, transparent: true, opacity: 0.75 }),
  );
  private readonly pad = new Mesh(
    new PlaneGeometry().rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ transparent: true, opacity: 0.65, depthWrite: false }),
  );
  private readonly grid = new GridHelper(GRID_TILES, GRID_TILES, "#ffffff", "#ffffff");
  private pointer?: Point;
  private shaped?: { kind: string; from: Catalog | null };

  constructor(
    private readonly stage: Stage,
    signal: AbortSignal,
  ) {
    super();
    Object.assign(this.grid.material, { transparent: true, opacity: 0.35 });
    this.add(this.grid, this.pad, this.body);
    const { canvas } = stage;
    canvas.addEventListener("pointermove", (event) => this.point(event), { signal });
    canvas.addEventListener("pointerleave", () => (this.pointer = undefined), { signal });
    canvas.addEventListener("click", (event) => this.click(event), { signal });
    canvas.addEventListener("contextmenu", (event) => this.cancel(event), { signal });
  }

  draw(): void {
    const kind = placing.get();
    const site = this.site();
    const fits = site && isFree(site);
    this.visible = !!site;
    this.stage.canvas.dataset.site = site ? (fits ? "free" : "blocked") : "none";
    if (!kind || !site) return;
    this.shape(kind, site);
    const { x, y } = centreOf(site);
    const colors = fits ? FITS : BLOCKED;
    this.body.position.set(x, 0.04, y);
    this.body.material.color.set(colors.body);
    this.pad.position.set(x, 0.03, y);
    this.pad.scale.set(site.width, 1, site.height);
    this.pad.material.color.set(colors.pad);
    this.grid.position.set(Math.round(x), 0.02, Math.round(y));
  }

  release(): void {
    for (const { geometry, material } of [this.body, this.pad, this.grid]) {
      geometry.dispose();
      material.dispose();
    }
  }

  private site(): Footprint | undefined {
    const kind = catalog.get()?.colony.buildings[placing.get() ?? ""];
    const ground = kind && this.pointer && this.stage.toGround(this.pointer);
    if (!ground) return;
    const { width, height } = kind;
    return { x: Math.round(ground.x - width / 2), y: Math.round(ground.y - height / 2), width, height };
  }

  private shape(kind: string, { width, height }: Footprint): void {
    if (this.shaped?.kind === kind && this.shaped.from === catalog.get()) return;
    this.shaped = { kind, from: catalog.get() };
    this.body.geometry.dispose();
    this.body.geometry = geometryOf(catalog.get()?.looks[`building.${kind}`] ?? plainBlock(width, height));
  }

  private point(event: MouseEvent): void {
    this.pointer = { x: event.offsetX, y: event.offsetY };
    this.draw();
  }

  private click(event: MouseEvent): void {
    this.point(event);
    const kind = placing.get();
    const site = this.site();
    if (kind && site) build(kind, site);
  }

  private cancel(event: MouseEvent): void {
    event.preventDefault();
    placing.set(null);
  }
}
