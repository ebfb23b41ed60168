import { useEffect, useRef } from "react";
import { HudScreens } from "../screens/HudScreens";
import { Chat } from "./Chat";
import { PhoneMenu } from "./PhoneMenu";
import { RoomExit, RoomTools, RoomTop } from "./RoomParts";
import { Stick } from "./Stick";
import { VerbButtons } from "./VerbButtons";

/** Keeps `--cards-bottom` at the lower edge of the element, so that sheets and notices can stay clear of it. */
function useCardsBottom() {
  const cards = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = cards.current;
    if (!element) return;
    const { style } = document.documentElement;
    const observer = new ResizeObserver(() =>
      style.setProperty("--cards-bottom", `${element.getBoundingClientRect().bottom}px`),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return cards;
}

/** What is read goes along the top, and what is pressed goes under the thumbs. The rest is in the menu. */
export function PhoneHud({ isInRoom, hasThumbs }: { isInRoom: boolean; hasThumbs: boolean }) {
  return (
    <>
      <div ref={useCardsBottom()} className="phone-head">
        <div className="phone-top">
          <RoomExit />
          <RoomTop />
        </div>
        <PhoneMenu />
        <div className="phone-cards start">
          <HudScreens slot="top_left" folds />
          <HudScreens slot="left" folds />
        </div>
        <div className="phone-cards end">
          <HudScreens slot="top_right" folds />
          <HudScreens slot="right" folds />
        </div>
        <HudScreens slot="top" />
      </div>
      <div className="phone-foot">
        <HudScreens slot="bottom" />
        {isInRoom && <Chat />}
        <RoomTools />
        {hasThumbs && <Stick />}
        {hasThumbs && <VerbButtons />}
      </div>
    </>
  );
}
