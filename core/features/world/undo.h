/* Changing what is kept in memory alone, so that a failed transaction takes the change back. */
#pragma once

#include "kernel/host.h"

/* Call this before changing those bytes. */
void undo_keep(Call *call, void *memory, size_t size);
#define UNDO_KEEP(call, variable) undo_keep(call, &(variable), sizeof(variable))

/* A map that is kept encoded, since an arena for each of many small ones would waste memory. Players in it are kept as
 * mentions. A zeroed Packed is an empty map, and its owner frees `bytes`. */
typedef struct Packed {
    void *bytes;
    size_t size;
} Packed;

/* As it is stored, with mentions in place of players. */
Value packed_read(Arena *arena, Packed packed);
/* With no undoing, for a Packed that is new. */
Packed packed_new(Arena *arena, Value value);
void packed_replace(Call *call, Packed *packed, Value value);

/* A copy of `map` with each entry of `changes` set, and the keys that `removed` lists left out. */
Value value_merge(Arena *arena, Value map, Value changes, Value removed);
