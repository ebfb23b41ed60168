import { X } from "lucide-react";
import { useId, useLayoutEffect, useRef, type KeyboardEvent, type MouseEvent, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { compact } from "../../state/controls";
import { isComposing } from "../../world/keys";
import { useWords } from "./hooks";
import { IconButton } from "./IconButton";
import { raiseOverlays } from "./topLayer";

interface Props {
  title: string;
  role?: "alertdialog";
  children: ReactNode;
  /** Without it the dialog cannot be dismissed. */
  onClose?(): void;
}

// A modal dialog makes the page inert, but Tab would still leave for the browser's toolbar.
function wrapFocus(event: KeyboardEvent<HTMLElement>): void {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("button, input, select")];
  if (event.shiftKey) stops.reverse();
  if (document.activeElement !== stops.at(-1)) return;
  event.preventDefault();
  stops[0]?.focus();
}

/** A modal box. The focus starts on the child marked `data-autofocus`, and returns to where it was. */
export function Dialog({ title, role, children, onClose }: Props) {
  const words = useWords();
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();

  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    raiseOverlays();
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => dialog?.close();
  }, []);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    event.stopPropagation();
    if (event.key === "Tab") wrapFocus(event);
    if (event.key !== "Escape" || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    onClose?.();
  }

  // A click on the backdrop is the dialog's own, and is outside its box.
  function onClick({ target, currentTarget, clientX, clientY }: MouseEvent) {
    const { top, left } = currentTarget.getBoundingClientRect();
    if (compact.get() && target === currentTarget && (clientY < top || clientX < left)) onClose?.();
  }

  return createPortal(
    <dialog
      ref={ref}
      className="frame"
      role={role}
      aria-labelledby={id}
      aria-describedby={role && `${id}-body`}
      onKeyDown={onKeyDown}
      onClick={onClick}
      onCancel={(event) => (onClose ? onClose() : event.preventDefault())}
    >
      <header>
        <h2 id={id}>{title}</h2>
        {onClose && !role && <IconButton icon={X} label={words.close} onClick={onClose} />}
      </header>
      <div id={`${id}-body`} className="frame-body stack">
        {children}
      </div>
    </dialog>,
    document.body,
  );
}
