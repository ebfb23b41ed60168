import type { Widget } from "../../net/widgets";
import { catalog } from "../../state/catalog";
import { accent } from "../common/accent";
import { useStore } from "../common/hooks";
import { Icon } from "../common/Icon";
import { tooltipOf } from "./tooltip";

export function Text({ widget }: { widget: Widget<"text"> }) {
  const Element = widget.style === "heading" ? "h3" : "p";
  return (
    <Element className="text" data-style={widget.style} {...tooltipOf(widget)}>
      {widget.text}
    </Element>
  );
}

export function Badge({ widget }: { widget: Widget<"badge"> }) {
  return (
    <span className="badge" style={accent(widget.color)} {...tooltipOf(widget)}>
      <Icon name={widget.icon} />
      {widget.text}
    </span>
  );
}

export function IconWidget({ widget }: { widget: Widget<"icon"> }) {
  const label = widget.tooltip ?? widget.icon;
  return (
    <span className="icon" role="img" aria-label={label} style={accent(widget.color)} {...tooltipOf(widget)}>
      <Icon name={widget.icon} />
    </span>
  );
}

export function ImageWidget({ widget }: { widget: Widget<"image"> }) {
  const source = useStore(catalog)?.images[widget.image];
  const height = widget.height && `${widget.height * 1.4}em`;
  const style = { alignSelf: "center", maxWidth: "100%", height, objectFit: "contain" } as const;
  return <img src={source} alt={widget.label ?? ""} style={style} draggable={false} {...tooltipOf(widget)} />;
}
