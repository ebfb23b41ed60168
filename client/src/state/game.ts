// What the game calls itself, which is known before anyone logs in.
import { bestLocale, DEFAULT_LOCALE } from "../locale/languages";
import type { Game } from "../net/protocol";
import { catalog } from "./catalog";
import { language } from "./language";
import { Store } from "./store";

export const game = new Store<Game | null>(null);

export const gameWords = new Store({ title: "", tagline: "" });

function translate(): void {
  const { words = {} } = game.get() ?? {};
  const chosen = catalog.get()?.locale;
  const locale = bestLocale(chosen ? [chosen] : navigator.languages, Object.keys(words));
  const translated = words[locale ?? DEFAULT_LOCALE];
  if (!translated) return;
  gameWords.set(translated);
  document.title = translated.title;
}

catalog.watch(() => game.update((known) => catalog.get()?.game ?? known));
for (const source of [game, language]) source.watch(translate);
