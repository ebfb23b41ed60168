import { KeyRound, LogOut, MapIcon, SquarePlus } from "lucide-react";
import { useState } from "react";
import { DEFAULT_LOCALE, languageFor } from "../../locale/languages";
import { catalog } from "../../state/catalog";
import { installOffer, installsByHand } from "../../state/install";
import { chooseLocale } from "../../state/language";
import { notify, toastRefusal } from "../../state/notices";
import { room } from "../../state/room";
import { logOut } from "../../state/session";
import { leaveRoom } from "../../state/travel";
import { Dialog } from "../common/Dialog";
import { useStore, useWords } from "../common/hooks";
import { AccountDialog } from "./AccountDialog";
import { SettingsFields } from "./SettingsFields";

async function saveLanguage(locale: string): Promise<void> {
  const reply = await toastRefusal(chooseLocale(locale));
  if (reply.ok) notify(languageFor([locale]).words.menu.languageSaved, "good");
}

function Install() {
  const { touch } = useWords();
  const offer = useStore(installOffer);
  if (!offer) return installsByHand && <small>{touch.installBy}</small>;
  return (
    <button className="button plain" onClick={offer}>
      <SquarePlus />
      {touch.install}
    </button>
  );
}

export function GameMenu({ onClose }: { onClose(): void }) {
  const { menu, account } = useWords();
  const [showsAccount, setShowsAccount] = useState(false);
  const { locale, locales = [], colony } = useStore(catalog) ?? {};
  const isInRoom = !!useStore(room);

  const closeAnd = (act: () => Promise<void>) => () => {
    onClose();
    void act();
  };

  if (showsAccount) return <AccountDialog onClose={onClose} />;
  return (
    <Dialog title={menu.title} onClose={onClose}>
      <label className="field">
        {menu.language}
        <select value={locale || DEFAULT_LOCALE} onChange={({ target }) => void saveLanguage(target.value)}>
          {locales.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <SettingsFields />
      <Install />
      <div className="divider" />
      <div className="row between">
        {isInRoom && (
          <button className="button plain" onClick={closeAnd(leaveRoom)}>
            <MapIcon />
            {colony ? menu.switchColony : menu.toLobby}
          </button>
        )}
        <button className="button plain" onClick={() => setShowsAccount(true)}>
          <KeyRound />
          {account.title}
        </button>
        <button className="button danger" onClick={closeAnd(logOut)}>
          <LogOut />
          {menu.logOut}
        </button>
      </div>
    </Dialog>
  );
}
