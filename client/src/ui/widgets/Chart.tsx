import { useCallback, useState, type RefCallback } from "react";
import type { Widget } from "../../net/widgets";
import { language } from "../../state/language";
import { accent } from "../common/accent";
import { useStore } from "../common/hooks";
import { numberAxis, timeAxis } from "./axis";
import { tooltipOf } from "./tooltip";

const PALETTE = ["#3f8fe0", "#ee6a4f", "#3fa85a", "#9b6be0", "#e0a020", "#20a8a8", "#e060a0", "#7a6a5a"];
const WIDTH = { least: 200, most: 560 };
const PLOT = { left: 62, rightMargin: 34, top: 10, bottom: 170 };
const MOST_DOTS = 32;

/** A narrow chart is drawn at its own width, since one that was shrunk to fit could not be read. */
function useWidth(): [width: number, measure: RefCallback<Element>] {
  const [width, setWidth] = useState(WIDTH.most);
  const measure = useCallback((element: Element) => {
    const observer = new ResizeObserver(() => {
      if (element.clientWidth) setWidth(Math.min(WIDTH.most, Math.max(WIDTH.least, element.clientWidth)));
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [width, measure];
}

export function Chart({ widget }: { widget: Widget<"chart"> }) {
  const { locale, words } = useStore(language);
  const [width, measure] = useWidth();
  const right = width - PLOT.rightMargin;
  const all = widget.series.flatMap(({ points }) => points);
  if (all.length === 0) return <p className="empty">{words.widgets.empty}</p>;

  const xAxis = (widget.x_is_time ? timeAxis : numberAxis)(
    all.map(([x]) => x),
    locale,
  );
  const yAxis = numberAxis(
    all.map(([, y]) => y),
    locale,
  );
  const across = (x: number) => PLOT.left + xAxis.share(x) * (right - PLOT.left);
  const down = (y: number) => PLOT.bottom - yAxis.share(y) * (PLOT.bottom - PLOT.top);
  const series = widget.series.map((line, index) => ({ ...line, style: accent(line.color ?? PALETTE[index]) }));
  const name = [words.widgets.chart, widget.y_label, widget.x_label].filter(Boolean).join(", ");

  return (
    <figure className="chart" {...tooltipOf(widget)}>
      <svg
        ref={measure}
        viewBox={`0 0 ${width} ${PLOT.bottom + (widget.x_label ? 42 : 24)}`}
        role="img"
        aria-label={name}
      >
        {yAxis.ticks.map((tick, index) => (
          <g key={index} transform={`translate(0 ${down(tick)})`}>
            <line x1={PLOT.left} x2={right} />
            <text x={PLOT.left - 8} y={4} textAnchor="end">
              {yAxis.label(tick)}
            </text>
          </g>
        ))}
        {xAxis.ticks.map((tick, index) => (
          <text key={index} x={across(tick)} y={PLOT.bottom + 18}>
            {xAxis.label(tick)}
          </text>
        ))}
        <text className="axis-title" x={(PLOT.left + right) / 2} y={PLOT.bottom + 37}>
          {widget.x_label}
        </text>
        <text className="axis-title" transform={`translate(13 ${(PLOT.top + PLOT.bottom) / 2}) rotate(-90)`}>
          {widget.y_label}
        </text>
        {series.map(({ points, style }, index) => (
          <g key={index} style={style}>
            <polyline points={points.map(([x, y]) => `${across(x)},${down(y)}`).join(" ")} />
            {(points.length > MOST_DOTS ? points.slice(-1) : points).map(([x, y], dot) => (
              <circle
                key={dot}
                cx={across(x)}
                cy={down(y)}
                r={3.5}
                data-tooltip={`${xAxis.label(x)}: ${y.toLocaleString(locale)}`}
              />
            ))}
          </g>
        ))}
      </svg>
      <figcaption className="row center">
        {series.map(
          ({ label, style }, index) =>
            label && (
              <span key={index} style={style}>
                <span className="dot" /> {label}
              </span>
            ),
        )}
      </figcaption>
    </figure>
  );
}
