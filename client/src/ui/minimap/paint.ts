// Paints a chart round the player, turned as the camera is.
import type { Point } from "../../net/protocol";
import { asSeen, turn } from "../../state/view";
import type { Chart, Marker } from "./chart";

const RADIUS_TILES = 21;
const RIM_TILES = RADIUS_TILES - 2.6;
const INK = "#4a3428";

/** In tiles about the marker's place. */
const SHAPES: Record<Marker["shape"] | "self", string> = {
  speck: "M-.55 0a.55 .55 0 1 0 1.1 0a.55 .55 0 1 0-1.1 0",
  friend: "M-1.3 0a1.3 1.3 0 1 0 2.6 0a1.3 1.3 0 1 0-2.6 0",
  foe: "M0 1.8L1.7-1.3H-1.7z",
  home: "M0-2.1L2.1 0H1.4V1.6H-1.4V0H-2.1z",
  landmark: "M0-1.8L1.5 0L0 1.8L-1.5 0z",
  self: "M0-2.1L1.6 1.7L0 .8L-1.6 1.7z",
};

function stamp(pen: CanvasRenderingContext2D, shape: keyof typeof SHAPES, color: string, { x, y }: Point, angle = 0) {
  const path = new Path2D(SHAPES[shape]);
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  Object.assign(pen, { fillStyle: color, lineWidth: shape === "speck" ? 0.4 : 0.9 });
  pen.stroke(path);
  pen.fill(path);
  pen.restore();
}

/** `heading` is the way that the player last walked. */
export function paint(pen: CanvasRenderingContext2D, chart: Chart, centre: Point, heading: Point): void {
  const half = pen.canvas.width / 2;
  pen.setTransform(half / RADIUS_TILES, 0, 0, half / RADIUS_TILES, half, half);
  Object.assign(pen, { fillStyle: chart.backdrop, strokeStyle: INK, lineWidth: 0.3, lineJoin: "round" });
  pen.fillRect(-RADIUS_TILES, -RADIUS_TILES, RADIUS_TILES * 2, RADIUS_TILES * 2);

  pen.save();
  pen.rotate(turn.get());
  pen.translate(-centre.x, -centre.y);
  pen.imageSmoothingEnabled = false;
  if (chart.picture) pen.drawImage(chart.picture, 0, 0);
  for (const { x, y, width, height, color, outlined } of chart.patches) {
    pen.fillStyle = color;
    pen.beginPath();
    pen.roundRect(x, y, width, height, Math.min(3, width / 4));
    pen.fill();
    if (outlined) pen.stroke();
  }
  pen.restore();

  for (const { x, y, color, shape } of chart.markers) {
    const seen = asSeen({ x: x - centre.x, y: y - centre.y });
    const pull = shape === "speck" ? 1 : Math.min(1, RIM_TILES / Math.hypot(seen.x, seen.y));
    stamp(pen, shape, color, { x: seen.x * pull, y: seen.y * pull });
  }
  const facing = asSeen(heading);
  stamp(pen, "self", "#ffffff", { x: 0, y: 0 }, Math.atan2(facing.x, -facing.y));
}
