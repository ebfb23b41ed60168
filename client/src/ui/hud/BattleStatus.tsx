import { Swords } from "lucide-react";
import { controls } from "../../state/controls";
import { me } from "../../state/player";
import { battle, TICKS_PER_SECOND } from "../../state/room";
import { Gauge } from "../common/Gauge";
import { useStore, useWords } from "../common/hooks";
import { Wince } from "../place/Wince";

/** Takes the build bar's place during a raid, when nothing can be built. */
export function BattleStatus() {
  const words = useWords().battle;
  const hint = useStore(controls) === "touch" ? words.touchHint : words.hint;
  const ownId = useStore(me)?.id;
  const { fighters = [], tick = 0 } = useStore(battle) ?? {};
  const own = fighters.find(({ player }) => player === ownId);
  const secondsDown = Math.max(1, Math.ceil(((own?.up_at ?? 0) - tick) / TICKS_PER_SECOND));
  return (
    <section className="card battle-status" aria-label={words.title}>
      <h2>
        <Swords />
        {words.title}
      </h2>
      <div className="alarm" data-text={words.title} aria-hidden />
      {own && <Gauge label={words.health} value={own.health} most={own.max_health} />}
      {own && <Wince health={own.health} />}
      <p>{own?.health === 0 ? <strong>{words.knockedOut(secondsDown)}</strong> : hint}</p>
    </section>
  );
}
