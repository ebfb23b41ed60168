import { Lock } from "lucide-react";
import { useId, useState } from "react";
import type { Colony } from "../../net/protocol";
import { tool } from "../../state/building";
import { compact } from "../../state/controls";
import { answerDemolition, demolition } from "../../state/demolition";
import { Confirm } from "../common/Confirm";
import { useKeyDown, useStore, useWords } from "../common/hooks";
import { pickTool, useBuildChoices } from "./buildChoices";
import { BuildSheet } from "./BuildSheet";
import { ToolCard, ToolHint } from "./ToolCard";

function WideBar({ colony }: { colony: Colony }) {
  const words = useWords();
  const cardId = useId();
  const chosen = useStore(tool);
  const [pointedAt, setPointedAt] = useState<string>();
  const described = pointedAt === chosen ? undefined : pointedAt;

  return (
    <div className="build">
      <div className="build-notes">
        {described && <ToolCard id={cardId} kind={described} colony={colony} />}
        {!described && chosen && <ToolHint kind={chosen} colony={colony} />}
      </div>
      <div className="card build-bar" role="group" aria-label={words.colony.build}>
        {useBuildChoices(colony).map(({ kind, name, picture, isAvailable, lockedUntil }) => (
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

export function BuildBar({ colony }: { colony: Colony }) {
  const asked = useStore(demolition);
  useKeyDown(({ key }) => key === "Escape" && tool.set(null));
  return (
    <>
      {useStore(compact) ? <BuildSheet colony={colony} /> : <WideBar colony={colony} />}
      {asked && <Confirm question={asked.question} onAnswer={answerDemolition} />}
    </>
  );
}
