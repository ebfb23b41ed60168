#include "session/mentions.h"

#include "session/accounts.h"

#define MENTION_KEY "$player"

typedef struct Rewrite {
    Arena *arena;
    /* Replaces the map and returns true, or leaves it to be searched. */
    bool (*replace)(struct Rewrite *rewrite, Value *map);
    Call *call;
    const char *player;
    Status status;
} Rewrite;

/* Values share their arrays, so a list or map is copied before its first change. Most hold no mention and cost no
 * memory. */
static bool rewrite_value(Rewrite *rewrite, Value *value)
{
    bool is_map = value->type == VALUE_MAP;
    if (is_map && rewrite->replace(rewrite, value))
        return true;
    if (!is_map && value->type != VALUE_LIST)
        return false;
    Entry *entries = NULL;
    Value *items = NULL;
    for (uint32_t i = 0; i < value->count; i++) {
        Value child = is_map ? value->entries[i].value : value->items[i];
        if (!rewrite_value(rewrite, &child))
            continue;
        if (is_map && !entries)
            value->entries = entries =
                memcpy(ARENA_ARRAY(rewrite->arena, Entry, value->count), value->entries, value->count * sizeof(Entry));
        if (!is_map && !items)
            value->items = items =
                memcpy(ARENA_ARRAY(rewrite->arena, Value, value->count), value->items, value->count * sizeof(Value));
        *(is_map ? &entries[i].value : &items[i]) = child;
        *value = value_borrowed(*value);
    }
    return entries || items;
}

static bool replace_with_id(Rewrite *rewrite, Value *map)
{
    *map = value_copy(rewrite->arena, V_MAP({MENTION_KEY, value_get(*map, "id")}));
    return true;
}

static bool replace_player(Rewrite *rewrite, Value *map)
{
    return value_is(*map, "Player") && value_text(*map, "id") && replace_with_id(rewrite, map);
}

static bool replace_stored_name(Rewrite *rewrite, Value *map)
{
    return map->count == 2 && text_equal(value_text(*map, "id"), rewrite->player) && value_has(*map, "name") &&
           replace_with_id(rewrite, map);
}

static bool replace_mention(Rewrite *rewrite, Value *map)
{
    const char *id = map->count == 1 ? value_text(*map, MENTION_KEY) : NULL;
    if (!id)
        return false;
    Status status = player_object(rewrite->call, id, map);
    /* A restore can lose an account that a row from another server mentions. */
    if (status_is(status, "unknown_player"))
        *map = value_object(rewrite->arena, "Player", V_MAP({"id", v_text(id)}, {"name", v_text(DELETED_NAME)}));
    else if (status.error)
        rewrite->status = status;
    return true;
}

Value mentions_to_ids(Arena *arena, Value value)
{
    rewrite_value(&(Rewrite){.arena = arena, .replace = replace_player}, &value);
    return value;
}

Status mentions_to_players(Call *call, Value *value)
{
    Rewrite rewrite = {.arena = call->arena, .replace = replace_mention, .call = call};
    rewrite_value(&rewrite, value);
    return rewrite.status;
}

bool mentions_erase(Arena *arena, Value *value, const char *player)
{
    return rewrite_value(&(Rewrite){.arena = arena, .replace = replace_stored_name, .player = player}, value);
}
