import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";
import { Dialog } from "./Dialog";
import { useWords } from "./hooks";

interface Props {
  title: string;
  explanation: string;
  label: string;
  text: string;
  onClose(): void;
}

export function CopyDialog({ title, explanation, label, text, onClose }: Props) {
  const words = useWords();
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // Plain-http origins have no clipboard API.
      field.current?.select();
      setCopied(document.execCommand("copy"));
    }
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <p>{explanation}</p>
      <div className="row">
        <input ref={field} readOnly aria-label={label} value={text} onFocus={({ target }) => target.select()} />
        <button type="button" className="button primary" data-autofocus onClick={() => void copy()}>
          {copied ? <Check /> : <Copy />}
          {copied ? words.copied : words.copy}
        </button>
      </div>
    </Dialog>
  );
}
