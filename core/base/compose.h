/* Text that is put together from values. */
#pragma once

#include "base/text.h"
#include "base/value.h"

/* `list` holds texts. */
const char *text_join(Arena *arena, Value list, const char *between);

/* Replaces each "{key}" with that entry of `values`. What is put in is never read as a pattern. Once the
 * result is TEXT_MAX_FILLED_BYTES long, slots are left as they are. */
enum { TEXT_MAX_FILLED_BYTES = 8192 };
const char *text_fill(Arena *arena, const char *pattern, Value values);
