import { Sparkles } from "lucide-react";
import { useEffect, useState, type CSSProperties } from "react";
import type { Widget } from "../../net/widgets";
import { suspenseFor } from "../../sound/cues";
import { play } from "../../sound/speaker";
import { loginStore } from "../../state/store";
import { accent } from "../common/accent";
import { Picture } from "../common/Picture";
import { ScreenContext, useProvided } from "./context";
import { tooltipOf } from "./tooltip";
import { Widgets } from "./Widgets";

export function FigureWidget({ widget }: { widget: Widget<"figure"> }) {
  const { figure, person, silhouette, faded } = widget;
  // All outlines of one look share a picture.
  const subject = figure && silhouette ? { look: figure.look } : (figure ?? person);
  return (
    <div
      className="figure"
      data-silhouette={silhouette || undefined}
      data-faded={faded || undefined}
      {...tooltipOf(widget)}
    >
      {subject && <Picture of={subject} />}
    </div>
  );
}

const SCRAPS = 28;

function Confetti() {
  return (
    <div className="confetti" aria-hidden>
      {Array.from({ length: SCRAPS }, (_, index) => (
        <i key={index} style={{ "--index": index } as CSSProperties} />
      ))}
    </div>
  );
}

/** So that opening a screen again does not replay what the player has seen. */
const revealed = loginStore<ReadonlySet<string>>(new Set());

/** A new key makes a new component, since siblings are told apart by their keys. */
export function Reveal({ widget }: { widget: Widget<"reveal"> }) {
  const { key, seconds, label, figure, color, style } = widget;
  const id = `${useProvided(ScreenContext).name} ${key}`;
  const [phase, setPhase] = useState(key !== undefined && revealed.get().has(id) ? "seen" : "waiting");

  useEffect(() => {
    if (phase === "revealed") play(style === "bad" ? "failure" : "triumph");
  }, [phase, style]);

  useEffect(() => {
    if (phase !== "waiting") return;
    play(suspenseFor(seconds));
    const timer = setTimeout(() => {
      revealed.update((ids) => new Set(ids).add(id));
      setPhase("revealed");
    }, seconds * 1000);
    return () => clearTimeout(timer);
  }, [id, phase, seconds]);

  return (
    <div
      className="reveal stack"
      role="status"
      data-phase={phase}
      data-style={phase === "waiting" ? undefined : style}
      style={{ ...accent(color), "--wait": `${seconds}s` } as CSSProperties}
      {...tooltipOf(widget)}
    >
      {phase === "waiting" ? (
        <div className="suspense">
          <div className="figure">{figure ? <Picture of={figure} /> : <Sparkles />}</div>
          {label && <strong>{label}</strong>}
        </div>
      ) : (
        <Widgets list={widget.children} />
      )}
      {phase === "revealed" && style !== "bad" && <Confetti />}
    </div>
  );
}
