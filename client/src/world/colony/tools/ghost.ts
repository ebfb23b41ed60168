// The preview of a building under the pointer, and the click that builds it.
import { Color, GridHelper, Matrix4, Mesh, MeshBasicMaterial, MeshLambertMaterial, PlaneGeometry } from "three";
import type { Point } from "../../../net/protocol";
import { build, canBuildOn, tool } from "../../../state/building";
import { catalog } from "../../../state/catalog";
import { centreOf, distanceTo, type Footprint } from "../../../state/things";
import { Models } from "../../models/models";
import { plainBlock } from "../../models/shapes";
import type { Stage } from "../../stage";
import type { Cursor, Gesture, PointerTool } from "./pointer";
import { Range } from "./range";

const GRID_TILES = 10;
const SEARCHED_TILES = 6;
const FITS = { pad: "#d9ffe0", body: "#ffffff" };
const BLOCKED = { pad: "#ff4a45", body: "#ff7570" };

const GHOSTLY = new MeshLambertMaterial({ vertexColors: true, transparent: true, opacity: 0.75 });

const gapTo = (site: Footprint, { x, y }: Point) => Math.hypot(centreOf(site).x - x, centreOf(site).y - y);

export class Ghost extends Models implements PointerTool {
  readonly drafts = "moved";
  private readonly pad = new Mesh(
    new PlaneGeometry().rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ transparent: true, opacity: 0.65, depthWrite: false }),
  );
  private readonly range = new Range();
  private readonly grid = new GridHelper(GRID_TILES, GRID_TILES, "#ffffff", "#ffffff");

  constructor(private readonly stage: Stage) {
    super(GHOSTLY);
    Object.assign(this.grid.material, { transparent: true, opacity: 0.35 });
    this.add(this.grid, this.pad, this.range);
  }

  /** The middle of the nearest free site that is clear of the avatar. */
  firstDraft(near: Point): Point {
    const { width = 1, height = 1 } = catalog.get()?.colony?.buildings[tool.get() ?? ""] ?? {};
    const offsets = Array.from({ length: 2 * SEARCHED_TILES + 1 }, (_, index) => index - SEARCHED_TILES);
    const [site] = offsets
      .flatMap((x) => offsets.map((y) => ({ x: Math.floor(near.x) + x, y: Math.floor(near.y) + y, width, height })))
      .filter((each) => distanceTo(each, near) > 0.5 && canBuildOn(each))
      .sort((a, b) => gapTo(a, near) - gapTo(b, near));
    return site ? centreOf(site) : near;
  }

  preview(gesture?: Gesture): Cursor {
    const kind = tool.get();
    const site = gesture && this.siteAt(gesture.pixel);
    this.visible = !!site;
    if (!kind || !site) return "none";
    const fits = canBuildOn(site);
    const { x, y } = centreOf(site);
    const colors = fits ? FITS : BLOCKED;
    this.startFrame();
    const body = this.look(`building.${kind}`, () => plainBlock(site.width, site.height), true);
    body.draw(new Matrix4().makeTranslation(x, 0.08, y), new Color(colors.body));
    this.pad.position.set(x, 0.07, y);
    this.pad.scale.set(site.width, 1, site.height);
    this.pad.material.color.set(colors.pad);
    this.range.show(kind, site);
    this.grid.position.set(Math.round(x), 0.06, Math.round(y));
    return fits ? "free" : "blocked";
  }

  finish({ pixel }: Gesture): void {
    const kind = tool.get();
    const site = this.siteAt(pixel);
    if (kind && site) build(kind, site);
  }

  override release(): void {
    super.release();
    for (const { geometry, material } of [this.pad, this.grid]) {
      geometry.dispose();
      material.dispose();
    }
  }

  private siteAt(pixel: Point): Footprint | undefined {
    const kind = catalog.get()?.colony?.buildings[tool.get() ?? ""];
    const ground = kind && this.stage.toGround(pixel);
    if (!ground) return;
    const { width, height } = kind;
    return { x: Math.round(ground.x - width / 2), y: Math.round(ground.y - height / 2), width, height };
  }
}
