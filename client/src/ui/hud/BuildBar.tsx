import { Hammer } from "lucide-react";
import type { Amounts, BuildingKind } from "../../net/protocol";
import { canAfford, placing } from "../../state/building";
import { catalog, itemName } from "../../state/catalog";
import { closeWindow } from "../../state/screens";
import { useKeyDown, useNumberFormat, useStore, useWords } from "../common/hooks";
import { ItemPicture, Picture } from "../common/Picture";

function Choice({ kind, building, stock }: { kind: string; building: BuildingKind; stock: Amounts }) {
  const words = useWords();
  const format = useNumberFormat();
  const isChosen = useStore(placing) === kind;
  const isAffordable = canAfford(building.cost, stock);

  function toggle() {
    if (isChosen) return placing.set(null);
    if (!isAffordable) return;
    closeWindow();
    placing.set(kind);
  }

  return (
    <button
      className="card build-choice"
      aria-pressed={isChosen}
      aria-disabled={!isAffordable}
      data-tooltip={isAffordable ? undefined : words.colony.tooDear}
      onClick={toggle}
    >
      <Picture look={`building.${kind}`} icon="hammer" />
      <strong>{building.name}</strong>
      <span className="cost">
        {Object.entries(building.cost).map(([item, amount]) => (
          <span
            key={item}
            role="img"
            aria-label={`${amount} ${itemName(item)}`}
            className={(stock[item] ?? 0) < amount ? "short" : undefined}
          >
            <ItemPicture item={item} />
            {format(amount)}
          </span>
        ))}
      </span>
    </button>
  );
}

export function BuildBar({ stock }: { stock: Amounts }) {
  const words = useWords().colony;
  const buildings = useStore(catalog)?.colony.buildings ?? {};
  const chosen = buildings[useStore(placing) ?? ""];
  useKeyDown(({ key }) => key === "Escape" && placing.set(null));

  return (
    <div className="build">
      {chosen && (
        <p className="pill" role="status">
          <Hammer />
          {words.placing(chosen.name)}
        </p>
      )}
      <div className="build-bar" role="group" aria-label={words.build}>
        {Object.entries(buildings).map(
          ([kind, building]) =>
            building.placeable && <Choice key={kind} kind={kind} building={building} stock={stock} />,
        )}
      </div>
    </div>
  );
}
