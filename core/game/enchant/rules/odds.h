/* Scrolls, VIP tiers and the rule of an attempt. Pure. Chances and multipliers are in millionths. */
#pragma once

#include "base/rng.h"
#include "base/status.h"
#include "game/enchant/rules/design.h"

enum { CERTAIN = 1000000, PERCENT = CERTAIN / 100, NO_VIP = CERTAIN, DESTROYED = -1 };

typedef enum OnFail { FAIL_CRYSTALIZE, FAIL_KEEP, FAIL_DECREASE, FAIL_RESET } OnFail;

typedef struct ChanceRow {
    int from, to; /* the levels being attempted */
    int32_t chance[KIND_COUNT];
    const char *announce;
    int line;
    const struct XmlElement *source;
} ChanceRow;

typedef struct Scroll {
    const char *id;
    Grade grade;
    Target target;
    bool takes_jewels; /* it is for armor, and its id has no entry for jewels */
    OnFail on_fail;
    int increment, min_level, reset_level, safe_max, safe_max_full;
    int own_cap[TARGET_COUNT]; /* 0 for none */
    int server_cap;
    int32_t bonus;
    Value items;           /* the ids that it is limited to, if any */
    const ChanceRow *rows; /* in order. The first covers `min_level` + 1 */
    size_t row_count;

    const char *path;
    int line;
    const struct XmlElement *source;
    const struct XmlDocument *document;
} Scroll;

typedef struct Tier {
    const char *name, *path;
    int line;
    int32_t multiplier;
} Tier;

typedef struct OddsTable {
    Scroll *scrolls;
    Tier *tiers;
    size_t scroll_count, tier_count;
    const char *version; /* a hash of all that the odds depend on */
} OddsTable;

#define EACH_SCROLL(scroll, table)                                                                                     \
    for (const Scroll *scroll = (table)->scrolls; scroll < (table)->scrolls + (table)->scroll_count; scroll++)
#define EACH_TIER(tier, table)                                                                                         \
    for (const Tier *tier = (table)->tiers; tier < (table)->tiers + (table)->tier_count; tier++)
#define EACH_ROW(row, scroll)                                                                                          \
    for (const ChanceRow *row = (scroll)->rows; row < (scroll)->rows + (scroll)->row_count; row++)

typedef struct Odds {
    int32_t row_chance, multiplier, bonus, chance;
    int level;                  /* before the attempt */
    int on_success, on_failure; /* the new level, or DESTROYED */
} Odds;

/* These give NULL if there is none. A tier's name may be in any letter case. */
const Scroll *table_entry(const OddsTable *table, const char *id, Target target);
const Tier *table_tier(const OddsTable *table, const char *name);
/* The entry that applies to that kind of gear. Refuses with `not_a_scroll` or `wrong_target`. */
Status table_choose(Arena *arena, const OddsTable *table, const char *id, Kind kind, const Scroll **scroll);

bool scroll_takes(const Scroll *scroll, Kind kind);
bool scroll_fits(const Scroll *scroll, const Design *design);
int scroll_cap(const Scroll *scroll, Kind kind);
/* False if it cannot be used on an item that is at `level`. */
bool scroll_odds(const Scroll *scroll, Kind kind, int level, int32_t multiplier, Odds *odds);
/* The same two as refusals: `wrong_grade` or `wrong_item`, and `below_min_level` or `at_cap`. */
Status scroll_check_fit(Arena *arena, const Scroll *scroll, const Design *design);
Status scroll_check_odds(Arena *arena, const Scroll *scroll, Kind kind, int level, int32_t multiplier, Odds *odds);
/* The `announce` of each row that a success reaches or jumps over, lowest first. */
Value scroll_announcements(Arena *arena, const Scroll *scroll, const Odds *odds);

/* Gives the new level, or DESTROYED. A `roll` below the chance is a success. */
int odds_roll(const Odds *odds, Chance *chance, int32_t *roll);
/* The new level, or "destroyed". */
Value odds_level_value(int level);
Value percent_value(int32_t millionths);
