#include "game/colony/sim/quests.h"

#include "base/text.h"

/* Of one thing being made from another. Any longer, or a circle, and it counts as out of reach. */
enum { LONGEST_CHAIN = 3 };

const char *const QUEST_NAMES[] = {"deliver", "build", "stockpile", "survive_raid", "population", NULL};

static bool wants_resource(const Quest *quest)
{
    return quest->type == QUEST_DELIVER || quest->type == QUEST_STOCKPILE;
}

Quest quest_read(const Colony *colony, Value given)
{
    Quest quest = {.target = NONE, .amount = (int32_t)value_int(given, "amount")};
    while (QUEST_NAMES[quest.type] && !text_equal(QUEST_NAMES[quest.type], value_text(given, "type")))
        quest.type++;
    if (quest.type == QUEST_CUSTOM && value_bool(given, "custom"))
        TEXT_STORE(quest.custom_type, value_text(given, "type"));
    if (wants_resource(&quest))
        quest.target = rules_resource(colony->rules, value_text(given, "target"));
    if (quest.type == QUEST_BUILD)
        quest.target = rules_building_kind(colony->rules, value_text(given, "target"));
    return quest;
}

const char *quest_type_name(const Quest *quest)
{
    return quest->type == QUEST_CUSTOM ? quest->custom_type : QUEST_NAMES[quest->type];
}

const char *quest_target(const Colony *colony, const Quest *quest)
{
    if (quest->target == NONE)
        return NULL;
    return wants_resource(quest) ? colony->rules->resources[quest->target].id
                                 : colony->rules->buildings[quest->target].id;
}

/* Of a kind of building, how many `supply` pays for. */
static int64_t affordable(const Colony *colony, const BuildingKind *kind, const int64_t supply[MAX_RESOURCES])
{
    int64_t count = kind->placeable && !kind->laid && kind->level <= colony->level
                        ? MAX_BUILDINGS - colony_count_buildings(colony, NONE)
                        : 0;
    for (int32_t i = 0; i < colony->rules->resource_count; i++)
        if (kind->cost[i])
            count = kind->cost[i] > MAX(colony->capacity, colony->resources[i].stock)
                        ? 0
                        : MIN(count, supply[i] / kind->cost[i]);
    return count;
}

/* One worker's, who spends as long on the way as at work. */
static int64_t output_of(const Colony *colony, int32_t slot, int64_t ticks, const int64_t supply[MAX_RESOURCES])
{
    const BuildingKind *kind = &colony->rules->buildings[slot];
    if (!kind->workers || !kind->output.amount ||
        (!colony_count_buildings(colony, slot) && !affordable(colony, kind, supply)))
        return 0;
    int64_t trips = ticks / (2 * MAX(kind->work_ticks, 1));
    for (const Load *input = kind->inputs; input < kind->inputs + MAX_INPUTS && input->amount; input++)
        trips = MIN(trips, supply[input->resource] / input->amount);
    return trips * kind->output.amount;
}

/* How much of each resource the colony could lay hands on within a visitor's wait. */
static void find_supply(const Colony *colony, int64_t supply[MAX_RESOURCES])
{
    const Rules *rules = colony->rules;
    int64_t wait = rules->visit_wait_ticks, season_left = colony->season_ends_at - colony->tick;
    int64_t mild =
        colony->winter ? MAX(wait - season_left, 0) : MIN(wait, MAX(season_left, wait - rules->winter_ticks));
    int64_t by_hand[MAX_RESOURCES] = {0};
    for (const Node *node = colony->nodes; node < colony->nodes + colony->node_count; node++) {
        const NodeKind *kind = &rules->nodes[node->kind];
        if (kind->defined && (mild || !kind->seasonal))
            by_hand[kind->resource] += (int64_t)kind->amount * kind->harvests;
    }
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        supply[i] = by_hand[i] += colony->resources[i].stock;
    for (int link = 0; link < LONGEST_CHAIN && colony_population(colony); link++) {
        for (int32_t slot = 0; slot < rules->building_kind_count; slot++) {
            const BuildingKind *kind = &rules->buildings[slot];
            int64_t made = output_of(colony, slot, kind->seasonal ? mild : kind->wintry ? wait - mild : wait, supply);
            supply[kind->output.resource] = MAX(supply[kind->output.resource], by_hand[kind->output.resource] + made);
        }
    }
}

/* Only those who are here already, and do not wait for a crowd themselves, can be counted on. */
static int32_t count_recruitable(const Colony *colony)
{
    int32_t count = 0;
    EACH_GUEST (const Guest, guest, colony)
        count += guest->ready || guest->quest.type != QUEST_POPULATION;
    return count;
}

Range quest_range(const Colony *colony, const Quest *quest)
{
    const Rules *rules = colony->rules;
    int32_t population = colony_population(colony);
    if (quest->type == QUEST_POPULATION)
        return (Range){population + 1, MIN(population + count_recruitable(colony), MAX_COLONISTS - 1)};
    if (quest->type == QUEST_RAID)
        return (Range){1, !colony->battle->goblin_count &&
                              colony->raid_at + BATTLE_LONGEST_TICKS < colony->tick + rules->visit_wait_ticks};
    if (quest->custom_type[0])
        return (Range){1, MAX_STOCK};
    if (quest->target == NONE)
        return (Range){1, 0};
    int64_t supply[MAX_RESOURCES];
    find_supply(colony, supply);
    if (quest->type == QUEST_BUILD) {
        const BuildingKind *kind = &rules->buildings[quest->target];
        return (Range){1, text_equal(kind->id, ROAD) ? 0 : (int32_t)affordable(colony, kind, supply)};
    }
    int32_t most = rules->resources[quest->target].defined ? (int32_t)MIN(supply[quest->target], MAX_STOCK) : 0;
    return quest->type == QUEST_DELIVER
               ? (Range){1, most}
               : (Range){colony->resources[quest->target].stock + 1, MIN(most, colony->capacity)};
}

void quest_begin(const Colony *colony, Quest *quest)
{
    quest->tally = quest->type == QUEST_BUILD ? colony_count_buildings(colony, quest->target) : 0;
}

int32_t quest_progress(const Colony *colony, const Quest *quest)
{
    switch (quest->type) {
    case QUEST_BUILD:
        return MAX(colony_count_buildings(colony, quest->target) - quest->tally, 0);
    case QUEST_STOCKPILE:
        return colony->resources[quest->target].stock;
    case QUEST_POPULATION:
        return colony_population(colony);
    default:
        return quest->tally;
    }
}
