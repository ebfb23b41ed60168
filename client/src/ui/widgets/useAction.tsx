import { useState, useSyncExternalStore, type ReactNode } from "react";
import { connection } from "../../net/connection";
import type { Refusal, Reply } from "../../net/protocol";
import type { Action, Args } from "../../net/widgets";
import { explainRefusal } from "../../state/language";
import { countNotices, holdNotice, notify } from "../../state/notices";
import { me } from "../../state/player";
import { contents, trail } from "../../state/screens";
import { Confirm } from "../common/Confirm";
import { CopyDialog } from "../common/CopyDialog";
import { PAUSE_MS } from "../common/doubleClicks";
import { useBusy, useWords } from "../common/hooks";
import { heldIntent, intentOf } from "./aim";
import { ScreenContext, useProvided } from "./context";

/** How long a screen's update may take to follow the reply that caused it. */
const REDRAW_MS = 300;
/** When a spinner is too little, and the player is told that the command is not lost. */
const SLOW_MS = 4000;

interface Trigger {
  /** `values` are added to the action's own arguments. */
  press(values?: Args): void;
  /** For the element that is pressed. */
  attributes: { "aria-disabled": boolean; "aria-busy": boolean; "data-resting"?: boolean; "data-intent"?: string };
  /** To be rendered. */
  dialog: ReactNode;
}

interface Listener {
  refused?(refusal: Refusal): void;
  succeeded?(): void;
}

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Returns a test of whether the player has been shown anything since. */
function watchForAnswer(screen: string): () => boolean {
  const look = () => [countNotices(), trail.get(), contents.get().get(screen)?.view];
  const before = look();
  return () => look().some((seen, index) => seen !== before[index]);
}

/** What pressing a button, an item or a form does. Without `listener.refused`, a refusal is toasted. */
export function useAction(action: Action, listener: Listener = {}): Trigger {
  const screen = useProvided(ScreenContext);
  const words = useWords().widgets;
  const [busy, run] = useBusy();
  const [isWaiting, setWaiting] = useState(false);
  // The action as it was when pressed: yes must mean the question that was read, whatever updates come meanwhile.
  const [asked, setAsked] = useState<Action>();
  const [shown, setShown] = useState<string>();
  const intent = intentOf(action);
  const isHeld = useSyncExternalStore(heldIntent.watch, () => !!intent && heldIntent.get() === intent);
  const isResting = busy || (!!intent && !screen.isCurrent);

  async function send(command: string, args?: Args): Promise<Reply<Args>> {
    let endNotice: (() => void) | undefined;
    const slow = setTimeout(() => (endNotice = holdNotice(words.waiting, "info")), SLOW_MS);
    setWaiting(true);
    const reply = await connection.command<Args>(command, args);
    setWaiting(false);
    clearTimeout(slow);
    endNotice?.();
    return reply;
  }

  async function runCommand(command: string, pressed: Action) {
    const wasAnswered = watchForAnswer(screen.name);
    const reply = await send(command, pressed.args);
    if (!me.get()) return;
    if (!reply.ok) return listener.refused ? listener.refused(reply.error) : notify(explainRefusal(reply.error), "bad");
    listener.succeeded?.();
    if (pressed.done) notify(pressed.done, "good");
    const field = pressed.shows ? reply.result[pressed.shows] : undefined;
    const isShown = typeof field === "string" || typeof field === "number";
    if (isShown) setShown(String(field));
    if (pressed.screen) screen.open(pressed.screen, pressed.screen_args);
    await sleep(REDRAW_MS);
    if (!isShown && !wasAnswered()) notify(words.done, "good");
  }

  function perform(pressed: Action) {
    const { command, screen: target, args } = pressed;
    if (command) run(() => Promise.all([runCommand(command, pressed), sleep(PAUSE_MS)]));
    // A link to the screen that it is on would do nothing if it kept the arguments.
    else if (target) screen.open(target, args ?? (target === screen.name ? {} : undefined));
  }

  function press(values?: Args) {
    if (action.disabled || isResting) return;
    if (isHeld) return notify(words.justChanged, "info");
    const pressed = values ? { ...action, args: { ...action.args, ...values } } : action;
    if (pressed.confirm) setAsked(pressed);
    else perform(pressed);
  }

  function answer(yes: boolean) {
    setAsked(undefined);
    if (yes && asked) perform(asked);
  }

  const question = asked?.confirm && (
    <Confirm question={asked.confirm} isDangerous={asked.style === "danger"} onAnswer={answer} />
  );
  const result = shown && (
    <CopyDialog
      title={words.done}
      explanation={words.shown}
      label={words.result}
      text={shown}
      onClose={() => setShown(undefined)}
    />
  );
  const attributes = {
    "aria-disabled": !!action.disabled || isResting || isHeld,
    "aria-busy": isWaiting,
    "data-resting": (!action.disabled && (isResting || isHeld)) || undefined,
    "data-intent": intent,
  };
  return { press, attributes, dialog: question || result };
}
