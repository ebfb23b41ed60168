#include "game/colony/sim/codec.h"

#include "base/json.h"
#include "game/colony/sim/coding.h"
#include "game/colony/sim/haulage.h"
#include "game/colony/sim/people.h"
#include "game/colony/sim/ticks.h"

enum { LATER_NUMBER_MOST = 100000000 };

static void code_load(Codec *codec, Load *load)
{
    NUMBER(load->resource, 0, MAX_RESOURCES - 1);
    NUMBER(load->amount, 0, MAX_STOCK);
}

static void code_cost(Codec *codec, const Rules *rules, int32_t *cost)
{
    for (int32_t i = 0; i < rules->resource_count; i++)
        NUMBER(cost[i], 0, MAX_STOCK);
}

static void code_goblin_kind(Codec *codec, GoblinKind *kind)
{
    TEXT(kind->id);
    COUNT(kind->health);
    COUNT(kind->hit);
    COUNT(kind->step_ticks);
    NUMBER(kind->every, 1, INT32_MAX);
}

static void code_rules(Codec *codec, Colony *colony)
{
    Rules *rules = colony->rules;
#define X(name) COUNT(rules->name);
    EACH_NUMBER(X)
#undef X
    NUMBER(rules->resource_count, 0, MAX_RESOURCES);
    NUMBER(rules->level_count, 0, MAX_LEVELS);
    NUMBER(rules->tier_count, 1, MAX_TIERS);
    NUMBER(rules->goblin_kind_count, 1, MAX_GOBLIN_KINDS);
    for (int32_t i = 0; i < rules->level_count; i++)
        COUNT(rules->levels[i]);
    for (MillTier *tier = rules->tiers; tier < rules->tiers + rules->tier_count; tier++) {
        NUMBER(tier->capacity, 0, MAX_STOCK);
        COUNT(tier->level);
        code_cost(codec, rules, tier->cost);
    }
    for (int32_t i = 0; i < rules->goblin_kind_count; i++)
        code_goblin_kind(codec, &rules->goblins[i]);
}

static void code_colony(Codec *codec, Colony *colony)
{
    uint32_t rng_high = (uint32_t)(colony->rng.state >> 32), rng_low = (uint32_t)colony->rng.state;
    NUMBER(rng_high, 0, UINT32_MAX);
    NUMBER(rng_low, 0, UINT32_MAX);
    if (codec->reading)
        colony->rng.state = (uint64_t)rng_high << 32 | rng_low;
#define X(name) NUMBER(colony->name, 0, VALUE_INT_MAX);
    X(seed)
    X(tick)
    X(inputs)
    X(xp)
    X(order_progress)
    X(season_ends_at)
    X(knock_at)
    X(raid_at)
    X(raid_planned_at)
    EACH_TOTAL(X)
#undef X
    NUMBER(colony->level, 1, MAX_LEVELS + 1);
    NUMBER(colony->tier, 0, MAX_TIERS - 1);
    FLAG(colony->winter);
    FLAG(colony->raid_warned);
}

static void code_resources(Codec *codec, Colony *colony)
{
    for (int32_t i = 0; i < colony->rules->resource_count; i++) {
        ResourceKind *kind = &colony->rules->resources[i];
        TEXT(kind->id);
        FLAG(kind->defined);
        COUNT(kind->value);
        COUNT(kind->feeds_ticks);
        COUNT(colony->resources[i].stock);
        FLAG(colony->resources[i].ordered);
        NUMBER(colony->resources[i].made, 0, VALUE_INT_MAX);
    }
}

static void code_nodes(Codec *codec, Colony *colony)
{
    Rules *rules = colony->rules;
    NUMBER(rules->node_kind_count, 0, MAX_NODE_KINDS);
    for (NodeKind *kind = rules->nodes; kind < rules->nodes + rules->node_kind_count; kind++) {
        TEXT(kind->id);
        FLAG(kind->defined);
        FLAG(kind->seasonal);
        NUMBER(kind->resource, 0, rules->resource_count - 1);
        NUMBER(kind->amount, 1, MAX_STOCK);
        NUMBER(kind->harvests, 1, INT32_MAX);
        COUNT(kind->respawn_ticks);
    }
    NUMBER(colony->node_count, 0, MAX_NODES);
    for (Node *node = colony->nodes; node < colony->nodes + colony->node_count; node++) {
        NUMBER(node->kind, 0, rules->node_kind_count - 1);
        NUMBER(node->x, 0, COLONY_SIZE - 1);
        NUMBER(node->y, 0, COLONY_SIZE - 1);
        COUNT(node->left);
        int64_t gone_at = node_gone_at(node), back_at = node_back_at(node);
        NUMBER(gone_at, 0, (int64_t)NODE_TICK_MAX);
        NUMBER(back_at, gone_at, MIN(gone_at + UINT32_MAX, (int64_t)NODE_TICK_MAX));
        if (codec->reading)
            node_set_absence(node, gone_at, back_at);
    }
}

static void code_building_kinds(Codec *codec, Colony *colony)
{
    Rules *rules = colony->rules;
    NUMBER(rules->building_kind_count, 1, MAX_BUILDING_KINDS);
    for (BuildingKind *kind = rules->buildings; kind < rules->buildings + rules->building_kind_count; kind++) {
        TEXT(kind->id);
        FLAG(kind->placeable);
        FLAG(kind->welcomes);
        COUNT(colony->most_built[kind - rules->buildings]);
        FLAG(kind->seasonal);
        NUMBER(kind->width, 1, COLONY_SIZE);
        NUMBER(kind->height, 1, COLONY_SIZE);
        NUMBER(kind->range, 0, COLONY_SIZE);
#define X(name) COUNT(kind->name);
        X(level)
        X(xp)
        X(beds)
        X(workers)
        X(work_ticks)
        X(gathers)
        X(attack)
        X(guard_attack)
#undef X
        for (int i = 0; i < MAX_INPUTS; i++)
            code_load(codec, &kind->inputs[i]);
        code_load(codec, &kind->output);
        code_cost(codec, rules, kind->cost);
    }
}

static void code_buildings(Codec *codec, Colony *colony)
{
    for (int32_t slot = 0; slot < MAX_BUILDINGS; slot++) {
        Building *each = codec->reading || slot < colony->building_slots ? &colony->buildings[slot] : &(Building){0};
        FLAG(each->stands);
        if (!each->stands)
            continue;
        codec->building_slots = MAX(codec->building_slots, slot + 1);
        FLAG(each->damaged);
        NUMBER(each->kind, 0, colony->rules->building_kind_count - 1);
        NUMBER(each->x, 0, COLONY_SIZE - 1);
        NUMBER(each->y, 0, COLONY_SIZE - 1);
        NUMBER(each->width, 1, COLONY_SIZE - each->x);
        NUMBER(each->height, 1, COLONY_SIZE - each->y);
        NUMBER(each->next_node, 0, MAX_NEAR_NODES - 1);
    }
}

static void code_roads(Codec *codec, Colony *colony)
{
    for (uint64_t *row = colony->roads->rows; row < colony->roads->rows + COLONY_SIZE; row++) {
        uint32_t west = (uint32_t)*row, east = (uint32_t)(*row >> 32);
        NUMBER(west, 0, UINT32_MAX);
        NUMBER(east, 0, UINT32_MAX);
        if (codec->reading)
            *row = (uint64_t)east << 32 | west;
    }
}

static void code_trip(Codec *codec, const Colony *colony, Trip *trip)
{
    TICK(trip->left_at);
    COUNT(trip->out_ticks);
    COUNT(trip->work_ticks);
    COUNT(trip->back_ticks);
    TILE(trip->stand);
    BUILDING(trip->workplace, NONE);
    SLOT(trip->node, colony->node_count);
    for (int i = 0; i < MAX_INPUTS; i++)
        code_load(codec, &trip->took[i]);
    code_load(codec, &trip->brings);
    FLAG(trip->for_order);
}

static void code_person(Codec *codec, Person *person, Nature *nature)
{
    TEXT(person->name);
    TEXT(person->skin);
    TEXT(person->hair);
    TEXT(person->clothes);
    for (int i = 0; i < MAX_TRAITS; i++)
        TEXT(person->traits[i]);
    for (int i = 0; i < MAX_PARTS; i++)
        TEXT(person->parts[i]);
    SLOT(nature->skill, MAX_BUILDING_KINDS);
    NUMBER(nature->walk_time_percent, 1, 10000);
    NUMBER(nature->meal_percent, 1, 10000);
    NUMBER(nature->skill_time_percent, 1, 10000);
}

static void code_guests(Codec *codec, Colony *colony)
{
    for (Guest *each = colony->guests; each < colony->guests + MAX_GUESTS; each++) {
        COUNT(each->id);
        if (!each->id)
            continue;
        code_person(codec, &each->person, &each->nature);
        FLAG(each->ready);
        TICK(each->came_at);
        TICK(each->leaves_at);
        Quest *quest = &each->quest;
        NUMBER(quest->type, 0, QUEST_TYPES - 1);
        if (quest->type == QUEST_CUSTOM)
            TEXT(quest->custom_type);
        if (quest->type == QUEST_RAID || quest->type == QUEST_POPULATION || quest->type == QUEST_CUSTOM)
            SLOT(quest->target, 0);
        else
            NUMBER(quest->target, 0, (quest->type == QUEST_BUILD ? MAX_BUILDING_KINDS : MAX_RESOURCES) - 1);
        NUMBER(quest->amount, 1, MAX_STOCK);
        NUMBER(quest->tally, 0, MAX_STOCK);
    }
}

static void code_colonists(Codec *codec, Colony *colony)
{
    for (int32_t slot = 0; slot < MAX_COLONISTS; slot++) {
        Colonist *each = codec->reading || slot < colony->colonist_slots ? &colony->colonists[slot] : &(Colonist){0};
        COUNT(each->id);
        if (!each->id)
            continue;
        Person *person = ARENA_NEW(codec->arena, Person);
        if (!codec->reading)
            people_read(colony, each, person);
        code_person(codec, person, &each->nature);
        if (codec->reading)
            people_write(colony, slot, person);
        BUILDING(each->job, NONE);
        BUILDING(each->pin, NONE);
        NUMBER(each->waiting, 0, WAITING_KINDS - 1);
        NUMBER(each->needs, 0, MAX_RESOURCES - 1);
        NUMBER(each->patience_percent, 1, 10000);
        NUMBER(each->due, colony->tick + 1, VALUE_INT_MAX);
        TICK(each->seen_at);
        TICK(each->hungry_at);
        NUMBER(each->hauls, 0, VALUE_INT_MAX);
        code_trip(codec, colony, &each->trip);
    }
}

static void code_battle(Codec *codec, Colony *colony)
{
    Battle *battle = colony->battle;
    NUMBER(battle->goblin_count, 0, MAX_GOBLINS);
    NUMBER(battle->fighter_count, 0, MAX_FIGHTERS);
    TICK(battle->began_at);
    for (int wave = 0; wave < MAX_WAVES; wave++)
        TILE(battle->origins[wave]);
    for (Goblin *goblin = battle->goblins; goblin < battle->goblins + battle->goblin_count; goblin++) {
        code_goblin_kind(codec, &goblin->kind);
        NUMBER(goblin->phase, 0, ESCAPED);
        NUMBER(goblin->wave, 0, MAX_WAVES - 1);
        NUMBER(goblin->step, 0, MAX_ROUTE_TILES - 1);
        COUNT(goblin->health);
        TICK(goblin->moves_at);
        TICK(goblin->swings_at);
    }
    for (Fighter *fighter = battle->fighters; fighter < battle->fighters + battle->fighter_count; fighter++) {
        TEXT(fighter->player);
        COUNT(fighter->health);
        COUNT(fighter->defence);
        TICK(fighter->rested_at);
        TICK(fighter->up_at);
    }
}

static const CodecPart PARTS[] = {{"rules", code_rules},
                                  {"colony", code_colony},
                                  {"resources", code_resources},
                                  {"nodes", code_nodes},
                                  {"building_kinds", code_building_kinds},
                                  {"buildings", code_buildings},
                                  {"roads", code_roads},
                                  {"colonists", code_colonists},
                                  {"guests", code_guests},
                                  {"battle", code_battle},
                                  {NULL}};

static bool is_all_zero(Value list)
{
    EACH_ITEM (item, list)
        if (item->type != VALUE_INT || item->integer)
            return false;
    return true;
}

static void code_parts(Codec *codec, Colony *colony, const CodecPart *parts, bool may_lack)
{
    for (const CodecPart *part = parts; part->name && !codec->broken; part++) {
        if (codec->reading && may_lack && !value_has(codec->record, part->name))
            continue;
        codec->name = part->name;
        codec->list = codec->reading ? value_get(codec->record, codec->name) : V_EMPTY_LIST;
        codec->next = 0;
        part->code(codec, colony);
        if (codec->reading)
            codec->broken |= codec->next != codec->list.count;
        else if (!may_lack || !is_all_zero(codec->list))
            value_add(codec->arena, &codec->record, codec->name, codec->list);
    }
}

static void code(Codec *codec, Colony *colony)
{
    code_parts(codec, colony, PARTS, false);
    code_parts(codec, colony, LATER_PARTS, true);
}

Value colony_encode(Arena *arena, const Colony *colony)
{
    Codec codec = {arena, .record = V_EMPTY_MAP};
    code(&codec, (Colony *)colony);
#define X(name, unstated)                                                                                              \
    if (colony->rules->name != (unstated))                                                                             \
        value_add(arena, &codec.record, #name, v_int(colony->rules->name));
    EACH_LATER_NUMBER(X)
#undef X
    return codec.record;
}

/* These are stored by name, and left out while they are unstated, so a colony's hash outlasts the adding of one. */
static int32_t read_later_number(Value record, const char *name, int32_t unstated)
{
    return value_has(record, name) ? (int32_t)MAX(MIN(value_int(record, name), LATER_NUMBER_MOST), 0) : unstated;
}

Status colony_decode(Arena *arena, Value record, Colony *colony)
{
    Codec codec = {arena, .reading = true, .record = record};
    code(&codec, colony);
    if (codec.broken)
        return fail(arena, "corrupt", "a stored colony's %s cannot be read", codec.name);
#define X(name, unstated) colony->rules->name = read_later_number(record, #name, unstated);
    EACH_LATER_NUMBER(X)
#undef X
    colony->building_slots = MAX(codec.building_slots, 1);
    colony_derive(colony);
    /* This changes nothing in a sound record, and keeps any other from sending goods to a belt or depot that is not
     * there. */
    EACH_COLONIST (Colonist, colonist, colony)
        haulage_keeps_to(colony, &colonist->trip);
    return OK;
}

const char *colony_hash(Arena *arena, const Colony *colony)
{
    SCRATCH(scratch);
    Value json = json_encode(&scratch, colony_encode(&scratch, colony));
    return id_of(arena, json.text, json.count);
}
