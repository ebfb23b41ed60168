import { LoaderCircle } from "lucide-react";
import { dismissal, link } from "../../state/player";
import { playHere } from "../../state/session";
import { Dialog } from "../common/Dialog";
import { useStore, useWords } from "../common/hooks";

export function LinkStatus() {
  const words = useWords().link;
  const status = useStore(link);
  const sentAway = useStore(dismissal);
  if (status === "dismissed") {
    return (
      <Dialog title={sentAway?.banned ? words.banned : words.kicked} role="alertdialog">
        {sentAway?.reason && <p className="text">{sentAway.reason}</p>}
        <button className="button primary" onClick={playHere}>
          {sentAway?.banned ? words.leave : words.comeBack}
        </button>
      </Dialog>
    );
  }
  if (status === "reconnecting") {
    return (
      <p className="pill" role="status">
        <LoaderCircle className="spinning" />
        {words.reconnecting}
      </p>
    );
  }
  if (status !== "replaced") return null;
  return (
    <Dialog title={words.replacedTitle} role="alertdialog">
      <p>{words.replaced}</p>
      <button className="button primary" onClick={playHere}>
        {words.playHere}
      </button>
    </Dialog>
  );
}
