import { ChevronDown, ChevronUp } from "lucide-react";
import { useState, type MouseEvent } from "react";
import type { HudSlot } from "../../net/protocol";
import type { Args, Widget } from "../../net/widgets";
import { catalog, itemName } from "../../state/catalog";
import { save, saved } from "../../state/saved";
import { contents, openWindow, setHudArgs } from "../../state/screens";
import { accent } from "../common/accent";
import { useStore, useWords } from "../common/hooks";
import { Icon } from "../common/Icon";
import { tooltipOf } from "../widgets/tooltip";
import { ScreenBody, topPanel } from "./ScreenBody";

/** A card with no more widgets than this is hardly bigger than its tab would be. */
const MOST_IN_SMALL_CARD = 3;

/** A widget and all that is inside it, in reading order. */
function flatten(widget?: Widget | null): Widget[] {
  return widget ? [widget, ...("children" in widget ? widget.children.flatMap(flatten) : [])] : [];
}

/** The first words that the widgets show, to stand for them all. */
function firstWords(widgets: Widget[]): string | undefined {
  const wordsOf = (widget: Widget): string | undefined =>
    ("title" in widget && widget.title) ||
    ("label" in widget && widget.label) ||
    ("text" in widget && widget.text) ||
    ("item" in widget && widget.item ? itemName(widget.item) : undefined);
  return widgets.map(wordsOf).find(Boolean);
}

function useFolded(name: string): [isFolded: boolean, toggle: () => void] {
  const [isFolded, setFolded] = useState(() => !!saved<{ folded: boolean }>(`card.${name}`)?.folded);
  function toggle() {
    save(`card.${name}`, { folded: !isFolded });
    setFolded(!isFolded);
  }
  return [isFolded, toggle];
}

/** With `folds`, a tap on the card puts it away behind a small tab, which has a dot while there is something to press. */
function HudScreen({ name, folds }: { name: string; folds?: boolean }) {
  const { touch } = useWords();
  const [isFolded, toggle] = useFolded(name);
  const content = useStore(contents).get(name);
  if (!content?.view && !content?.error) return null;
  const panel = topPanel(content);
  const open = (screen: string, args?: Args) => (screen === name ? setHudArgs(name, args) : openWindow(screen, args));
  const widgets = folds ? flatten(content.view) : [];
  const canFold = widgets.length > MOST_IN_SMALL_CARD;
  const label = firstWords(widgets) ?? name;
  if (canFold && isFolded) {
    return (
      <button className="card hud-tab" aria-label={touch.unfold(label)} style={accent(panel?.color)} onClick={toggle}>
        <Icon name={panel?.icon} />
        <span className="clipped">{label}</span>
        {widgets.some((widget) => widget.type === "button" && !widget.disabled) && <span className="dot" />}
        <ChevronDown />
      </button>
    );
  }
  // React also sends it the clicks in any dialog that one of its buttons has opened.
  const fold = ({ target }: MouseEvent) =>
    target instanceof Element && !target.closest("button, a, label, input, select, dialog, [data-tooltip]") && toggle();
  return (
    <section
      className="card hud-screen"
      aria-label={panel?.title}
      style={accent(panel?.color)}
      {...tooltipOf(panel)}
      onClick={canFold ? fold : undefined}
    >
      {canFold && (
        <button className="fold" aria-label={touch.fold(label)} onClick={toggle}>
          <ChevronUp />
        </button>
      )}
      {(panel?.title || panel?.icon) && (
        <h2 className="panel-title">
          <Icon name={panel.icon} />
          {panel.title}
        </h2>
      )}
      <ScreenBody name={name} content={content} open={open} />
    </section>
  );
}

export function HudScreens({ slot, folds }: { slot: HudSlot; folds?: boolean }) {
  const screens = useStore(catalog)?.screens ?? [];
  return (
    <div className="hud-slot" data-slot={slot}>
      {screens.map(({ name, hud }) => hud === slot && <HudScreen key={name} name={name} folds={folds} />)}
    </div>
  );
}
