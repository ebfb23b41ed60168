#include "game/colony/kinds.h"

#include "features/items/items.h"
#include "game/colony/edition.h"
#include "kernel/version/config.h"
#include "session/locales.h"

Value colony_config(const Version *version)
{
    return version_config(version, "colony");
}

static Status define_looks(Call *call, const char *group, const char *id, Value fields)
{
    static const char *const DRAWN[][2] = {
        {NODES, "node"}, {BUILDINGS, "building"}, {GOBLINS, "goblin"}, {CARAVANS, "caravan"}};
    for (size_t i = 0; i < COUNT_OF(DRAWN); i++)
        if (text_equal(group, DRAWN[i][0]))
            TRY(look_define(call, DRAWN[i][1], id, value_get(fields, "look")));
    if (!text_equal(group, NODES))
        return OK;
    return look_define(call, "node", arena_format(call->arena, "%s.spent", id), value_get(fields, "spent_look"));
}

static Status define(Call *call, const char *group, Definition kind)
{
    if (strlen(kind.name) >= KIND_SIZE)
        return mistake(call, "the id \"%s\" is longer than %d characters", kind.name, KIND_SIZE - 1);
    if (text_equal(group, RESOURCES)) {
        TRY(item_define(call, kind.name, kind.data, kind.where));
        ((Definition *)version_find(call->version, "item", kind.name))->yields = kind.yields;
    }
    const Definition *taken = version_find(call->version, group, kind.name);
    if (taken && !call->version->redefining && !(taken->yields && call->mod))
        return mistake(call, "\"%s\" is already in the colony's %s, at %s", kind.name, group, taken->where);
    TRY(version_define(call, group, kind));
    return define_looks(call, group, kind.name, kind.data);
}

Status kinds_define(Call *call)
{
    return define(call, call_data(call, char),
                  (Definition){.name = arg_text(call, "id"), .data = arg(call, "options")});
}

Value kinds_quest(const Call *call, Value quest)
{
    Value marked = value_copy(call->arena, quest);
    if (value_has(quest, "type") && version_find(call->version, VISITOR_QUESTS, value_text(quest, "type")))
        value_set(call->arena, &marked, "custom", v_bool(true));
    return marked;
}

/* A mod may have taken an id before the shipped config did, so the kinds of the later edition give way. */
static void define_configured(Call *call, const char *section, const char *key, const char *id, Value fields)
{
    const char *where = config_where(call, "colony", key);
    Status status =
        define(call, text_equal(section, "quirks") ? TRAITS : section,
               (Definition){.name = id, .data = fields, .where = where, .yields = edition_added(section, id)});
    if (status.error)
        version_problem(call->version, "%s: %s", where, status.error->message);
}

Status kinds_configure(Call *call)
{
    static const char *const KEYED[] = {NODES, BUILDINGS, TRAITS, "quirks", GOBLINS, CARAVANS};
    Value config = edition_complete(call, call->args);
    int number = 0;
    EACH_ITEM (resource, value_get(config, RESOURCES))
        define_configured(call, RESOURCES, arena_format(call->arena, RESOURCES "[%d]", ++number),
                          value_text(*resource, "id"), *resource);
    for (size_t i = 0; i < COUNT_OF(KEYED); i++)
        EACH_ENTRY (entry, value_get(config, KEYED[i]))
            define_configured(call, KEYED[i], arena_format(call->arena, "%s.%s", KEYED[i], entry->key), entry->key,
                              entry->value);
    return OK;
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
    return value_copy(call->arena,
                      V_MAP({"id", v_text(id)}, {"name", kinds_words(call, TRAITS, id, "name")},
                            {"about", kinds_words(call, TRAITS, id, "about")},
                            {"quirk", is_quirk(version_find(call->version, TRAITS, id)) ? v_bool(true) : V_NULL}));
}

Value kinds_traits_of(Call *call, const Person *person)
{
    Value traits = V_EMPTY_LIST;
    for (int i = 0; i < MAX_TRAITS && person->traits[i][0]; i++)
        value_push(call->arena, &traits, kinds_trait(call, person->traits[i]));
    return traits;
}

int64_t kinds_resource_level(const Version *version, const char *id)
{
    const Definition *resource = version_find(version, RESOURCES, id);
    int64_t least = INT64_MAX;
    EACH_DEFINITION (node, version, NODES)
        if (text_equal(value_text(node->data, "resource"), id) && !value_int(node->data, "distance"))
            return 1;
    EACH_DEFINITION (building, version, BUILDINGS) {
        bool yields = value_has(value_get(building->data, "makes"), id) ||
                      (value_bool(building->data, "trades") && resource && value_bool(resource->data, "coin"));
        EACH_ITEM (node, value_get(building->data, "gathers"))
            yields |= text_equal(value_text(version_find(version, NODES, node->text)->data, "resource"), id);
        least = yields ? MIN(least, value_int(building->data, "level")) : least;
    }
    return least == INT64_MAX ? 1 : least;
}
