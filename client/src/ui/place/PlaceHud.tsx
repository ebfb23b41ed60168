// The parts of the HUD for a mod's place, and for health and verbs in any room.
import { House, LogOut } from "lucide-react";
import { useSyncExternalStore, type CSSProperties } from "react";
import { actors } from "../../state/actors";
import { controls } from "../../state/controls";
import { avatarStates, ownState, place } from "../../state/place";
import { hasColonyToReturnTo, leavePlace } from "../../state/travel";
import { verbsAtHand, type VerbAtHand } from "../../state/verbs";
import { Gauge } from "../common/Gauge";
import { useBusy, useStore, useWords } from "../common/hooks";
import { Icon } from "../common/Icon";
import { Wince } from "./Wince";

export function WayOut() {
  const words = useWords().place;
  const [busy, run] = useBusy();
  const isHome = hasColonyToReturnTo();
  return (
    <button className="button plain" aria-disabled={busy} onClick={() => run(leavePlace)}>
      {isHome ? <House /> : <LogOut />}
      {isHome ? words.home : words.leave}
    </button>
  );
}

/** It is on show for a moment as the player arrives. */
export function PlaceName() {
  const name = useSyncExternalStore(place.watch, () => place.get()?.name);
  return name && <p key={name} className="place-name" aria-hidden data-text={name} />;
}

export function BossBar() {
  const boss = useSyncExternalStore(actors.watch, () =>
    [...actors.get().values()].find(({ bar, health }) => bar === "boss" && health),
  );
  const { health } = useWords().place;
  if (!boss) return null;
  return (
    <section className="boss-bar">
      <strong>{boss.name}</strong>
      <Gauge label={boss.name ?? health} value={boss.health ?? 0} most={boss.max_health ?? 1} />
    </section>
  );
}

function VerbKey({ verb: { label, key = "e", icon, readyAt, cooldownMs, press, release } }: { verb: VerbAtHand }) {
  const { keys } = useWords().place;
  return (
    <button className="verb-key" onPointerDown={press} onPointerUp={release} onPointerLeave={release} tabIndex={-1}>
      {readyAt > 0 && (
        <span key={readyAt} className="cooling" style={{ "--lasts": `${cooldownMs}ms` } as CSSProperties} />
      )}
      <Icon name={icon} />
      {label}
      <kbd className="keycap">{key === "space" || key === "click" ? keys[key] : key.toUpperCase()}</kbd>
    </button>
  );
}

/** The player's health, and the verbs that have keys of their own. With touch, those have buttons by the thumb. */
export function Vitals() {
  const words = useWords().place;
  const { health, max_health = 1 } = useSyncExternalStore(avatarStates.watch, ownState) ?? {};
  const hasKeys = useStore(controls) === "keys";
  const verbs = useStore(verbsAtHand).filter(({ key }) => key && hasKeys);
  if (health === undefined && !verbs.length) return null;
  return (
    <section className="vitals">
      {health !== undefined && (
        <div className="own-health" data-low={health / max_health < 0.3}>
          <Gauge label={words.health} value={health} most={max_health} />
          <span>{health ? `${health} / ${max_health}` : words.down}</span>
          <Wince health={health} />
        </div>
      )}
      {verbs.map((verb) => (
        <VerbKey key={verb.name} verb={verb} />
      ))}
    </section>
  );
}
