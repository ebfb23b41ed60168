/* The running game, less its sockets: the store, the clock, the version in force and each system's state.
 * Everything is for the loop's thread. */
#pragma once

#include "base/game_clock.h"
#include "base/rate.h"
#include "base/rng.h"
#include "kernel/call.h"
#include "kernel/setup.h"
#include "kernel/version/version.h"
#include "net/stream.h"

struct Host {
    Arena arena;
    const Setup *setup;
    Loop *loop;
    Switchboard *board; /* for the players' sockets, and for work that gives way to them */
    Store *store;
    Clock clock;
    Stopwatch stopwatch;  /* of the transaction */
    Chance chance;        /* for rolls that are worth money */
    Chance script_chance; /* a separate stream, so that scripts learn nothing about the first */
    Watchdog *watchdog;
    Version *version; /* replaced between transactions: keep no pointer into it past one */
    Map sessions;     /* player id → Session */
    struct Output *output;
    struct StateSlot *states;
    const System **watchers; /* those that have `changed`, and then NULL */
    uint64_t turns, requests;
    const char *barred; /* why no player may connect, if that is so: see sessions_bar */
    bool closing;       /* players have been warned of a stop, and no more are let in */
    bool stopping;
    Status failure; /* of the disk. Once set, nothing more is acknowledged */
};

/* Opens the store, migrates it and puts the scripts in force. With `frozen_at_ms`, the clock stands still there.
 * Call host_close whether this succeeds or not. */
Status host_open(Arena *arena, Host *host, const Setup *setup, int64_t frozen_at_ms);
/* Takes no new work, finishes what is under way, and blocks until that is durable and its output released. */
void host_drain(Host *host);
/* Drains first. Returns false if the disk has failed. */
bool host_close(Host *host);

void *host_state(const Host *host, const System *system);
/* Runs one of the Handler hooks of every system that is on, as in `call_systems(call, HOOK(catalog))`. */
Status call_systems(Call *call, size_t hook);
#define HOOK(name) offsetof(System, name)
/* Tells systems of a change, as a written row does, to something that is kept in memory alone. */
void call_note_change(Call *call, const Table *table, const char *key);
