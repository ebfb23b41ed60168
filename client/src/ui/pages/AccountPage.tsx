import { Mail } from "lucide-react";
import { useEffect, useId, useState, type FormEvent } from "react";
import { accounts, type InviteLink } from "../../net/accounts";
import type { Reply } from "../../net/protocol";
import { translateRefusal } from "../../state/language";
import { authenticate, loginEnded, signUps } from "../../state/session";
import { invitation } from "../../state/travel";
import { useBusy, useStore, useWords } from "../common/hooks";
import { PasswordField } from "../common/PasswordField";
import { Problem } from "../common/Problem";
import { TabList, tabPanel } from "../common/TabList";
import { FrontPage } from "./FrontPage";

const NAME_MAX_LENGTH = 32;
const DELETED = ["account_deleted", "deleted_by_admin"];

/** What the server says of the invite link that was opened. A dead one is dropped, so that it is not tried again. */
function useInviteLink(code: string | null): Reply<InviteLink> | undefined {
  const [reply, setReply] = useState<Reply<InviteLink>>();
  useEffect(() => {
    if (!code) return;
    let current = true;
    void accounts.invite(code).then((answer) => {
      if (!current) return;
      setReply(answer);
      if (answer.ok || answer.error.code !== "bad_invite") return;
      invitation.set(null);
      history.replaceState(null, "", location.pathname + location.search);
    });
    return () => void (current = false);
  }, [code]);
  return reply;
}

export function AccountPage({ expired }: { expired: boolean }) {
  const { account, errors } = useWords();
  const linkCode = useStore(invitation);
  const link = useInviteLink(linkCode);
  const ended = useStore(loginEnded);
  const id = useId();
  const policy = useStore(signUps);
  const hasAccount = ended ? !DELETED.includes(ended.code) : expired;
  const [tab, setTab] = useState(hasAccount || policy === "closed" ? 1 : 0);
  const [code, setCode] = useState("");
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [problem, setProblem] = useState<string>();
  const [busy, run] = useBusy();
  const isNew = tab === 0;
  const linkMayAdmit = linkCode !== null && (!link || (link.ok && link.result.admits));
  const needsCode = isNew && policy === "invite" && !linkMayAdmit;
  const tabs = [account.signUp, account.logIn].map((label) => ({ key: label, label }));

  function findMistake(): string | undefined {
    const length = [...name.trim().normalize("NFKC")].length;
    if (length === 0) return account.noName;
    if (isNew && length > NAME_MAX_LENGTH) return account.longName(length, NAME_MAX_LENGTH);
    if (!password) return account.noPassword;
    if (needsCode && !code.trim()) return account.noCode;
  }

  async function send(): Promise<string | undefined> {
    const invite = needsCode ? code.trim() : linkCode;
    const credentials = { name: name.trim(), password, ...(isNew && policy === "invite" && invite && { invite }) };
    const refusal = await authenticate(isNew ? "signUp" : "logIn", credentials);
    return refusal && translateRefusal(refusal);
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    run(async () => setProblem(findMistake() ?? (await send())));
  }

  function select(index: number) {
    setTab(index);
    setProblem(undefined);
  }

  return (
    <FrontPage>
      {link?.ok && (
        <p className="invited">
          <Mail />
          {account.invitedTo(link.result.to)}
        </p>
      )}
      {link && !link.ok && <Problem text={translateRefusal(link.error)} />}
      {(ended || expired) && !problem && <Problem text={ended ? translateRefusal(ended) : account.expired} />}
      <TabList id={id} tabs={tabs} selected={tab} onSelect={select} />
      <div {...tabPanel(id, tab)}>
        <form className="stack" noValidate onSubmit={submit}>
          {isNew && policy === "closed" && !problem && <Problem text={errors.sign_ups_closed} />}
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
          {problem && <Problem text={problem} />}
          <button className="button primary large" aria-disabled={busy}>
            {isNew ? account.create : account.play}
          </button>
        </form>
      </div>
    </FrontPage>
  );
}
