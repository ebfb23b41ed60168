import { CircleHelp, Settings, Volume2, VolumeX } from "lucide-react";
import { useState } from "react";
import { room } from "../../state/room";
import { changeSettings, settings } from "../../state/settings";
import { isGameKey } from "../../world/keys";
import { useKeyDown, useStore, useWords } from "../common/hooks";
import { IconButton } from "../common/IconButton";
import { Minimap } from "../minimap/Minimap";
import { GameMenu } from "./GameMenu";
import { KeyGuide } from "./KeyGuide";

/** The minimap, and the buttons that are the client's own and no mod's. */
export function Corner() {
  const words = useWords();
  const { muted, minimap } = useStore(settings);
  const current = useStore(room);
  const [open, setOpen] = useState<"keys" | "menu">();
  const close = () => setOpen(undefined);
  useKeyDown((event) => event.key === "?" && isGameKey(event) && setOpen("keys"));

  return (
    <div className="corner">
      {current && minimap && <Minimap key={current.id} />}
      <div className="corner-buttons">
        <IconButton icon={CircleHelp} label={words.controls.title} onClick={() => setOpen("keys")} />
        <IconButton
          icon={muted ? VolumeX : Volume2}
          label={words.settings.mute}
          pressed={muted}
          onClick={() => changeSettings({ muted: !muted })}
        />
        <IconButton icon={Settings} label={words.menu.title} onClick={() => setOpen("menu")} />
      </div>
      {open === "keys" && <KeyGuide onClose={close} />}
      {open === "menu" && <GameMenu onClose={close} />}
    </div>
  );
}
