/* A colony's state, in integers alone. Everything in this folder is pure: no store, no clock, no Lua.
 *
 * It is built to be skipped through. A colonist touches shared state only at the end of a trip, so a whole trip is one
 * event, and where they are in between is derived. Nodes come back, and belts move, when they are next looked at. */
#pragma once

#include "base/rng.h"
#include "game/colony/sim/rules.h"

enum {
    COLONY_SIZE = 64,
    COLONY_TILES = COLONY_SIZE * COLONY_SIZE, /* a tile is y * COLONY_SIZE + x */
    MAX_NODES = 640,
    MAX_BUILDINGS = 256,
    MAX_COLONISTS = 64,
    MAX_GUESTS = 8,
    MAX_TRAITS = 3,
    MAX_PARTS = 4,
    MAX_NEAR_NODES = 24,
    MAX_GOBLINS = 30,
    MAX_WAVES = 3,
    MAX_WRECKERS = 6,
    MAX_ROUTES = MAX_WAVES + MAX_WRECKERS,
    MAX_ROUTE_TILES = 80,
    MAX_DENTS = 48,
    MAX_BELTS = 32,
    MAX_BELT_TILES = 40,
    BELT_HOPPER = 20, /* goods that can wait in a belt's source */
    MAX_DEPOTS = 12,
    MAX_STAFFINGS = 8,
    MAX_FIGHTERS = 16,
    /* More than one tick or input can make. */
    MAX_NEWS = 2 * MAX_COLONISTS + 3 * MAX_GUESTS + MAX_LEVELS + MAX_BELTS + MAX_RESOURCES + 12,
    PERSON_NAME_SIZE = 161,
    COLOR_SIZE = 8,
    WHEEL_TICKS = 512,
    BATTLE_LONGEST_TICKS = 900,
};

typedef struct Area {
    int32_t x, y, width, height;
} Area;

/* For each row, a bit for each tile. */
typedef struct TileSet {
    uint64_t rows[COLONY_SIZE];
} TileSet;

typedef struct Resource {
    int32_t stock;
    int32_t incoming; /* derived: on its way to the Mill, which keeps room for it */
    int32_t reserve;  /* derived: what workshops and belts leave for the guards */
    int32_t wanted;   /* derived: the least that a visitor is waiting to see */
    bool ordered;     /* what does not fit goes towards the delivery order */
    bool is_uncapped; /* derived: it is the coin */
    int64_t made;     /* by colonists, ever */
} Resource;

/* Over ten thousand years. Nodes are the largest part of most colonies, so theirs are kept short. */
#define NODE_TICK_MAX ((UINT64_C(1) << 40) - 1)

typedef struct Node {
    uint8_t kind, x, y;
    uint64_t back_at : 40; /* a tick, once the last harvest has been spoken for */
    int32_t left;          /* harvests; see node_left */
    uint32_t away_ticks;   /* before that, for which it is gone */
} Node;

typedef struct Building {
    bool stands, damaged;              /* a slot is free unless it stands */
    uint8_t kind, x, y, width, height; /* it keeps the footprint that it was built with */
    uint8_t next_node;                 /* of those near it */
} Building;

/* One tile of wall or gate: its kind of building plus 1, or 0 for none, and perhaps WALL_BROKEN. */
typedef uint8_t Wall;
enum { WALL_BROKEN = 0x80 };

/* See belts.h. */
typedef struct Belt {
    uint8_t length; /* 0 for a free slot */
    uint8_t kind, resource;
    uint8_t from, to; /* buildings */
    bool drains;      /* derived: it ends at the Mill or a depot, so nothing queues on it */
    int32_t promised; /* derived: what workers have set out to put on it */
    uint64_t goods;   /* a bit for each, by its steps from the end, as they were at `moved_at` */
    int64_t moved_at;
    int16_t tiles[MAX_BELT_TILES];
} Belt;

typedef struct Depot {
    int32_t building; /* 0 for a free slot */
    int32_t total;    /* derived */
    int64_t used_at;  /* when something was last dropped there */
    int32_t held[MAX_RESOURCES];
} Depot;

typedef enum Waiting {
    AT_WORK,
    NO_JOB,
    NO_PATH,
    NO_NODES,
    NO_INPUT,
    MILL_FULL,
    WINTER,
    SUMMER,
    NO_ROAD,
    NO_LOAD,
    WAITING_KINDS
} Waiting;

/* From the door out to `stand`, some work there, and back. One that was cut short has only the way back. With a belt or
 * a depot it may start and end elsewhere: see haulage.h. */
typedef struct Trip {
    int64_t left_at;
    int32_t out_ticks, work_ticks, back_ticks;
    int32_t stand, workplace, node;
    Load took[MAX_INPUTS], brings;
    bool for_order;   /* no room was kept for what it brings */
    bool by_cart;     /* it keeps to the roads */
    bool from_depot;  /* what it brings was made earlier */
    uint8_t from, to; /* buildings, where 0 is the Mill */
    uint8_t belt;     /* that takes what it brings, plus 1 */
} Trip;

/* What a colonist's quirk and what they wear add to their Nature for now; see fit.h. */
typedef struct Fit {
    int64_t until;
    int32_t walk_time_percent, meal_percent, work_time_percent;
    bool is_up;    /* it is their quirk's occasion */
    uint8_t quirk; /* derived: its slot plus 1 */
} Fit;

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
    Fit fit;
    int32_t patience_percent;
    int64_t due;     /* the tick at which they are next at the door */
    int64_t seen_at; /* and the last */
    int64_t hungry_at, hauls;
    int64_t steady_until; /* derived, or 0: see repeat.h */
    Trip trip;
} Colonist;

/* A colonist's is kept apart from the Colonist, which is read far more often; see people.h. */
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
    int32_t route, target; /* of a wrecker: a route of its own, and the building that it ends at; or 0 */
    int32_t aim, batters;  /* tiles plus 1: where its arrow will land, and the wall that it is hitting */
    int64_t rested_at;     /* from when it attacks unprovoked */
    bool routed;           /* it flees empty-handed */
} Goblin;

/* The damage to a tile of wall in this battle. */
typedef struct Dent {
    int32_t tile, damage;
} Dent;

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
    bool has_tactics; /* `raid_tactics`, as it was at the start */
    int32_t wrecked;  /* buildings */
    int32_t dent_count;
    Dent dents[MAX_DENTS];
    /* The rest is not stored. */
    int16_t routes[MAX_ROUTES][MAX_ROUTE_TILES]; /* each wave's to the door, and then the wreckers' */
    int32_t route_lengths[MAX_ROUTES];
    int8_t shots[MAX_BUILDINGS]; /* the goblin that each shot at in the latest tick, or NONE */
} Battle;

/* What to do about one resource when a caravan is here. A price of 0 leaves the limit to caravans.c. */
typedef struct StandingOrder {
    bool sells, buys;
    int32_t sell_above, buy_below, least_price, most_price;
} StandingOrder;

typedef struct Trade {
    int64_t arrives_at; /* the next caravan, or 0 until there is a market */
    int64_t leaves_at;  /* the one that is here, or 0 */
    int64_t caravans, earned;
    int32_t glut[MAX_RESOURCES]; /* the worth of what the colony has sold lately, less what it has bought */
    StandingOrder orders[MAX_RESOURCES];
} Trade;

/* What the standing orders did when they last ran. */
typedef struct Dealings {
    int32_t gained[MAX_RESOURCES]; /* negative if sold */
    int64_t earned, spent;
} Dealings;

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
    NEWS_RAID_END,
    NEWS_WINTER_NEAR,
    NEWS_CARAVAN_CAME,
    NEWS_CARAVAN_LEFT,
    NEWS_QUIRK,
    NEWS_FIRST_MADE
} NewsType;

/* What scripts hear of. `number` is the level, the order, the goblins, or the slot of the caravan, resource, colonist
 * or guest, which is not used again before the news has been taken. */
typedef struct News {
    NewsType type;
    int32_t number, xp, person, escaped, damaged, stolen_percent;
    bool won, had_chief, chief_escaped;
    uint8_t breaches;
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

/* How a building is tied to belts, depots and boosts. */
typedef struct Links {
    uint32_t belts_in, belts_out; /* a bit for each */
    uint16_t base_distance;       /* from its base, or for a depot from the door by road */
    int16_t road_stand;           /* of a depot: the tile where carts load, or NONE */
    uint8_t base;                 /* where its workers can stay: itself, a depot, or 0 for neither */
    uint8_t depot;                /* its own slot among the depots plus 1 */
    uint8_t boost;                /* percent */
    bool is_linked;               /* its trips may be other than from the door and back */
} Links;

/* How a building is reached from the door. Distances are in tenths of a tick. */
typedef struct Access {
    int32_t distance;    /* of its stand */
    int16_t stand;       /* the nearest tile beside it, or NONE */
    uint16_t first_near; /* of its NearNodes */
    uint8_t near_count;
} Access;

/* One that a building gathers from. */
typedef struct NearNode {
    int32_t distance; /* of its stand, from the door */
    int16_t slot, stand;
    uint8_t walk; /* from the building's base, in ticks */
} NearNode;

typedef struct Ground {
    TileSet built, planted, belted;
    uint8_t homeward[COLONY_TILES / 2]; /* four bits for each tile: the first step of its way to the door */
} Ground;

/* What follows from the rest, and is rebuilt when the map changes or the colony is loaded. */
typedef struct Ways {
    int32_t door;
    int32_t workplace_count, near_count;
    uint32_t draining_belts, feeding_belts; /* a bit for each that ends at a store, and at a workshop */
    Ground *ground;
    Access *access; /* for each building */
    Links *links;   /* the same */
    NearNode *near;
    uint8_t *workplaces; /* the buildings that have seats */
} Ways;

/* What jobs are shared out by; see needs.h. */
typedef struct Needs {
    bool is_known, guards;
    uint8_t resources[MAX_RESOURCES]; /* the Urgency of making each */
    uint64_t held_up;                 /* a bit for each kind of building that lacks its input, or room for its output */
    uint32_t laden_belts, busy_depots; /* a bit for each */
} Needs;

/* How many who choose their own job were to work at each building, given those needs; see jobs.c. */
typedef struct Staffing {
    Needs needs;
    uint8_t open[MAX_BUILDINGS];
} Staffing;

/* Each pointer here and in its Ways is to one of its parts: see parts.h. */
typedef struct Colony {
    int64_t seed, tick;
    int64_t inputs; /* how many have been applied */
    Rng rng;
    int64_t xp, order_progress;
    int32_t level, tier;
    bool winter, raid_warned, winter_warned;
    int64_t season_ends_at, raid_at;
    int64_t knock_at;        /* of the next visitor, or 0 until there is a tavern */
    int64_t raid_planned_at; /* differs from `raid_at` once the raid has been called early */
#define X(name) int64_t name;
    EACH_TOTAL(X)
#undef X
    int64_t carted, conveyed; /* goods, ever */
    int64_t quirk_news_at;    /* no quirk is news before this */
    Resource resources[MAX_RESOURCES];
    int32_t most_built[MAX_BUILDING_KINDS]; /* that have ever stood at once; only a new record earns XP */
    Trade trade;
    int32_t node_count;
    int32_t colonist_slots, building_slots; /* no slot beyond these is taken, or referred to */
    uint16_t person_at[MAX_COLONISTS + 1];  /* where each slot's texts start in `people` */
    Rules *rules;
    Colonist *colonists;
    char *people;
    int64_t (*worn_until)[MAX_WORN]; /* for each colonist, in the order of `wearables` */
    Guest *guests;
    Node *nodes;
    Building *buildings; /* the Mill first */
    TileSet *roads;
    Wall *walls; /* for each tile */
    Belt *belts;
    Depot *depots;
    Battle *battle;

    /* The rest is not stored. */
    Ways ways;
    int32_t capacity;
    int32_t food_count, wearable_count;
    uint8_t foods[MAX_RESOURCES]; /* those that last longest first */
    uint8_t wearables[MAX_WORN];
    Dealings dealings;
    int64_t calendar_due, review_due;
    Needs needs;                                   /* as they were when jobs were last shared out */
    int64_t staffing_count;                        /* since the last input, season or change of population */
    Staffing *staffings;                           /* the latest of those */
    uint64_t *wheel, wheel_busy[WHEEL_TICKS / 64]; /* see agenda.h */
    int32_t news_count;                            /* whoever takes the news sets this to 0 */
    News *news;
} Colony;

#define EACH_COLONIST(Type, each, colony)                                                                              \
    for (Type *each = (colony)->colonists; each < (colony)->colonists + (colony)->colonist_slots; each++)              \
        if (each->id)
#define EACH_GUEST(Type, each, colony)                                                                                 \
    for (Type *each = (colony)->guests; each < (colony)->guests + MAX_GUESTS; each++)                                  \
        if (each->id)
#define EACH_BUILDING(Type, each, colony)                                                                              \
    for (Type *each = (colony)->buildings; each < (colony)->buildings + (colony)->building_slots; each++)              \
        if (each->stands)

#define EACH_BELT(Type, each, colony)                                                                                  \
    for (Type *each = (colony)->belts; each < (colony)->belts + MAX_BELTS; each++)                                     \
        if (each->length)
#define EACH_DEPOT(Type, each, colony)                                                                                 \
    for (Type *each = (colony)->depots; each < (colony)->depots + MAX_DEPOTS; each++)                                  \
        if (each->building)

static inline int32_t tile_of(int32_t x, int32_t y)
{
    return y * COLONY_SIZE + x;
}

static inline bool tile_set_has(const TileSet *set, int32_t tile)
{
    return set->rows[(uint32_t)tile / COLONY_SIZE] >> (uint32_t)tile % COLONY_SIZE & 1;
}

static inline void tile_set_put(TileSet *set, int32_t tile, bool is_in)
{
    uint64_t *row = &set->rows[tile / COLONY_SIZE], bit = UINT64_C(1) << tile % COLONY_SIZE;
    *row = is_in ? *row | bit : *row & ~bit;
}

static inline bool has_road(const Colony *colony, int32_t tile)
{
    return tile_set_has(colony->roads, tile);
}

static inline bool has_node(const Colony *colony, int32_t tile)
{
    return tile_set_has(&colony->ways.ground->planted, tile);
}

static inline bool is_built_on(const Colony *colony, int32_t tile)
{
    return tile_set_has(&colony->ways.ground->built, tile);
}

static inline NearNode *near_nodes(const Colony *colony, int32_t building)
{
    return colony->ways.near + colony->ways.access[building].first_near;
}

static inline const BuildingKind *kind_of(const Colony *colony, const Building *building)
{
    return &colony->rules->buildings[building->kind];
}

/* NULL if the tile has no wall or gate. */
static inline const BuildingKind *wall_kind(const Colony *colony, int32_t tile)
{
    return colony->walls[tile] ? &colony->rules->buildings[(colony->walls[tile] & ~WALL_BROKEN) - 1] : NULL;
}

/* Colonists go round a wall even when it is broken, so a raid changes nobody's way. */
static inline bool is_walled(const Colony *colony, int32_t tile)
{
    return colony->walls[tile] && wall_kind(colony, tile)->laid != LAID_GATE;
}

static inline bool is_belted(const Colony *colony, int32_t tile)
{
    return tile_set_has(&colony->ways.ground->belted, tile);
}

static inline bool is_guard_post(const BuildingKind *kind)
{
    return kind->guard_attack && !kind->output.amount && !kind->gathers;
}

static inline bool is_out_of_season(const Colony *colony, const BuildingKind *kind)
{
    return colony->winter ? kind->seasonal : kind->wintry;
}

static inline int64_t node_back_at(const Node *node)
{
    return (int64_t)node->back_at;
}

static inline int64_t node_gone_at(const Node *node)
{
    return node_back_at(node) - node->away_ticks;
}

static inline void node_set_absence(Node *node, int64_t gone_at, int64_t back_at)
{
    node->back_at = (uint64_t)back_at & NODE_TICK_MAX;
    node->away_ticks = (uint32_t)(back_at - gone_at);
}

static inline int32_t node_left(const Colony *colony, const Node *node)
{
    return node->left || node_back_at(node) > colony->tick ? node->left : colony->rules->nodes[node->kind].harvests;
}

static inline bool colonist_is_hungry(const Colonist *colonist)
{
    return colonist->hungry_at <= colonist->seen_at;
}

bool area_is_on_map(Area area);
/* On the map, with no node, building, wall, belt or door in it. Road does not count. */
bool colony_is_free(const Colony *colony, Area area);
/* Each gives a slot, or NONE. */
int32_t building_slot_at(const Colony *colony, int32_t tile);
int32_t node_slot_at(const Colony *colony, int32_t tile);
/* NULL off the map too. */
const Building *colony_building_at(const Colony *colony, int64_t x, int64_t y);
const Colonist *colony_colonist(const Colony *colony, int64_t id);
int32_t colony_population(const Colony *colony);
/* Of any kind, for NONE. */
int32_t colony_count_buildings(const Colony *colony, int32_t kind);
/* A damaged building has half of its beds. */
int32_t colony_beds(const Colony *colony);
int32_t colony_staff(const Colony *colony, int32_t building);
bool colony_is_night(const Colony *colony, int64_t tick);
void colony_report(Colony *colony, News news);
