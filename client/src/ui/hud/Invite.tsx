import { Check, Copy, UserPlus } from "lucide-react";
import { useRef, useState } from "react";
import { createInviteLink } from "../../state/travel";
import { Dialog } from "../common/Dialog";
import { useBusy, useWords } from "../common/hooks";

function InviteDialog({ link, onClose }: { link: string; onClose(): void }) {
  const { invite } = useWords();
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      // Plain-http origins have no clipboard API.
      field.current?.select();
      setCopied(document.execCommand("copy"));
    }
  }

  return (
    <Dialog title={invite.title} onClose={onClose}>
      <p>{invite.explanation}</p>
      <div className="row">
        <input ref={field} readOnly aria-label={invite.link} value={link} onFocus={({ target }) => target.select()} />
        <button className="button primary" data-autofocus onClick={() => void copy()}>
          {copied ? <Check /> : <Copy />}
          {copied ? invite.copied : invite.copy}
        </button>
      </div>
    </Dialog>
  );
}

export function Invite() {
  const { invite } = useWords();
  const [link, setLink] = useState<string>();
  const [busy, run] = useBusy();
  return (
    <>
      <button
        className="button primary"
        aria-disabled={busy}
        onClick={() => run(() => createInviteLink().then(setLink))}
      >
        <UserPlus />
        {invite.button}
      </button>
      {link && <InviteDialog link={link} onClose={() => setLink(undefined)} />}
    </>
  );
}
