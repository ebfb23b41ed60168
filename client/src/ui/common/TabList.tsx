import type { KeyboardEvent } from "react";
import { Icon } from "./Icon";

interface Props {
  /** Unique on the page. */
  id: string;
  tabs: { label: string; key: string; icon?: string; tooltip?: string }[];
  selected: number;
  onSelect(index: number): void;
}

/** The attributes that tie a page to its tab. */
export function tabPanel(id: string, index: number) {
  return { role: "tabpanel", id: `${id}-panel-${index}`, "aria-labelledby": `${id}-tab-${index}` };
}

export function TabList({ id, tabs, selected, onSelect }: Props) {
  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const wanted = { ArrowLeft: selected - 1, ArrowRight: selected + 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const index = (wanted + tabs.length) % tabs.length;
    onSelect(index);
    event.currentTarget.querySelectorAll("button")[index]?.focus();
  }

  return (
    <div role="tablist" onKeyDown={onKeyDown}>
      {tabs.map(({ key, label, icon, tooltip }, index) => (
        <button
          key={key}
          type="button"
          role="tab"
          id={`${id}-tab-${index}`}
          aria-controls={`${id}-panel-${index}`}
          aria-selected={index === selected}
          tabIndex={index === selected ? 0 : -1}
          data-tooltip={tooltip}
          onClick={() => onSelect(index)}
        >
          <Icon name={icon} />
          {label}
        </button>
      ))}
    </div>
  );
}
