// What there is to build, for the bar and for the phone's sheet.
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Amounts, BuildingKind, Colony } from "../../net/protocol";
import { canAfford, DEMOLISH, tool } from "../../state/building";
import { catalog } from "../../state/catalog";
import { closeWindow } from "../../state/screens";
import { useStore, useWords } from "../common/hooks";
import { Picture } from "../common/Picture";

export interface BuildChoice {
  kind: string;
  name: string;
  about?: string;
  cost?: Amounts;
  picture: ReactNode;
  isAvailable: boolean;
  /** The level that it needs, if the colony is below that. */
  lockedUntil?: number;
}

const priceOf = ({ cost }: BuildingKind) => Object.values(cost).reduce((sum, amount) => sum + amount, 0);

export function useBuildChoices(colony: Colony): BuildChoice[] {
  const { name, about } = useWords().demolish;
  const buildings = Object.entries(useStore(catalog)?.colony?.buildings ?? {})
    .filter(([, { placeable }]) => placeable)
    .sort(([, a], [, b]) => a.level - b.level || priceOf(a) - priceOf(b))
    .map(([kind, { name, about, level, cost }]) => {
      const lockedUntil = level > colony.level ? level : undefined;
      const picture = <Picture of={{ look: `building.${kind}` }} icon="hammer" />;
      const isAvailable = !lockedUntil && canAfford(cost, colony.stock);
      return { kind, name, about, cost, picture, isAvailable, lockedUntil };
    });
  const picture = (
    <span className="picture demolish">
      <Trash2 />
    </span>
  );
  return [...buildings, { kind: DEMOLISH, name, about, picture, isAvailable: true }];
}

export function pickTool(kind: string): void {
  closeWindow();
  tool.set(kind);
}
