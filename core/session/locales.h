/* Players' text. Mods keep it in locales/ID.lua, and it is put into a player's language as it is sent to them.
 * What a language lacks comes from English. Keys under `server` translate the core's own words. */
#pragma once

#include "kernel/host.h"

extern const System LOCALES_SYSTEM;

/* The language of `call->player`, and their controls (controls.h). Here and below, NULL or "" is English. */
const char *call_locale(const Call *call);
/* Refuses with `unknown_locale`. */
Status locale_require(Call *call, const char *locale);

/* `words` fits SCHEMA_WORDS. */
const char *translate(Arena *arena, const Version *version, const char *locale, Value words);
/* A map with its translatable fields turned into text. */
Value translate_fields(Arena *arena, const Version *version, const char *locale, Value map);
/* The name of a thing: the text under "server.GROUP.ID" if there is one, or else `words`. */
Value name_words(Arena *arena, const char *group, const char *id, Value words);
Value translate_name(Arena *arena, const Version *version, const char *locale, const char *group, const char *id,
                     Value words);
/* `{code, message, details}`. A fault's own message is shown only with `reveal`. */
Value translate_error(Arena *arena, const Version *version, const char *locale, Status status, bool reveal);
