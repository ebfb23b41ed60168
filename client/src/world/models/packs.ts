// The admin's glTF models. Until one has loaded, and if it cannot, its look is drawn.
import type { Catalog, PackModel } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { language } from "../../state/language";
import { notify } from "../../state/notices";
import { Store } from "../../state/store";
import type { Fit } from "./gltf";
import type { Mould } from "./mould";

const PERSON_TILES = 1.25;
const GOBLIN_TILES = 1.1;

export const packs = new Store<ReadonlyMap<string, Mould>>(new Map());

/** Its geometry is the caller's, and its textures are not. */
export function copyOfPack(look: string): Mould | undefined {
  const mould = packs.get().get(look);
  return mould && { ...mould, pieces: mould.pieces.map((piece) => ({ ...piece, geometry: piece.geometry.clone() })) };
}

/** In tiles. A building fills its ground, and a person is as tall as the others. */
function fitOf(look: string, { size }: PackModel, kinds: Catalog): Fit {
  const [group, kind = ""] = look.split(".");
  if (group === "person" || group === "goblin")
    return { height: size ?? (group === "person" ? PERSON_TILES : GOBLIN_TILES) };
  const building = group === "building" ? kinds.colony?.buildings[kind] : undefined;
  const side = group === "prop" ? (kinds.props[kind]?.size ?? 1) : 1;
  return { width: size ?? building?.width ?? side, depth: size ?? building?.height ?? side };
}

function report(fault: string): void {
  console.warn(fault);
  if (catalog.get()?.model_faults) notify(language.get().words.brokenModel(fault), "warning");
}

async function load(kinds: Catalog): Promise<Map<string, Mould>> {
  const loaded = new Map<string, Mould>();
  const loads = Object.entries(kinds.models).map(async ([look, model]) => {
    try {
      const { loadMould } = await import("./gltf");
      loaded.set(look, await loadMould(model, fitOf(look, model, kinds)));
    } catch (error) {
      report(`${look}: ${error instanceof Error ? error.message : String(error)}`);
    }
  });
  await Promise.all(loads);
  return loaded;
}

let wanted = "";

catalog.watch(() => {
  const kinds = catalog.get();
  const fits = Object.entries(kinds?.models ?? {}).map(([look, model]) => [
    look,
    model,
    kinds && fitOf(look, model, kinds),
  ]);
  const described = JSON.stringify([fits, kinds?.model_faults]);
  if (!kinds || described === wanted) return;
  wanted = described;
  for (const fault of kinds.model_faults ?? []) report(fault);
  void load(kinds).then((loaded) => {
    const old = packs.get();
    if (wanted !== described) return;
    // It may have been the network that failed, so the next catalog tries again.
    if (loaded.size < fits.length) wanted = "";
    if (loaded.size + old.size === 0) return;
    packs.set(loaded);
    for (const { pieces } of old.values()) for (const { texture } of pieces) texture?.dispose();
  });
});
