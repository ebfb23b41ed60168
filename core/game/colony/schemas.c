#include "game/colony/schemas.h"

#include "features/items/items.h"
#include "game/colony/sim/terrain.h"

enum { MAX_SIDE = 8, MOST = 1000000 };

// clang-format off
#define AMOUNTS(name, doc, most) {name, SCHEMA_MAP, doc, 0, most, .of = OF(SCHEMA_INT, .min = 1, .max = MOST), DEFAULT_EMPTY}
#define COST AMOUNTS("cost", "Of each resource.", MAX_RESOURCES)
#define SHOWN_NAME {"name", SCHEMA_WORDS, "What players call it.", .max = 100}
#define ABOUT {"about", SCHEMA_WORDS, "What it does, in a line.", .max = 200, .optional = true}
#define WHOLE(name, doc, least, most, usual) {name, SCHEMA_INT, doc, least, most, DEFAULT_INT(usual)}
#define PERIOD(name, doc, least, usual) {name, SCHEMA_DURATION, doc, least, 365 * DAY_MS, DEFAULT_TEXT(usual)}
#define RATE(name, doc) WHOLE(name, doc, 25, 400, 100)
#define SECTION(name, doc, ...) {name, SCHEMA_RECORD, doc, DEFAULT_EMPTY, .fields = FIELDS(__VA_ARGS__)}
#define PACE RATE("work", "Working speed, in percent."), RATE("walk", "Walking speed, in percent."), RATE("appetite", "How much they eat, in percent.")
#define SAYING(name, doc) {name, SCHEMA_WORDS, doc, .max = 100, .optional = true}
#define WARES(name, doc) {name, SCHEMA_LIST, doc, 0, MAX_RESOURCES, .of = OF(SCHEMA_NAME), DEFAULT_EMPTY}
#define OPTIONAL_LOOK {"look", LOOK, .doc = "Its shape.", .optional = true}
// clang-format on

const Schema RESOURCE_FIELDS[] = {
    {"id", SCHEMA_NAME, "Also the id of an item."},
    ITEM_FIELDS,
    WHOLE("value", "Towards a delivery order.", 0, 1000, 1),
    {"feeds", SCHEMA_DURATION, "How long one keeps a colonist fed, if it is food.", SECOND_MS, 7 * DAY_MS,
     .optional = true},
    {"worn", SCHEMA_RECORD, "Colonists take one from the Mill, and it changes their pace until it wears out.",
     .optional = true,
     .fields = FIELDS(
         {"lasts", SCHEMA_DURATION, NULL, MINUTE_MS, 30 * DAY_MS},
         {"winter", SCHEMA_BOOL, "It is for winter alone. Otherwise it is for those at work.", DEFAULT_BOOL(false)},
         PACE)},
    {"price", SCHEMA_INT, "What a caravan usually pays for a lot. Without it, that is the lot's `value`.", 0, MOST,
     .optional = true},
    {"depth", SCHEMA_INT, "In place of `trade.depth`.", 1, MOST, .optional = true},
    WHOLE("winter_price_percent", "Of that, in winter.", 10, 1000, 100),
    {"coin", SCHEMA_BOOL, "Caravans pay in it, and the Mill holds any amount. One resource may be.",
     DEFAULT_BOOL(false)},
    OPTIONAL_LOOK,
    {NULL},
};

const Schema BUILDING_FIELDS[] = {
    SHOWN_NAME,
    ABOUT,
    {"width", SCHEMA_INT, "In tiles. A new size applies to new buildings.", 1, MAX_SIDE},
    {"height", SCHEMA_INT, "In tiles.", 1, MAX_SIDE},
    COST,
    {"placeable", SCHEMA_BOOL, "Players may build it.", DEFAULT_BOOL(true)},
    WHOLE("level", "The colony's level that unlocks it.", 1, MAX_LEVELS + 1, 1),
    WHOLE("xp", "For each one more than have ever stood at once.", 0, MOST, 0),
    WHOLE("beds", "Colonists that it houses.", 0, MAX_COLONISTS, 0),
    {"welcomes", SCHEMA_BOOL, "Visitors come, and wait there.", DEFAULT_BOOL(false)},
    {"trades", SCHEMA_BOOL, "Caravans come, and stop there.", DEFAULT_BOOL(false)},
    WHOLE("workers", "Colonists that it employs.", 0, MAX_SEATS, 0),
    {"work", SCHEMA_DURATION, "One worker's time there on each trip.", SECOND_MS, DAY_MS, DEFAULT_TEXT("20s")},
    AMOUNTS("takes", "What each trip takes from the Mill.", MAX_INPUTS),
    AMOUNTS("makes", "What each trip brings back.", 1),
    {"gathers", SCHEMA_LIST, "Kinds of node that its workers harvest, in place of `makes`.", 0, MAX_NODE_KINDS,
     .of = OF(SCHEMA_NAME), DEFAULT_EMPTY},
    {"seasonal", SCHEMA_BOOL, "It stops in winter.", DEFAULT_BOOL(false)},
    {"wintry", SCHEMA_BOOL, "It works in winter alone.", DEFAULT_BOOL(false)},
    WHOLE("range", "Of gathering, of arrows, of a depot and of a boost, in tiles.", 1, 32, 7),
    WHOLE("attack", "Damage to a goblin each second.", 0, 1000, 0),
    WHOLE("guard_attack", "More for each worker.", 0, 1000, 0),
    WHOLE("carries", "Makes it a depot, whose workers cart this much at a time to the Mill.", 0, MOST, 0),
    WHOLE("holds", "What a depot can store, in all.", 1, MOST, 400),
    WHOLE("boost", "How much faster the workplaces in range work, in percent. Only the best counts.", 0, 200, 0),
    {"laid", SCHEMA_CHOICE, "It is laid by the tile, and its cost is for each.", .choices = LAID_NAMES,
     .optional = true},
    WHOLE("health", "Of a tile of wall or gate.", 1, MOST, 60),
    {"step", SCHEMA_DURATION, "A belt moves one tile, and takes on one thing, in this time.", 333, MINUTE_MS,
     DEFAULT_TEXT("2s")},
    OPTIONAL_LOOK,
    {NULL},
};

const Schema TRAIT_FIELDS[] = {
    SHOWN_NAME,
    ABOUT,
    RATE("walk", "Walking speed, in percent."),
    RATE("appetite", "How much they eat, in percent."),
    {"job", SCHEMA_NAME, "A kind of building that they have a gift for, and take by choice.", .optional = true},
    RATE("work", "Working speed there, in percent."),
    {NULL},
};

const Schema QUIRK_FIELDS[] = {
    SHOWN_NAME,
    ABOUT,
    {"when", SCHEMA_CHOICE, "The occasion for its upside; [the colony](colony.md#quirks) explains each.",
     .choices = OCCASION_NAMES},
    SECTION("up", "On that occasion.", PACE),
    SECTION("down", "At any other time.", PACE),
    SAYING("says_up", "What they say on that occasion."),
    SAYING("says_down", "And otherwise."),
    {NULL},
};

const Schema CARAVAN_FIELDS[] = {
    SHOWN_NAME,
    ABOUT,
    WARES("buys", "The resources that it pays for."),
    WARES("sells", "And those that it brings."),
    OPTIONAL_LOOK,
    {NULL},
};

const Schema NODE_FIELDS[] = {
    SHOWN_NAME,
    {"resource", SCHEMA_NAME, "What it gives."},
    {"amount", SCHEMA_INT, "From each harvest.", 1, MOST},
    {"harvests", SCHEMA_INT, "Before it runs out.", 1, MOST},
    {"respawn", SCHEMA_DURATION, "Until it is back; up to a quarter longer, by chance.", SECOND_MS, 30 * DAY_MS},
    {"count", SCHEMA_INT, "On a new map, and on any map that has none.", 0, MAX_NODES},
    WHOLE("distance", "How many tiles from the Mill its groves lie. With 0 they are anywhere, and one is near.", 0,
          MAX_NODE_DISTANCE, 0),
    {"seasonal", SCHEMA_BOOL, "It gives nothing in winter.", DEFAULT_BOOL(false)},
    OPTIONAL_LOOK,
    {"spent_look", LOOK, .doc = "Its shape once it has run out.", .optional = true},
    {NULL},
};

const Schema GOBLIN_FIELDS[] = {
    {"health", SCHEMA_INT, "At level 1.", 1, 10000},
    {"hit", SCHEMA_INT, "The damage of its swing, less a fighter's defence, and to a wall at each step.", 1, 10000},
    {"step", SCHEMA_DURATION, "For each tile.", 333, MINUTE_MS},
    WHOLE("every", "Each goblin whose number is a multiple of this is one, unless a rarer kind takes it.", 1,
          MAX_GOBLINS, 1),
    {"role", SCHEMA_CHOICE, "What it does; [the colony](colony.md#raids) explains each.", .choices = ROLE_NAMES,
     DEFAULT_TEXT("looter")},
    WHOLE("level", "The colony's level from which it comes.", 1, MAX_LEVELS + 1, 1),
    WHOLE("range", "Of an archer's arrows or a chief's swing, in tiles.", 1, 16, 3),
    WHOLE("weight", "How many goblins it counts as, towards `raids.escape_percent`.", 1, MAX_GOBLINS, 1),
    OPTIONAL_LOOK,
    {NULL},
};

static const Schema TIER_FIELDS[] = {
    {"capacity", SCHEMA_INT, "Of each resource.", 1, MAX_STOCK},
    WHOLE("level", "The colony's level that unlocks it.", 1, MAX_LEVELS + 1, 1),
    COST,
    {NULL},
};

static const Schema CONFIG_FIELDS[] = {
    WHOLE("edition",
          "Of the content that this file was written for. What later ones add is taken from the shipped file.", 1,
          EDITION, 1),
    WHOLE("max_members", "Players in one colony.", 1, MAX_FIGHTERS, 8),
    WHOLE("max_founded", "Colonies that one player may found. Deleting one frees its founding.", 0, 50, 3),
    PERIOD("founder_absence", "After a founder has not been there for this long, any member can take over.", HOUR_MS,
           "14d"),
    {"walk_speed", SCHEMA_NUMBER, "An avatar's tiles a second.", 1, 30, DEFAULT_INT(5)},
    {"road_speed", SCHEMA_NUMBER, "How many times as fast that is on a road.", 1, 3, DEFAULT_REAL(1.4)},
    {"reach", SCHEMA_NUMBER, "How far E reaches, in tiles.", 0.5, 100, DEFAULT_REAL(1.5)},
    {"harvest_cooldown", SCHEMA_DURATION, "Between one player's harvests.", 0, MINUTE_MS, DEFAULT_TEXT("600ms")},
    WHOLE("gather_xp", "For each harvest by a player.", 0, MOST, 1),
    WHOLE("refund_percent", "Of a building's cost, for demolishing it; half of that if it is damaged.", 0, 100, 50),
    WHOLE("repair_percent", "Of a building's cost, to repair it.", 0, 100, 30),
    {"levels", SCHEMA_LIST, "The XP in all for level 2, 3 and so on.", 0, MAX_LEVELS,
     .of = OF(SCHEMA_INT, .min = 1, .max = MAX_STOCK), DEFAULT_EMPTY},
    {"storage", SCHEMA_LIST, "The Mill as it starts, and then each upgrade.", 1, MAX_TIERS,
     .of = OF(SCHEMA_RECORD, .fields = TIER_FIELDS)},
    AMOUNTS("starting_stock", "What a new colony's Mill holds.", MAX_RESOURCES),
    {"resources", SCHEMA_LIST, "What the Mill stores, in the order shown.", 1, MAX_RESOURCES,
     .of = OF(SCHEMA_RECORD, .fields = RESOURCE_FIELDS)},
    {"map_seed", SCHEMA_INT, "Gives every new colony the same map and luck. Without it, each has its own.", 0,
     UINT32_MAX, .optional = true},
    {"nodes", SCHEMA_MAP, "What is gathered from.", 0, MAX_NODE_KINDS,
     .of = OF(SCHEMA_RECORD, .fields = NODE_FIELDS, .type_name = "NodeOptions"), DEFAULT_EMPTY},
    {"buildings", SCHEMA_MAP, "It must have `mill`. `road` is laid by the tile.", 1, MAX_BUILDING_KINDS,
     .of = OF(SCHEMA_RECORD, .fields = BUILDING_FIELDS, .type_name = "BuildingOptions")},
    {"traits", SCHEMA_MAP, "What a recruit can have.",
     .of = OF(SCHEMA_RECORD, .fields = TRAIT_FIELDS, .type_name = "TraitOptions"), DEFAULT_EMPTY},
    {"quirks", SCHEMA_MAP, "Traits with an upside and a downside. One counts for each colonist.", 0, MAX_QUIRKS,
     .of = OF(SCHEMA_RECORD, .fields = QUIRK_FIELDS, .type_name = "QuirkOptions"), DEFAULT_EMPTY},
    SECTION("day", "The colony's own, for quirks.", PERIOD("lasts", "With its night.", 10 * MINUTE_MS, "2h"),
            PERIOD("night", NULL, 0, "40m")),
    {"caravans", SCHEMA_MAP, "They take turns.", 0, MAX_CARAVAN_KINDS,
     .of = OF(SCHEMA_RECORD, .fields = CARAVAN_FIELDS, .type_name = "CaravanOptions"), DEFAULT_EMPTY},
    SECTION("trade", "With caravans.", PERIOD("first", "After a market is built.", SECOND_MS, "5m"),
            PERIOD("every", "From one's coming to the next's.", MINUTE_MS, "9h"),
            PERIOD("stay", "Less than that.", MINUTE_MS, "6h"),
            WHOLE("lot", "How much of a resource changes hands at a time.", 1, 1000, 10),
            WHOLE("depth",
                  "Selling this much gold's worth of a resource halves its price, and buying as much doubles it.", 1,
                  MOST, 600),
            WHOLE("markup_percent", "What a caravan asks, in percent of what it pays.", 100, 1000, 250),
            WHOLE("recovery_percent", "How much of that wears off before each caravan.", 0, 100, 30)),
    SECTION("hunger", NULL, PERIOD("arrival_meal", "How long a recruit stays fed.", 0, "1h"),
            PERIOD("patience", "How long they go hungry before leaving; each has half to one and a half times this.",
                   MINUTE_MS, "10h"),
            WHOLE("time_percent", "How long work takes while hungry.", 100, 1000, 200)),
    SECTION("winter", NULL, PERIOD("every", "From one to the next, about.", HOUR_MS, "3d"),
            PERIOD("lasts", "Less than that.", MINUTE_MS, "12h"),
            PERIOD("notice", "Between the warning and the winter.", 0, "14h")),
    SECTION("visitors", NULL, PERIOD("first", "The first comes within this of a tavern being built.", SECOND_MS, "1m"),
            WHOLE("early", "How many come soon after one another.", 1, 100, 6),
            PERIOD("early_within", "Of the tavern being built.", MINUTE_MS, "2h"),
            PERIOD("soonest", "From one of the later ones to the next.", MINUTE_MS, "6h"),
            PERIOD("latest", NULL, MINUTE_MS, "12h"), PERIOD("wait", "For their quest to be done.", MINUTE_MS, "24h")),
    SECTION("orders",
            "Whatever is on order and does not fit in the Mill counts, by its `value`, towards the next delivery.",
            WHOLE("first", "The size of the first.", 1, MAX_STOCK, 150),
            WHOLE("step", "How much larger each is than the last.", 0, MOST, 150),
            WHOLE("most", "The largest.", 1, MAX_STOCK, 50000),
            WHOLE("xp_percent", "XP for one, in percent of its size.", 0, 200, 20)),
    SECTION(
        "raids", NULL, PERIOD("first", "After the founding.", MINUTE_MS, "40m"),
        PERIOD("every", "Give or take a sixth.", 10 * MINUTE_MS, "1d"),
        PERIOD("notice", "Between the warning and the raid.", 0, "6h"),
        PERIOD("call", "Between calling a raid and its start.", SECOND_MS, "30s"),
        WHOLE("callers", "Members who must be there to call it early.", 1, MAX_FIGHTERS, 2),
        WHOLE("goblins", "In the first. Later ones have one more for each level, and 30 at most.", 1, MAX_GOBLINS, 3),
        WHOLE("colonists_per_goblin", "For one more goblin.", 1, MAX_COLONISTS + 1, 4),
        WHOLE("growth_percent", "More health for each level.", 0, 1000, 10),
        WHOLE("xp", "For each goblin, after a win.", 0, MOST, 15),
        WHOLE("escape_percent", "The raid is won if no more of the goblins than this get away.", 0, 100, 25),
        WHOLE("theft_percent", "Of each resource, if all of them get away.", 0, 100, 30),
        WHOLE("reserve", "Workshops and conveyors leave the Mill what its guards take on this many trips.", 0, 1000,
              12),
        WHOLE("damaged_time_percent", "How long work takes in a damaged building.", 100, 1000, 150)),
    {"goblins", SCHEMA_MAP, "Their kinds.", 1, MAX_GOBLIN_KINDS,
     .of = OF(SCHEMA_RECORD, .fields = GOBLIN_FIELDS, .type_name = "GoblinOptions")},
    SECTION("fight", "For a member in a raid.", WHOLE("attack", "Without gear.", 0, 10000, 3),
            WHOLE("defence", "Without gear.", 0, 10000, 0), WHOLE("health", NULL, 1, 10000, 10),
            {"reach", SCHEMA_NUMBER, "Of their strike, in tiles.", 0.5, 100, DEFAULT_REAL(1.9)},
            {"swing_reach", SCHEMA_NUMBER, "Of a goblin's.", 0.5, 100, DEFAULT_REAL(2.1)},
            PERIOD("cooldown", "Between strikes.", 333, "667ms"),
            PERIOD("windup", "Between a goblin being struck, or taking aim, and its blow.", 333, "1667ms"),
            PERIOD("reload", "Between that and its next unprovoked attack.", 333, "1333ms"),
            PERIOD("knockout", "Once they have no health.", 333, "8s")),
    {NULL},
};

const Schema COLONY_CONFIG = {NULL, SCHEMA_RECORD, .fields = CONFIG_FIELDS};
