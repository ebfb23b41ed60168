#include "game/golem/schemas.h"

#include "game/golem/rules/rules.h"
#include "host/content/looks.h"
#include "host/time/time.h"

enum { MOST_WEIGHT = 1000000 };

const Schema SPECIES_FIELDS[] = {
    {"name", SCHEMA_WORDS, "What players call it.", .max = 100},
    REAL_SETTING("multiplier", "Of its power.", 0.01, 100, 1),
    REAL_SETTING("weight", "Among drops and mutations. With none it is secret.", 0, MOST_WEIGHT, 0),
    SHARE_SETTING("fertility", "What each such parent adds to the chance of a mutation.", 0),
    WHOLE_SETTING("min_rarity", "Of a secret one: the lower parent needs this for a child to be of it.", 1, RARITIES, 1),
    {"look", LOOK, .doc = "Its shape, about a tile across.", .optional = true},
    {NULL},
};

const Schema RECIPE_FIELDS[] = {
    {"makes", SCHEMA_NAME, "A species."},
    {"parents", SCHEMA_LIST, "Two species, in any order; or one, to go with any other.", 1, 2, .of = OF(SCHEMA_NAME)},
    WHOLE_SETTING("min_generation", "Of the child.", 0, 1000, 0),
    WHOLE_SETTING("min_rarity", "Of the lower parent.", 1, RARITIES, 1),
    SHARE_SETTING("min_float", "Of the parents' average.", 0),
    WHOLE_SETTING("bonus", "Rarities that it adds.", 0, RARITIES, 1),
    WHOLE_SETTING("ceiling", "The rarity where that bonus stops.", 1, RARITIES, 9),
    {"mutation", SCHEMA_NAME, "One of the config's `mutations`, for the child to carry.", .optional = true},
    {NULL},
};

const Schema DROP_EVENT_FIELDS[] = {
    {"name", SCHEMA_WORDS, "What players call it.", .max = 100},
    {"from", SCHEMA_LINE, "UTC, as in `\"sat 00:00\"`, or `\"18:00\"` for every day.", DEFAULT_TEXT("00:00")},
    {"to", SCHEMA_LINE, "Written the same way. If equal to `from`, there is no gap.", DEFAULT_TEXT("00:00")},
    {"starts", SCRIPT_TIME, .doc = "It never runs before this time.", .optional = true},
    {"ends", SCRIPT_TIME, .doc = "Nor after this.", .optional = true},
    {"zones", SCHEMA_LIST, "By default, all.", 1, ZONES, .of = OF(SCHEMA_INT, .min = 1, .max = ZONES), .optional = true},
    REAL_SETTING("chance", "Multiplies the chance of a drop.", 0, 100, 1),
    {"rarities", SCHEMA_MAP, "Weights in place of the usual ones, up to mythic.", .of = OF(SCHEMA_NUMBER, .max = MOST_WEIGHT), DEFAULT_EMPTY},
    {"species", SCHEMA_MAP, "The same for species that have no `min_rarity`.", .of = OF(SCHEMA_NUMBER, .max = MOST_WEIGHT), DEFAULT_EMPTY},
    {NULL},
};

static const Schema RARITY_FIELDS[] = {
    {"id", SCHEMA_NAME},
    {"name", SCHEMA_WORDS, "What players call it.", .max = 100},
    {"color", SCHEMA_COLOR},
    {"rainbow", SCHEMA_BOOL, "Its golems go through every hue.", DEFAULT_BOOL(false)},
    {"income", SCHEMA_INT, "Cash a second, at a float of 0.4.", 1, 1e9},
    REAL_SETTING("weight", "Among drops.", 0, MOST_WEIGHT, 0),
    WHOLE_SETTING("from_zone", "The first zone where it drops.", 1, ZONES, 1),
    REAL_SETTING("scarcity", "Multiplies the price anchor.", 0, 100, 1),
    REAL_SETTING("breed_time", "Multiplies the time that breeding takes.", 0, 10000, 1),
    {"dust", SCHEMA_INT, "For dissolving one.", 0, 1e9},
    {NULL},
};

const Schema GOLEM_CONFIG = {
    NULL, SCHEMA_RECORD,
    .fields = FIELDS(
        WHOLE_SETTING("cap", "Golems that one player holds, in all places, with eggs.", 1, 1000, 200),
        {"rarities", SCHEMA_LIST, "From the lowest.", RARITIES, RARITIES, .of = OF(SCHEMA_RECORD, .fields = RARITY_FIELDS)},
        {"species", SCHEMA_MAP, "Each under its id.", 1, MAX_SPECIES, .of = OF(SCHEMA_RECORD, .fields = SPECIES_FIELDS)},
        {"recipes", SCHEMA_LIST, "What mutations follow.", 0, MAX_RECIPES, .of = OF(SCHEMA_RECORD, .fields = RECIPE_FIELDS), DEFAULT_EMPTY},
        {"mutations", SCHEMA_MAP, "What each multiplies power by.", .of = OF(SCHEMA_NUMBER, .min = 0.01, .max = 100), DEFAULT_EMPTY},
        SETTINGS("finishes", "The float at which each begins.", SHARE_SETTING("polished", NULL, 0.2), SHARE_SETTING("chrome", NULL, 0.45),
                 SHARE_SETTING("prismatic", NULL, 0.72), SHARE_SETTING("flawless", NULL, 0.92)),
        SETTINGS("power", "As a share of the rarity's income.", REAL_SETTING("floor", "At a float of 0.", 0, 10, 0.8),
                 REAL_SETTING("float_bonus", "More at a float of 1.", 0, 10, 0.5),
                 SHARE_SETTING("near_from", "The float from which it nears the next rarity.", 0.92),
                 SHARE_SETTING("near_share", "Of the gap to that, at a float of 1.", 0.35),
                 WHOLE_SETTING("anchor_seconds", "Of power, in the lowest price.", 0, 1e6, 1800)),
        SETTINGS("income", "Of mounted golems.", SHARE_SETTING("upkeep", "What pedestals take.", 0.08),
                 SHARE_SETTING("away_share", "What a base earns while its owner is not in the quarry.", 0.25),
                 TIME_SETTING("away_for", "How long it does after they log out.", 0, "8h"),
                 REAL_SETTING("rebirth_bonus", "What each rebirth adds to its multiplier.", 0, 10, 0.25)),
        SETTINGS("drops", "From a broken rock.", SHARE_SETTING("chance", NULL, 0.04), SHARE_SETTING("lucky_chance", "With Hunter's Luck.", 0.07)),
        SETTINGS("breeding", "Its price, its time and the child's start.",
                 REAL_SETTING("time_scale", "Multiplies every breeding time and cooldown: the game's pace.", 0.0001, 1000, 1),
                 WHOLE_SETTING("cost", "Before growth.", 0, 1e9, 2500),
                 REAL_SETTING("cost_growth", "For each rarity of the better parent.", 1, 100, 3.4),
                 REAL_SETTING("mixed_cost", "Multiplies it for two species.", 0, 100, 1.5),
                 REAL_SETTING("float_cost", "More at an average float of 1.", 0, 100, 0.6),
                 TIME_SETTING("time", "Before the rarity's `breed_time`.", 0, "5m"),
                 TIME_SETTING("shortest", "Before `time_scale`.", 0, "1m"), TIME_SETTING("longest", "Before `time_scale`.", 0, "1d"),
                 REAL_SETTING("cooldown", "The parents' rest, in breeding times.", 0, 10, 1.5),
                 WHOLE_SETTING("slots", "Eggs at once.", 1, 12, 1), WHOLE_SETTING("crest_slots", "With Breeder's Crest.", 1, 12, 3),
                 SHARE_SETTING("crest_cut", "What that takes off the cooldown.", 0.3),
                 WHOLE_SETTING("hatches_per_day", "Instant Hatches that one player can use in a UTC day.", 0, 1000, 10),
                 SHARE_SETTING("float_spread", "How far a child's float can be from the average.", 0.12),
                 SHARE_SETTING("better_parent", "The chance to start at the higher rarity.", 0.4),
                 WHOLE_SETTING("most_above_worse", "Limits that start, in rarities above the lower. 9 is no limit.", 0, 9, 9)),
        SETTINGS("promotion", "The chance of one rarity more.", SHARE_SETTING("base", NULL, 0.08),
                 SHARE_SETTING("float_bonus", "More at an average float of 1.", 0.12),
                 SHARE_SETTING("pure", "More for one species and one rarity.", 0.1),
                 SHARE_SETTING("pity", "More for each breed since the last.", 0.02), SHARE_SETTING("pity_most", NULL, 0.2),
                 SHARE_SETTING("most", "In all.", 0.5), SHARE_SETTING("top_chance", "From rarity 9, in place of all that.", 0.1),
                 SHARE_SETTING("top_float", "What each parent needs for it.", 0.9)),
        SETTINGS("mutation", "The chance of another species.", SHARE_SETTING("base", NULL, 0.04),
                 SHARE_SETTING("float_bonus", "More at an average float of 1.", 0.05),
                 SHARE_SETTING("rarity_bonus", "More for each rarity above the first.", 0.005),
                 SHARE_SETTING("pity", "More for each breed since the last.", 0.01), SHARE_SETTING("pity_most", NULL, 0.1),
                 WHOLE_SETTING("certain_after", "Breeds in a row without one.", 0, 1e6, 40)),
        SETTINGS("dex", "What mining and breeding new kinds gives.",
                 SHARE_SETTING("species_bonus", "To the Dex multiplier, for each species.", 0.01), REAL_SETTING("most", "Of that multiplier.", 1, 10, 1.18),
                 SHARE_SETTING("rarity_bonus", "To the rebirth multiplier, for each rarity with all of `base_species`.", 0.05),
                 {"base_species", SCHEMA_LIST, "A mod's new species is not among these, so it takes no bonus away.", 0, MAX_SPECIES, .of = OF(SCHEMA_NAME), DEFAULT_EMPTY}))};
