import { Check } from "lucide-react";
import type { Widget } from "../../net/widgets";
import { catalog } from "../../state/catalog";
import { accent } from "../common/accent";
import { useNumberFormat, useStore } from "../common/hooks";
import { Icon } from "../common/Icon";
import { ItemPicture } from "../common/Picture";
import { GrowingCount } from "./meters";
import { tooltipOf } from "./tooltip";
import { useAction } from "./useAction";
import { Widgets } from "./Widgets";

export function Button({ widget }: { widget: Widget<"button"> }) {
  const { press, attributes, dialog } = useAction(widget);
  return (
    <>
      <button
        type="button"
        className={`button ${widget.style ?? "primary"}`}
        {...attributes}
        data-tooltip={widget.tooltip}
        onClick={() => press()}
      >
        <Icon name={widget.icon} />
        {widget.label}
      </button>
      {dialog}
    </>
  );
}

export function Link({ widget }: { widget: Widget<"link"> }) {
  const isManual = widget.url.startsWith("/manual/");
  const href = isManual || /^https?:\/\//.test(widget.url) ? widget.url : undefined;
  return (
    <a
      className="button primary"
      href={href}
      target={isManual ? "_blank" : undefined}
      rel="noreferrer"
      aria-disabled={!href}
      data-tooltip={widget.tooltip}
    >
      <Icon name={widget.icon} />
      {widget.label}
    </a>
  );
}

export function Item({ widget }: { widget: Widget<"item"> }) {
  const format = useNumberFormat();
  const known = useStore(catalog)?.items[widget.item ?? ""];
  const { press, attributes, dialog } = useAction(widget);
  const face = (
    <>
      <ItemPicture item={widget.item} figure={widget.figure} />
      <span className="item-words">
        <strong>{widget.label ?? known?.name ?? widget.item}</strong>
        {widget.caption && <small>{widget.caption}</small>}
      </span>
      {widget.count !== undefined && (
        <span className="item-count">
          ×{widget.growth ? <GrowingCount count={widget.count} growth={widget.growth} /> : format(widget.count)}
        </span>
      )}
      {widget.selected && <Check className="item-tick" />}
    </>
  );
  // The children are beside the card's button and not in it, since they may be buttons themselves.
  return (
    <div
      className="item"
      data-selected={widget.selected || undefined}
      data-disabled={widget.disabled || undefined}
      style={accent(widget.color ?? widget.figure?.accent ?? known?.color)}
    >
      {widget.command || widget.screen ? (
        <button
          type="button"
          className="item-face"
          aria-pressed={widget.selected}
          {...attributes}
          data-tooltip={widget.tooltip}
          onClick={() => press()}
        >
          {face}
        </button>
      ) : (
        <div className="item-face" aria-current={widget.selected} {...tooltipOf(widget)}>
          {face}
        </div>
      )}
      {widget.children.length > 0 && (
        <div className="item-extras">
          <Widgets list={widget.children} />
        </div>
      )}
      {dialog}
    </div>
  );
}
