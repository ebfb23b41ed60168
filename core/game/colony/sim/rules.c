#include "game/colony/sim/rules.h"

#include "base/text.h"

#define READ(object, from, field) ((object)->field = (int32_t)value_int(from, #field))

const char *const LAID_NAMES[] = {"wall", "gate", "belt", NULL};
const char *const ROLE_NAMES[] = {"looter", "archer", "wrecker", "chief", NULL};
const char *const OCCASION_NAMES[] = {"night", "day",  "company",  "alone", "kindred", "winter", "summer",
                                      "far",   "near", "equipped", "raid",  "caravan", NULL};

/* Its place among the names, or NONE. */
static int32_t choice(const char *const *names, const char *name)
{
    for (int32_t i = 0; names[i]; i++)
        if (text_equal(names[i], name))
            return i;
    return NONE;
}

/* Each kind starts with its id. */
static int32_t find(const void *kinds, size_t kind_size, int32_t count, const char *id)
{
    for (int32_t slot = 0; slot < count; slot++)
        if (text_equal((const char *)kinds + (size_t)slot * kind_size, id))
            return slot;
    return NONE;
}

int32_t rules_resource(const Rules *rules, const char *id)
{
    return find(rules->resources, sizeof(ResourceKind), rules->resource_count, id);
}

int32_t rules_node_kind(const Rules *rules, const char *id)
{
    return find(rules->nodes, sizeof(NodeKind), rules->node_kind_count, id);
}

int32_t rules_building_kind(const Rules *rules, const char *id)
{
    return find(rules->buildings, sizeof(BuildingKind), rules->building_kind_count, id);
}

int32_t rules_quirk(const Rules *rules, const char *id)
{
    return find(rules->quirks, sizeof(Quirk), rules->quirk_count, id);
}

int32_t rules_coin(const Rules *rules)
{
    for (int32_t slot = 0; slot < rules->resource_count; slot++)
        if (rules->resources[slot].is_coin)
            return slot;
    return NONE;
}

/* Gives a new slot unless `*slot` is one already. */
static Status claim(Arena *arena, int32_t *slot, int32_t *count, int32_t most, const char *what)
{
    if (*slot == NONE && *count == most)
        return refusal(arena, "too_many_kinds", "a colony can know at most %d kinds of %s, former ones included", most,
                       what);
    if (*slot == NONE)
        *slot = (*count)++;
    return OK;
}

static void read_cost(const Rules *rules, Value rule, int32_t cost[MAX_RESOURCES])
{
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        cost[i] = i < rules->resource_count ? (int32_t)value_int(value_get(rule, "cost"), rules->resources[i].id) : 0;
}

static void read_loads(const Rules *rules, Value amounts, Load *loads)
{
    EACH_ENTRY (amount, amounts)
        *loads++ = (Load){rules_resource(rules, amount->key), (int32_t)amount->value.integer};
}

static Pace read_pace(Value given)
{
    Pace pace = {0};
    READ(&pace, given, work);
    READ(&pace, given, walk);
    READ(&pace, given, appetite);
    return pace;
}

static uint32_t read_resources(const Rules *rules, Value ids)
{
    uint32_t bits = 0;
    for (int32_t slot = 0; slot < rules->resource_count; slot++)
        bits |= (uint32_t)value_lists(ids, rules->resources[slot].id) << slot;
    return bits;
}

static Status set_resource(Arena *arena, Rules *rules, Value rule)
{
    int32_t slot = rules_resource(rules, value_text(rule, "id"));
    TRY(claim(arena, &slot, &rules->resource_count, MAX_RESOURCES, "resource"));
    ResourceKind *kind = &rules->resources[slot];
    TEXT_STORE(kind->id, value_text(rule, "id"));
    kind->defined = true;
    READ(kind, rule, value);
    READ(kind, rule, feeds_ticks);
    READ(kind, rule, price);
    READ(kind, rule, depth);
    READ(kind, rule, winter_price_percent);
    Value worn = value_get(rule, "worn");
    kind->is_coin = value_bool(rule, "coin");
    kind->wear_ticks = (int32_t)value_int(worn, "lasts_ticks");
    kind->worn_in_winter = value_bool(worn, "winter");
    kind->pace = read_pace(worn);
    return OK;
}

static Status set_node_kind(Arena *arena, Rules *rules, const char *id, Value rule)
{
    int32_t slot = rules_node_kind(rules, id);
    TRY(claim(arena, &slot, &rules->node_kind_count, MAX_NODE_KINDS, "node"));
    NodeKind *kind = &rules->nodes[slot];
    *kind = (NodeKind){.defined = true,
                       .seasonal = value_bool(rule, "seasonal"),
                       .resource = rules_resource(rules, value_text(rule, "resource"))};
    TEXT_STORE(kind->id, id);
    READ(kind, rule, amount);
    READ(kind, rule, harvests);
    READ(kind, rule, respawn_ticks);
    return OK;
}

static Status set_building_kind(Arena *arena, Rules *rules, const char *id, Value rule)
{
    int32_t slot = rules_building_kind(rules, id);
    TRY(claim(arena, &slot, &rules->building_kind_count, MAX_BUILDING_KINDS, "building"));
    BuildingKind *kind = &rules->buildings[slot];
    *kind = (BuildingKind){.placeable = value_bool(rule, "placeable"),
                           .seasonal = value_bool(rule, "seasonal"),
                           .welcomes = value_bool(rule, "welcomes"),
                           .wintry = value_bool(rule, "wintry"),
                           .trades = value_bool(rule, "trades"),
                           .laid = (Laid)(choice(LAID_NAMES, value_text(rule, "laid")) + 1)};
    TEXT_STORE(kind->id, id);
    READ(kind, rule, width);
    READ(kind, rule, height);
    READ(kind, rule, level);
    READ(kind, rule, xp);
    READ(kind, rule, beds);
    READ(kind, rule, workers);
    READ(kind, rule, work_ticks);
    READ(kind, rule, range);
    READ(kind, rule, attack);
    READ(kind, rule, guard_attack);
    READ(kind, rule, health);
    READ(kind, rule, step_ticks);
    READ(kind, rule, carries);
    READ(kind, rule, holds);
    READ(kind, rule, boost);
    read_cost(rules, rule, kind->cost);
    read_loads(rules, value_get(rule, "takes"), kind->inputs);
    read_loads(rules, value_get(rule, "makes"), &kind->output);
    EACH_ITEM (node, value_get(rule, "gathers")) {
        int32_t gathered = rules_node_kind(rules, node->text);
        ASSERT(gathered != NONE);
        kind->gathers |= 1 << gathered;
    }
    return OK;
}

/* These keep no slots: nothing lasting refers to one. */
static void set_lists(Rules *rules, Value given)
{
    rules->level_count = rules->tier_count = rules->goblin_kind_count = rules->caravan_kind_count = rules->quirk_count =
        0;
    EACH_ITEM (xp, value_get(given, "levels"))
        rules->levels[rules->level_count++] = (int32_t)xp->integer;
    EACH_ITEM (rule, value_get(given, "tiers")) {
        MillTier *tier = &rules->tiers[rules->tier_count++];
        READ(tier, *rule, capacity);
        READ(tier, *rule, level);
        read_cost(rules, *rule, tier->cost);
    }
    EACH_ENTRY (entry, value_get(given, "goblins")) {
        GoblinKind *kind = &rules->goblins[rules->goblin_kind_count++];
        TEXT_STORE(kind->id, entry->key);
        READ(kind, entry->value, health);
        READ(kind, entry->value, hit);
        READ(kind, entry->value, step_ticks);
        READ(kind, entry->value, every);
        READ(kind, entry->value, level);
        READ(kind, entry->value, range);
        READ(kind, entry->value, weight);
        kind->role = (Role)MAX(choice(ROLE_NAMES, value_text(entry->value, "role")), LOOTER);
    }
    EACH_ENTRY (entry, value_get(given, "caravans")) {
        CaravanKind *kind = &rules->caravans[rules->caravan_kind_count++];
        TEXT_STORE(kind->id, entry->key);
        kind->buys = read_resources(rules, value_get(entry->value, "buys"));
        kind->sells = read_resources(rules, value_get(entry->value, "sells"));
    }
    EACH_ENTRY (entry, value_get(given, "quirks")) {
        Quirk *quirk = &rules->quirks[rules->quirk_count++];
        TEXT_STORE(quirk->id, entry->key);
        quirk->when = (Occasion)MAX(choice(OCCASION_NAMES, value_text(entry->value, "when")), AT_NIGHT);
        quirk->up = read_pace(value_get(entry->value, "up"));
        quirk->down = read_pace(value_get(entry->value, "down"));
    }
}

Status rules_set(Arena *arena, Rules *rules, Value given)
{
    for (ResourceKind *kind = rules->resources; kind < rules->resources + rules->resource_count; kind++)
        kind->defined = kind->is_coin = false, kind->feeds_ticks = kind->wear_ticks = 0;
    for (int32_t i = 0; i < rules->node_kind_count; i++)
        rules->nodes[i].defined = false;
    /* A house that is no longer defined keeps its beds, and anything else stops. */
    for (BuildingKind *kind = rules->buildings; kind < rules->buildings + rules->building_kind_count; kind++)
        kind->placeable = kind->welcomes = kind->trades = false,
        kind->workers = kind->attack = kind->carries = kind->boost = 0;

    Value numbers = value_get(given, "numbers");
#define X(name) READ(rules, numbers, name);
    EACH_NUMBER(X)
#undef X
#define X(name, unstated) rules->name = value_has(numbers, #name) ? (int32_t)value_int(numbers, #name) : (unstated);
    EACH_LATER_NUMBER(X)
#undef X
    EACH_ITEM (rule, value_get(given, "resources"))
        TRY(set_resource(arena, rules, *rule));
    EACH_ENTRY (entry, value_get(given, "nodes"))
        TRY(set_node_kind(arena, rules, entry->key, entry->value));
    EACH_ENTRY (entry, value_get(given, "buildings"))
        TRY(set_building_kind(arena, rules, entry->key, entry->value));
    set_lists(rules, given);
    return OK;
}
