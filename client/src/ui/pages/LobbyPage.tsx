import { ChevronRight, Flag, House } from "lucide-react";
import { useEffect, useState, type FormEvent } from "react";
import type { ColonySummary, Reply } from "../../net/protocol";
import { explainRefusal } from "../../state/language";
import { link, me } from "../../state/player";
import { enterColony, foundColony, listColonies } from "../../state/travel";
import { useBusy, useStore, useWords } from "../common/hooks";
import { Loading } from "../common/Loading";
import { Problem } from "../common/Problem";
import { FrontPage } from "./FrontPage";

const MAX_NAME_LENGTH = 40;

function Colonies() {
  const { lobby } = useWords();
  const isOnline = useStore(link) === "online";
  const [reply, setReply] = useState<Reply<{ colonies: ColonySummary[] }>>();
  const [busy, run] = useBusy();
  useEffect(() => {
    if (isOnline) void listColonies().then(setReply);
  }, [isOnline]);

  if (!reply) return <Loading />;
  if (!reply.ok) return <Problem text={explainRefusal(reply.error)} />;
  if (reply.result.colonies.length === 0) return <p className="empty">{lobby.none}</p>;
  return (
    <ul className="colonies" aria-label={lobby.colonies}>
      {reply.result.colonies.map(({ colony, name, members }) => (
        <li key={colony}>
          <button className="button plain" aria-disabled={busy} onClick={() => run(() => enterColony(colony))}>
            <House />
            <strong>{name}</strong>
            <small>{lobby.members(members)}</small>
            <ChevronRight />
          </button>
        </li>
      ))}
    </ul>
  );
}

export function LobbyPage() {
  const { lobby } = useWords();
  const player = useStore(me);
  const [name, setName] = useState("");
  const [isBlank, setIsBlank] = useState(false);
  const [busy, run] = useBusy();

  function found(event: FormEvent) {
    event.preventDefault();
    const tidy = name.replace(/\s+/g, " ").trim();
    setIsBlank(!tidy);
    if (tidy) run(() => foundColony(tidy));
  }

  return (
    <FrontPage>
      <h2>{lobby.welcome(player?.name ?? "")}</h2>
      <Colonies />
      <form className="stack" onSubmit={found}>
        <label className="field">
          {lobby.name}
          <input
            maxLength={MAX_NAME_LENGTH}
            placeholder={lobby.example}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </label>
        {isBlank && !name.trim() && <Problem text={lobby.blank} />}
        <button className="button primary large" aria-disabled={busy}>
          <Flag />
          {lobby.found}
        </button>
      </form>
    </FrontPage>
  );
}
