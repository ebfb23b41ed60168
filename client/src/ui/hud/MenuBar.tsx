import { catalog, menuOf } from "../../state/catalog";
import { room } from "../../state/room";
import { toggleWindow, trail } from "../../state/screens";
import { drivesAvatar, isGameKey } from "../../world/keys";
import { accent } from "../common/accent";
import { useKeyDown, useStore, useWords } from "../common/hooks";
import { Icon } from "../common/Icon";

/** Opens each screen of the menu by its key. */
export function useMenuKeys(): void {
  useKeyDown((event) => {
    if (!isGameKey(event) || event.repeat || (room.get() && drivesAvatar(event))) return;
    const entry = menuOf(catalog.get()).find(({ key }) => key?.toLowerCase() === event.key.toLowerCase());
    if (!entry) return;
    event.preventDefault();
    toggleWindow(entry.name);
  });
}

/** A tile for each screen that mods have put in the menu. */
export function MenuBar() {
  const words = useWords();
  const entries = menuOf(useStore(catalog));
  const current = useStore(trail)[0]?.name;
  return (
    <nav className="card menu-bar" aria-label={words.menu.screens}>
      {entries.map(({ name, label, icon, color, key }) => (
        <button
          key={name}
          style={accent(color)}
          aria-label={label}
          data-tooltip={label}
          aria-haspopup="dialog"
          aria-expanded={name === current}
          aria-keyshortcuts={key}
          onClick={() => toggleWindow(name)}
        >
          <span className="tile">{icon ? <Icon name={icon} /> : [...label][0]}</span>
          <small>{label}</small>
          {key && <kbd aria-hidden>{key.toUpperCase()}</kbd>}
        </button>
      ))}
    </nav>
  );
}
