import { UserPlus } from "lucide-react";
import { useState } from "react";
import { createInviteLink } from "../../state/travel";
import { CopyDialog } from "../common/CopyDialog";
import { useBusy, useWords } from "../common/hooks";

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
      {link && (
        <CopyDialog
          title={invite.title}
          explanation={invite.explanation}
          label={invite.link}
          text={link}
          onClose={() => setLink(undefined)}
        />
      )}
    </>
  );
}
