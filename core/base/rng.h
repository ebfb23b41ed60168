/* The two generators, and ids. */
#pragma once

#include "base/arena.h"

/* For simulations: SplitMix64, small enough to live in a room's state. Predictable, so never for value. */
typedef struct Rng {
    uint64_t state;
} Rng;

uint64_t rng_next(Rng *rng);
/* Uniform in [0, bound), without modulo bias. */
uint64_t rng_below(Rng *rng, uint64_t bound);

/* For rolls that are worth money: a ChaCha20 stream. Its state never reaches a client, a script or the store. */
typedef struct Chance {
    unsigned char key[32];
    uint64_t block;
    uint64_t words[32];
    size_t words_left;
} Chance;

/* Keyed by the operating system. */
Chance chance_new(void);
/* For tests and simulators. */
Chance chance_seeded(uint64_t seed);
uint64_t chance_next(Chance *chance);
uint64_t chance_below(Chance *chance, uint64_t bound);

/* 128 bits as hex, with the final NUL. */
enum { ID_SIZE = 33 };

/* Ids that follow from a seed, so that a spec gets the same ones each time. */
typedef struct IdSeries {
    uint64_t seed, count;
} IdSeries;

/* From the operating system. A handler uses call_new_id. */
const char *id_new(Arena *arena);
/* With NULL, this is id_new. */
const char *id_next(Arena *arena, IdSeries *series);
/* The 128-bit BLAKE2b hash of some bytes, written like an id. */
const char *id_of(Arena *arena, const void *bytes, size_t size);
