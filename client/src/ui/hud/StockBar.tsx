import type { Amounts } from "../../net/protocol";
import { catalog, itemName } from "../../state/catalog";
import { Gauge } from "../common/Gauge";
import { useNumberFormat, useStore, useWords } from "../common/hooks";
import { ItemPicture } from "../common/Picture";

export function StockBar({ stock, capacity }: { stock: Amounts; capacity: number }) {
  const words = useWords();
  const format = useNumberFormat();
  const resources = useStore(catalog)?.colony.resources ?? [];
  return (
    <ul className="card stock" aria-label={words.colony.stock}>
      {resources.map((item) => {
        const amount = stock[item] ?? 0;
        const fullness = `${itemName(item)}: ${words.colony.fullness(format(amount), format(capacity))}`;
        return (
          <li key={item} data-item={item} data-tooltip={fullness} className={amount >= capacity ? "full" : undefined}>
            <ItemPicture item={item} />
            <small className="clipped">{itemName(item)}</small>
            {/* A new key replays the animation whenever the amount changes. */}
            <data key={amount} value={amount}>
              {format(amount)}
            </data>
            <Gauge label={fullness} value={amount} most={capacity} />
          </li>
        );
      })}
    </ul>
  );
}
