import { useId, useState, type CSSProperties } from "react";
import type { Widget } from "../../net/widgets";
import { accent } from "../common/accent";
import { Icon } from "../common/Icon";
import { TabList, tabPanel } from "../common/TabList";
import { withKeys } from "./keys";
import { tooltipOf } from "./tooltip";
import { Widgets } from "./Widgets";

export function Panel({ widget }: { widget: Widget<"panel"> }) {
  return (
    <section
      className="panel stack"
      data-pinned={widget.pinned || undefined}
      aria-label={widget.title}
      style={accent(widget.color)}
      {...tooltipOf(widget)}
    >
      {(widget.title || widget.icon) && (
        <h3 className="panel-title">
          <Icon name={widget.icon} />
          {widget.title}
        </h3>
      )}
      <Widgets list={widget.children} />
    </section>
  );
}

export function Row({ widget }: { widget: Widget<"row"> }) {
  return (
    <div className={`row ${widget.align ?? "start"}`} {...tooltipOf(widget)}>
      <Widgets list={widget.children} />
    </div>
  );
}

export function Column({ widget }: { widget: Widget<"column"> }) {
  return (
    <div className="column stack" {...tooltipOf(widget)}>
      <Widgets list={widget.children} />
    </div>
  );
}

export function Grid({ widget }: { widget: Widget<"grid"> }) {
  return (
    <div
      className="grid"
      data-columns={widget.columns}
      style={{ "--columns": widget.columns } as CSSProperties}
      {...tooltipOf(widget)}
    >
      <Widgets list={widget.children} />
    </div>
  );
}

export function Divider({ widget }: { widget: Widget<"divider"> }) {
  return (
    <div className="divider" role="separator" aria-label={widget.label} {...tooltipOf(widget)}>
      {widget.label && <span>{widget.label}</span>}
    </div>
  );
}

/** A tab that is not inside `tabs`. */
export function Tab({ widget }: { widget: Widget<"tab"> }) {
  return <Panel widget={{ ...widget, type: "panel", title: widget.label }} />;
}

/** Every page stays mounted, so that each keeps its own page number and inner tabs. */
export function Tabs({ widget }: { widget: Widget<"tabs"> }) {
  const id = useId();
  const [chosenKey, setChosenKey] = useState<string>();
  const tabs = withKeys(widget.children).flatMap(({ key, widget: tab }) =>
    tab.type === "tab" ? [{ ...tab, key }] : [],
  );
  const selected = Math.max(
    0,
    tabs.findIndex(({ key }) => key === chosenKey),
  );
  return (
    <div className="stack" data-tooltip={widget.tooltip}>
      <TabList id={id} tabs={tabs} selected={selected} onSelect={(index) => setChosenKey(tabs[index]?.key)} />
      {tabs.map(({ key, children }, index) => (
        <div key={key} className="stack" hidden={index !== selected} {...tabPanel(id, index)}>
          <Widgets list={children} />
        </div>
      ))}
      <Widgets list={widget.children.filter(({ type }) => type !== "tab")} />
    </div>
  );
}
