// What each form field shows, and what it sends.
import type { Args, Widget } from "../../net/widgets";
import type { Edits } from "./context";

export type FieldWidget = Widget<"input" | "number" | "select" | "checkbox">;
type Entered = Edits["values"];

export function textOf(field: Widget<"input" | "number">, entered: Entered): string {
  return String(entered.get(field.name) ?? field.value ?? "");
}

export function isTicked(field: Widget<"checkbox">, entered: Entered): boolean {
  return (entered.get(field.name) ?? field.value) === true;
}

/** An option's value may be of any type. As JSON it can be compared, and survives the options being reordered. */
export function optionId(value: unknown): string {
  return JSON.stringify(value ?? null);
}

/** Nothing, once what the player chose has gone: no other option may stand in for it. */
export function choiceOf({ name, options, value }: Widget<"select">, entered: Entered): unknown {
  const find = (id: unknown) => options.find((option) => optionId(option.value) === id);
  return (entered.has(name) ? find(entered.get(name)) : (find(optionId(value)) ?? options[0]))?.value;
}

export const isTyped = ({ type }: FieldWidget) => type === "input" || type === "number";

const isField = (widget: Widget): widget is FieldWidget => "name" in widget;
const holdsFields = (widget: Widget) => "children" in widget && widget.type !== "form";

/** Those of one form, and not of a form inside it. */
export function fieldsOf(widgets: Widget[]): FieldWidget[] {
  return widgets.flatMap((widget) => {
    if (isField(widget)) return [widget];
    return holdsFields(widget) && "children" in widget ? fieldsOf(widget.children) : [];
  });
}

/** The same widgets, in which a field that has no `value` shows the screen's argument of its name. */
export function showingArgs(widgets: Widget[], args: Args): Widget[] {
  return widgets.map((widget) => {
    if (isField(widget)) return { ...widget, value: widget.value ?? args[widget.name] } as Widget;
    return holdsFields(widget) && "children" in widget
      ? { ...widget, children: showingArgs(widget.children, args) }
      : widget;
  });
}

function valueOf(field: FieldWidget, entered: Entered): unknown {
  if (field.type === "select") return choiceOf(field, entered);
  if (field.type === "checkbox") return isTicked(field, entered);
  const text = textOf(field, entered);
  if (text.trim() === "") return undefined;
  return field.type === "number" ? Number(text) : text;
}

/** A field that is empty is left out. */
export function valuesOf(fields: FieldWidget[], entered: Entered): Args {
  const entries = fields.map((field) => [field.name, valueOf(field, entered)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
