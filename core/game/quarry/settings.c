#include "game/quarry/settings.h"

#include "game/golem/places.h"
#include "game/golem/schemas.h"
#include "game/quarry/progress.h"
#include "kernel/version/config.h"
#include "session/locales.h"

// clang-format off
#define PRICES(cash, cash_growth, dust, dust_growth)                                                                   \
    WHOLE_SETTING("cash", "For the first.", 0, 1e15, cash), REAL_SETTING("cash_growth", "For each after it.", 1, 100, cash_growth), \
    WHOLE_SETTING("dust", "For the first.", 0, 1e15, dust), REAL_SETTING("dust_growth", "For each after it.", 1, 100, dust_growth)
#define LEVELS(bonus) WHOLE_SETTING("most", "Levels.", 0, 1000, 20), REAL_SETTING("bonus", "From each level.", 0, 100, bonus)
// clang-format on

static const Schema ZONE_FIELDS[] = {
    {"name", SCHEMA_WORDS, "What players call it.", .max = 100},
    {"color", SCHEMA_COLOR, "Of its rocks."},
    {"health", SCHEMA_INT, "Of a rock.", 1, 1e12},
    {"cash", SCHEMA_INT, "For breaking one.", 0, 1e12},
    TIME_SETTING("respawn", "Until it is back.", 0, "8s"),
    WHOLE_SETTING("price", "In cash, to unlock it. The first zone is always open.", 0, 1e15, 0),
    WHOLE_SETTING("rocks", "That must have been broken before that.", 0, 1e9, 0),
    {NULL},
};

const Schema QUARRY_CONFIG = {
    NULL, SCHEMA_RECORD,
    .fields = FIELDS(
        REAL_SETTING("walk_speed", "Tiles a second.", 0.5, 1000, 5),
        REAL_SETTING("reach", "Of E, in tiles.", 0.5, 100, 1.5),
        TIME_SETTING("swing", "Between two swings.", 0, "500ms"),
        WHOLE_SETTING("bare_damage", "Of a swing, before the weapon's attack.", 1, 1e9, 4),
        {"zones", SCHEMA_LIST, "In the order in which they unlock.", ZONES, ZONES,
         .of = OF(SCHEMA_RECORD, .fields = ZONE_FIELDS)},
        SETTINGS("theft", "Stealing, and what guards against it.", TIME_SETTING("hold", "At the pedestal.", 0, "3s"),
                 TIME_SETTING("escape", "To get home in.", SECOND_MS, "60s"),
                 REAL_SETTING("speed", "Of the thief meanwhile, in tiles a second.", 0.5, 1000, 2.5),
                 REAL_SETTING("tag_reach", "How near the owner must get, in tiles.", 0.5, 100, 2),
                 TIME_SETTING("lock", "How long a locked base is safe.", 0, "2m"),
                 TIME_SETTING("lock_rest", "From the end of one lock to the next.", 0, "1m"),
                 TIME_SETTING("protection", "From a player's first visit, unless they steal.", 0, "30m")),
        SETTINGS("pedestal", "A base's pedestals.", WHOLE_SETTING("first", "That it starts with.", 1, MAX_PEDESTALS, 4),
                 WHOLE_SETTING("most", "That it can have.", 1, MAX_PEDESTALS, 12), PRICES(2000, 12, 5, 1.7)),
        SETTINGS("pick", "The upgrade of damage.", LEVELS(0.25), PRICES(100, 2.5, 1, 1.15)),
        SETTINGS("haul", "The upgrade of a rock's cash.", LEVELS(0.5), PRICES(250, 2.5, 1, 1.15)),
        SETTINGS("rebirth", "The cash that one needs.", WHOLE_SETTING("cash", "For the first.", 0, 1e15, 100000000),
                 REAL_SETTING("cash_growth", "For each after it.", 1, 100, 4)))};

Value quarry_config(const Version *version)
{
    return version_config(version, "quarry");
}

Value quarry_zone_name(const Call *call, int64_t zone)
{
    return name_words(call->arena, "zones", arena_format(call->arena, "zone%d", (int)zone),
                      value_get(progress_zone(quarry_config(call->version), zone), "name"));
}

Status settings_check(Call *call)
{
    if (value_int(arg(call, "pedestal"), "first") > value_int(arg(call, "pedestal"), "most"))
        version_problem(call->version, "%s: pedestal.first must not be more than pedestal.most",
                        config_where(call, "quarry", "pedestal.first"));
    return OK;
}

Status settings_catalog(Call *call)
{
    Value config = quarry_config(call->version), theft = value_get(config, "theft");
    return call_add(call, "quarry",
                    V_MAP({"walk_speed", value_get(config, "walk_speed")}, {"thief_speed", value_get(theft, "speed")},
                          {"reach", value_get(config, "reach")}, {"tag_reach", value_get(theft, "tag_reach")},
                          {"swing_ms", value_get(config, "swing")}));
}

static Value in_seconds(Arena *arena, const Schema *schema, Value value)
{
    if (schema->type == SCHEMA_DURATION)
        return v_number(value_as_number(value) / SECOND_MS);
    Value copy = schema->fields ? V_EMPTY_MAP : schema->of ? V_EMPTY_LIST : value;
    EACH_NAMED (Schema, field, schema->fields)
        value_add(arena, &copy, field->name, in_seconds(arena, field, value_get(value, field->name)));
    EACH_ITEM (item, schema->of ? value : V_NULL)
        value_push(arena, &copy, in_seconds(arena, schema->of, *item));
    return copy;
}

static Status lua_settings(Call *call)
{
    Value names = V_EMPTY_LIST;
    for (int64_t zone = 1; zone <= ZONES; zone++)
        value_push(call->arena, &names, quarry_zone_name(call, zone));
    call->result = in_seconds(call->arena, &QUARRY_CONFIG, quarry_config(call->version));
    return call_add(call, "zone_names", names);
}

const Function SETTINGS_FUNCTIONS[] = {
    {"quarry.settings", "All of `config/quarry.lua`, with durations in seconds, and `zone_names` to show players.",
     lua_settings, PHASE_ANY, NULL, "table"},
    {NULL},
};
