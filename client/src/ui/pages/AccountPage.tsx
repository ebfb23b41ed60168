import { Mail } from "lucide-react";
import { useId, useState, type FormEvent } from "react";
import type { Refusal } from "../../net/protocol";
import { translateRefusal } from "../../state/language";
import { authenticate, signUps } from "../../state/session";
import { invitation } from "../../state/travel";
import { useBusy, useStore, useWords } from "../common/hooks";
import { PasswordField } from "../common/PasswordField";
import { Problem } from "../common/Problem";
import { TabList, tabPanel } from "../common/TabList";
import { FrontPage } from "./FrontPage";

export function AccountPage({ expired }: { expired: boolean }) {
  const { account, errors } = useWords();
  const invited = useStore(invitation);
  const id = useId();
  const policy = useStore(signUps);
  const [tab, setTab] = useState(expired || policy === "closed" ? 1 : 0);
  const [code, setCode] = useState("");
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [refusal, setRefusal] = useState<Refusal>();
  const [busy, run] = useBusy();
  const isNew = tab === 0;
  const needsCode = isNew && policy === "invite";
  const tabs = [account.signUp, account.logIn].map((label) => ({ key: label, label }));

  function submit(event: FormEvent) {
    event.preventDefault();
    const credentials = { name: name.trim(), password, ...(needsCode && { invite: code.trim() }) };
    run(async () => setRefusal(await authenticate(isNew ? "signUp" : "logIn", credentials)));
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
          {isNew && policy === "closed" && !refusal && <Problem text={errors.sign_ups_closed} />}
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
          <PasswordField label={account.password} isNew={isNew} value={password} onChange={setPassword} />
          {needsCode && (
            <label className="field">
              {account.code}
              <input required value={code} onChange={({ target }) => setCode(target.value)} />
            </label>
          )}
          {refusal && <Problem text={translateRefusal(refusal)} />}
          <button className="button primary large" aria-disabled={busy}>
            {isNew ? account.create : account.play}
          </button>
        </form>
      </div>
    </FrontPage>
  );
}
