import { CircleHelp, LayoutGrid, Settings, Volume2, VolumeX } from "lucide-react";
import { useEffect, useState } from "react";
import { room } from "../../state/room";
import { trail } from "../../state/screens";
import { changeSettings, settings } from "../../state/settings";
import { Dialog } from "../common/Dialog";
import { useStore, useWords } from "../common/hooks";
import { Minimap } from "../minimap/Minimap";
import { GameMenu } from "./GameMenu";
import { KeyGuide } from "./KeyGuide";
import { MenuBar } from "./MenuBar";
import { RoomCard } from "./RoomParts";

/** One button, for a sheet with all that a wide page shows in its corners. */
export function PhoneMenu() {
  const words = useWords();
  const { muted, minimap } = useStore(settings);
  const current = useStore(room);
  const [open, setOpen] = useState<"sheet" | "keys" | "settings">();
  const close = () => setOpen(undefined);
  useEffect(() => trail.watch(() => setOpen((shown) => (shown === "sheet" ? undefined : shown))), []);

  return (
    <>
      <button className="round phone-menu" aria-label={words.menu.title} onClick={() => setOpen("sheet")}>
        <LayoutGrid />
      </button>
      {open === "sheet" && (
        <Dialog title={words.menu.title} onClose={close}>
          <MenuBar />
          <div className="row own-buttons">
            <button className="button plain" onClick={() => setOpen("keys")}>
              <CircleHelp />
              {words.controls.title}
            </button>
            <button className="button plain" aria-pressed={muted} onClick={() => changeSettings({ muted: !muted })}>
              {muted ? <VolumeX /> : <Volume2 />}
              {words.settings.mute}
            </button>
            <button className="button plain" onClick={() => setOpen("settings")}>
              <Settings />
              {words.touch.settings}
            </button>
          </div>
          {current && (
            <div className="whereabouts">
              <RoomCard />
              {minimap && <Minimap key={current.id} />}
            </div>
          )}
        </Dialog>
      )}
      {open === "keys" && <KeyGuide onClose={close} />}
      {open === "settings" && <GameMenu onClose={close} />}
    </>
  );
}
