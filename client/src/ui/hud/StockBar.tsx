import type { Amounts } from "../../net/protocol";
import { catalog, itemName } from "../../state/catalog";
import { useNumberFormat, useStore, useWords } from "../common/hooks";
import { ItemPicture } from "../common/Picture";

export function StockBar({ stock }: { stock: Amounts }) {
  const words = useWords();
  const format = useNumberFormat();
  const resources = useStore(catalog)?.colony.resources ?? [];
  return (
    <ul className="card stock" aria-label={words.colony.stock}>
      {resources.map((item) => (
        <li key={item} data-item={item}>
          <ItemPicture item={item} />
          <small>{itemName(item)}</small>
          {/* A new key replays the animation whenever the amount changes. */}
          <data key={stock[item]} value={stock[item] ?? 0}>
            {format(stock[item] ?? 0)}
          </data>
        </li>
      ))}
    </ul>
  );
}
