import { Hand } from "lucide-react";
import { useEffect, useRef, useState, type MouseEvent, type PointerEvent } from "react";
import { verbsAtHand, type VerbAtHand } from "../../state/verbs";
import { useStore, useWords } from "../common/hooks";
import { Icon } from "../common/Icon";

/** A shade that is swept away as the verb cools down. */
function Cooldown({ verb: { cooldownMs, readyAt } }: { verb: VerbAtHand }) {
  const [elapsedMs] = useState(() => performance.now() - readyAt + cooldownMs);
  const style = { animationDuration: `${cooldownMs}ms`, animationDelay: `${-elapsedMs}ms` };
  return <span className="cooldown" style={style} />;
}

/** It stays down as one target gives way to the next, as a key does. */
function VerbButton({ verb, isBig }: { verb?: VerbAtHand; isBig?: boolean }) {
  const { touch } = useWords();
  const held = useRef<VerbAtHand>(undefined);

  function press({ currentTarget, pointerId }: PointerEvent) {
    currentTarget.setPointerCapture(pointerId);
    held.current ??= verb;
    verb?.press();
  }

  function release() {
    held.current?.release();
    held.current = undefined;
  }

  // A screen reader's press comes as a click alone.
  function click({ detail }: MouseEvent) {
    if (detail > 0) return;
    verb?.press();
    verb?.release();
  }

  useEffect(() => release, []);
  return (
    <button
      className={isBig ? "verb-button big" : "verb-button"}
      aria-label={verb?.label ?? touch.nothingNear}
      aria-disabled={!verb}
      onPointerDown={press}
      onLostPointerCapture={release}
      onClick={click}
      onContextMenu={(event) => event.preventDefault()}
    >
      {verb?.icon ? <Icon name={verb.icon} /> : isBig && <Hand />}
      {verb && <span className="verb-label">{verb.label}</span>}
      {verb && verb.readyAt > 0 && <Cooldown key={verb.readyAt} verb={verb} />}
    </button>
  );
}

/** The big button does what E does. Each verb with a key of its own has a small one. */
export function VerbButtons() {
  const verbs = useStore(verbsAtHand);
  return (
    <div className="verb-buttons">
      <VerbButton isBig verb={verbs.find(({ key }) => !key)} />
      {verbs.map((verb) => verb.key && <VerbButton key={verb.name} verb={verb} />)}
    </div>
  );
}
