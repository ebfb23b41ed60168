import { ChevronDown } from "lucide-react";
import { useState, type CSSProperties } from "react";
import type { Amounts } from "../../net/protocol";
import { catalog, itemName } from "../../state/catalog";
import { compact } from "../../state/controls";
import { language } from "../../state/language";
import { colony } from "../../state/room";
import { Dialog } from "../common/Dialog";
import { Gauge } from "../common/Gauge";
import { useNumberFormat, useStore, useWords } from "../common/hooks";
import { ItemPicture } from "../common/Picture";

const MOST_IN_STRIP = 8;
const MOST_NAMED = 6;
/** So many of the first resources are in the strip even while there is none of them. */
const STAPLES = 3;

interface Props {
  stock: Amounts;
  capacity: number;
}

/** Those that the colony has, or can make at its level. The Mill never fills up with its coin. */
function useResources(stock: Amounts): { resources: string[]; coin?: string } {
  const { resources = [], resource_levels: levels, coin } = useStore(catalog)?.colony ?? {};
  const level = useStore(colony)?.level ?? 1;
  return { coin, resources: resources.filter((item) => stock[item] || (levels?.[item] ?? 1) <= level) };
}

function StockList({ stock, capacity }: Props) {
  const words = useWords();
  const format = useNumberFormat();
  const { resources, coin } = useResources(stock);
  return (
    <ul
      className="card stock"
      aria-label={words.colony.stock}
      data-crowded={resources.length > MOST_NAMED || undefined}
      style={{ "--columns": Math.ceil(resources.length / 2) } as CSSProperties}
    >
      {resources.map((item) => {
        const amount = stock[item] ?? 0;
        const fullness = `${itemName(item)}: ${item === coin ? format(amount) : words.colony.fullness(format(amount), format(capacity))}`;
        return (
          <li
            key={item}
            data-item={item}
            data-tooltip={fullness}
            className={amount >= capacity && item !== coin ? "full" : undefined}
          >
            <ItemPicture item={item} />
            <small className="clipped">{itemName(item)}</small>
            {/* A new key replays the animation whenever the amount changes. */}
            <data key={amount} value={amount}>
              {format(amount)}
            </data>
            {item !== coin && <Gauge label={fullness} value={amount} most={capacity} />}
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
  const { resources, coin } = useResources(stock);
  const held = resources.filter((item, index) => index < STAPLES || stock[item]);
  const coins = held.filter((item) => item === coin);
  const shown = [...held.filter((item) => item !== coin).slice(0, MOST_IN_STRIP - coins.length), ...coins];
  const short = (amount: number) =>
    amount < 10_000 ? amount : amount.toLocaleString(locale, { notation: "compact", maximumFractionDigits: 0 });
  return (
    <>
      <button className="card stock-strip" aria-label={words.stock} onClick={() => setOpen(true)}>
        <span>
          {shown.map((item) => {
            const amount = stock[item] ?? 0;
            return (
              <span key={item} data-item={item} className={amount >= capacity && item !== coin ? "full" : undefined}>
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
