import type { MouseEvent } from "react";
import { compact, controls } from "../../state/controls";
import { room } from "../../state/room";
import { useStore } from "../common/hooks";
import { HudScreens } from "../screens/HudScreens";
import { Chat } from "./Chat";
import { Corner } from "./Corner";
import { MenuBar, useMenuKeys } from "./MenuBar";
import { PhoneHud } from "./PhoneHud";
import { RoomCard, RoomExit, RoomTools, RoomTop } from "./RoomParts";
import { Stick } from "./Stick";
import { VerbButtons } from "./VerbButtons";

// A button that kept the focus after a mouse click would be pressed again by the Enter that is meant for the chat.
function dropMouseFocus({ detail, target }: MouseEvent): void {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
}

function WideHud({ isInRoom, hasThumbs }: { isInRoom: boolean; hasThumbs: boolean }) {
  return (
    <>
      <div className="hud-column start">
        <RoomCard />
        <RoomExit />
        <HudScreens slot="top_left" />
        <HudScreens slot="left" />
        {hasThumbs && <Stick />}
        {isInRoom && <Chat />}
      </div>
      <div className="hud-column middle">
        <RoomTop />
        <HudScreens slot="top" />
        <HudScreens slot="bottom" />
        <RoomTools />
      </div>
      <div className="hud-column end">
        <MenuBar />
        <HudScreens slot="top_right" />
        <HudScreens slot="right" />
        {hasThumbs && <VerbButtons />}
        <Corner />
      </div>
    </>
  );
}

/** Everything around the edge of the page. Mods' screens and the menu are there in the lobby too. */
export function Hud() {
  const isCompact = useStore(compact);
  const isInRoom = !!useStore(room);
  const hasThumbs = useStore(controls) === "touch" && isInRoom;
  const Layout = isCompact ? PhoneHud : WideHud;
  useMenuKeys();
  return (
    <div className={isCompact ? "hud phone" : "hud"} onClickCapture={dropMouseFocus}>
      <Layout isInRoom={isInRoom} hasThumbs={hasThumbs} />
    </div>
  );
}
