import { Lock, Trash2 } from "lucide-react";
import { useId, useState, type ReactNode } from "react";
import type { BuildingKind, Colony } from "../../net/protocol";
import { canAfford, DEMOLISH, tool } from "../../state/building";
import { catalog } from "../../state/catalog";
import { answerDemolition, demolition } from "../../state/demolition";
import { closeWindow } from "../../state/screens";
import { Confirm } from "../common/Confirm";
import { useKeyDown, useStore, useWords } from "../common/hooks";
import { Picture } from "../common/Picture";
import { ToolCard, ToolHint } from "./ToolCard";

const priceOf = ({ cost }: BuildingKind) => Object.values(cost).reduce((sum, amount) => sum + amount, 0);

export function BuildBar({ colony }: { colony: Colony }) {
  const words = useWords();
  const cardId = useId();
  const chosen = useStore(tool);
  const asked = useStore(demolition);
  const [pointedAt, setPointedAt] = useState<string>();
  const buildings = Object.entries(useStore(catalog)?.colony.buildings ?? {})
    .filter(([, { placeable }]) => placeable)
    .sort(([, a], [, b]) => a.level - b.level || priceOf(a) - priceOf(b));
  const described = pointedAt === chosen ? undefined : pointedAt;
  useKeyDown(({ key }) => key === "Escape" && tool.set(null));

  function toggle(kind: string, isAvailable: boolean) {
    if (kind === chosen) return tool.set(null);
    if (!isAvailable) return;
    closeWindow();
    tool.set(kind);
  }

  const choice = (kind: string, name: string, isAvailable: boolean, picture: ReactNode, lockedUntil?: number) => (
    <button
      key={kind}
      className="build-choice"
      aria-label={name}
      aria-pressed={kind === chosen}
      aria-disabled={!isAvailable}
      aria-describedby={kind === described ? cardId : undefined}
      onClick={() => toggle(kind, isAvailable)}
      onPointerEnter={() => setPointedAt(kind)}
      onPointerLeave={() => setPointedAt(undefined)}
      onFocus={() => setPointedAt(kind)}
      onBlur={() => setPointedAt(undefined)}
    >
      {picture}
      <small className="clipped">{name}</small>
      {lockedUntil && (
        <span className="lock">
          <Lock />
          {lockedUntil}
        </span>
      )}
    </button>
  );

  return (
    <div className="build">
      <div className="build-notes">
        {described && <ToolCard id={cardId} kind={described} colony={colony} />}
        {!described && chosen && <ToolHint kind={chosen} colony={colony} />}
      </div>
      <div className="card build-bar" role="group" aria-label={words.colony.build}>
        {buildings.map(([kind, { name, level, cost }]) => {
          const isLocked = level > colony.level;
          const picture = <Picture of={{ look: `building.${kind}` }} icon="hammer" />;
          return choice(kind, name, !isLocked && canAfford(cost, colony.stock), picture, isLocked ? level : undefined);
        })}
        {choice(
          DEMOLISH,
          words.demolish.name,
          true,
          <span className="picture demolish">
            <Trash2 />
          </span>,
        )}
      </div>
      {asked && <Confirm question={asked.question} onAnswer={answerDemolition} />}
    </div>
  );
}
