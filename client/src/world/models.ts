import { Group } from "three";
import type { Catalog, Part } from "../net/protocol";
import { catalog } from "../state/catalog";
import { Model } from "./model";

/** A layer that is drawn with models, each made when it is first needed and again after a reload. */
export class Models extends Group {
  private readonly models = new Map<string, Model>();
  private looks?: Catalog["looks"];

  startFrame(): void {
    if (this.looks !== catalog.get()?.looks) this.discard();
    this.looks = catalog.get()?.looks;
    for (const model of this.models.values()) model.startFrame();
  }

  /** A look from the catalog. */
  look(name: string, fallback: () => Part[]): Model {
    return this.own(name, () => this.looks?.[name] ?? fallback());
  }

  /** A shape of the client's own. */
  own(name: string, parts: () => Part[], shadowed = true): Model {
    let model = this.models.get(name);
    if (!model) {
      model = new Model(parts(), shadowed);
      this.dress?.(model);
      this.models.set(name, model);
      this.add(model);
    }
    return model;
  }

  release(): void {
    this.discard();
  }

  /** Called with each model as it is made. */
  protected dress?(model: Model): void;

  private discard(): void {
    for (const model of this.models.values()) model.release();
    this.models.clear();
  }
}
