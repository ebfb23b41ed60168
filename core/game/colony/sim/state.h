/* A colony's state: flat, and integers alone. Everything in this folder is pure: no store, no clock, no Lua.
 *
 * It is built to be skipped through. A colonist touches shared state only at the Mill's door, so a whole trip is one
 * event, and where they are in between is derived. Nodes come back when they are next looked at. */
#pragma once

#include "base/rng.h"
#include "game/colony/sim/rules.h"

enum {
    COLONY_SIZE = 64,
    COLONY_TILES = COLONY_SIZE * COLONY_SIZE, /* a tile is y * COLONY_SIZE + x */
    MAX_NODES = 600,
    MAX_BUILDINGS = 256,
    MAX_COLONISTS = 64,
    MAX_GUESTS = 8,
    MAX_TRAITS = 3,
    MAX_PARTS = 4,
    MAX_NEAR_NODES = 24,
    MAX_GOBLINS = 30,
    MAX_WAVES = 3,
    MAX_ROUTE_TILES = 80,
    MAX_FIGHTERS = 16,
    MAX_NEWS = 2 * MAX_COLONISTS + 3 * MAX_GUESTS + MAX_LEVELS + 8, /* more than one tick or input can make */
    PERSON_NAME_SIZE = 161,
    COLOR_SIZE = 8,
    WHEEL_TICKS = 512,
    BATTLE_LONGEST_TICKS = 900,
};

typedef struct Area {
    int32_t x, y, width, height;
} Area;

typedef struct Resource {
    int32_t stock;
    int32_t incoming; /* derived: on its way to the Mill, which keeps room for it */
    int32_t wanted;   /* derived: the least that a visitor is waiting to see */
    bool ordered;     /* what does not fit goes towards the delivery order */
    int64_t made;     /* by colonists, ever */
} Resource;

typedef struct Node {
    uint8_t kind, x, y;
    int32_t left;             /* harvests; see node_left */
    int64_t gone_at, back_at; /* ticks, once the last has been spoken for */
} Node;

typedef struct Building {
    bool stands, damaged;              /* a slot is free unless it stands */
    uint8_t kind, x, y, width, height; /* it keeps the footprint that it was built with */
    uint8_t next_node;                 /* of those near it */
} Building;

typedef enum Waiting { AT_WORK, NO_JOB, NO_PATH, NO_NODES, NO_INPUT, MILL_FULL, WINTER, WAITING_KINDS } Waiting;

/* From the door out to `stand`, some work there, and back. One that was cut short has only the way back. */
typedef struct Trip {
    int64_t left_at;
    int32_t out_ticks, work_ticks, back_ticks;
    int32_t stand, workplace, node;
    Load took[MAX_INPUTS], brings;
    bool for_order; /* no room was kept for what it brings */
} Trip;

/* What their traits come to. */
typedef struct Nature {
    int32_t walk_time_percent, meal_percent, skill, skill_time_percent;
} Nature;

typedef struct Colonist {
    int32_t id;       /* 0 for a free slot */
    int32_t job, pin; /* buildings: where they work, and where a player wants them to */
    Waiting waiting;
    int32_t needs; /* the resource that they are waiting on */
    Nature nature;
    int32_t patience_percent;
    int64_t due;     /* the tick at which they are next at the door */
    int64_t seen_at; /* and the last */
    int64_t hungry_at, hauls;
    Trip trip;
} Colonist;

/* Apart from the Colonist in the same slot, which is read far more often. */
typedef struct Person {
    char name[PERSON_NAME_SIZE];
    char traits[MAX_TRAITS][KIND_SIZE];
    char skin[COLOR_SIZE], hair[COLOR_SIZE], clothes[COLOR_SIZE]; /* empty to leave it to the client */
    char parts[MAX_PARTS][KIND_SIZE];
} Person;

typedef enum QuestType {
    QUEST_DELIVER,
    QUEST_BUILD,
    QUEST_STOCKPILE,
    QUEST_RAID,
    QUEST_POPULATION,
    QUEST_CUSTOM, /* of a type that a mod has defined, and reports the progress of */
    QUEST_TYPES
} QuestType;

typedef struct Quest {
    QuestType type;
    int32_t target; /* a resource, a kind of building, or NONE */
    int32_t amount;
    int32_t tally; /* what has been handed over or won, or the buildings that stood at the start */
    char custom_type[KIND_SIZE];
} Quest;

/* A visitor who is waiting. They keep their id as a colonist. */
typedef struct Guest {
    int32_t id; /* 0 for a free seat */
    bool ready; /* their quest is done, so they wait for a bed for as long as it takes */
    int64_t came_at, leaves_at;
    Quest quest;
    Nature nature;
    Person person;
} Guest;

typedef enum GoblinPhase { COMING, MARCHING, FLEEING, BEATEN, ESCAPED } GoblinPhase;

typedef struct Goblin {
    GoblinKind kind; /* a copy, with its health at this colony's level */
    GoblinPhase phase;
    int32_t wave, step, health;
    int64_t moves_at, swings_at;
} Goblin;

typedef struct Fighter {
    char player[ID_SIZE];
    int32_t health, defence;
    int64_t rested_at, up_at;
} Fighter;

typedef struct Battle {
    int32_t goblin_count; /* 0 in peace */
    int32_t fighter_count;
    int64_t began_at;
    int32_t origins[MAX_WAVES];
    Goblin goblins[MAX_GOBLINS];
    Fighter fighters[MAX_FIGHTERS];
} Battle;

typedef enum NewsType {
    NEWS_LEVEL,
    NEWS_ORDER,
    NEWS_RECRUITED,
    NEWS_LEFT,
    NEWS_KNOCK,
    NEWS_GUEST_CAME,
    NEWS_QUEST_DONE,
    NEWS_GUEST_LEFT,
    NEWS_WINTER,
    NEWS_SPRING,
    NEWS_WARNING,
    NEWS_RAID,
    NEWS_RAID_END
} NewsType;

/* What scripts hear of. `number` is the level, the order, the goblins, or the slot of the colonist or guest,
 * which is not used again before the news has been taken. */
typedef struct News {
    NewsType type;
    int32_t number, xp, person, escaped, damaged, stolen_percent;
    bool won;
} News;

#define EACH_TOTAL(X)                                                                                                  \
    X(visits)                                                                                                          \
    X(knocks)                                                                                                          \
    X(newcomers)                                                                                                       \
    X(recruited)                                                                                                       \
    X(departed)                                                                                                        \
    X(orders)                                                                                                          \
    X(winters)                                                                                                         \
    X(raids_won)                                                                                                       \
    X(raids_lost)

/* What follows from the rest, and is rebuilt when the map changes or the colony is loaded. */
typedef struct Ways {
    int32_t door;
    int32_t distance[COLONY_TILES]; /* to the door, in tenths of a tick, or UNREACHABLE */
    int16_t building_at[COLONY_TILES], node_at[COLONY_TILES];
    int16_t building_stands[MAX_BUILDINGS], node_stands[MAX_NODES]; /* the nearest tile beside each, or NONE */
    int16_t near_nodes[MAX_BUILDINGS][MAX_NEAR_NODES];
    uint8_t near_counts[MAX_BUILDINGS];
    int16_t routes[MAX_WAVES][MAX_ROUTE_TILES]; /* of the goblins, ending at the door */
    int32_t route_lengths[MAX_WAVES];
} Ways;

/* What jobs are shared out by; see needs.h. */
typedef struct Needs {
    bool is_known, guards;
    uint8_t resources[MAX_RESOURCES]; /* the Urgency of making each */
    uint64_t held_up;                 /* a bit for each kind of building that lacks its input, or room for its output */
} Needs;

typedef struct Colony {
    int64_t seed, tick;
    int64_t inputs; /* how many have been applied */
    Rng rng;
    int64_t xp, order_progress;
    int32_t level, tier;
    bool winter, raid_warned;
    int64_t season_ends_at, raid_at;
    int64_t knock_at;        /* of the next visitor, or 0 until there is a tavern */
    int64_t raid_planned_at; /* differs from `raid_at` once the raid has been called early */
#define X(name) int64_t name;
    EACH_TOTAL(X)
#undef X
    Resource resources[MAX_RESOURCES];
    Colonist colonists[MAX_COLONISTS];
    Person people[MAX_COLONISTS];
    Guest guests[MAX_GUESTS];
    int32_t node_count;
    Node nodes[MAX_NODES];
    Building buildings[MAX_BUILDINGS];      /* the Mill first */
    int32_t most_built[MAX_BUILDING_KINDS]; /* that have ever stood at once; only a new record earns XP */
    bool roads[COLONY_TILES];
    Battle battle;
    Rules rules;

    /* The rest is not stored. */
    Ways ways;
    int32_t capacity;
    int64_t calendar_due, review_due;
    Needs needs;                                               /* as they were when jobs were last shared out */
    uint64_t wheel[WHEEL_TICKS], wheel_busy[WHEEL_TICKS / 64]; /* see agenda.h */
    int32_t news_count;                                        /* whoever takes the news sets this to 0 */
    News news[MAX_NEWS];
    int8_t shots[MAX_BUILDINGS]; /* the goblin that each shot at in the latest tick of a battle, or NONE */
} Colony;

#define EACH_COLONIST(Type, each, colony)                                                                              \
    for (Type *each = (colony)->colonists; each < (colony)->colonists + MAX_COLONISTS; each++)                         \
        if (each->id)
#define EACH_GUEST(Type, each, colony)                                                                                 \
    for (Type *each = (colony)->guests; each < (colony)->guests + MAX_GUESTS; each++)                                  \
        if (each->id)
#define EACH_BUILDING(Type, each, colony)                                                                              \
    for (Type *each = (colony)->buildings; each < (colony)->buildings + MAX_BUILDINGS; each++)                         \
        if (each->stands)

static inline int32_t tile_of(int32_t x, int32_t y)
{
    return y * COLONY_SIZE + x;
}

static inline const BuildingKind *kind_of(const Colony *colony, const Building *building)
{
    return &colony->rules.buildings[building->kind];
}

static inline int32_t node_left(const Colony *colony, const Node *node)
{
    return node->left || node->back_at > colony->tick ? node->left : colony->rules.nodes[node->kind].harvests;
}

static inline bool colonist_is_hungry(const Colonist *colonist)
{
    return colonist->hungry_at <= colonist->seen_at;
}

bool area_is_on_map(Area area);
/* On the map, with no node, building or door in it. Road does not count. */
bool colony_is_free(const Colony *colony, Area area);
/* NULL off the map too. */
const Building *colony_building_at(const Colony *colony, int64_t x, int64_t y);
const Colonist *colony_colonist(const Colony *colony, int64_t id);
int32_t colony_population(const Colony *colony);
/* Of any kind, for NONE. */
int32_t colony_count_buildings(const Colony *colony, int32_t kind);
/* A damaged building has half of its beds. */
int32_t colony_beds(const Colony *colony);
int32_t colony_staff(const Colony *colony, int32_t building);
void colony_report(Colony *colony, News news);
