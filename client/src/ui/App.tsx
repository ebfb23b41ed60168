import { useEffect } from "react";
import { language } from "../state/language";
import { colony } from "../state/room";
import { stage } from "../state/session";
import { useStore } from "./common/hooks";
import { Tooltip } from "./common/Tooltip";
import { Hud } from "./hud/Hud";
import { LinkStatus } from "./hud/LinkStatus";
import { Notices } from "./hud/Notices";
import { ScriptError } from "./hud/ScriptError";
import { AccountPage } from "./pages/AccountPage";
import { LoadingPage } from "./pages/FrontPage";
import { LobbyPage } from "./pages/LobbyPage";
import { WorldPage } from "./pages/WorldPage";
import { ScreenWindow } from "./screens/ScreenWindow";

function Game() {
  const map = useStore(colony);
  return (
    <>
      {map ? <WorldPage key={map.colony} seed={map.seed} size={map.size} /> : <LobbyPage />}
      <Hud />
      <ScreenWindow />
    </>
  );
}

export function App() {
  const current = useStore(stage);
  const { locale } = useStore(language);
  useEffect(() => {
    document.documentElement.lang = locale;
  }, [locale]);

  return (
    <>
      {current === "starting" && <LoadingPage />}
      {(current === "logged_out" || current === "expired") && <AccountPage expired={current === "expired"} />}
      {current === "playing" && <Game />}
      <div className="overlays">
        <LinkStatus />
        <Notices />
        <ScriptError />
      </div>
      <Tooltip />
    </>
  );
}
