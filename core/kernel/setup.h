/* What the command line decides: the systems, the folders and the overrides. */
#pragma once

#include "kernel/system.h"

typedef struct Delivery Delivery;

/* For specs: each takes the place of a way out of the process, if it is set. */
typedef struct StandIns {
    void (*deliver)(Delivery *delivery, void *data);                 /* of the outbox's carriers */
    void (*fault)(const char *what, const Error *error, void *data); /* of the log's line about a fault */
    void *data;
} StandIns;

/* Never changes once made, so any thread may read it. */
typedef struct Setup {
    const System *const *systems;
    const System *const *game_systems;   /* those of `systems` that an admin can switch off */
    const char *config, *scripts, *data; /* folders */
    const char *shipped;                 /* the folder with the config, scripts and sdk that came with the program */
    const char *client;
    Value overrides; /* a map from dotted config keys to what was typed for them */
    bool dev;
    uint64_t seed; /* if not 0, chance repeats: for tests */
    IdSeries *ids; /* if set, ids repeat too. Only the loop's thread draws from it */
    StandIns stand_ins;
} Setup;

/* Starts at 1, and goes up with each new version of a table and each migration. */
int64_t setup_store_format(const Setup *setup);
/* Checks the stored format against every system, and migrates unless `tx` is read-only. */
Status setup_adopt_store(const Setup *setup, Tx *tx);
