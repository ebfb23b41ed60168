// The arrow that a mod has set to show the player the way.
import { guidedTo, ownState } from "../../state/place";
import { isOutOfView, pinToRim } from "../lookouts";
import type { Theatre } from "../world";

export function drawGuide({ stage, signs }: Theatre): void {
  const guide = guidedTo();
  if (!guide) return;
  const sign = { key: "guide", style: "lookout guide", text: ownState()?.guide?.label };
  if (isOutOfView(stage, guide)) pinToRim(signs.take(sign), stage, stage.bearingOf(guide));
  else signs.post({ ...sign, style: "lookout guide near", text: "" }, guide, 2.6);
}
