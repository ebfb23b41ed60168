#include "game/colony/kinds.h"

#include "features/items/items.h"
#include "kernel/version/config.h"
#include "session/locales.h"

Value colony_config(const Version *version)
{
    return version_config(version, "colony");
}

static Status define(Call *call, const char *group, const char *id, Value fields, const char *where)
{
    if (strlen(id) >= KIND_SIZE)
        return mistake(call, "the id \"%s\" is longer than %d characters", id, KIND_SIZE - 1);
    if (text_equal(group, RESOURCES))
        TRY(item_define(call, id, fields, where));
    const Definition *taken = version_find(call->version, group, id);
    if (taken)
        return mistake(call, "\"%s\" is already in the colony's %s, at %s", id, group, taken->where);
    version_append(call, group, (Definition){id, .data = fields, .where = where});
    if (text_equal(group, NODES)) {
        TRY(look_define(call, "node", id, V_NULL));
        return look_define(call, "node", arena_format(call->arena, "%s.spent", id), V_NULL);
    }
    return text_equal(group, BUILDINGS) ? look_define(call, "building", id, value_get(fields, "look")) : OK;
}

Status kinds_define(Call *call)
{
    return define(call, call_data(call, char), arg_text(call, "id"), arg(call, "options"), NULL);
}

Value kinds_quest(const Call *call, Value quest)
{
    Value marked = value_copy(call->arena, quest);
    if (value_has(quest, "type") && version_find(call->version, VISITOR_QUESTS, value_text(quest, "type")))
        value_set(call->arena, &marked, "custom", v_bool(true));
    return marked;
}

static void define_configured(Call *call, const char *group, const char *key, const char *id, Value fields)
{
    const char *where = config_where(call, "colony", key);
    Status status = define(call, group, id, fields, where);
    if (status.error)
        version_problem(call->version, "%s: %s", where, status.error->message);
}

Status kinds_configure(Call *call)
{
    static const char *const KEYED[] = {NODES, BUILDINGS, TRAITS};
    int number = 0;
    EACH_ITEM (resource, arg(call, RESOURCES))
        define_configured(call, RESOURCES, arena_format(call->arena, RESOURCES "[%d]", ++number),
                          value_text(*resource, "id"), *resource);
    for (size_t i = 0; i < COUNT_OF(KEYED); i++)
        EACH_ENTRY (entry, arg(call, KEYED[i]))
            define_configured(call, KEYED[i], arena_format(call->arena, "%s.%s", KEYED[i], entry->key), entry->key,
                              entry->value);
    EACH_ENTRY (goblin, arg(call, "goblins"))
        TRY(look_define(call, "goblin", goblin->key, V_NULL));
    return OK;
}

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
    EACH_ENTRY (goblin, value_get(config, "goblins"))
        if (strlen(goblin->key) >= KIND_SIZE)
            complain(call, NULL, arena_format(call->arena, "goblins.%s", goblin->key),
                     "needs an id of at most 32 characters");
    if (!version_find(call->version, BUILDINGS, MILL))
        complain(call, NULL, BUILDINGS, "must have " MILL ", which every colony starts with");
    if (version_all(call->version, RESOURCES)->count > MAX_RESOURCES ||
        version_all(call->version, BUILDINGS)->count > MAX_BUILDING_KINDS)
        complain(call, NULL, BUILDINGS, "and resources, with those of mods, may number at most 64 and 32");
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
    check_settings(call, colony_config(call->version));
}

Value kinds_words(Call *call, const char *group, const char *id, const char *field)
{
    const Definition *kind = version_find(call->version, group, id);
    bool is_name = text_equal(field, "name");
    Value given = kind ? value_get(kind->data, field) : V_NULL;
    if (given.type == VALUE_NULL)
        given = v_text(is_name ? id : "");
    return name_words(call->arena, is_name ? group : arena_format(call->arena, "%s_%s", field, group), id, given);
}

Value kinds_trait(Call *call, const char *id)
{
    return value_copy(call->arena, V_MAP({"id", v_text(id)}, {"name", kinds_words(call, TRAITS, id, "name")},
                                         {"about", kinds_words(call, TRAITS, id, "about")}));
}

Value kinds_traits_of(Call *call, const Person *person)
{
    Value traits = V_EMPTY_LIST;
    for (int i = 0; i < MAX_TRAITS && person->traits[i][0]; i++)
        value_push(call->arena, &traits, kinds_trait(call, person->traits[i]));
    return traits;
}

static Value catalog_group(Call *call, const char *group, const char *const *fields)
{
    Value kinds = V_EMPTY_MAP;
    EACH_DEFINITION (kind, call->version, group) {
        Value shown = V_MAP({"name", kinds_words(call, group, kind->name, "name")},
                            {"about", kinds_words(call, group, kind->name, "about")});
        for (const char *const *field = fields; *field; field++)
            value_add(call->arena, &shown, *field, value_get(kind->data, *field));
        value_add(call->arena, &kinds, kind->name,
                  translate_fields(call->arena, call->version, call_locale(call), shown));
    }
    return kinds;
}

Status kinds_catalog(Call *call)
{
    Value config = colony_config(call->version), fight = value_get(config, "fight"), resources = V_EMPTY_LIST;
    EACH_DEFINITION (resource, call->version, RESOURCES)
        value_push(call->arena, &resources, v_text(resource->name));
    return call_add(
        call, "colony",
        V_MAP({"walk_speed", value_get(config, "walk_speed")}, {"road_speed", value_get(config, "road_speed")},
              {"reach", value_get(config, "reach")}, {"harvest_cooldown_ms", value_get(config, "harvest_cooldown")},
              {"strike_reach", value_get(fight, "reach")}, {"swing_reach", value_get(fight, "swing_reach")},
              {"strike_cooldown_ms", value_get(fight, "cooldown")}, {RESOURCES, resources},
              {BUILDINGS,
               catalog_group(call, BUILDINGS, NAMES("width", "height", "cost", "level", "placeable", "workers"))},
              {NODES, catalog_group(call, NODES, NAMES("resource", "amount", "seasonal"))}));
}
