import { House } from "lucide-react";
import { leaveQuarry } from "../../state/travel";
import { useBusy, useWords } from "../common/hooks";

export function WayHome() {
  const [busy, run] = useBusy();
  return (
    <button className="button plain" aria-disabled={busy} onClick={() => run(leaveQuarry)}>
      <House />
      {useWords().quarry.leave}
    </button>
  );
}
