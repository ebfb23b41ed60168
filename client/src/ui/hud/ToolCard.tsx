// What the build bar says about a tool: what it is while it is pointed at, and how to use it once it is picked.
import { Hammer, Lock } from "lucide-react";
import type { Colony } from "../../net/protocol";
import { canAfford, DEMOLISH, plannedTiles, ROAD } from "../../state/building";
import { catalog } from "../../state/catalog";
import { isFounder } from "../../state/demolition";
import { useStore, useWords } from "../common/hooks";
import { Cost } from "./Cost";

export function ToolCard({ id, kind, colony }: { id: string; kind: string; colony: Colony }) {
  const words = useWords();
  const building = useStore(catalog)?.colony.buildings[kind];
  const { name, about } = building ?? words.demolish;
  const isLocked = !!building && building.level > colony.level;
  return (
    <div id={id} className="card tool-card">
      <header>
        <strong>{name}</strong>
        {building && <Cost each={building.cost} stock={colony.stock} />}
      </header>
      {about && <p>{about}</p>}
      {isLocked && (
        <p className="hindrance">
          <Lock />
          {words.colony.locked(building.level)}
        </p>
      )}
      {building && !isLocked && !canAfford(building.cost, colony.stock) && (
        <p className="hindrance">{words.colony.tooDear}</p>
      )}
    </div>
  );
}

export function ToolHint({ kind, colony }: { kind: string; colony: Colony }) {
  const words = useWords();
  const building = useStore(catalog)?.colony.buildings[kind];
  const tiles = useStore(plannedTiles);

  function hint() {
    if (kind === DEMOLISH) return isFounder() ? words.demolish.founderHint : words.demolish.hint;
    if (kind !== ROAD) return words.colony.placing(building?.name ?? kind);
    return tiles > 1 ? words.colony.tiles(tiles) : words.colony.paving;
  }

  return (
    <p className="pill" role="status">
      <Hammer />
      {hint()}
      {building && <Cost each={building.cost} stock={colony.stock} count={Math.max(1, tiles)} />}
    </p>
  );
}
