#include "game/enchant/rules/design.h"

#include <strings.h>

/* Each level above this one counts double on a weapon, and triple on the rest. */
enum { LAST_PLAIN_LEVEL = 3 };

const char *const GRADE_NAMES[] = {"NONE", "D", "C", "B", "A", "S", NULL};
const char *const KIND_NAMES[] = {"weapon", "magic", "armor", "full-armor", "jewel", NULL};
const char *const TARGET_NAMES[] = {"WEAPON", "ARMOR", "JEWEL", NULL};

int name_index(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (strcasecmp(names[i], name) == 0)
            return i;
    return -1;
}

Target kind_target(Kind kind)
{
    if (kind == KIND_JEWEL)
        return TARGET_JEWEL;
    return kind == KIND_WEAPON || kind == KIND_MAGIC ? TARGET_WEAPON : TARGET_ARMOR;
}

static bool is_weapon(const Design *design)
{
    return kind_target(design->kind) == TARGET_WEAPON;
}

static int64_t weighted(const Design *design, int64_t level)
{
    return MIN(level, LAST_PLAIN_LEVEL) + MAX(level - LAST_PLAIN_LEVEL, 0) * (is_weapon(design) ? 2 : 3);
}

int64_t design_attack(const Design *design, int level)
{
    return is_weapon(design) ? design->power + design->attack_per_level * weighted(design, level) : 0;
}

int64_t design_defence(const Design *design, int level)
{
    return is_weapon(design) ? 0 : design->power + weighted(design, level);
}

int64_t design_crystals(const Design *design, int level)
{
    if (!design->base_crystals)
        return 0;
    int64_t value = design->base_crystals + design->crystals_per_level * weighted(design, level);
    return MAX(1, value - (design->base_crystals + 1) / 2);
}
