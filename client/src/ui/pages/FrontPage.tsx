import type { ReactNode } from "react";
import { useWords } from "../common/hooks";
import { Loading } from "../common/Loading";
import { Landscape } from "./Landscape";

/** The title and a card, over a landscape. */
export function FrontPage({ children }: { children: ReactNode }) {
  return (
    <main className="front">
      <Landscape />
      <div className="front-column">
        <h1>Gristmill</h1>
        <p className="tagline">{useWords().tagline}</p>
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
