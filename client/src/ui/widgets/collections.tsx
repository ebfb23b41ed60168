import { useLayoutEffect, useRef, useState } from "react";
import type { Args, Widget } from "../../net/widgets";
import { useWords } from "../common/hooks";
import { ScreenContext, useProvided } from "./context";
import { withKeys } from "./keys";
import { Pager } from "./Pager";
import { tooltipOf } from "./tooltip";
import { AnyWidget } from "./Widgets";

/** Scrolls back until the element's top is in view, and never forwards. */
function scrollToTop(element: HTMLElement): void {
  const frame = element.closest(".frame-body, .hud-screen");
  if (frame && element.getBoundingClientRect().top < frame.getBoundingClientRect().top)
    element.scrollIntoView({ block: "start" });
}

/** Its children may fill several pages here, and the server may have more pages before and after them. */
export function List({ widget }: { widget: Widget<"list"> }) {
  const words = useWords().widgets;
  const screen = useProvided(ScreenContext);
  const element = useRef<HTMLDivElement>(null);
  const isTurning = useRef(false);
  const [chosen, choose] = useState({ page: 1, timesFiltered: screen.timesFiltered });
  const rows = withKeys(widget.children);
  const pageSize = widget.page_size ?? Math.max(1, rows.length);
  const pagesHere = Math.max(1, Math.ceil(rows.length / pageSize));
  const pageHere = chosen.timesFiltered === screen.timesFiltered ? Math.min(chosen.page, pagesHere) : 1;
  const [page, pages] = pagesHere > 1 ? [pageHere, pagesHere] : [widget.page ?? (widget.pages && 1), widget.pages];

  useLayoutEffect(() => {
    if (!isTurning.current || !screen.isCurrent || !element.current) return;
    isTurning.current = false;
    scrollToTop(element.current);
  });

  function turn(to: number, args?: Args) {
    isTurning.current = true;
    choose({ page: to, timesFiltered: screen.timesFiltered });
    if (args) screen.open(screen.name, args);
  }

  function pick(number: number) {
    if (pagesHere > 1) turn(number);
    else turn(1, { ...screen.args, page: number });
  }

  function step(by: number, cursor?: Args): (() => void) | undefined {
    if (page && pages && page + by >= 1 && page + by <= pages) return () => pick(page + by);
    return cursor && (() => turn(1, cursor));
  }

  const [onPrevious, onNext] = [step(-1, widget.previous), step(1, widget.next)];
  return (
    <div ref={element} className="stack paged" {...tooltipOf(widget)}>
      {rows.length === 0 ? (
        <p className="empty">{widget.empty ?? words.empty}</p>
      ) : (
        <ul className="list">
          {rows.slice((pageHere - 1) * pageSize, pageHere * pageSize).map(({ key, widget: row }) => (
            <li key={key}>
              <AnyWidget widget={row} />
            </li>
          ))}
        </ul>
      )}
      {(onPrevious || onNext) && (
        <Pager page={page} pages={pages} onPrevious={onPrevious} onNext={onNext} onPick={pick} />
      )}
    </div>
  );
}

function TableRow({ row, columns }: { row: Widget; columns: number }) {
  if (row.type !== "row") {
    return (
      <tr>
        <td colSpan={columns}>
          <AnyWidget widget={row} />
        </td>
      </tr>
    );
  }
  return (
    <tr {...tooltipOf(row)}>
      {withKeys(row.children).map(({ key, widget }) => (
        <td key={key}>
          <AnyWidget widget={widget} />
        </td>
      ))}
    </tr>
  );
}

export function Table({ widget }: { widget: Widget<"table"> }) {
  const words = useWords().widgets;
  const columns = widget.columns.length;
  return (
    <div className="table" {...tooltipOf(widget)}>
      <table>
        <thead>
          <tr>
            {widget.columns.map((heading, index) => (
              <th key={index} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {withKeys(widget.children).map(({ key, widget: row }) => (
            <TableRow key={key} row={row} columns={columns} />
          ))}
        </tbody>
      </table>
      {widget.children.length === 0 && <p className="empty">{widget.empty ?? words.empty}</p>}
    </div>
  );
}
