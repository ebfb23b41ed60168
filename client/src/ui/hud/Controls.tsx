import { useWords } from "../common/hooks";

export function Controls({ use }: { use: "gather" | "mine" }) {
  const { controls } = useWords();
  const hints = [
    [controls.walk, "W", "A", "S", "D"],
    [controls[use], "E"],
    [controls.chat, "Enter"],
    [controls.zoom, controls.wheel],
  ];
  return (
    <ul className="controls" aria-label={controls.title}>
      {hints.map(([what, ...keys]) => (
        <li key={what}>
          <span>{what}</span>
          {keys.map((key) => (
            <kbd key={key}>{key}</kbd>
          ))}
        </li>
      ))}
    </ul>
  );
}
