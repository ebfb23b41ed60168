// The client's own words. Each area's file holds every language, and the types keep its languages alike.
import * as account from "./account";
import * as colony from "./colony";
import * as common from "./common";
import * as hud from "./hud";
import * as refusals from "./refusals";
import * as touch from "./touch";
import * as widgets from "./widgets";
import * as world from "./world";

const gather = (language: "en" | "ptBR") => ({
  ...account[language],
  ...colony[language],
  ...common[language],
  ...hud[language],
  ...refusals[language],
  ...touch[language],
  ...widgets[language],
  ...world[language],
});

export type Words = ReturnType<typeof gather>;

export const en = gather("en");
export const ptBR = gather("ptBR");
