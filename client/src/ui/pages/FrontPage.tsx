import type { CSSProperties, ReactNode } from "react";
import { game, gameWords } from "../../state/game";
import { useStore } from "../common/hooks";
import { Loading } from "../common/Loading";
import { Landscape } from "./Landscape";
import { Nightscape } from "./Nightscape";

const BACKDROPS = { meadow: <Landscape />, night: <Nightscape /> };

/** The title and a card, over a landscape. */
export function FrontPage({ children }: { children: ReactNode }) {
  const { title, tagline } = useStore(gameWords);
  const backdrop = useStore(game)?.backdrop;
  return (
    <main className="front">
      {backdrop && BACKDROPS[backdrop]}
      <div className="front-column">
        <h1 style={{ "--letters": title.length } as CSSProperties}>{title}</h1>
        <p className="tagline">{tagline}</p>
        <div className="frame">
          <div className="frame-body stack">{children}</div>
        </div>
      </div>
    </main>
  );
}

export function LoadingPage() {
  return (
    <FrontPage>
      <Loading />
    </FrontPage>
  );
}
