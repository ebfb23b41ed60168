#include "session/redact.h"

#include "base/text.h"

#include <ctype.h>

static bool redact_text(Arena *arena, Value *value, const char *name)
{
    Buffer rest = {arena};
    const char *text = value->text, *copied = text;
    size_t size = strlen(name);
    for (const char *at = strcasestr(text, name); at; at = strcasestr(MAX(at + 1, copied), name)) {
        if ((at > text && isalnum((unsigned char)at[-1])) || isalnum((unsigned char)at[size]))
            continue;
        buffer_format(&rest, "%.*s…", (int)(at - copied), copied);
        copied = at + size;
    }
    if (copied == text)
        return false;
    buffer_format(&rest, "%s", copied);
    *value = v_text(buffer_text(&rest));
    return true;
}

bool redact_name(Arena *arena, Value *value, const char *name)
{
    if (value->type == VALUE_TEXT)
        return *name && redact_text(arena, value, name);
    Value copy = {value->type};
    bool found = false;
    EACH_ITEM (item, *value) {
        Value part = *item;
        found |= redact_name(arena, &part, name);
        value_push(arena, &copy, part);
    }
    EACH_ENTRY (entry, *value) {
        Value part = entry->value;
        found |= redact_name(arena, &part, name);
        value_add(arena, &copy, entry->key, part);
    }
    *value = found ? copy : *value;
    return found;
}
