import { Mesh, MeshBasicMaterial, RingGeometry } from "three";
import type { Point } from "../net/protocol";
import { centreOf } from "../state/things";
import type { Verb } from "./hands";
import { Label, setText } from "./label";
import type { Stage } from "./stage";

/** The ring and the "E" on whatever is in reach. */
export class Prompt extends Mesh<RingGeometry, MeshBasicMaterial> {
  private readonly label: Label;
  private readonly caption: HTMLElement;

  constructor(host: HTMLElement) {
    super(new RingGeometry(0.62, 0.72, 24).rotateX(-Math.PI / 2), new MeshBasicMaterial({ color: "#fffbe0" }));
    this.label = new Label(host, "prompt");
    this.label.addSpan("keycap", "E");
    this.caption = this.label.addSpan("caption");
    this.label.element.hidden = true;
  }

  draw(stage: Stage, verb: Verb | undefined, player: Point, seconds: number): void {
    const target = verb?.target;
    this.visible = !!target;
    this.label.element.hidden = !target;
    if (!target) return;
    const { x, y } = verb.drawnAt ?? centreOf(target);
    const size = Math.max(1, target.width, (verb.radius ?? 0) * 2);
    this.position.set(x, 0.08, y);
    this.scale.setScalar(size * (1 + Math.sin(seconds * 5) * 0.04));
    setText(this.caption, verb.label);
    const front = stage.toScreen(stage.towardsCamera({ x, y }, size * 0.75), 0);
    // It would cover a player who stands in front of the target.
    this.label.moveTo({ x: front.x, y: Math.max(front.y, stage.toScreen(stage.towardsCamera(player, 0.4), 0).y) });
  }

  release(): void {
    this.geometry.dispose();
    this.material.dispose();
    this.label.remove();
  }
}
