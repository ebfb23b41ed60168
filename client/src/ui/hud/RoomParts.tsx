// What each kind of room puts in the HUD. Both layouts have a place for each of these.
import { useSyncExternalStore } from "react";
import { compact } from "../../state/controls";
import { battle, colony, room } from "../../state/room";
import { useStore } from "../common/hooks";
import { BossBar, PlaceName, Vitals, WayOut } from "../place/PlaceHud";
import { BattleStatus } from "./BattleStatus";
import { BuildBar } from "./BuildBar";
import { ColonyCard } from "./ColonyCard";
import { StockBar } from "./StockBar";

/** At the top left, or on a phone, in the menu. */
export function RoomCard() {
  const map = useStore(colony);
  return map && <ColonyCard colony={map} />;
}

/** At the top left, and always in sight. */
export function RoomExit() {
  const current = useStore(room);
  return current && current.kind !== "colony" && <WayOut />;
}

/** Along the top. */
export function RoomTop() {
  const isCompact = useStore(compact);
  const map = useStore(colony);
  return (
    <>
      {map && <StockBar stock={map.stock} capacity={map.capacity} />}
      {isCompact && <Vitals />}
      <BossBar />
      <PlaceName />
    </>
  );
}

/** Along the bottom. On a phone, a `.round` button among these goes between the thumbs. */
export function RoomTools() {
  const isCompact = useStore(compact);
  const map = useStore(colony);
  const isRaided = useSyncExternalStore(battle.watch, () => !!battle.get());
  return (
    <>
      {!isCompact && <Vitals />}
      {map && (isRaided ? <BattleStatus /> : <BuildBar colony={map} />)}
    </>
  );
}
