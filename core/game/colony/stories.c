#include "game/colony/stories.h"

#include "session/redact.h"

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

static Value without_name(Arena *arena, Value words, const char *name)
{
    redact_name(arena, &words, name);
    return words;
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
