/* What a player plays with, and the `{@slot}`s by which a text names it.
 *
 * A session's locale carries this as a modifier, as in "pt-BR@touch". So whatever is put into a player's language names
 * their controls too, and a broadcast is still worded once for all who read it alike. */
#pragma once

#include "base/arena.h"

/* "pt-BR" of "pt-BR@touch". NULL is "". */
const char *locale_language(Arena *arena, const char *locale);
/* "keys" or "touch". */
const char *locale_controls(const char *locale);
const char *locale_with_controls(Arena *arena, const char *locale, const char *controls);
/* The core's own English for a slot, such as "E" for "use" with "keys", or NULL. */
const char *control_in_english(const char *controls, const char *slot);
