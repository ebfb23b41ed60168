import type { Words } from "../locale/words";
import { bestLocale, DEFAULT_LOCALE, languageFor } from "../locale/languages";
import { connection } from "../net/connection";
import type { Refusal, Reply } from "../net/protocol";
import { catalog } from "./catalog";
import { Store } from "./store";

export const language = new Store(languageFor(navigator.languages));

catalog.watch(() => {
  const chosen = catalog.get()?.locale;
  const next = languageFor(chosen ? [chosen] : navigator.languages);
  if (next.locale !== language.get().locale) language.set(next);
});

export function chooseLocale(locale: string): Promise<Reply> {
  return connection.command("player.set_locale", { locale });
}

/** Tells the server of the browser's language, unless the player has chosen one. */
export function offerBrowserLocale(): void {
  const current = catalog.get();
  if (!current || current.locale) return;
  const offered = current.locales.map(({ id }) => id);
  const preferred = bestLocale(navigator.languages, offered);
  if (preferred && preferred !== DEFAULT_LOCALE) void chooseLocale(preferred);
}

/** The client's own words for a refusal, where the server has not been told the player's language. */
export function translateRefusal({ code, message }: Refusal): string {
  const { errors } = language.get().words;
  return Object.hasOwn(errors, code) ? errors[code as keyof Words["errors"]] : (message ?? errors.unknown);
}

/** `label` is that of the field whose value was refused. The server's message for such a value is a programmer's. */
export function explainRefusal(refusal: Refusal, label?: string): string {
  const { locale, words } = language.get();
  const { field, problem, limit = "", usage } = (refusal.code === "invalid_args" && refusal.details) || {};
  if (!problem || !Object.hasOwn(words.problems, problem)) return refusal.message ?? translateRefusal(refusal);
  const advice = words.problems[problem as keyof Words["problems"]](
    typeof limit === "number" ? limit.toLocaleString(locale) : limit,
  );
  if (usage) return `${usage} · ${field}: ${advice}`;
  return label ? `${label}: ${advice}` : advice;
}
