#include "base/compose.h"

const char *text_join(Arena *arena, Value list, const char *between)
{
    Buffer joined = {arena};
    EACH_ITEM (item, list)
        buffer_format(&joined, "%s%s", item == list.items ? "" : between, item->text);
    return buffer_text(&joined);
}

const char *text_fill(Arena *arena, const char *pattern, Value values)
{
    Buffer filled = {arena};
    while (*pattern) {
        size_t slot = *pattern == '{' ? 1 + strcspn(pattern + 1, "{}") : 0;
        Value value =
            slot && pattern[slot] == '}' ? value_get(values, arena_copy(arena, pattern + 1, slot - 1)) : V_NULL;
        if (value.type == VALUE_NULL || filled.size >= TEXT_MAX_FILLED_BYTES) {
            buffer_append(&filled, pattern++, 1);
        } else {
            buffer_format(&filled, "%s", value.type == VALUE_TEXT ? value.text : value_describe(arena, value));
            pattern += slot + 1;
        }
    }
    return buffer_text(&filled);
}
