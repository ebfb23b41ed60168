#include "game/enchant/import/settings.h"

#include "game/enchant/xml/document.h"

#include <strings.h>

/* A line that ends in a backslash goes on in the next. */
static const char *take_line(Arena *arena, const char **text, int *line)
{
    Buffer joined = {arena};
    for (bool more = true; more && **text; ++*line) {
        size_t size = strcspn(*text, "\r\n");
        const char *part = xml_trim(arena, arena_copy(arena, *text, size));
        *text += size + (text_starts(*text + size, "\r\n") ? 2 : (*text)[size] != 0);
        more = text_ends(part, "\\") && (joined.size || !strchr("#!", *part));
        buffer_append(&joined, part, strlen(part) - more);
    }
    return buffer_text(&joined);
}

Setting *settings_parse(Arena *arena, Value bytes)
{
    Setting *first = NULL, **next = &first;
    const char *text = text_repair(arena_copy(arena, bytes.text, bytes.count));
    text += text_starts(text, "\xEF\xBB\xBF") ? 3 : 0;
    for (int line = 1; *text;) {
        int number = line;
        const char *whole = take_line(arena, &text, &line);
        size_t key_size = strcspn(whole, "=: \t");
        if (!key_size || strchr("#!", *whole))
            continue;
        *next = ARENA_NEW(arena, Setting);
        **next = (Setting){.key = arena_copy(arena, whole, key_size),
                           .value = whole + key_size + strspn(whole + key_size, "=: \t"),
                           .line = number};
        next = &(*next)->next;
    }
    return first;
}

Setting *setting_find(Setting *settings, const char *key)
{
    Setting *found = NULL;
    for (; settings; settings = settings->next) {
        if (strcasecmp(settings->key, key) != 0)
            continue;
        settings->used = true;
        found = settings;
    }
    return found;
}
