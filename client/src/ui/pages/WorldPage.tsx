import { useEffect, useRef, useState } from "react";
import { COLONY } from "../../world/colony/colony";
import { QUARRY } from "../../world/quarry/quarry";
import { World } from "../../world/world";
import { useWords } from "../common/hooks";
import { Problem } from "../common/Problem";

const SETTINGS = { colony: COLONY, quarry: QUARRY };

export function WorldPage({ kind }: { kind: keyof typeof SETTINGS }) {
  const words = useWords();
  const host = useRef<HTMLElement>(null);
  const [failed, setFailed] = useState(false);

  useEffect(() => {
    if (!host.current) return;
    try {
      const world = new World(host.current, SETTINGS[kind]);
      return () => world.release();
    } catch (error) {
      console.error(error);
      setFailed(true);
    }
  }, [kind]);

  return (
    <main ref={host} className="world">
      {failed && <Problem text={words.colony.noGraphics} />}
    </main>
  );
}
