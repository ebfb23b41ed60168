import { useEffect, useRef, type CSSProperties, type PointerEvent } from "react";
import { stick, STICK_TRAVEL, tiltOf } from "../../state/stick";
import { keepTouchesOf } from "../../world/input/gestures";
import { useStore, useWords } from "../common/hooks";

/** It rests in its corner, and goes to meet a thumb that drags on the world. */
export function Stick() {
  const { origin, tilt } = useStore(stick) ?? {};
  const thumb = useRef<number>(undefined);
  const pad = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const lifetime = new AbortController();
    if (pad.current) keepTouchesOf(pad.current, lifetime.signal);
    return () => {
      lifetime.abort();
      stick.set(null);
    };
  }, []);

  function follow({ currentTarget, pointerId, clientX, clientY, timeStamp }: PointerEvent) {
    if (pointerId !== thumb.current) return;
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const middle = { x: left + width / 2, y: top + height / 2 };
    stick.set({ tilt: tiltOf(middle, { x: clientX, y: clientY }), at: timeStamp });
  }

  function grab(event: PointerEvent) {
    thumb.current = event.pointerId;
    event.currentTarget.setPointerCapture(event.pointerId);
    follow(event);
  }

  function letGo({ pointerId }: PointerEvent) {
    if (pointerId !== thumb.current) return;
    thumb.current = undefined;
    stick.set(null);
  }

  const away: CSSProperties | undefined = origin && { position: "fixed", left: origin.x, top: origin.y };
  return (
    <div
      ref={pad}
      className="stick"
      role="img"
      aria-label={useWords().touch.stick}
      data-held={!!tilt || undefined}
      onPointerDown={grab}
      onPointerMove={follow}
      onLostPointerCapture={letGo}
    >
      <div className="stick-base" style={away}>
        <div style={tilt && { translate: `${tilt.x * STICK_TRAVEL}px ${tilt.y * STICK_TRAVEL}px` }} />
      </div>
    </div>
  );
}
