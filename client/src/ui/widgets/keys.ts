import type { Widget } from "../../net/widgets";

export interface Keyed {
  key: string;
  widget: Widget;
}

function identityOf(widget: Widget): string {
  if (widget.key !== undefined) return `key ${widget.key}`;
  return "name" in widget ? `name ${widget.name}` : `type ${widget.type}`;
}

/** Siblings are counted only among their own kind, so a line of text that appears above a form does not replace it. */
export function withKeys(list: Widget[]): Keyed[] {
  const seen = new Map<string, number>();
  return list.map((widget) => {
    const identity = identityOf(widget);
    const index = seen.get(identity) ?? 0;
    seen.set(identity, index + 1);
    return { key: `${index} ${identity}`, widget };
  });
}
