import { useSyncExternalStore, type MouseEvent } from "react";
import { battle, colony, room } from "../../state/room";
import { useStore } from "../common/hooks";
import { HudScreens } from "../screens/HudScreens";
import { BattleStatus } from "./BattleStatus";
import { BuildBar } from "./BuildBar";
import { Chat } from "./Chat";
import { ColonyCard } from "./ColonyCard";
import { Corner } from "./Corner";
import { MenuBar } from "./MenuBar";
import { StockBar } from "./StockBar";
import { WayHome } from "./WayHome";

// A button that kept the focus after a mouse click would be pressed again by the Enter that is meant for the chat.
function dropMouseFocus({ detail, target }: MouseEvent): void {
  if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
}

/** Everything around the edge of the page. Mods' screens and the menu are there in the lobby too. */
export function Hud() {
  const map = useStore(colony);
  const isInRoom = !!useStore(room);
  const isInQuarry = useStore(room)?.kind === "quarry";
  const isRaided = useSyncExternalStore(battle.watch, () => !!battle.get());
  return (
    <div className="hud" onClickCapture={dropMouseFocus}>
      <div className="hud-column start">
        {map ? <ColonyCard colony={map} /> : isInQuarry && <WayHome />}
        <HudScreens slot="top_left" />
        <HudScreens slot="left" />
        {isInRoom && <Chat />}
      </div>
      <div className="hud-column middle">
        {map && <StockBar stock={map.stock} capacity={map.capacity} />}
        <HudScreens slot="top" />
        <HudScreens slot="bottom" />
        {map && (isRaided ? <BattleStatus /> : <BuildBar colony={map} />)}
      </div>
      <div className="hud-column end">
        <MenuBar />
        <HudScreens slot="top_right" />
        <HudScreens slot="right" />
        <Corner />
      </div>
    </div>
  );
}
