#include "game/colony/catalog.h"

#include "game/colony/kinds.h"
#include "session/locales.h"

/* `words` are translated, and `fields` given as they are. */
static Value describe(Call *call, const char *group, const Definition *kind, const char *const *words,
                      const char *const *fields)
{
    Value shown = V_EMPTY_MAP;
    for (; *words; words++)
        value_add(call->arena, &shown, *words, kinds_words(call, group, kind->name, *words));
    for (; fields && *fields; fields++)
        value_add(call->arena, &shown, *fields, value_get(kind->data, *fields));
    return translate_fields(call->arena, call->version, call_locale(call), shown);
}

static Value describe_all(Call *call, const char *group, const char *const *fields)
{
    Value kinds = V_EMPTY_MAP;
    EACH_DEFINITION (kind, call->version, group)
        value_add(call->arena, &kinds, kind->name, describe(call, group, kind, NAMES("name", "about"), fields));
    return kinds;
}

static Value describe_buildings(Call *call)
{
    Value kinds = V_EMPTY_MAP;
    EACH_DEFINITION (kind, call->version, BUILDINGS) {
        Value fields = kind->data, shown = describe(call, BUILDINGS, kind, NAMES("name", "about"),
                                                    NAMES("width", "height", "cost", "level", "placeable", "workers",
                                                          "takes", "makes", "gathers", "attack"));
        value_set(call->arena, &shown, "laid", text_equal(kind->name, ROAD) ? v_text(ROAD) : value_get(fields, "laid"));
        if (value_get(fields, "gathers").count || value_int(fields, "attack") || value_int(fields, "carries") ||
            value_int(fields, "boost"))
            value_set(call->arena, &shown, "range", value_get(fields, "range"));
        value_add(call->arena, &kinds, kind->name, shown);
    }
    return kinds;
}

static Value describe_quirks(Call *call)
{
    Value quirks = V_EMPTY_MAP;
    EACH_DEFINITION (trait, call->version, TRAITS)
        if (is_quirk(trait))
            value_add(call->arena, &quirks, trait->name,
                      describe(call, TRAITS, trait, NAMES("name", "about", "says_up", "says_down"), NULL));
    return quirks;
}

Status colony_catalog(Call *call)
{
    Value config = colony_config(call->version), fight = value_get(config, "fight"), resources = V_EMPTY_LIST,
          levels = V_EMPTY_MAP, coin = V_NULL;
    EACH_DEFINITION (resource, call->version, RESOURCES) {
        value_push(call->arena, &resources, v_text(resource->name));
        value_add(call->arena, &levels, resource->name, v_int(kinds_resource_level(call->version, resource->name)));
        coin = value_bool(resource->data, "coin") ? v_text(resource->name) : coin;
    }
    return call_add(call, "colony",
                    V_MAP({"walk_speed", value_get(config, "walk_speed")},
                          {"road_speed", value_get(config, "road_speed")}, {"reach", value_get(config, "reach")},
                          {"harvest_cooldown_ms", value_get(config, "harvest_cooldown")},
                          {"strike_reach", value_get(fight, "reach")}, {"swing_reach", value_get(fight, "swing_reach")},
                          {"strike_cooldown_ms", value_get(fight, "cooldown")}, {RESOURCES, resources},
                          {"resource_levels", levels}, {"coin", coin}, {BUILDINGS, describe_buildings(call)},
                          {NODES, describe_all(call, NODES, NAMES("resource", "amount", "seasonal"))},
                          {"quirks", describe_quirks(call)}, {CARAVANS, describe_all(call, CARAVANS, NULL)}));
}
