import { Hammer, Lock } from "lucide-react";
import { useId, useState } from "react";
import type { Colony } from "../../net/protocol";
import { tool } from "../../state/building";
import { Dialog } from "../common/Dialog";
import { useStore, useWords } from "../common/hooks";
import { pickTool, useBuildChoices, type BuildChoice } from "./buildChoices";
import { Cost } from "./Cost";
import { ToolHint } from "./ToolCard";

function Offer({ choice, colony, onPick }: { choice: BuildChoice; colony: Colony; onPick(): void }) {
  const words = useWords().colony;
  const id = useId();
  const { name, about, cost, picture, isAvailable, lockedUntil } = choice;
  return (
    <button
      className="build-offer"
      aria-label={name}
      aria-describedby={id}
      aria-disabled={!isAvailable}
      onClick={() => isAvailable && onPick()}
    >
      {picture}
      <span id={id}>
        <strong>{name}</strong>
        {lockedUntil ? (
          <span className="locked">
            <Lock />
            {words.locked(lockedUntil)}
          </span>
        ) : (
          cost && <Cost each={cost} stock={colony.stock} />
        )}
        <small>{about}</small>
      </span>
    </button>
  );
}

/** A phone's build bar: one button, and a sheet in which each choice says what it is, since a finger cannot hover. */
export function BuildSheet({ colony }: { colony: Colony }) {
  const words = useWords().colony;
  const chosen = useStore(tool);
  const choices = useBuildChoices(colony);
  const [isOpen, setOpen] = useState(false);

  function pick(kind: string) {
    setOpen(false);
    pickTool(kind);
  }

  return (
    <>
      {chosen && <ToolHint kind={chosen} colony={colony} />}
      <button className="round build-button" aria-label={words.build} onClick={() => setOpen(true)}>
        <Hammer />
      </button>
      {isOpen && (
        <Dialog title={words.build} onClose={() => setOpen(false)}>
          <div className="build-offers">
            {/* What is locked goes last, so that demolishing is not behind all of that. */}
            {choices
              .sort((a, b) => (a.lockedUntil ?? 0) - (b.lockedUntil ?? 0))
              .map((choice) => (
                <Offer key={choice.kind} choice={choice} colony={colony} onPick={() => pick(choice.kind)} />
              ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
