import type { ReactNode } from "react";
import type { Widget } from "../../net/widgets";
import { EditsContext, useProvided } from "./context";
import { choiceOf, isTicked, optionId, textOf, type FieldWidget } from "./values";

function Field({ widget, children }: { widget: FieldWidget; children: ReactNode }) {
  return (
    <label className={widget.type === "checkbox" ? "checkbox" : "field"} data-tooltip={widget.tooltip}>
      {widget.label}
      {children}
    </label>
  );
}

const named = ({ name, label }: FieldWidget) => ({ name, "aria-label": label ?? name });

export function Input({ widget }: { widget: Widget<"input"> }) {
  const edits = useProvided(EditsContext);
  // The maxLength attribute counts UTF-16 units, and the server counts characters.
  const clip = (text: string) => [...text].slice(0, widget.max_length).join("");
  return (
    <Field widget={widget}>
      <input
        {...named(widget)}
        autoComplete="off"
        required={widget.required}
        placeholder={widget.placeholder}
        value={textOf(widget, edits.values)}
        onChange={({ target }) => edits.set(widget.name, clip(target.value))}
      />
    </Field>
  );
}

export function NumberInput({ widget }: { widget: Widget<"number"> }) {
  const edits = useProvided(EditsContext);
  return (
    <Field widget={widget}>
      <input
        {...named(widget)}
        type="number"
        required={widget.required}
        min={widget.min}
        max={widget.max}
        step={widget.step}
        value={textOf(widget, edits.values)}
        onChange={({ target }) => edits.set(widget.name, target.value)}
      />
    </Field>
  );
}

export function Select({ widget }: { widget: Widget<"select"> }) {
  const edits = useProvided(EditsContext);
  const choice = choiceOf(widget, edits.values);
  return (
    <Field widget={widget}>
      <select
        {...named(widget)}
        required
        value={choice === undefined ? "" : optionId(choice)}
        onChange={({ target }) => edits.set(widget.name, target.value)}
      >
        {choice === undefined && <option value="" />}
        {widget.options.map(({ value, label }, index) => (
          <option key={index} value={optionId(value)}>
            {label}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Checkbox({ widget }: { widget: Widget<"checkbox"> }) {
  const edits = useProvided(EditsContext);
  return (
    <Field widget={widget}>
      <input
        {...named(widget)}
        type="checkbox"
        checked={isTicked(widget, edits.values)}
        onChange={({ target }) => edits.set(widget.name, target.checked)}
      />
    </Field>
  );
}
