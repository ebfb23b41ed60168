import { Mail } from "lucide-react";
import { useId, useState, type FormEvent } from "react";
import type { Refusal } from "../../net/protocol";
import { translateRefusal } from "../../state/language";
import { authenticate } from "../../state/session";
import { invitation } from "../../state/travel";
import { useBusy, useStore, useWords } from "../common/hooks";
import { Problem } from "../common/Problem";
import { TabList, tabPanel } from "../common/TabList";
import { FrontPage } from "./FrontPage";

export function AccountPage({ expired }: { expired: boolean }) {
  const { account } = useWords();
  const invited = useStore(invitation);
  const id = useId();
  const [tab, setTab] = useState(expired ? 1 : 0);
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [refusal, setRefusal] = useState<Refusal>();
  const [busy, run] = useBusy();
  const isNew = tab === 0;
  const tabs = [account.signUp, account.logIn].map((label) => ({ key: label, label }));

  function submit(event: FormEvent) {
    event.preventDefault();
    run(async () => setRefusal(await authenticate(isNew ? "signUp" : "logIn", { name: name.trim(), password })));
  }

  function select(index: number) {
    setTab(index);
    setRefusal(undefined);
  }

  return (
    <FrontPage>
      {invited && (
        <p className="invited">
          <Mail />
          {account.invited}
        </p>
      )}
      {expired && !refusal && <Problem text={account.expired} />}
      <TabList id={id} tabs={tabs} selected={tab} onSelect={select} />
      <div {...tabPanel(id, tab)}>
        <form className="stack" onSubmit={submit}>
          <label className="field">
            {account.name}
            <input
              autoFocus
              required
              autoComplete="username"
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
          </label>
          <label className="field">
            {account.password}
            <input
              required
              type="password"
              autoComplete={isNew ? "new-password" : "current-password"}
              placeholder={isNew ? account.passwordHint : undefined}
              value={password}
              onChange={({ target }) => setPassword(target.value)}
            />
          </label>
          {refusal && <Problem text={translateRefusal(refusal)} />}
          <button className="button primary large" aria-disabled={busy}>
            {isNew ? account.create : account.play}
          </button>
        </form>
      </div>
    </FrontPage>
  );
}
