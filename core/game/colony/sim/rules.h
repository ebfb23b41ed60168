/* The balance numbers, as the state holds them. Kinds keep their slot for good, so stock and buildings whose
 * definition has gone stay where they are, inert, until it returns. */
#pragma once

#include "base/status.h"

enum {
    MAX_RESOURCES = 32,
    MAX_NODE_KINDS = 16,
    MAX_BUILDING_KINDS = 64,
    MAX_GOBLIN_KINDS = 12,
    MAX_CARAVAN_KINDS = 8,
    MAX_QUIRKS = 32,
    MAX_WORN = 4, /* kinds of resource that colonists wear or wield */
    MAX_LEVELS = 50,
    MAX_TIERS = 10,
    MAX_INPUTS = 3,
    MAX_SEATS = 8,
    MAX_STOCK = 1000000000,
    KIND_SIZE = 33,
    NONE = -1, /* in place of a slot */
};

#define MILL "mill"
#define ROAD "road"

/* Each is at least 0, and is under this name in the `numbers` of the rules. */
#define EACH_NUMBER(X)                                                                                                 \
    X(gather_xp)                                                                                                       \
    X(refund_percent)                                                                                                  \
    X(repair_percent)                                                                                                  \
    X(damaged_time_percent)                                                                                            \
    X(hungry_time_percent)                                                                                             \
    X(patience_ticks)                                                                                                  \
    X(arrival_meal_ticks)                                                                                              \
    X(winter_every_ticks)                                                                                              \
    X(winter_ticks)                                                                                                    \
    X(first_visit_ticks)                                                                                               \
    X(early_visits)                                                                                                    \
    X(early_visits_ticks)                                                                                              \
    X(visit_soonest_ticks)                                                                                             \
    X(visit_latest_ticks)                                                                                              \
    X(visit_wait_ticks)                                                                                                \
    X(order_first)                                                                                                     \
    X(order_step)                                                                                                      \
    X(order_most)                                                                                                      \
    X(order_xp_percent)                                                                                                \
    X(first_raid_ticks)                                                                                                \
    X(raid_every_ticks)                                                                                                \
    X(raid_notice_ticks)                                                                                               \
    X(raid_call_ticks)                                                                                                 \
    X(fewest_goblins)                                                                                                  \
    X(colonists_per_goblin)                                                                                            \
    X(goblin_growth_percent)                                                                                           \
    X(goblin_xp)                                                                                                       \
    X(theft_percent)                                                                                                   \
    X(fighter_health)                                                                                                  \
    X(strike_ticks)                                                                                                    \
    X(windup_ticks)                                                                                                    \
    X(knockout_ticks)

/* The same, for those that a stored colony or journal may lack, with the value that it was then played under. This is
 * how the simulation's behaviour changes: behind a number here, which reaches each colony as a journalled input. */
#define EACH_LATER_NUMBER(X)                                                                                           \
    X(jobs_follow_need, 0)                                                                                             \
    X(escape_percent, 25)                                                                                              \
    X(raid_tactics, 0)                                                                                                 \
    X(reserve_trips, 0)                                                                                                \
    X(reload_ticks, 0)                                                                                                 \
    X(refit_ticks, 0)                                                                                                  \
    X(day_ticks, 0)                                                                                                    \
    X(night_ticks, 0)                                                                                                  \
    X(quirk_news_ticks, 0)                                                                                             \
    X(winter_notice_ticks, 0)                                                                                          \
    X(first_caravan_ticks, 0)                                                                                          \
    X(caravan_every_ticks, 0)                                                                                          \
    X(caravan_stay_ticks, 0)                                                                                           \
    X(trade_lot, 0)                                                                                                    \
    X(trade_depth, 0)                                                                                                  \
    X(markup_percent, 0)                                                                                               \
    X(recovery_percent, 0)

typedef struct Load {
    int32_t resource, amount; /* an amount of 0 is nothing */
} Load;

/* Percentages of the usual. */
typedef struct Pace {
    int32_t work, walk, appetite;
} Pace;

typedef struct ResourceKind {
    char id[KIND_SIZE];
    bool defined;
    int32_t value;                       /* towards a delivery order */
    int32_t feeds_ticks;                 /* 0 unless it is food */
    bool is_coin;                        /* caravans pay in it */
    bool worn_in_winter;                 /* and otherwise at work */
    int32_t wear_ticks;                  /* 0 unless it is worn */
    Pace pace;                           /* of whoever wears it */
    int32_t price, winter_price_percent; /* of a lot */
    int32_t depth;                       /* or 0 for `trade_depth` */
} ResourceKind;

typedef struct NodeKind {
    char id[KIND_SIZE];
    bool defined, seasonal;
    int32_t resource, amount, harvests, respawn_ticks;
} NodeKind;

/* For the kinds that are laid by the tile, other than ROAD. */
typedef enum Laid { NOT_LAID, LAID_WALL, LAID_GATE, LAID_BELT } Laid;

typedef struct BuildingKind {
    char id[KIND_SIZE];
    bool placeable, seasonal, wintry, welcomes, trades;
    int32_t width, height, level, xp, beds, workers;
    int32_t work_ticks;
    Load inputs[MAX_INPUTS], output;
    int32_t range;   /* in tiles, of gathering, arrows, a depot or a boost */
    int32_t gathers; /* a bit for each kind of node */
    int32_t attack, guard_attack;
    Laid laid;
    int32_t health;         /* of a wall or gate */
    int32_t step_ticks;     /* of a belt, for each tile */
    int32_t carries, holds; /* of a depot: on a cart, and in all */
    int32_t boost;          /* percent more speed for the workplaces in range */
    int32_t cost[MAX_RESOURCES];
} BuildingKind;

typedef enum Role { LOOTER, ARCHER, WRECKER, CHIEF } Role;

typedef struct GoblinKind {
    char id[KIND_SIZE];
    int32_t health, hit, step_ticks;
    int32_t every; /* each goblin whose number is a multiple of this, unless a rarer kind takes it */
    Role role;
    int32_t level;  /* of the colony, from which it comes */
    int32_t range;  /* in tiles, of an archer's arrows or a chief's swing */
    int32_t weight; /* how many goblins it counts as; 0 is 1 */
} GoblinKind;

typedef struct CaravanKind {
    char id[KIND_SIZE];
    uint32_t buys, sells; /* a bit for each resource */
} CaravanKind;

typedef enum Occasion {
    AT_NIGHT,
    BY_DAY,
    IN_COMPANY,
    ALONE,
    WITH_KINDRED,
    IN_WINTER,
    IN_SUMMER,
    FAR_OUT,
    NEAR_HOME,
    WHEN_EQUIPPED,
    BEFORE_A_RAID,
    WITH_A_CARAVAN,
    OCCASIONS
} Occasion;

typedef struct Quirk {
    char id[KIND_SIZE];
    Occasion when;
    Pace up, down; /* on that occasion, and otherwise */
} Quirk;

/* What the config calls each, in the enums' order. LAID_NAMES starts at LAID_WALL. */
extern const char *const LAID_NAMES[], *const ROLE_NAMES[], *const OCCASION_NAMES[];

/* Of the Mill. */
typedef struct MillTier {
    int32_t capacity, level;
    int32_t cost[MAX_RESOURCES];
} MillTier;

typedef struct Rules {
#define X(name) int32_t name;
    EACH_NUMBER(X)
#undef X
#define X(name, unstated) int32_t name;
    EACH_LATER_NUMBER(X)
#undef X
    int32_t resource_count, node_kind_count, building_kind_count, goblin_kind_count, level_count, tier_count;
    ResourceKind resources[MAX_RESOURCES];
    NodeKind nodes[MAX_NODE_KINDS];
    BuildingKind buildings[MAX_BUILDING_KINDS];
    GoblinKind goblins[MAX_GOBLIN_KINDS];
    int32_t levels[MAX_LEVELS]; /* the XP for level 2, 3 and so on */
    MillTier tiers[MAX_TIERS];
    int32_t caravan_kind_count, quirk_count;
    CaravanKind caravans[MAX_CARAVAN_KINDS];
    Quirk quirks[MAX_QUIRKS];
} Rules;

/* Each gives a slot, or NONE. */
int32_t rules_resource(const Rules *rules, const char *id);
int32_t rules_node_kind(const Rules *rules, const char *id);
int32_t rules_building_kind(const Rules *rules, const char *id);
int32_t rules_quirk(const Rules *rules, const char *id);
int32_t rules_coin(const Rules *rules);

/* `given` is `{numbers, levels, tiers, resources, nodes, buildings, goblins, caravans, quirks}`, with the fields above
 * by name and ids in place of slots; resources, tiers and levels are lists. It names only what it defines. Refuses with
 * `too_many_kinds` when the slots have run out, and the rules are then part changed. */
Status rules_set(Arena *arena, Rules *rules, Value given);
