import { useEffect, useId, useRef, useState, type KeyboardEvent } from "react";
import type { ChatCommand } from "../../net/protocol";
import { catalog } from "../../state/catalog";
import { chatLines, say } from "../../state/chat";
import { isComposing, isGameKey } from "../../world/keys";
import { playerColor } from "../../world/people/outfit";
import { accent } from "../common/accent";
import { useKeyDown, useStore, useWords } from "../common/hooks";

function ChatLog() {
  const { chat } = useWords();
  const lines = useStore(chatLines);
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Not while the player is reading further up.
    if (!log.current?.matches(":hover")) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines]);

  return (
    <div ref={log} role="log" aria-label={chat.title}>
      {lines.map(({ id, from, text }) => (
        <p key={id} className={from ? undefined : "from-server"}>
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
  const { chat } = useWords();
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
    field.current?.focus();
  });

  function edit(next: string) {
    setText(next);
    setCursor(0);
  }

  function send() {
    const message = text.trim();
    edit("");
    field.current?.blur();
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
    else if (event.key === "Escape") field.current?.blur();
    else return;
    event.preventDefault();
  }

  return (
    <section className="chat">
      <ChatLog />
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
      <input
        ref={field}
        role="combobox"
        autoComplete="off"
        aria-label={chat.message}
        aria-expanded={!!active}
        aria-controls={active && id}
        aria-activedescendant={active && `${id}-${active.name}`}
        placeholder={chat.placeholder}
        value={text}
        onChange={({ target }) => edit(target.value)}
        onKeyDown={onKeyDown}
      />
    </section>
  );
}
