// What each form field shows, and what it sends.
import type { Widget } from "../../net/widgets";
import type { Edits } from "./context";

export function textOf(field: Widget<"input" | "number">, edits: Edits): string {
  return String(edits.values.get(field.name) ?? field.value ?? "");
}

export function isTicked(field: Widget<"checkbox">, edits: Edits): boolean {
  return (edits.values.get(field.name) ?? field.value) === true;
}

/** An option's value may be of any type. As JSON it can be compared, and survives the options being reordered. */
export function optionId(value: unknown): string {
  return JSON.stringify(value ?? null);
}

/** Nothing, once what the player chose has gone: no other option may stand in for it. */
export function choiceOf({ name, options, value }: Widget<"select">, edits: Edits): unknown {
  const find = (id: unknown) => options.find((option) => optionId(option.value) === id);
  return (edits.values.has(name) ? find(edits.values.get(name)) : (find(optionId(value)) ?? options[0]))?.value;
}

export function valuesOf(widgets: Widget[], edits: Edits): [name: string, value: unknown][] {
  return widgets.flatMap((widget): [string, unknown][] => {
    switch (widget.type) {
      case "input":
      case "number": {
        const text = textOf(widget, edits);
        return text === "" ? [] : [[widget.name, widget.type === "number" ? Number(text) : text]];
      }
      case "select":
        return [[widget.name, choiceOf(widget, edits)]];
      case "checkbox":
        return [[widget.name, isTicked(widget, edits)]];
      case "form":
        return [];
      default:
        return "children" in widget ? valuesOf(widget.children, edits) : [];
    }
  });
}
