// Shows through whatever stands between the camera and the player or a visitor, from any side.
import { Color, GreaterDepth, Matrix4, MeshBasicMaterial } from "three";
import type { Point } from "../../net/protocol";
import { Model } from "../models/model";
import { Models } from "../models/models";
import { BODY } from "../people/person";
import { PEOPLE_ORDER } from "../people/puppets";

// It is drawn after the town and before people, and only where something nearer has been drawn. So it appears on a
// building that hides someone, and never on them.
const PAINT = new MeshBasicMaterial({ depthFunc: GreaterDepth, depthWrite: false });
const TINTS = { player: new Color("#7fd8ff"), visitor: new Color("#ffe27a") };

const transform = new Matrix4();

function makeSilhouette(): Model {
  const model = new Model([...BODY.head, ...BODY.smock], { paint: PAINT, shadowless: true });
  model.traverse((piece) => (piece.renderOrder = PEOPLE_ORDER - 1));
  return model;
}

export class Silhouettes extends Models {
  draw(who: keyof typeof TINTS, { x, y }: Point, size: number): void {
    this.cached("person", makeSilhouette).draw(transform.makeScale(size, size, size).setPosition(x, 0, y), TINTS[who]);
  }
}
