import { useId, useState, type FormEvent } from "react";
import type { Refusal } from "../../net/protocol";
import { translateRefusal } from "../../state/language";
import { notify } from "../../state/notices";
import { changePassword, deleteAccount } from "../../state/session";
import { Dialog } from "../common/Dialog";
import { useBusy, useWords } from "../common/hooks";
import { PasswordField } from "../common/PasswordField";
import { Problem } from "../common/Problem";
import { TabList, tabPanel } from "../common/TabList";

export function AccountDialog({ onClose }: { onClose(): void }) {
  const { account } = useWords();
  const id = useId();
  const [tab, setTab] = useState(0);
  const [password, setPassword] = useState("");
  const [chosen, setChosen] = useState("");
  const [refusal, setRefusal] = useState<Refusal>();
  const [busy, run] = useBusy();
  const deleting = tab === 1;
  const tabs = [account.password, account.deleteTab].map((label) => ({ key: label, label }));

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

  // A password that was typed for one purpose must not delete the account.
  function select(index: number) {
    setTab(index);
    setPassword("");
    setRefusal(undefined);
  }

  return (
    <Dialog title={account.title} onClose={onClose}>
      <TabList id={id} tabs={tabs} selected={tab} onSelect={select} />
      <div {...tabPanel(id, tab)}>
        <form className="stack" onSubmit={submit}>
          {deleting && <p className="text">{account.deleteWarning}</p>}
          <PasswordField label={account.current} value={password} onChange={setPassword} />
          {!deleting && <PasswordField isNew label={account.chosen} value={chosen} onChange={setChosen} />}
          {refusal && <Problem text={translateRefusal(refusal)} />}
          <button className={deleting ? "button danger" : "button primary"} aria-disabled={busy}>
            {deleting ? account.delete : account.change}
          </button>
        </form>
      </div>
    </Dialog>
  );
}
