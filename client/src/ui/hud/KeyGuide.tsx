import { catalog, menuOf } from "../../state/catalog";
import { controls as controlsInUse } from "../../state/controls";
import { Dialog } from "../common/Dialog";
import { useStore, useWords } from "../common/hooks";

function Keys({ title, rows }: { title: string; rows: string[][] }) {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {rows.map(([what, ...keys]) => (
          <div key={what}>
            <dt>{what}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function TouchGuide() {
  const { controls, touch } = useWords();
  const rows = [
    ...(["walk", "use", "inspect", "turn", "zoom"] as const).map((name) => [controls[name], touch.guide[name]]),
    [touch.guide.explain, touch.guide.longPress],
  ];
  return (
    <dl className="touch-guide">
      {rows.map(([what, how]) => (
        <div key={what}>
          <dt>{what}</dt>
          <dd>{how}</dd>
        </div>
      ))}
    </dl>
  );
}

export function KeyGuide({ onClose }: { onClose(): void }) {
  const { controls, menu, touch } = useWords();
  const screens = menuOf(useStore(catalog)).flatMap(({ label, key }) => (key ? [[label, key.toUpperCase()]] : []));
  const playing = [
    [controls.walk, "W", "A", "S", "D"],
    [controls.use, "E"],
    [touch.guide.clickToWalk, controls.click],
    [controls.inspect, controls.click],
    [controls.turn, "Q", "R", controls.drag],
    [controls.zoom, "+", "−", controls.wheel],
    [controls.chat, "Enter"],
    [controls.close, "Esc"],
    [controls.title, "?"],
  ];
  return (
    <Dialog title={controls.title} onClose={onClose}>
      {useStore(controlsInUse) === "touch" ? (
        <TouchGuide />
      ) : (
        <div className="key-guide">
          <Keys title={controls.playing} rows={playing} />
          <Keys title={menu.screens} rows={screens} />
        </div>
      )}
    </Dialog>
  );
}
