import { useState, type ReactNode } from "react";
import { connection } from "../../net/connection";
import type { Reply } from "../../net/protocol";
import type { Action, Args } from "../../net/widgets";
import { toastRefusal } from "../../state/notices";
import { Confirm } from "../common/Confirm";
import { CopyDialog } from "../common/CopyDialog";
import { useBusy, useWords } from "../common/hooks";
import { NavigationContext, useProvided } from "./context";

interface Trigger {
  /** `values` are added to the action's own arguments. */
  press(values?: Args): void;
  unavailable: boolean;
  /** To be rendered. */
  confirmation: ReactNode;
}

/** What pressing a button, an item or a form does. `report` sees the command's reply. */
export function useAction(action: Action, report: (reply: Promise<Reply>) => Promise<Reply> = toastRefusal): Trigger {
  const navigation = useProvided(NavigationContext);
  const words = useWords().widgets;
  const [busy, run] = useBusy();
  // The action as it was when pressed: yes must mean the question that was read, whatever updates come meanwhile.
  const [asked, setAsked] = useState<Action>();
  const [shown, setShown] = useState<string>();
  const unavailable = busy || !!action.disabled;

  async function perform({ command, screen, args, shows }: Action) {
    const reply = command ? await report(connection.command(command, args)) : undefined;
    if (reply && !reply.ok) return;
    const field = reply && shows ? (reply.result as Args)[shows] : undefined;
    if (typeof field === "string" || typeof field === "number") setShown(String(field));
    if (screen) navigation.open(screen, command ? undefined : args);
  }

  function press(values?: Args) {
    if (unavailable) return;
    const pressed = { ...action, args: { ...action.args, ...values } };
    if (pressed.confirm) setAsked(pressed);
    else run(() => perform(pressed));
  }

  function answer(yes: boolean) {
    setAsked(undefined);
    if (yes && asked) run(() => perform(asked));
  }

  const question = asked?.confirm && <Confirm question={asked.confirm} onAnswer={answer} />;
  const result = shown && (
    <CopyDialog
      title={words.shownTitle}
      explanation={words.shown}
      label={words.result}
      text={shown}
      onClose={() => setShown(undefined)}
    />
  );
  return { press, unavailable, confirmation: question || result };
}
