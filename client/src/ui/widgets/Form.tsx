// A form either sends a command or leads to a screen. One that leads to its own screen is a filter.
import { useEffect, useRef, useState, type FormEvent } from "react";
import type { Refusal } from "../../net/protocol";
import type { Args, Widget } from "../../net/widgets";
import { explainRefusal } from "../../state/language";
import { notify } from "../../state/notices";
import { useWords } from "../common/hooks";
import { Problem } from "../common/Problem";
import { EditsContext, NO_EDITS, ScreenContext, useEdits, useProvided, type Edit, type Edits } from "./context";
import { useAction } from "./useAction";
import { fieldsOf, isTyped, showingArgs, valuesOf, type FieldWidget } from "./values";
import { Widgets } from "./Widgets";

/** A filter waits this long for the next key. */
const TYPING_MS = 350;

interface Props {
  widget: Widget<"form">;
}

// A submit event would otherwise go on to a form around this one.
const submitWith = (act: () => void) => (event: FormEvent) => {
  event.preventDefault();
  event.stopPropagation();
  act();
};

/** An edit that was saved stands until the server's value moves on, and then gives way to it. */
function useSavedEdits(fields: FieldWidget[], edits: Edits, setEdits: (values: Edits["values"]) => void): () => void {
  const saved = useRef<{ name: string; edit?: Edit; over: string }[]>([]);
  const servedValue = (name: string) => JSON.stringify(fields.find((field) => field.name === name)?.value ?? null);
  useEffect(() => {
    const outdated = saved.current.filter(({ name, over }) => servedValue(name) !== over);
    if (outdated.length === 0) return;
    saved.current = saved.current.filter((entry) => !outdated.includes(entry));
    const isOutdated = (name: string, edit: Edit) => outdated.some((old) => old.name === name && old.edit === edit);
    setEdits(new Map([...edits.values].filter(([name, edit]) => !isOutdated(name, edit))));
  });
  return () => {
    saved.current = [...edits.values].map(([name, edit]) => ({ name, edit, over: servedValue(name) }));
  };
}

function ActionForm({ widget }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const fields = fieldsOf(widget.children);
  const [edits, setEdits] = useEdits();
  const markSaved = useSavedEdits(fields, edits, setEdits);
  const [refusal, setRefusal] = useState<Refusal>();
  const explain = (error: Refusal) =>
    explainRefusal(error, fields.find(({ name }) => name === error.details?.field)?.label);

  const { press, attributes, dialog } = useAction(widget, {
    refused: (error) => (form.current?.checkVisibility() ? setRefusal(error) : notify(explain(error), "bad")),
    succeeded() {
      setRefusal(undefined);
      if (widget.reset) setEdits(NO_EDITS);
      else markSaved();
    },
  });

  useEffect(() => {
    if (refusal) form.current?.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  }, [refusal]);

  return (
    <form ref={form} className="stack form" onSubmit={submitWith(() => press(valuesOf(fields, edits.values)))}>
      <EditsContext value={edits}>
        <Widgets list={widget.children} />
      </EditsContext>
      {refusal && <Problem text={explain(refusal)} />}
      {widget.submit && (
        <button className={`button ${widget.style ?? "primary"}`} data-tooltip={widget.tooltip} {...attributes}>
          {widget.submit}
        </button>
      )}
      {dialog}
    </form>
  );
}

/**
 * Its fields must never say one thing while the list below shows another. So it applies each change by itself, and
 * forgets what was entered when anything else changes the screen's arguments. Only a form with a button and either text
 * or arguments of its own waits for that button, since it may be a step in a longer task. It says that it is waiting.
 */
function Filter({ widget }: Props) {
  const words = useWords().widgets;
  const screen = useProvided(ScreenContext);
  const form = useRef<HTMLFormElement>(null);
  const children = showingArgs(widget.children, screen.args);
  const fields = fieldsOf(children);
  const [edits, setEdits] = useEdits();
  const [applied, setApplied] = useState<{ args?: Args; edits: Edits["values"] }>({ edits: NO_EDITS });
  const [lastArgs, setLastArgs] = useState(screen.args);
  const isLive = !widget.submit || (!widget.args && !fields.some(isTyped));
  const isUnapplied = edits.values !== applied.edits;

  if (lastArgs !== screen.args) {
    setLastArgs(screen.args);
    if (screen.args !== applied.args && screen.isCurrent) {
      setEdits(NO_EDITS);
      setApplied({ edits: NO_EDITS });
    }
  }

  function apply(values: Edits["values"]) {
    const args = { ...widget.args, ...valuesOf(fields, values) };
    setApplied({ args, edits: values });
    screen.filter(args);
  }

  function set(name: string, value: Edit) {
    const values = new Map(edits.values).set(name, value);
    setEdits(values);
    if (isLive && !fields.some((field) => field.name === name && isTyped(field))) apply(values);
  }

  const applyTyped = useRef(apply);
  useEffect(() => {
    applyTyped.current = apply;
  });
  useEffect(() => {
    if (!isLive || !isUnapplied) return;
    const timer = setTimeout(() => form.current?.reportValidity() && applyTyped.current(edits.values), TYPING_MS);
    return () => clearTimeout(timer);
  }, [isLive, isUnapplied, edits.values]);

  return (
    <form ref={form} className="stack form" onSubmit={submitWith(() => apply(edits.values))}>
      <EditsContext value={{ values: edits.values, set }}>
        <Widgets list={children} />
      </EditsContext>
      {widget.submit && (
        <button
          className={`button ${widget.style ?? "primary"}`}
          data-tooltip={widget.tooltip}
          data-note={(!isLive && isUnapplied && words.notApplied) || undefined}
        >
          {widget.submit}
        </button>
      )}
    </form>
  );
}

export function Form({ widget }: Props) {
  const { name } = useProvided(ScreenContext);
  const isFilter = widget.screen === name && !widget.command && !widget.confirm && !widget.disabled;
  return isFilter ? <Filter widget={widget} /> : <ActionForm widget={widget} />;
}
