import { useEffect, useRef, useState } from "react";
import { World } from "../../world/world";
import { useWords } from "../common/hooks";
import { Problem } from "../common/Problem";

export function WorldPage({ seed, size }: { seed: number; size: number }) {
  const words = useWords();
  const host = useRef<HTMLElement>(null);
  const [failed, setFailed] = useState(false);

  useEffect(() => {
    if (!host.current) return;
    try {
      const world = new World(host.current, seed, size);
      return () => world.release();
    } catch (error) {
      console.error(error);
      setFailed(true);
    }
  }, [seed, size]);

  return (
    <main ref={host} className="world">
      {failed && <Problem text={words.colony.noGraphics} />}
    </main>
  );
}
