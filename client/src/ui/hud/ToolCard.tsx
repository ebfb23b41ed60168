// What the build bar says about a tool: what it is while it is pointed at, and how to use it once it is picked.
import { Check, Hammer, Lock, X } from "lucide-react";
import type { Colony } from "../../net/protocol";
import { beltPlan, canAfford, DEMOLISH, draft, plannedTiles, tool } from "../../state/building";
import { buildingName, catalog } from "../../state/catalog";
import { controls } from "../../state/controls";
import { isFounder } from "../../state/demolition";
import { laidAs } from "../../state/tiles";
import { useStore, useWords } from "../common/hooks";
import { IconButton } from "../common/IconButton";
import { Cost } from "./Cost";

export function ToolCard({ id, kind, colony }: { id: string; kind: string; colony: Colony }) {
  const words = useWords();
  const building = useStore(catalog)?.colony?.buildings[kind];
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

interface HintProps {
  kind: string;
  colony: Colony;
}

/** What the belt that is being dragged would join, or what is wrong with it. */
function useBeltHint(): string {
  const words = useWords().belt;
  const { from, to, problem } = useStore(beltPlan) ?? {};
  return problem || !from || !to ? words[problem ?? "ends"] : `${buildingName(from.kind)} → ${buildingName(to.kind)}`;
}

/** A finger has no Esc, and builds nothing until it confirms. */
function TouchHint({ kind, colony }: HintProps) {
  const words = useWords();
  const building = useStore(catalog)?.colony?.buildings[kind];
  const tiles = useStore(plannedTiles);
  const beltHint = useBeltHint();
  const waiting = useStore(draft);

  function hint() {
    if (kind === DEMOLISH) return isFounder() ? words.touch.clearing : words.touch.demolishing;
    if (laidAs(kind) === "belt") return beltHint;
    if (laidAs(kind)) return tiles > 0 ? words.colony.tiles(tiles) : words.touch.paving;
    return waiting?.fits === false ? words.colony.blocked : words.touch.placing;
  }

  return (
    <div className="card touch-hint">
      <IconButton icon={X} label={words.touch.stop} onClick={() => tool.set(null)} />
      <p role="status">
        <strong>{building?.name ?? words.demolish.name}</strong>
        {building && <Cost each={building.cost} stock={colony.stock} count={Math.max(1, tiles)} />}
        <small>{hint()}</small>
      </p>
      {building && (
        <button
          className="button primary"
          aria-label={words.touch.confirm}
          aria-disabled={!waiting?.fits}
          onClick={() => waiting?.fits && waiting.confirm()}
        >
          <Check />
        </button>
      )}
    </div>
  );
}

export function ToolHint(props: HintProps) {
  return useStore(controls) === "touch" ? <TouchHint {...props} /> : <MouseHint {...props} />;
}

function MouseHint({ kind, colony }: HintProps) {
  const words = useWords();
  const building = useStore(catalog)?.colony?.buildings[kind];
  const tiles = useStore(plannedTiles);
  const beltHint = useBeltHint();

  function hint() {
    if (kind === DEMOLISH) return isFounder() ? words.demolish.founderHint : words.demolish.hint;
    if (laidAs(kind) === "belt") return beltHint;
    if (!laidAs(kind)) return words.colony.placing(building?.name ?? kind);
    return tiles > 1
      ? words.colony.tiles(tiles)
      : laidAs(kind) === "road"
        ? words.colony.paving
        : words.colony.walling(building?.name ?? kind);
  }

  return (
    <p className="pill" role="status">
      <Hammer />
      {hint()}
      {building && <Cost each={building.cost} stock={colony.stock} count={Math.max(1, tiles)} />}
    </p>
  );
}
