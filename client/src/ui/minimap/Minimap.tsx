import { Minus, Plus, RotateCcw, RotateCw } from "lucide-react";
import { useEffect, useRef, type CSSProperties } from "react";
import { ownPlace } from "../../state/room";
import { turn, turnOneStep, ZOOM_STEP, zoomBy } from "../../state/view";
import { useStore, useWords } from "../common/hooks";
import { IconButton } from "../common/IconButton";
import { chartOfRoom } from "./chart";
import { paint } from "./paint";

const PIXELS = 320;
const REFRESH_MS = 200;

export function Minimap() {
  const { view } = useWords();
  const canvas = useRef<HTMLCanvasElement>(null);

  useEffect(() => {
    let [last, heading] = [ownPlace.get(), { x: 0, y: 1 }];
    const timer = setInterval(() => {
      const place = ownPlace.get();
      const pen = canvas.current?.checkVisibility() && !document.hidden && canvas.current.getContext("2d");
      const chart = pen && chartOfRoom();
      if (!pen || !chart || !place) return;
      if (last && (last.x !== place.x || last.y !== place.y)) heading = { x: place.x - last.x, y: place.y - last.y };
      last = place;
      paint(pen, chart, place, heading);
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  return (
    <div className="minimap" style={{ "--turn": `${useStore(turn)}rad` } as CSSProperties}>
      <canvas ref={canvas} width={PIXELS} height={PIXELS} role="img" aria-label={view.map} />
      <span className="north" aria-hidden>
        {view.north}
      </span>
      <IconButton icon={Minus} label={view.further} onClick={() => zoomBy(ZOOM_STEP)} />
      <IconButton icon={Plus} label={view.nearer} onClick={() => zoomBy(1 / ZOOM_STEP)} />
      <IconButton icon={RotateCw} label={view.left} onClick={() => turnOneStep(-1)} />
      <IconButton icon={RotateCcw} label={view.right} onClick={() => turnOneStep(1)} />
    </div>
  );
}
