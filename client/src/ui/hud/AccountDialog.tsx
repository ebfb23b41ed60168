import { useId, useState, type FormEvent } from "react";
import type { Refusal } from "../../net/protocol";
import { translateRefusal } from "../../state/language";
import { notify } from "../../state/notices";
import { changePassword, deleteAccount, downloadData } from "../../state/session";
import { Dialog } from "../common/Dialog";
import { useBusy, useWords } from "../common/hooks";
import { PasswordField } from "../common/PasswordField";
import { Problem } from "../common/Problem";
import { TabList, tabPanel } from "../common/TabList";

function PasswordForm({ deleting, onClose }: { deleting: boolean; onClose(): void }) {
  const { account } = useWords();
  const [password, setPassword] = useState("");
  const [chosen, setChosen] = useState("");
  const [refusal, setRefusal] = useState<Refusal>();
  const [busy, run] = useBusy();

  async function send() {
    const refused = await (deleting ? deleteAccount(password) : changePassword(password, chosen));
    setRefusal(refused);
    if (refused || deleting) return;
    notify(account.changed, "good");
    onClose();
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    run(send);
  }

  return (
    <form className="stack" onSubmit={submit}>
      {deleting && <p className="text">{account.deleteWarning}</p>}
      <PasswordField label={account.current} value={password} onChange={setPassword} />
      {!deleting && <PasswordField isNew label={account.chosen} value={chosen} onChange={setChosen} />}
      {refusal && <Problem text={refusal.code === "wrong_login" ? account.wrongPassword : translateRefusal(refusal)} />}
      <button className={deleting ? "button danger" : "button primary"} aria-disabled={busy}>
        {deleting ? account.delete : account.change}
      </button>
    </form>
  );
}

function Download() {
  const { account } = useWords();
  const [refusal, setRefusal] = useState<Refusal>();
  const [busy, run] = useBusy();

  async function download() {
    const refused = await downloadData();
    setRefusal(refused);
    if (!refused) notify(account.downloaded, "good");
  }

  return (
    <div className="stack">
      <p className="text">{account.dataAbout}</p>
      {refusal && <Problem text={translateRefusal(refusal)} />}
      <button className="button primary" aria-disabled={busy} onClick={() => run(download)}>
        {account.download}
      </button>
    </div>
  );
}

export function AccountDialog({ onClose }: { onClose(): void }) {
  const { account } = useWords();
  const id = useId();
  const [tab, setTab] = useState(0);
  const tabs = [account.password, account.dataTab, account.deleteTab].map((label) => ({ key: label, label }));
  return (
    <Dialog title={account.title} onClose={onClose}>
      <TabList id={id} tabs={tabs} selected={tab} onSelect={setTab} />
      <div {...tabPanel(id, tab)}>
        {/* Each tab has a form of its own: a password that was typed for one purpose must not delete the account. */}
        {tab === 0 && <PasswordForm deleting={false} onClose={onClose} />}
        {tab === 1 && <Download />}
        {tab === 2 && <PasswordForm deleting onClose={onClose} />}
      </div>
    </Dialog>
  );
}
