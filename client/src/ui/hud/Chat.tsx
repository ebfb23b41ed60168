import { MessageCircle, SendHorizontal, X } from "lucide-react";
import { useEffect, useId, useRef, useState, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import type { ChatCommand } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { chatLines, say } from "../../state/chat";
import { compact, controls } from "../../state/controls";
import { isComposing, isGameKey } from "../../world/keys";
import { playerColor } from "../../world/people/outfit";
import { accent } from "../common/accent";
import { useKeyDown, useStore, useWords } from "../common/hooks";
import { IconButton } from "../common/IconButton";

const GLIMPSE = { lines: 2, ms: 8000 };

/** The newest lines for a few seconds, while a phone's chat is shut. */
function ChatGlimpse() {
  const lines = useStore(chatLines);
  const [read, setRead] = useState(lines);
  useEffect(() => {
    const timer = setTimeout(() => setRead(lines), GLIMPSE.ms);
    return () => clearTimeout(timer);
  }, [lines]);
  return <ChatLog lines={lines.filter((line) => !read.includes(line)).slice(-GLIMPSE.lines)} />;
}

function ChatLog({ lines }: { lines: ReturnType<typeof chatLines.get> }) {
  const { chat } = useWords();
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Not while the player is reading further up.
    const isReading = controls.get() === "keys" && log.current?.matches(":hover");
    if (!isReading) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines]);

  return (
    <div ref={log} role="log" aria-label={chat.title}>
      {lines.map(({ id, from, text, label, color }) => (
        <p key={id} className={from ? undefined : "from-server"}>
          {label && <strong style={accent(color)}>[{label}] </strong>}
          {from && <strong style={accent(playerColor(from.id))}>{from.name}: </strong>}
          {text}
        </p>
      ))}
    </div>
  );
}

/** The commands that start with what is typed, or the one whose arguments are being typed. */
function suggest(commands: ChatCommand[], text: string): ChatCommand[] {
  return commands.filter(
    ({ name }) => (text.startsWith("/") && `/${name}`.startsWith(text)) || text.startsWith(`/${name} `),
  );
}

export function Chat() {
  const { chat, touch, close } = useWords();
  const lines = useStore(chatLines);
  const isCompact = useStore(compact);
  const byTouch = useStore(controls) === "touch";
  const [isOpen, setOpen] = useState(false);
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const [cursor, setCursor] = useState(0);
  const suggestions = suggest(useStore(catalog)?.chat_commands ?? [], text);
  const active = suggestions[cursor];

  useKeyDown((event) => {
    const opens = event.key === "/" || (event.key === "Enter" && event.target === document.body);
    if (!opens || !isGameKey(event) || event.repeat) return;
    event.preventDefault();
    if (event.key === "/") edit("/");
    open();
  });

  // A phone raises its keyboard only for a field that gets the focus during the tap itself.
  function open() {
    flushSync(() => setOpen(true));
    field.current?.focus();
  }

  function shut() {
    field.current?.blur();
    setOpen(false);
  }

  function edit(next: string) {
    setText(next);
    setCursor(0);
  }

  function send() {
    const message = text.trim();
    edit("");
    // Raising a phone's keyboard again for each line of a conversation is slow.
    if (!byTouch || !message) shut();
    if (!message) return;
    // What was refused comes back, to be mended and not typed again.
    void say(message).then((reply) => reply.ok || setText((typed) => typed || message));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return;
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const canComplete = active && !`${text} `.startsWith(`/${active.name} `);
    if (step && active) setCursor((cursor + step + suggestions.length) % suggestions.length);
    else if (canComplete && (event.key === "Tab" || event.key === "Enter")) edit(`/${active.name} `);
    else if (event.key === "Enter") send();
    else if (event.key === "Escape") shut();
    else return;
    event.preventDefault();
  }

  if (isCompact && !isOpen) {
    return (
      <>
        <section className="chat shut">
          <ChatGlimpse />
        </section>
        <button className="round chat-button" aria-label={chat.title} onClick={open}>
          <MessageCircle />
        </button>
      </>
    );
  }
  return (
    <section className="chat">
      <ChatLog lines={lines} />
      {suggestions.length > 0 && (
        <ul
          id={id}
          className="card"
          role="listbox"
          aria-label={chat.commands}
          onMouseDown={(event) => event.preventDefault()}
        >
          {suggestions.map(({ name, usage, doc }, index) => (
            <li
              key={name}
              id={`${id}-${name}`}
              role="option"
              aria-selected={index === cursor}
              onClick={() => edit(`/${name} `)}
            >
              <strong>{usage}</strong>
              <small>{doc}</small>
            </li>
          ))}
        </ul>
      )}
      <div className="chat-entry" onMouseDown={(event) => event.target === field.current || event.preventDefault()}>
        {isCompact && <IconButton icon={X} label={close} onClick={shut} />}
        <input
          ref={field}
          role="combobox"
          autoComplete="off"
          enterKeyHint="send"
          aria-label={chat.message}
          aria-expanded={!!active}
          aria-controls={active && id}
          aria-activedescendant={active && `${id}-${active.name}`}
          placeholder={byTouch ? touch.message : chat.placeholder}
          value={text}
          onChange={({ target }) => edit(target.value)}
          onKeyDown={onKeyDown}
        />
        {isCompact && <IconButton icon={SendHorizontal} label={touch.send} onClick={send} />}
      </div>
    </section>
  );
}
