import { Bug, X } from "lucide-react";
import { scriptError } from "../../state/notices";
import { useStore, useWords } from "../common/hooks";
import { IconButton } from "../common/IconButton";

export function ScriptError() {
  const words = useWords();
  const message = useStore(scriptError);
  if (message === null) return null;
  const [, place, what = message] = /^([^\n]+?:\d+): (.*)$/s.exec(message) ?? [];
  return (
    <section className="script-error" role="alert" aria-label={words.scriptError.title}>
      <header>
        <Bug />
        <h2>{words.scriptError.title}</h2>
        <IconButton icon={X} label={words.close} onClick={() => scriptError.set(null)} />
      </header>
      {place && <code>{place}</code>}
      <pre>{what}</pre>
      <small>{words.scriptError.hint}</small>
    </section>
  );
}
