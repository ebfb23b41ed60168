import { ChevronLeft, ChevronRight } from "lucide-react";
import { Fragment } from "react";
import { useWords } from "../common/hooks";
import { IconButton } from "../common/IconButton";

/** How many pages on each side of the one shown have a button. */
const NEARBY = 2;

interface Props {
  /** From 1. A list that goes by cursors may know neither. */
  page?: number;
  pages?: number;
  onPrevious?(): void;
  onNext?(): void;
  onPick(page: number): void;
}

function numbersOffered(page: number, pages: number): number[] {
  const nearby = Array.from({ length: 2 * NEARBY + 1 }, (_, index) => page - NEARBY + index);
  return [...new Set([1, ...nearby, pages])].filter((number) => number >= 1 && number <= pages).sort((a, b) => a - b);
}

/** The arrows are at its ends, so that they stay under the pointer as the numbers between them change. */
export function Pager({ page, pages, onPrevious, onNext, onPick }: Props) {
  const words = useWords().widgets;
  const numbers = page && pages ? numbersOffered(page, pages) : [];
  return (
    <div className="pager">
      <IconButton icon={ChevronLeft} label={words.previous} disabled={!onPrevious} onClick={() => onPrevious?.()} />
      <span aria-live="polite">{page && (pages ? words.pageOf(page, pages) : words.page(page))}</span>
      {numbers.map((number, index) => (
        <Fragment key={number}>
          {number > (numbers[index - 1] ?? 0) + 1 && <i className="skipped">…</i>}
          <button
            type="button"
            className="page-number"
            tabIndex={-1}
            aria-label={words.page(number)}
            aria-current={number === page && "page"}
            onClick={() => onPick(number)}
          >
            {number}
          </button>
        </Fragment>
      ))}
      <IconButton icon={ChevronRight} label={words.next} disabled={!onNext} onClick={() => onNext?.()} />
    </div>
  );
}
