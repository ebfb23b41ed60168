import { useLayoutEffect, useState } from "react";
import type { Args, Widget } from "../../net/widgets";
import { explainRefusal } from "../../state/language";
import { retryScreen, type Content } from "../../state/screens";
import { useWords } from "../common/hooks";
import { Problem } from "../common/Problem";
import { checkAim } from "../widgets/aim";
import { EditsContext, ScreenContext, useEdits, type Screen } from "../widgets/context";
import { Widgets } from "../widgets/Widgets";

/** The panel at the top of a view, whose heading the window or HUD card takes for its own. */
export function topPanel(content: Content | undefined): Widget<"panel"> | undefined {
  return content?.view?.type === "panel" ? content.view : undefined;
}

interface Props {
  name: string;
  content: Content;
  open: Screen["open"];
}

export function ScreenBody({ name, content, open }: Props) {
  const words = useWords();
  // For fields that are in no form: they send nothing, but can still be typed in.
  const [edits] = useEdits();
  const [timesFiltered, setTimesFiltered] = useState(0);
  const { view, error, args, isBehind } = content;
  useLayoutEffect(checkAim);

  function filter(values: Args) {
    setTimesFiltered(timesFiltered + 1);
    open(name, values);
  }

  return (
    <ScreenContext value={{ name, args, isCurrent: !isBehind && !error, timesFiltered, open, filter }}>
      {error && (
        <Problem text={explainRefusal(error)}>
          <button type="button" className="button plain" onClick={() => retryScreen(name)}>
            {words.retry}
          </button>
        </Problem>
      )}
      <EditsContext value={edits}>
        <div className={error ? "stack stale" : "stack"} aria-busy={isBehind}>
          <Widgets list={topPanel(content)?.children ?? (view ? [view] : [])} />
        </div>
      </EditsContext>
    </ScreenContext>
  );
}
