#include "session/icons.h"

#include <stddef.h>

const char *const ICONS[] = {
    "anchor",   "apple",   "axe",    "backpack", "bell",     "book",   "box",   "calendar", "chart",
    "check",    "cherry",  "clock",  "coins",    "crown",    "dice",   "egg",   "eye",      "fish",
    "flag",     "flame",   "gem",    "gift",     "globe",    "hammer", "heart", "house",    "info",
    "key",      "leaf",    "lock",   "mail",     "map",      "medal",  "minus", "mountain", "pickaxe",
    "plus",     "potion",  "scroll", "search",   "settings", "shield", "shop",  "skull",    "snowflake",
    "sparkles", "star",    "sun",    "sword",    "ticket",   "trash",  "tree",  "trophy",   "user",
    "users",    "warning", "waves",  "wheat",    "wrench",   "x",      "zap",   NULL,
};
