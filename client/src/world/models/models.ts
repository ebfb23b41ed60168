import { Group, type Material } from "three";
import type { Catalog, Part } from "../../net/protocol";
import { looks, theme } from "../../state/theme";
import { Model, type Styling } from "./model";
import { copyOfPack, packs } from "./packs";

/** A layer that is drawn with models, each made when it is first needed and again after a reload. */
export class Models extends Group {
  private readonly models = new Map<string, Model>();
  private readonly usedAt = new Map<string, number>();
  private frame = 0;
  /** A model that nothing has asked for in this many frames is freed. */
  protected readonly idleFrames: number = Infinity;
  protected looks?: Catalog["looks"];
  private packs?: unknown;

  constructor(private readonly paint?: Material) {
    super();
  }

  startFrame(): void {
    if (this.looks !== looks.get() || this.packs !== packs.get()) this.discard();
    this.looks = looks.get();
    this.packs = packs.get();
    this.frame++;
    for (const [name, model] of this.models) {
      model.startFrame();
      if (this.frame - (this.usedAt.get(name) ?? 0) <= this.idleFrames) continue;
      model.release();
      this.models.delete(name);
    }
  }

  /** What the theme puts in a look's place, or else the admin's model for it, or else the look from the catalog. */
  look(name: string, fallback: () => Part[], shadowless: Styling["shadowless"] = false): Model {
    const source = () => copyOfPack(theme.get()?.looks[name] ?? name) ?? this.looks?.[name] ?? fallback();
    return this.cached(name, () => new Model(source(), { paint: this.paint, shadowless }));
  }

  /** A shape of the client's own. */
  own(name: string, parts: () => Part[]): Model {
    return this.cached(name, () => new Model(parts(), { paint: this.paint }));
  }

  /** One that is too small or too flat for its shadow to be worth a draw call. No snow lies on it. */
  shadowless(name: string, parts: () => Part[]): Model {
    return this.cached(name, () => new Model(parts(), { shadowless: true }));
  }

  release(): void {
    this.discard();
  }

  /** One name must always be asked for with the same class of model. */
  protected cached<Kind extends Model>(name: string, make: () => Kind): Kind {
    let model = this.models.get(name);
    if (!model) {
      model = make();
      this.models.set(name, model);
      this.add(model);
    }
    this.usedAt.set(name, this.frame);
    return model as Kind;
  }

  private discard(): void {
    for (const model of this.models.values()) model.release();
    this.models.clear();
  }
}
