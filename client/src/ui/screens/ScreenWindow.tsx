import { ArrowLeft, X } from "lucide-react";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import { catalog, menuOf } from "../../state/catalog";
import { controls } from "../../state/controls";
import { advanceWindow, closeWindow, contents, stepBack, trail } from "../../state/screens";
import { accent } from "../common/accent";
import { useKeyDown, useStore, useWords } from "../common/hooks";
import { Icon } from "../common/Icon";
import { IconButton } from "../common/IconButton";
import { Loading } from "../common/Loading";
import { tooltipOf } from "../widgets/tooltip";
import { ScreenBody, topPanel } from "./ScreenBody";

function Page({ name, isShown, canGoBack }: { name: string; isShown: boolean; canGoBack: boolean }) {
  const words = useWords();
  const id = useId();
  const content = useStore(contents).get(name);
  const entries = menuOf(useStore(catalog));
  const menu = entries.find((entry) => entry.name === name);
  const panel = topPanel(content);
  const first = useStore(trail)[0]?.name;
  const frame = useRef<HTMLElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const lastFocused = useRef<HTMLElement>(null);
  const scrolledTo = useRef(0);

  useLayoutEffect(() => {
    if (!isShown) return;
    (lastFocused.current?.isConnected ? lastFocused : frame).current?.focus({ preventScroll: true });
    body.current?.scrollTo(0, scrolledTo.current);
  }, [isShown]);

  // An update may take away the row that had the focus.
  useLayoutEffect(() => {
    if (lastFocused.current?.isConnected === false && document.activeElement === document.body) frame.current?.focus();
  }, [content]);

  return (
    <section
      ref={frame}
      className="frame window"
      role="dialog"
      aria-labelledby={id}
      tabIndex={-1}
      hidden={!isShown}
      style={accent(panel?.color ?? menu?.color ?? entries.find((entry) => entry.name === first)?.color)}
      onFocus={({ target, currentTarget }) => currentTarget.contains(target) && (lastFocused.current = target)}
    >
      <header>
        {canGoBack && <IconButton icon={ArrowLeft} label={words.back} onClick={stepBack} />}
        <h2 id={id} {...tooltipOf(panel)}>
          <Icon name={panel?.icon ?? menu?.icon} />
          {panel?.title ?? menu?.label}
        </h2>
        <IconButton icon={X} label={words.close} onClick={closeWindow} />
      </header>
      <div
        ref={body}
        className="frame-body"
        onScroll={({ currentTarget }) => isShown && (scrolledTo.current = currentTarget.scrollTop)}
      >
        {content ? <ScreenBody name={name} content={content} open={advanceWindow} /> : <Loading />}
      </div>
    </section>
  );
}

declare const CloseWatcher: (new () => EventTarget & { destroy(): void }) | undefined;

/** Android's Back steps back through the window, where it would otherwise leave the game. */
function useBackGesture(depth: number): void {
  const byTouch = useStore(controls) === "touch";
  useEffect(() => {
    if (!byTouch || typeof CloseWatcher === "undefined") return;
    const watcher = new CloseWatcher();
    watcher.addEventListener("close", stepBack);
    return () => watcher.destroy();
  }, [byTouch, depth]);
}

/** The screens behind the shown one stay mounted, so stepping back finds their tabs and fields as they were. */
function Pages({ names }: { names: string[] }) {
  const [opener] = useState(document.activeElement);

  useBackGesture(names.length);
  useKeyDown(({ key }) => key === "Escape" && closeWindow());
  useEffect(
    () => () => {
      if (trail.get().length === 0 && document.activeElement === document.body && opener instanceof HTMLElement)
        opener.focus();
    },
    [opener],
  );

  return names.map((name, index) => (
    <Page key={name} name={name} isShown={index === names.length - 1} canGoBack={index > 0} />
  ));
}

export function ScreenWindow() {
  const names = useStore(trail).map(({ name }) => name);
  return names.length > 0 && <Pages key={names[0]} names={names} />;
}
