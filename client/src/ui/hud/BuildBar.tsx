import { Lock } from "lucide-react";
import { useId, useState } from "react";
import type { Colony } from "../../net/protocol";
import { answerCargo, cargoChoice, tool } from "../../state/building";
import { itemName } from "../../state/catalog";
import { compact } from "../../state/controls";
import { answerDemolition, demolition } from "../../state/demolition";
import { Confirm } from "../common/Confirm";
import { Dialog } from "../common/Dialog";
import { useKeyDown, useStore, useWords } from "../common/hooks";
import { ItemPicture } from "../common/Picture";
import { pickTool, useBuildChoices } from "./buildChoices";
import { BuildSheet } from "./BuildSheet";
import { ToolCard, ToolHint } from "./ToolCard";

/** What unlocks later than this is left out of the bar. */
const LEVELS_AHEAD = 2;
const MOST_NAMED = 14;

function WideBar({ colony }: { colony: Colony }) {
  const words = useWords();
  const cardId = useId();
  const chosen = useStore(tool);
  const [pointedAt, setPointedAt] = useState<string>();
  const described = pointedAt === chosen ? undefined : pointedAt;
  const choices = useBuildChoices(colony).filter(({ lockedUntil = 0 }) => lockedUntil <= colony.level + LEVELS_AHEAD);

  return (
    <div className="build">
      <div className="build-notes">
        {described && <ToolCard id={cardId} kind={described} colony={colony} />}
        {!described && chosen && <ToolHint kind={chosen} colony={colony} />}
      </div>
      <div
        className="card build-bar"
        data-crowded={choices.length > MOST_NAMED || undefined}
        role="group"
        aria-label={words.colony.build}
      >
        {choices.map(({ kind, name, picture, isAvailable, lockedUntil }) => (
          <button
            key={kind}
            className="build-choice"
            aria-label={name}
            aria-pressed={kind === chosen}
            aria-disabled={!isAvailable}
            aria-describedby={kind === described ? cardId : undefined}
            onClick={() => (kind === chosen ? tool.set(null) : isAvailable && pickTool(kind))}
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
        ))}
      </div>
    </div>
  );
}

/** Asks what a new belt is to carry, when its source has several goods that its destination takes. */
function CargoChoice() {
  const words = useWords().belt;
  const asked = useStore(cargoChoice);
  if (!asked) return null;
  return (
    <Dialog title={words.which} onClose={() => answerCargo()}>
      <div className="row">
        {asked.plan.cargoes.map((item) => (
          <button key={item} className="button plain" onClick={() => answerCargo(item)}>
            <ItemPicture item={item} />
            {itemName(item)}
          </button>
        ))}
      </div>
    </Dialog>
  );
}

export function BuildBar({ colony }: { colony: Colony }) {
  const asked = useStore(demolition);
  useKeyDown(({ key }) => key === "Escape" && tool.set(null));
  return (
    <>
      {useStore(compact) ? <BuildSheet colony={colony} /> : <WideBar colony={colony} />}
      <CargoChoice />
      {asked && <Confirm question={asked.question} onAnswer={answerDemolition} />}
    </>
  );
}
