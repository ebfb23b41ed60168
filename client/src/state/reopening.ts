// The window that was open comes back after a refresh of the page.
import { me } from "./player";
import { save, saved } from "./saved";
import { isOffered, trail, type Visit } from "./screens";
import { stage } from "./session";

interface Kept {
  player?: string;
  visits: Visit[];
}

export function reopenWindowAfterRefresh(): void {
  const kept = saved<Kept>("window", "sessionStorage");
  trail.watch(() => save("window", { player: me.get()?.id, visits: trail.get() }, "sessionStorage"));
  const stopWatching = stage.watch(() => {
    stopWatching();
    // A window that the server has opened meanwhile, such as the welcome-back report, comes first.
    if (stage.get() === "playing" && kept && kept.player === me.get()?.id && trail.get().length === 0)
      trail.set(kept.visits.filter(({ name }) => isOffered(name)));
  });
}
