import type { Amounts } from "../../net/protocol";
import { itemName } from "../../state/catalog";
import { useNumberFormat } from "../common/hooks";
import { ItemPicture } from "../common/Picture";

/** The price of `count` of something, with what the stock is short of in red. */
export function Cost({ each, stock, count = 1 }: { each: Amounts; stock: Amounts; count?: number }) {
  const format = useNumberFormat();
  return (
    <span className="cost">
      {Object.entries(each).map(([item, amount]) => (
        <span
          key={item}
          role="img"
          aria-label={`${amount * count} ${itemName(item)}`}
          className={(stock[item] ?? 0) < amount * count ? "short" : undefined}
        >
          <ItemPicture item={item} />
          {format(amount * count)}
        </span>
      ))}
    </span>
  );
}
