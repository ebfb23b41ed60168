/* Values to and from JSON. */
#pragma once

#include "base/status.h"

/* Maps come out sorted by key. Refuses with `bad_json`, or with `too_deep` past `max_depth` levels; then `out`
 * still holds the levels above, so that a caller can find a request's id. */
Status json_decode(Arena *arena, const char *bytes, size_t size, int max_depth, Value *out);

/* `value` holds no bytes and no function. Returns text. */
Value json_encode(Arena *arena, Value value);
Value json_encode_pretty(Arena *arena, Value value);
/* A VALUE_JSON: for what is sent many times, or kept only to be sent. */
Value json_ready(Arena *arena, Value value);
