import { ChevronRight, Flag, House } from "lucide-react";
import { useEffect, useState, type FormEvent } from "react";
import type { ColonySummary, Reply } from "../../net/protocol";
import type { Args } from "../../net/widgets";
import { catalog, hasColonies } from "../../state/catalog";
import { explainRefusal } from "../../state/language";
import { link, me } from "../../state/player";
import { contents, openWindow, setHudArgs } from "../../state/screens";
import { enterColony, foundColony, listColonies } from "../../state/travel";
import { useBusy, useStore, useWords } from "../common/hooks";
import { Loading } from "../common/Loading";
import { Problem } from "../common/Problem";
import { ScreenBody, topPanel } from "../screens/ScreenBody";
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

function Founding() {
  const { lobby } = useWords();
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
  );
}

function LobbyScreen({ name }: { name: string }) {
  const content = useStore(contents).get(name);
  if (!content) return <Loading />;
  const title = topPanel(content)?.title;
  const open = (screen: string, args?: Args) => (screen === name ? setHudArgs(name, args) : openWindow(screen, args));
  return (
    <section className="stack" aria-label={title}>
      {title && <h3>{title}</h3>}
      <ScreenBody name={name} content={content} open={open} />
    </section>
  );
}

/** For a player who is in no room: the game's own lobby screen, and their colonies if the server has any. */
export function LobbyPage() {
  const { lobby } = useWords();
  const player = useStore(me);
  const kinds = useStore(catalog);
  const screen = kinds?.screens.find(({ name }) => name === kinds.game.lobby)?.name;
  return (
    <FrontPage>
      <h2>{lobby.welcome(player?.name ?? "")}</h2>
      {screen && <LobbyScreen name={screen} />}
      {hasColonies(kinds) && <Colonies />}
      {hasColonies(kinds) ? <Founding /> : !screen && <p className="empty">{lobby.bare}</p>}
    </FrontPage>
  );
}
