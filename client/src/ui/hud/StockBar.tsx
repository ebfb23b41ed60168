import { ChevronDown } from "lucide-react";
import { useState } from "react";
import type { Amounts } from "../../net/protocol";
import { catalog, itemName } from "../../state/catalog";
import { compact } from "../../state/controls";
import { language } from "../../state/language";
import { Dialog } from "../common/Dialog";
import { Gauge } from "../common/Gauge";
import { useNumberFormat, useStore, useWords } from "../common/hooks";
import { ItemPicture } from "../common/Picture";

const MOST_IN_STRIP = 8;
/** So many of the first resources are in the strip even while there is none of them. */
const STAPLES = 3;

interface Props {
  stock: Amounts;
  capacity: number;
}

function StockList({ stock, capacity }: Props) {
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

/** A phone's stock: the first few that there is any of, on a button that opens the whole list. */
function StockStrip({ stock, capacity }: Props) {
  const words = useWords().colony;
  const { locale } = useStore(language);
  const [isOpen, setOpen] = useState(false);
  const resources = useStore(catalog)?.colony.resources ?? [];
  const shown = resources.filter((item, index) => index < STAPLES || stock[item]).slice(0, MOST_IN_STRIP);
  const short = (amount: number) =>
    amount < 10_000 ? amount : amount.toLocaleString(locale, { notation: "compact", maximumFractionDigits: 0 });
  return (
    <>
      <button className="card stock-strip" aria-label={words.stock} onClick={() => setOpen(true)}>
        <span>
          {shown.map((item) => {
            const amount = stock[item] ?? 0;
            return (
              <span key={item} data-item={item} className={amount >= capacity ? "full" : undefined}>
                <ItemPicture item={item} />
                <data key={amount} value={amount}>
                  {short(amount)}
                </data>
              </span>
            );
          })}
        </span>
        <ChevronDown />
      </button>
      {isOpen && (
        <Dialog title={words.stock} onClose={() => setOpen(false)}>
          <StockList stock={stock} capacity={capacity} />
        </Dialog>
      )}
    </>
  );
}

export function StockBar(props: Props) {
  return useStore(compact) ? <StockStrip {...props} /> : <StockList {...props} />;
}
