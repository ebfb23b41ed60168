import { useEffect, useLayoutEffect } from "react";
import { compact, controls } from "../state/controls";
import { language } from "../state/language";
import { room } from "../state/room";
import { stage } from "../state/session";
import { calm } from "../state/settings";
import { useStore } from "./common/hooks";
import { Tooltip } from "./common/Tooltip";
import { raiseOverlays } from "./common/topLayer";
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
  const current = useStore(room);
  return (
    <>
      {current ? <WorldPage key={current.id} kind={current.kind} /> : <LobbyPage />}
      <Hud />
      <ScreenWindow />
    </>
  );
}

export function App() {
  const current = useStore(stage);
  const { locale } = useStore(language);
  const isCalm = useStore(calm);
  useEffect(() => {
    document.documentElement.lang = locale;
    document.documentElement.toggleAttribute("data-calm", isCalm);
  }, [locale, isCalm]);
  const [isCompact, playsWith] = [useStore(compact), useStore(controls)];
  useLayoutEffect(() => {
    document.documentElement.toggleAttribute("data-compact", isCompact);
    document.documentElement.dataset.controls = playsWith;
  }, [isCompact, playsWith]);
  useEffect(raiseOverlays, []);

  return (
    <>
      {current === "starting" && <LoadingPage />}
      {(current === "logged_out" || current === "expired") && <AccountPage expired={current === "expired"} />}
      {current === "playing" && <Game />}
      <div className="overlays" popover="manual">
        <LinkStatus />
        <Notices />
        <ScriptError />
      </div>
      <Tooltip />
    </>
  );
}
