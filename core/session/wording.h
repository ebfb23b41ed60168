/* Reads mods' locale files into a version, and checks them against English and against their uses. */
#pragma once

#include "kernel/version/version.h"

#define ENGLISH "en"

/* A system's `link`. Defines each "locale", and each "text" as "LOCALE/MOD.KEY" or "LOCALE/server.KEY". */
Status wording_load(Call *call);
/* The pattern for "MOD.KEY" in that language or else in English, or NULL. `values` choose between plural forms.
 * The slots that name controls are filled. */
const char *wording_find(Arena *arena, const Version *version, const char *locale, const char *key, Value values);
/* What is wrong with using that text with these values, or NULL. */
const char *wording_complaint(Call *call, const char *key, Value values);
