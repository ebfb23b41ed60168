import { useState, type ReactNode } from "react";
import { connection } from "../../net/connection";
import type { Reply } from "../../net/protocol";
import type { Action, Args } from "../../net/widgets";
import { toastRefusal } from "../../state/notices";
import { Confirm } from "../common/Confirm";
import { useBusy } from "../common/hooks";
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
  const [busy, run] = useBusy();
  // The action as it was when pressed: yes must mean the question that was read, whatever updates come meanwhile.
  const [asked, setAsked] = useState<Action>();
  const unavailable = busy || !!action.disabled;

  async function perform({ command, screen, args }: Action) {
    if (command && !(await report(connection.command(command, args))).ok) return;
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

  return { press, unavailable, confirmation: asked?.confirm && <Confirm question={asked.confirm} onAnswer={answer} /> };
}
