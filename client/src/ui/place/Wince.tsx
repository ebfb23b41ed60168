import { useEffect, useRef, useState } from "react";

/** Reddens the edge of the view each time that `health` falls. */
export function Wince({ health }: { health: number }) {
  const before = useRef(health);
  const [blows, setBlows] = useState(0);
  useEffect(() => {
    if (health < before.current) setBlows((count) => count + 1);
    before.current = health;
  }, [health]);
  return blows > 0 && <div key={blows} className="wince" />;
}
