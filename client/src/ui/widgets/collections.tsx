import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import type { Widget } from "../../net/widgets";
import { useWords } from "../common/hooks";
import { IconButton } from "../common/IconButton";
import { NavigationContext, useProvided } from "./context";
import { withKeys } from "./keys";
import { tooltipOf } from "./tooltip";
import { AnyWidget } from "./Widgets";

export function List({ widget }: { widget: Widget<"list"> }) {
  const words = useWords().widgets;
  const navigation = useProvided(NavigationContext);
  const [wantedPage, setPage] = useState(0);
  const rows = withKeys(widget.children);
  const pageSize = widget.page_size ?? Math.max(1, rows.length);
  const pages = Math.max(1, Math.ceil(rows.length / pageSize));
  const page = Math.min(wantedPage, pages - 1);

  /** Turns to a page of the children if there is one that way, and otherwise fetches more. */
  function turn(to: number, args: Widget<"list">["next"]) {
    const isHere = to >= 0 && to < pages;
    return {
      disabled: !isHere && !args,
      onClick() {
        setPage(isHere ? to : 0);
        if (!isHere) navigation.open(navigation.screen, args);
      },
    };
  }

  return (
    <div className="stack" {...tooltipOf(widget)}>
      {rows.length === 0 ? (
        <p className="empty">{widget.empty ?? words.empty}</p>
      ) : (
        <ul className="list">
          {rows.slice(page * pageSize, (page + 1) * pageSize).map(({ key, widget: row }) => (
            <li key={key}>
              <AnyWidget widget={row} />
            </li>
          ))}
        </ul>
      )}
      {(pages > 1 || widget.next || widget.previous) && (
        <div className="row center pager">
          <IconButton icon={ChevronLeft} label={words.previous} {...turn(page - 1, widget.previous)} />
          {pages > 1 && <span aria-live="polite">{words.page(page + 1, pages)}</span>}
          <IconButton icon={ChevronRight} label={words.next} {...turn(page + 1, widget.next)} />
        </div>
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
