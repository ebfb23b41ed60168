#include "game/colony/stories.h"

#include "base/text.h"

#include <ctype.h>

#define NAMELESS "…"

const Table COLONY_STORIES = {"colony_story", 1}; /* colony/person → {lore, plea, source} */

static const char *story_key(Call *call, const Room *room, int64_t person)
{
    return KEY(call->tx, "%s/%s", room->id, key_number(call->arena, person));
}

Status stories_add_to(Call *call, const Room *room, int32_t person, Value *shown)
{
    Value story;
    TRY(tx_get(call->tx, &COLONY_STORIES, story_key(call, room, person), &story));
    value_add_all(call->arena, shown, story);
    return OK;
}

Status stories_delete(Call *call, const Room *room, int32_t person)
{
    return tx_delete(call->tx, &COLONY_STORIES, story_key(call, room, person));
}

Status stories_save(Call *call, const Room *room, int32_t person, Value who)
{
    return tx_put(call->tx, &COLONY_STORIES, story_key(call, room, person),
                  V_MAP({"lore", value_get(who, "lore")}, {"plea", value_get(who, "plea")},
                        {"source", value_get(who, "source")}));
}

/* Only where it is a word of its own, so that "Ada" leaves "Adair" alone. */
static Value without_name(Arena *arena, Value words, const char *name)
{
    if (words.type != VALUE_TEXT)
        return words;
    Buffer rest = {arena};
    size_t size = strlen(name);
    for (const char *at = words.text; *at;) {
        bool is_name = text_starts(at, name) && (at == words.text || !isalnum((unsigned char)at[-1])) &&
                       !isalnum((unsigned char)at[size]);
        buffer_append(&rest, is_name ? NAMELESS : at, is_name ? strlen(NAMELESS) : 1);
        at += is_name ? size : 1;
    }
    return v_text(buffer_text(&rest));
}

Status stories_erase_name(Call *call, const char *colony, const char *name)
{
    Scan stories = {&COLONY_STORIES, KEY(call->tx, "%s/", colony)};
    while (name && *name && scan_next(call->tx, &stories)) {
        Value story = stories.value;
        TRY(tx_put(call->tx, &COLONY_STORIES, stories.key,
                   V_MAP({"lore", without_name(call->arena, value_get(story, "lore"), name)},
                         {"plea", without_name(call->arena, value_get(story, "plea"), name)},
                         {"source", value_get(story, "source")})));
    }
    return stories.status;
}
