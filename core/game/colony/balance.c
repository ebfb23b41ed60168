#include "game/colony/balance.h"

#include "base/json.h"
#include "features/world/rooms.h"
#include "game/colony/kinds.h"
#include "game/colony/kinds_check.h"

/* A field of the config, and the name that the simulation has for it if that differs. */
typedef struct Field {
    const char *section, *name, *as;
} Field;

static const Field NUMBERS[] = {
    {NULL, "gather_xp"},
    {NULL, "refund_percent"},
    {NULL, "repair_percent"},
    {"hunger", "arrival_meal", "arrival_meal_ticks"},
    {"hunger", "patience", "patience_ticks"},
    {"hunger", "time_percent", "hungry_time_percent"},
    {"winter", "every", "winter_every_ticks"},
    {"winter", "lasts", "winter_ticks"},
    {"winter", "notice", "winter_notice_ticks"},
    {"day", "lasts", "day_ticks"},
    {"day", "night", "night_ticks"},
    {"trade", "first", "first_caravan_ticks"},
    {"trade", "every", "caravan_every_ticks"},
    {"trade", "stay", "caravan_stay_ticks"},
    {"trade", "lot", "trade_lot"},
    {"trade", "depth", "trade_depth"},
    {"trade", "markup_percent"},
    {"trade", "recovery_percent"},
    {"visitors", "first", "first_visit_ticks"},
    {"visitors", "early", "early_visits"},
    {"visitors", "early_within", "early_visits_ticks"},
    {"visitors", "soonest", "visit_soonest_ticks"},
    {"visitors", "latest", "visit_latest_ticks"},
    {"visitors", "wait", "visit_wait_ticks"},
    {"orders", "first", "order_first"},
    {"orders", "step", "order_step"},
    {"orders", "most", "order_most"},
    {"orders", "xp_percent", "order_xp_percent"},
    {"raids", "first", "first_raid_ticks"},
    {"raids", "every", "raid_every_ticks"},
    {"raids", "notice", "raid_notice_ticks"},
    {"raids", "call", "raid_call_ticks"},
    {"raids", "goblins", "fewest_goblins"},
    {"raids", "colonists_per_goblin"},
    {"raids", "growth_percent", "goblin_growth_percent"},
    {"raids", "xp", "goblin_xp"},
    {"raids", "theft_percent"},
    {"raids", "reserve", "reserve_trips"},
    {"raids", "escape_percent"},
    {"raids", "damaged_time_percent"},
    {"fight", "health", "fighter_health"},
    {"fight", "cooldown", "strike_ticks"},
    {"fight", "windup", "windup_ticks"},
    {"fight", "reload", "reload_ticks"},
    {"fight", "knockout", "knockout_ticks"},
};

static Value ticks_of(Value ms)
{
    return v_int((value_as_int(ms) * ROOM_TICKS_PER_SECOND + SECOND_MS / 2) / SECOND_MS);
}

static Value numbers_of(Arena *arena, Value config)
{
    Value numbers = value_copy(arena, V_MAP({"jobs_follow_need", v_int(1)}, {"raid_tactics", v_int(1)},
                                            {"refit_ticks", ticks_of(v_int(10 * MINUTE_MS))},
                                            {"quirk_news_ticks", ticks_of(v_int(8 * HOUR_MS))}));
    for (const Field *field = NUMBERS; field < NUMBERS + COUNT_OF(NUMBERS); field++) {
        const char *as = field->as ? field->as : field->name;
        Value value = value_get(field->section ? value_get(config, field->section) : config, field->name);
        value_add(arena, &numbers, as, text_ends(as, "_ticks") ? ticks_of(value) : value);
    }
    return numbers;
}

/* Leaves out what only players see, so that changing that is no input. */
static Value rule_of(Arena *arena, Value fields)
{
    const Value shown = V_LIST(v_text("name"), v_text("about"), v_text("icon"), v_text("color"), v_text("look"),
                               v_text("spent_look"), v_text("limit"), v_text("says_up"), v_text("says_down"));
    const Value durations = V_LIST(v_text("feeds"), v_text("respawn"), v_text("step"), v_text("lasts"));
    Value rule = V_EMPTY_MAP;
    EACH_ENTRY (field, fields) {
        if (value_lists(durations, field->key) || (text_equal(field->key, "work") && value_has(fields, "workers")))
            value_add(arena, &rule, arena_format(arena, "%s_ticks", field->key), ticks_of(field->value));
        else if (!value_lists(shown, field->key))
            value_add(arena, &rule, field->key,
                      text_equal(field->key, "worn") ? rule_of(arena, field->value) : field->value);
    }
    return rule;
}

/* Of the traits, only the quirks are rules. */
static Value rules_of(Call *call, const char *group)
{
    Value rules = V_EMPTY_MAP;
    EACH_DEFINITION (kind, call->version, group)
        if (!text_equal(group, TRAITS) || is_quirk(kind))
            value_add(call->arena, &rules, kind->name, rule_of(call->arena, kind->data));
    return rules;
}

static Value resource_rules(Call *call)
{
    Value resources = V_EMPTY_LIST;
    EACH_ENTRY (resource, rules_of(call, RESOURCES)) {
        Value rule = resource->value;
        value_set(call->arena, &rule, "id", v_text(resource->key));
        if (!value_has(rule, "price"))
            value_set(call->arena, &rule, "price",
                      v_int(value_int(rule, "value") * value_int(arg(call, "trade"), "lot")));
        value_push(call->arena, &resources, rule);
    }
    return resources;
}

Status balance_link(Call *call)
{
    Arena *arena = call->arena;
    /* With its config broken, there is nothing to check. */
    if (!version_find(call->version, "config", "colony") || !version_all(call->version, RESOURCES)->count ||
        !arg(call, "storage").count)
        return OK;
    kinds_check(call);
    Value rules = V_MAP(
        {"numbers", numbers_of(arena, call->args)}, {"levels", arg(call, "levels")}, {"tiers", arg(call, "storage")},
        {RESOURCES, resource_rules(call)}, {NODES, rules_of(call, NODES)}, {BUILDINGS, rules_of(call, BUILDINGS)},
        {GOBLINS, rules_of(call, GOBLINS)}, {CARAVANS, rules_of(call, CARAVANS)}, {"quirks", rules_of(call, TRAITS)});
    Value json = json_encode(arena, rules), stamp = v_text(id_of(arena, json.text, json.count));
    return version_define(call, "rules", (Definition){"colony", .data = V_MAP({"rules", rules}, {"stamp", stamp})});
}

Value balance_rules(const Version *version)
{
    return version_find(version, "rules", "colony")->data;
}

Value balance_founding(Arena *arena, const Version *version, int64_t seed)
{
    Value counts = V_EMPTY_MAP;
    EACH_DEFINITION (node, version, NODES)
        if (!value_int(node->data, "distance"))
            value_add(arena, &counts, node->name, value_get(node->data, "count"));
    return value_copy(arena, V_MAP({"type", v_text("found")}, {"seed", v_int(seed)},
                                   {"rules", value_get(balance_rules(version), "rules")}, {"nodes", counts},
                                   {"stock", value_get(colony_config(version), "starting_stock")}));
}

/* Traits multiply, within the range that one may have. Of two gifts for a job, the last counts. The simulation
 * looks a quirk up for itself. */
Status balance_person(Call *call, Value who, Value *input)
{
    int64_t walk = 100, appetite = 100;
    Value gift = V_NULL;
    EACH_ITEM (part, value_get(value_get(who, "appearance"), "parts"))
        if (part->count >= KIND_SIZE)
            return refusal(call->arena, "invalid_args", "the look \"%s\" needs a name of at most %d characters",
                           part->text, KIND_SIZE - 1);
    EACH_ITEM (id, value_get(who, "traits")) {
        const Definition *trait = version_find(call->version, TRAITS, id->text);
        if (!trait)
            return refusal(call->arena, "unknown_trait", "there is no trait \"%s\"%s", id->text,
                           version_hint(call->arena, call->version, TRAITS, id->text));
        if (is_quirk(trait))
            continue;
        walk = MAX(MIN(walk * value_int(trait->data, "walk") / 100, 400), 25);
        appetite = MAX(MIN(appetite * value_int(trait->data, "appetite") / 100, 400), 25);
        gift = value_has(trait->data, "job") ? trait->data : gift;
    }
    *input = value_copy(call->arena, V_MAP({"name", value_get(who, "name")}, {"traits", value_get(who, "traits")},
                                           {"appearance", value_get(who, "appearance")},
                                           {"quest", kinds_quest(call, value_get(who, "quest"))}, {"walk", v_int(walk)},
                                           {"appetite", v_int(appetite)}, {"skill", value_get(gift, "job")},
                                           {"work", value_get(gift, "work")}));
    return OK;
}
