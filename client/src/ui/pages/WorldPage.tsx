import { useEffect, useRef, useState } from "react";
import { settings } from "../../state/settings";
import { COLONY } from "../../world/colony/colony";
import { PLACE } from "../../world/place/place";
import { rendererLosses } from "../../world/renderer";
import { World } from "../../world/world";
import { useStore, useWords } from "../common/hooks";
import { Problem } from "../common/Problem";

const SETTINGS = { colony: COLONY, place: PLACE };

export function WorldPage({ kind }: { kind: keyof typeof SETTINGS }) {
  const words = useWords();
  const { graphics } = useStore(settings);
  const losses = useStore(rendererLosses);
  const host = useRef<HTMLElement>(null);
  const [failed, setFailed] = useState(false);

  useEffect(() => {
    if (!host.current) return;
    try {
      const world = new World(host.current, SETTINGS[kind]);
      setFailed(false);
      return () => world.release();
    } catch (error) {
      console.error(error);
      setFailed(true);
    }
  }, [kind, graphics, losses]);

  return (
    <main ref={host} className="world">
      {failed && <Problem text={words.colony.noGraphics} />}
    </main>
  );
}
