/* A Java .properties file, which remembers which of its keys have been asked for. Pure. */
#pragma once

#include "base/value.h"

typedef struct Setting {
    const char *key, *value;
    int line;
    bool used;
    struct Setting *next;
} Setting;

/* In the order of the file. */
Setting *settings_parse(Arena *arena, Value bytes);
/* The last with that key, in any letter case, or NULL. */
Setting *setting_find(Setting *settings, const char *key);
