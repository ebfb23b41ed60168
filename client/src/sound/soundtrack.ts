// The sounds that belong to no one scene: buttons, news, and the air of the place that the player is in.
import { connection } from "../net/connection";
import { notices } from "../state/notices";
import { place } from "../state/place";
import { battle, colony, room } from "../state/room";
import { playNamed } from "./recorded";
import { play, wakeSpeaker } from "./speaker";

const BAR_MS = 1600;
const CHANCE_A_BAR = 0.22;
const NOTICES = {
  info: "info",
  good: "good",
  bad: "bad",
  warning: "bad",
  announcement: "fanfare",
  urgent: "alarm",
} as const;

function playBar(): void {
  if (battle.get()) return play("drums");
  if (!room.get() || Math.random() > CHANCE_A_BAR) return;
  const map = place.get();
  if (map?.sky?.sound) playNamed(map.sky.sound);
  else if (!map) play(colony.get()?.winter ? "wind" : "birds");
}

export function startSoundtrack(): void {
  for (const gesture of ["pointerdown", "pointerup", "keydown", "click"])
    addEventListener(gesture, wakeSpeaker, { capture: true });
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("button") && play("click"));
  connection.on("chat", () => play("chat"));
  connection.on("sound", ({ name }) => playNamed(name));
  notices.watchChanges((before, after) => {
    for (const notice of after) if (!before.includes(notice)) play(NOTICES[notice.style] ?? "info");
  });
  setInterval(playBar, BAR_MS);
}
