import { catalog, menuOf } from "../../state/catalog";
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

export function KeyGuide({ onClose }: { onClose(): void }) {
  const { controls, menu } = useWords();
  const screens = menuOf(useStore(catalog)).flatMap(({ label, key }) => (key ? [[label, key.toUpperCase()]] : []));
  const playing = [
    [controls.walk, "W", "A", "S", "D"],
    [controls.use, "E"],
    [controls.inspect, controls.click],
    [controls.turn, "Q", "R", controls.drag],
    [controls.zoom, "+", "−", controls.wheel],
    [controls.chat, "Enter"],
    [controls.close, "Esc"],
    [controls.title, "?"],
  ];
  return (
    <Dialog title={controls.title} onClose={onClose}>
      <div className="key-guide">
        <Keys title={controls.playing} rows={playing} />
        <Keys title={menu.screens} rows={screens} />
      </div>
    </Dialog>
  );
}
