import { useState, type FormEvent } from "react";
import type { Refusal } from "../../net/protocol";
import type { Widget } from "../../net/widgets";
import { explainRefusal } from "../../state/language";
import { Problem } from "../common/Problem";
import { EditsContext, useEdits } from "./context";
import { useAction } from "./useAction";
import { valuesOf } from "./values";
import { Widgets } from "./Widgets";

export function Form({ widget }: { widget: Widget<"form"> }) {
  const edits = useEdits();
  const [refusal, setRefusal] = useState<Refusal>();
  const { press, unavailable, confirmation } = useAction(widget, async (request) => {
    const reply = await request;
    setRefusal(reply.ok ? undefined : reply.error);
    if (reply.ok && widget.reset) edits.clear();
    return reply;
  });

  function submit(event: FormEvent) {
    event.preventDefault();
    event.stopPropagation();
    press(Object.fromEntries(valuesOf(widget.children, edits)));
  }

  return (
    <form className="stack form" onSubmit={submit}>
      <EditsContext value={edits}>
        <Widgets list={widget.children} />
      </EditsContext>
      {refusal && <Problem text={explainRefusal(refusal)} />}
      <button className="button primary" aria-disabled={unavailable} data-tooltip={widget.tooltip}>
        {widget.submit}
      </button>
      {confirmation}
    </form>
  );
}
