/* Who has read which rows, so that a write can find whom it concerns. */
#pragma once

#include "base/map.h"
#include "base/value.h"

/* A zeroed Readers is empty and ready. */
typedef struct Readers {
    Map by_key;
} Readers;

/* `keys` is a list of whole keys, and of prefixes that end in '/'. `name` tells this reader from others. */
void readers_add(Readers *readers, Value keys, const char *name, void *reader);
void readers_remove(Readers *readers, Value keys, const char *name);
/* Calls `visit` for each reader of `key` or of a prefix of it. It may not add or remove any. */
void readers_visit(const Readers *readers, const char *key, void (*visit)(void *reader));
void readers_free(Readers *readers);
