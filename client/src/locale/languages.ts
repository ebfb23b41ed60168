import { en, ptBR, type Words } from "./words";

export const DEFAULT_LOCALE = "en";

const TABLES: Record<string, Words> = { en, "pt-BR": ptBR };

const languageOf = (tag: string) => tag.toLowerCase().split(/[-_]/)[0];

/** The first of `wanted` that is on offer, exactly or in another region's form. */
export function bestLocale(wanted: readonly string[], offered: string[]): string | undefined {
  for (const tag of wanted) {
    const found =
      offered.find((id) => id.toLowerCase() === tag.toLowerCase()) ??
      offered.find((id) => languageOf(id) === languageOf(tag));
    if (found) return found;
  }
}

export interface Language {
  locale: string;
  words: Words;
}

/** A server may offer languages that the client has no table for; the client's own words are then English. */
export function languageFor(wanted: readonly string[]): Language {
  const locale = bestLocale(wanted, Object.keys(TABLES)) ?? DEFAULT_LOCALE;
  return { locale, words: TABLES[locale] ?? en };
}
