#include "game/colony/kinds_check.h"

#include "game/colony/kinds.h"
#include "kernel/version/config.h"

/* `by` is the definition that has the key, if any. */
static void complain(Call *call, const Definition *by, const char *key, const char *complaint)
{
    version_problem(call->version, "%s: %s %s", by && by->mod ? by->where : config_where(call, "colony", key), key,
                    complaint);
}

static void check_name(Call *call, const Definition *by, const char *key, const char *group, const char *id)
{
    if (id && !version_find(call->version, group, id))
        complain(call, by, key,
                 arena_format(call->arena, "names \"%s\", which is not in %s%s", id, group,
                              version_hint(call->arena, call->version, group, id)));
}

static void check_amounts(Call *call, const Definition *by, const char *key, Value amounts)
{
    EACH_ENTRY (amount, amounts)
        check_name(call, by, arena_format(call->arena, "%s.%s", key, amount->key), RESOURCES, amount->key);
}

static void check_building(Call *call, const Definition *building)
{
    static const char *const AMOUNTS[] = {"cost", "takes", "makes"};
    const char *key = arena_format(call->arena, BUILDINGS ".%s", building->name);
    Value fields = building->data, gathers = value_get(fields, "gathers");
    for (size_t i = 0; i < COUNT_OF(AMOUNTS); i++)
        check_amounts(call, building, arena_format(call->arena, "%s.%s", key, AMOUNTS[i]),
                      value_get(fields, AMOUNTS[i]));
    EACH_ITEM (node, gathers)
        check_name(call, building, arena_format(call->arena, "%s.gathers", key), NODES, node->text);
    if (gathers.count && value_get(fields, "makes").count)
        complain(call, building, key, "may have either makes or gathers, not both");
    if ((gathers.count || value_get(fields, "makes").count) && !value_int(fields, "workers"))
        complain(call, building, key, "needs workers, or nothing will be made there");
    if (value_int(fields, "carries") &&
        (gathers.count || value_get(fields, "makes").count || value_get(fields, "takes").count))
        complain(call, building, key, "is a depot, since it has carries, and so may not have takes, makes or gathers");
    if (value_int(fields, "carries") && !value_int(fields, "workers"))
        complain(call, building, key, "needs workers, or nothing will be carted from there");
    if (value_bool(fields, "seasonal") && value_bool(fields, "wintry"))
        complain(call, building, key, "may be either seasonal or wintry, not both");
    if (value_has(fields, "laid") &&
        (value_int(fields, "width") != 1 || value_int(fields, "height") != 1 || value_int(fields, "workers")))
        complain(call, building, key, "is laid by the tile, so it must be 1 by 1 and have no workers");
}

static void check_settings(Call *call, Value config)
{
    Value levels = value_get(config, "levels"), storage = value_get(config, "storage"),
          winter = value_get(config, "winter");
    check_amounts(call, NULL, "starting_stock", value_get(config, "starting_stock"));
    for (uint32_t i = 0; i < storage.count; i++)
        check_amounts(call, NULL, arena_format(call->arena, "storage[%u].cost", i + 1),
                      value_get(storage.items[i], "cost"));
    for (uint32_t i = 1; i < levels.count; i++)
        if (levels.items[i].integer <= levels.items[i - 1].integer)
            complain(call, NULL, arena_format(call->arena, "levels[%u]", i + 1), "must be more than the one before");
    if (value_int(winter, "lasts") >= value_int(winter, "every"))
        complain(call, NULL, "winter.lasts", "must be shorter than winter.every");
    if (value_int(value_get(config, "visitors"), "latest") < value_int(value_get(config, "visitors"), "soonest"))
        complain(call, NULL, "visitors.latest", "must be at least visitors.soonest");
    if (value_int(value_get(config, "trade"), "stay") >= value_int(value_get(config, "trade"), "every"))
        complain(call, NULL, "trade.stay", "must be shorter than trade.every");
    if (value_int(value_get(config, "day"), "night") > value_int(value_get(config, "day"), "lasts"))
        complain(call, NULL, "day.night", "must be at most day.lasts");
    if (!version_find(call->version, BUILDINGS, MILL))
        complain(call, NULL, BUILDINGS, "must have " MILL ", which every colony starts with");
}

static void check_caravan(Call *call, const Definition *caravan)
{
    for (const char *const *field = NAMES("buys", "sells"); *field; field++) {
        const char *key = arena_format(call->arena, CARAVANS ".%s.%s", caravan->name, *field);
        EACH_ITEM (id, value_get(caravan->data, *field)) {
            const Definition *resource = version_find(call->version, RESOURCES, id->text);
            check_name(call, caravan, key, RESOURCES, id->text);
            if (resource && value_bool(resource->data, "coin"))
                complain(call, caravan, key,
                         arena_format(call->arena, "names \"%s\", which is what it pays in", id->text));
        }
    }
}

/* Of those in the group that have the field set, or of all for NULL. The one too many is blamed. */
static void check_count(Call *call, const char *group, const char *field, int most)
{
    int count = 0;
    EACH_DEFINITION (kind, call->version, group) {
        Value value = field ? value_get(kind->data, field) : v_bool(true);
        if (value.type == VALUE_NULL || (value.type == VALUE_BOOL && !value.boolean) || count++ != most)
            continue;
        complain(call, kind, group,
                 arena_format(call->arena, "%s%smay number at most %d with those of mods, and \"%s\" is one more",
                              field ? "that have " : "", field ? arena_format(call->arena, "`%s` ", field) : "", most,
                              kind->name));
    }
}

static void check_counts(Call *call)
{
    check_count(call, RESOURCES, NULL, MAX_RESOURCES);
    check_count(call, RESOURCES, "worn", MAX_WORN);
    check_count(call, RESOURCES, "coin", 1);
    check_count(call, NODES, NULL, MAX_NODE_KINDS);
    check_count(call, BUILDINGS, NULL, MAX_BUILDING_KINDS);
    check_count(call, TRAITS, "when", MAX_QUIRKS);
    check_count(call, GOBLINS, NULL, MAX_GOBLIN_KINDS);
    check_count(call, CARAVANS, NULL, MAX_CARAVAN_KINDS);
}

void kinds_check(Call *call)
{
    int64_t nodes = 0;
    EACH_DEFINITION (node, call->version, NODES) {
        check_name(call, node, arena_format(call->arena, NODES ".%s.resource", node->name), RESOURCES,
                   value_text(node->data, "resource"));
        nodes += value_int(node->data, "count");
    }
    if (nodes > MAX_NODES)
        complain(call, NULL, NODES,
                 arena_format(call->arena, "has counts that add up to %d; the most is %d", (int)nodes, MAX_NODES));
    EACH_DEFINITION (building, call->version, BUILDINGS)
        check_building(call, building);
    EACH_DEFINITION (trait, call->version, TRAITS)
        check_name(call, trait, arena_format(call->arena, TRAITS ".%s.job", trait->name), BUILDINGS,
                   value_text(trait->data, "job"));
    EACH_DEFINITION (caravan, call->version, CARAVANS)
        check_caravan(call, caravan);
    check_counts(call);
    check_settings(call, colony_config(call->version));
}
