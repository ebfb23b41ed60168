/* Kinds of gear, and what one is worth at each level. Pure. */
#pragma once

#include "base/memory.h"

/* The most that `enchant.max_level` can be. */
enum { LEVEL_LIMIT = 100 };

typedef enum Grade { GRADE_NONE, GRADE_D, GRADE_C, GRADE_B, GRADE_A, GRADE_S, GRADE_COUNT } Grade;
typedef enum Kind { KIND_WEAPON, KIND_MAGIC, KIND_ARMOR, KIND_FULL_ARMOR, KIND_JEWEL, KIND_COUNT } Kind;
/* What a scroll works on, and equally where gear is worn. */
typedef enum Target { TARGET_WEAPON, TARGET_ARMOR, TARGET_JEWEL, TARGET_COUNT } Target;

/* Each ends in NULL. */
extern const char *const GRADE_NAMES[], *const KIND_NAMES[], *const TARGET_NAMES[];

/* One entry of the catalogue, with its grade's numbers. */
typedef struct Design {
    const char *id;
    Kind kind;
    Grade grade;
    int64_t power; /* attack or defence, at +0 */
    int64_t attack_per_level;
    const char *crystal; /* an item id, or NULL */
    int64_t base_crystals, crystals_per_level;
} Design;

/* The place of `name` in one of those lists, in any letter case, or -1. */
int name_index(const char *const *names, const char *name);
Target kind_target(Kind kind);

int64_t design_attack(const Design *design, int level);
int64_t design_defence(const Design *design, int level);
/* What it pays if it breaks at this level. */
int64_t design_crystals(const Design *design, int level);
