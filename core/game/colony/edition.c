#include "game/colony/edition.h"

#include "game/colony/schemas.h"
#include "kernel/version/config.h"

/* Each section comes after those that its kinds can name. */
static const struct Added {
    const char *section, *const *ids;
} ADDED[] = {
    {"resources", NAMES("ore", "iron", "tools", "wool", "cloth", "coats", "gold")},
    {"nodes", NAMES("vein")},
    {"buildings", NAMES("ice_hut", "wall", "gate", "market", "pasture", "weaver", "mine", "depot", "smelter", "tailor",
                        "toolsmith", "conveyor", "manor", "ballista", "greenhouse", "guildhall")},
    {"quirks", NAMES("night_owl", "lark", "chatterbox", "loner", "kindred", "snow_child", "sun_lover", "rambler",
                     "homebody", "tinkerer", "daredevil", "haggler")},
    {"goblins", NAMES("archer", "wrecker", "chief")},
    {"caravans", NAMES("drapers", "farmers", "miners")},
    {NULL},
};

bool edition_added(const char *section, const char *id)
{
    for (const struct Added *added = ADDED; added->section; added++)
        for (const char *const *each = added->ids; *each; each++)
            if (text_equal(added->section, section) && text_equal(*each, id))
                return true;
    return false;
}

/* Resources are a list, and the other sections maps. */
static Value kind_in(Value config, const char *section, const char *id)
{
    EACH_ITEM (kind, value_get(config, section))
        if (text_equal(value_text(*kind, "id"), id))
            return *kind;
    return value_get(value_get(config, section), id);
}

static bool lacks(Value config, const char *section, const char *id)
{
    return kind_in(config, section, id).type == VALUE_NULL;
}

/* The first thing that it names and the config lacks, or NULL. */
static const char *find_missing(Value config, Value kind)
{
    for (const char *const *field = NAMES("cost", "takes", "makes"); *field; field++)
        EACH_ENTRY (amount, value_get(kind, *field))
            if (lacks(config, "resources", amount->key))
                return amount->key;
    return NULL;
}

/* A caravan deals only in what the site has, and nothing unlocks beyond its last level. */
static Value fitted(Arena *arena, Value config, Value kind)
{
    for (const char *const *field = NAMES("buys", "sells"); *field; field++) {
        Value wares = V_EMPTY_LIST;
        EACH_ITEM (id, value_get(kind, *field))
            if (!lacks(config, "resources", id->text))
                value_push(arena, &wares, *id);
        if (value_has(kind, *field))
            value_set(arena, &kind, *field, wares);
    }
    if (value_has(kind, "level"))
        value_set(arena, &kind, "level", v_int(MIN(value_int(kind, "level"), value_get(config, "levels").count + 1)));
    return kind;
}

static void inherit(Call *call, Value *config, Value shipped, const char *section, const char *id)
{
    Value kind = kind_in(shipped, section, id), kinds = value_get(*config, section);
    if (kind.type == VALUE_NULL || !lacks(*config, section, id) ||
        (text_equal(section, "quirks") && !lacks(*config, "traits", id)))
        return;
    const char *missing = find_missing(*config, kind);
    if (missing) {
        version_warn(call->version,
                     "config/colony.lua:1: the shipped %s is left out, since this file has no resource \"%s\"", id,
                     missing);
        return;
    }
    if (value_has(kind, "id")) {
        value_push(call->arena, &kinds, kind);
    } else {
        kinds = kinds.count ? kinds : V_EMPTY_MAP;
        value_add(call->arena, &kinds, id, fitted(call->arena, *config, kind));
    }
    value_set(call->arena, config, section, kinds);
}

/* For the resources that the file shares with the shipped one, and gives no price. */
static Value with_prices(Arena *arena, Value resources, Value shipped)
{
    Value priced = V_EMPTY_LIST;
    EACH_ITEM (own, resources) {
        Value resource = *own, model = kind_in(shipped, "resources", value_text(*own, "id"));
        for (const char *const *field = NAMES("price", "depth", "winter_price_percent"); *field; field++)
            if (!value_has(*own, "price") && value_has(model, *field))
                value_set(arena, &resource, *field, value_get(model, *field));
        value_push(arena, &priced, resource);
    }
    return priced;
}

Value edition_complete(Call *call, Value config)
{
    DataFile shipped;
    Value source = value_get(call->version->sources.shipped_config, "colony.lua");
    if (value_int(config, "edition") == EDITION || !value_get(config, "storage").count || source.type == VALUE_NULL ||
        !datafile_read(call, "the shipped config/colony.lua", source, &shipped) ||
        !datafile_check(call, &shipped, &COLONY_CONFIG))
        return config;
    config = value_copy(call->arena, config);
    value_set(call->arena, &config, "resources",
              with_prices(call->arena, value_get(config, "resources"), shipped.value));
    for (const struct Added *added = ADDED; added->section; added++)
        for (const char *const *id = added->ids; *id; id++)
            inherit(call, &config, shipped.value, added->section, *id);
    return config;
}
