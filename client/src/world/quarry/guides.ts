// Pointers at the edge of the view: to thieves, and to the player's base while they have something to bring there.
import type { Point } from "../../net/protocol";
import { language } from "../../state/language";
import { isCarrying, ownBase, ownTheft, robbers } from "../../state/mining";
import { centreOf } from "../../state/things";
import { isOutOfView, pinToRim } from "../lookouts";
import type { Sign } from "../signs";
import type { Theatre } from "../world";

export function drawGuides({ stage, signs, crowd }: Theatre): void {
  const point = (sign: Sign, place?: Point) => {
    if (place && isOutOfView(stage, place)) pinToRim(signs.take(sign), stage, stage.bearingOf(place));
  };
  const { home, thief } = language.get().words.quarry;
  const base = ownBase();
  if (base && isCarrying())
    point({ key: "home", style: "lookout guide home", text: home }, centreOf(ownTheft() ? base.doormat : base));
  for (const { id } of robbers()) point({ key: id, style: "lookout guide", text: thief }, crowd.placeOf(id));
}
