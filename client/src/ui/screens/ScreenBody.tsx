import type { ScreenContent } from "../../net/protocol";
import type { Widget } from "../../net/widgets";
import { explainRefusal } from "../../state/language";
import { retryScreen } from "../../state/screens";
import { useWords } from "../common/hooks";
import { Problem } from "../common/Problem";
import { EditsContext, NavigationContext, useEdits, type Navigation } from "../widgets/context";
import { Widgets } from "../widgets/Widgets";

/** The panel at the top of a view, whose heading the window or HUD card takes for its own. */
export function topPanel(content: ScreenContent | undefined): Widget<"panel"> | undefined {
  return content?.view?.type === "panel" ? content.view : undefined;
}

interface Props {
  name: string;
  content: ScreenContent;
  navigation: Navigation;
}

export function ScreenBody({ name, content, navigation }: Props) {
  const words = useWords();
  // For fields that are in no form: they send nothing, but can still be typed in.
  const edits = useEdits();
  const { view, error } = content;
  return (
    <NavigationContext value={navigation}>
      {error && (
        <Problem text={explainRefusal(error)}>
          <button type="button" className="button plain" onClick={() => retryScreen(name)}>
            {words.retry}
          </button>
        </Problem>
      )}
      <EditsContext value={edits}>
        <div className={error ? "stack stale" : "stack"}>
          <Widgets list={topPanel(content)?.children ?? (view ? [view] : [])} />
        </div>
      </EditsContext>
    </NavigationContext>
  );
}
