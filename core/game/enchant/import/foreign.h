/* Another server's scrolls in one plain shape, and what its readers share. Pure. */
#pragma once

#include "game/enchant/rules/odds.h"
#include "game/enchant/xml/document.h"

#define NO_CAP 0

/* Lineage II has three scrolls of each grade for weapons, and three for the rest. */
typedef enum Family { FAMILY_NORMAL, FAMILY_BLESSED, FAMILY_CRYSTAL, FAMILY_OTHER, FAMILY_COUNT } Family;

typedef struct ForeignScroll {
    int id;
    Grade grade;
    bool for_weapons; /* or else for armor and jewels */
    OnFail on_fail;
    int reset_level, increment, min_level;
    int caps[TARGET_COUNT];
    int32_t bonus;
    /* In millionths, by the level that the item has, before `bonus`. */
    int32_t chances[KIND_COUNT][LEVEL_LIMIT];
    const char *announcements[LEVEL_LIMIT]; /* by the same level */
    const char *path;
    int line;
    struct ForeignScroll *next;
} ForeignScroll;

typedef struct Import {
    XmlReader reader; /* its problems stop the import */
    Value assumed;    /* what the files do not say: sentences */
    Value left_out;   /* what they say that cannot be carried over */
    ForeignScroll *scrolls;
} Import;

/* Each sentence is listed once. */
void import_assume(Import *import, const char *format, ...) PRINTF_LIKE(2);
void import_leave_out(Import *import, int line, const char *format, ...) PRINTF_LIKE(3);

/* A scroll with an increment of 1 and nothing else, which is not in the import until it is added. */
ForeignScroll *foreign_new(Import *import, int line, int id);
/* One whose id is taken replaces the earlier, as on their servers. */
void foreign_add(Import *import, ForeignScroll *scroll);
static inline bool foreign_takes(const ForeignScroll *scroll, Kind kind)
{
    return scroll->for_weapons == (kind_target(kind) == TARGET_WEAPON);
}

Family family_of(int id);
/* The well-known id. `grade` is from D to S. */
int well_known_id(Family family, Grade grade, bool for_weapons);
/* False if the id is not one of those. */
bool well_known_is_for_weapons(int id, bool *for_weapons);

/* A number of percent, times `scale`, as millionths. It takes a decimal comma and a percent sign, and reports anything
 * else. One above 100 is certain, as on their servers. */
int32_t foreign_chance(Import *import, int line, const char *text, double scale);
/* The parts between separators, trimmed, without empty ones. */
Value foreign_split(Arena *arena, const char *text, const char *separators);
