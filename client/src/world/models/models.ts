import { Group } from "three";
import type { Catalog, Part } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { Model } from "./model";

/** A layer that is drawn with models, each made when it is first needed and again after a reload. */
export class Models extends Group {
  private readonly models = new Map<string, Model>();
  private readonly usedAt = new Map<string, number>();
  private frame = 0;
  /** A model that nothing has asked for in this many frames is freed. */
  protected readonly idleFrames: number = Infinity;
  protected looks?: Catalog["looks"];

  startFrame(): void {
    if (this.looks !== catalog.get()?.looks) this.discard();
    this.looks = catalog.get()?.looks;
    this.frame++;
    for (const [name, model] of this.models) {
      model.startFrame();
      if (this.frame - (this.usedAt.get(name) ?? 0) <= this.idleFrames) continue;
      model.release();
      this.models.delete(name);
    }
  }

  /** A look from the catalog. */
  look(name: string, fallback: () => Part[]): Model {
    return this.own(name, () => this.looks?.[name] ?? fallback());
  }

  /** A shape of the client's own. */
  own(name: string, parts: () => Part[], shadowed = true): Model {
    return this.cached(name, () => new Model(parts(), shadowed));
  }

  release(): void {
    this.discard();
  }

  /** One name must always be asked for with the same class of model. */
  protected cached<Kind extends Model>(name: string, make: () => Kind): Kind {
    let model = this.models.get(name);
    if (!model) {
      model = make();
      this.dress?.(model);
      this.models.set(name, model);
      this.add(model);
    }
    this.usedAt.set(name, this.frame);
    return model as Kind;
  }

  /** Called with each model as it is made. */
  protected dress?(model: Model): void;

  private discard(): void {
    for (const model of this.models.values()) model.release();
    this.models.clear();
  }
}
