#include "game/colony/sim/rules.h"

#include "base/text.h"

#define READ(object, from, field) ((object)->field = (int32_t)value_int(from, #field))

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

static int32_t rules_node_kind(const Rules *rules, const char *id)
{
    return find(rules->nodes, sizeof(NodeKind), rules->node_kind_count, id);
}

int32_t rules_building_kind(const Rules *rules, const char *id)
{
    return find(rules->buildings, sizeof(BuildingKind), rules->building_kind_count, id);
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

static Status set_resource(Arena *arena, Rules *rules, Value rule)
{
    int32_t slot = rules_resource(rules, value_text(rule, "id"));
    TRY(claim(arena, &slot, &rules->resource_count, MAX_RESOURCES, "resource"));
    ResourceKind *kind = &rules->resources[slot];
    TEXT_STORE(kind->id, value_text(rule, "id"));
    kind->defined = true;
    READ(kind, rule, value);
    READ(kind, rule, feeds_ticks);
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
                           .welcomes = value_bool(rule, "welcomes")};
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
    rules->level_count = rules->tier_count = rules->goblin_kind_count = 0;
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
    }
}

Status rules_set(Arena *arena, Rules *rules, Value given)
{
    for (int32_t i = 0; i < rules->resource_count; i++)
        rules->resources[i].defined = false, rules->resources[i].feeds_ticks = 0;
    for (int32_t i = 0; i < rules->node_kind_count; i++)
        rules->nodes[i].defined = false;
    /* A house that is no longer defined keeps its beds, and anything else stops. */
    for (BuildingKind *kind = rules->buildings; kind < rules->buildings + rules->building_kind_count; kind++)
        kind->placeable = kind->welcomes = false, kind->workers = kind->attack = 0;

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
