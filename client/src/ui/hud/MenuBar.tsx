import { Menu } from "lucide-react";
import { useState } from "react";
import { catalog } from "../../state/catalog";
import { room } from "../../state/room";
import { toggleWindow, trail } from "../../state/screens";
import { drivesAvatar, isGameKey } from "../../world/keys";
import { useKeyDown, useStore, useWords } from "../common/hooks";
import { Icon } from "../common/Icon";
import { IconButton } from "../common/IconButton";
import { GameMenu } from "./GameMenu";

export function MenuBar() {
  const words = useWords();
  const screens = useStore(catalog)?.screens ?? [];
  const current = useStore(trail)[0]?.name;
  const [isMenuOpen, setMenuOpen] = useState(false);

  useKeyDown((event) => {
    if (!isGameKey(event) || event.repeat || (room.get() && drivesAvatar(event))) return;
    const screen = screens.find(({ menu }) => menu?.key?.toLowerCase() === event.key.toLowerCase());
    if (!screen) return;
    event.preventDefault();
    toggleWindow(screen.name);
  });

  return (
    <nav className="menu-bar" aria-label={words.menu.screens}>
      {screens.map(
        ({ name, menu }) =>
          menu && (
            <button
              key={name}
              className="button plain"
              aria-label={menu.label}
              data-tooltip={menu.label}
              aria-haspopup="dialog"
              aria-expanded={name === current}
              aria-keyshortcuts={menu.key}
              onClick={() => toggleWindow(name)}
            >
              <Icon name={menu.icon} />
              <span className={menu.icon && menu.key ? "dispensable" : undefined}>{menu.label}</span>
              {menu.key && <kbd aria-hidden>{menu.key.toUpperCase()}</kbd>}
            </button>
          ),
      )}
      <IconButton icon={Menu} label={words.menu.title} onClick={() => setMenuOpen(true)} />
      {isMenuOpen && <GameMenu onClose={() => setMenuOpen(false)} />}
    </nav>
  );
}
