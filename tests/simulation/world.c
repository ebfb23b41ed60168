#include "world.h"

#include "goods.h"
#include "oracle.h"

#include <inttypes.h>
#include <stdio.h>

const Table SIM_EARNED = {"sim_earned", 1};
const Table SIM_FATES = {"sim_fate", 1};
const Table SIM_REPLIES = {"sim_reply", 1};

static struct {
    char what[40];
    int64_t count;
} counts[64];

static int64_t *count_of(const char *what)
{
    size_t i = 0;
    while (*counts[i].what && !text_equal(counts[i].what, what))
        ASSERT(++i < COUNT_OF(counts));
    TEXT_STORE(counts[i].what, what);
    return &counts[i].count;
}

void world_note(World *world, const char *what, const char *where)
{
    ++*count_of(what);
    if (world->verbose)
        printf("%4" PRId64 "  %s: %s\n", world->step, where, what);
}

int64_t world_count(const char *what)
{
    return *count_of(what);
}

void world_require(const World *world, bool holds, const char *format, ...)
{
    if (holds)
        return;
    SCRATCH(arena);
    va_list arguments;
    va_start(arguments, format);
    printf("seed %" PRIu64 " failed at step %" PRId64 ": %s\nTo watch it: market-simulation 1 %" PRIu64 "\n",
           world->seed, world->step, arena_vformat(&arena, format, arguments), world->seed);
    va_end(arguments);
    (void)fflush(stdout);
    _Exit(1);
}

void world_must(const World *world, Status status)
{
    world_require(world, !status.error, "%s", status.error ? status.error->message : "");
}

size_t world_pick(World *world, size_t bound)
{
    return rng_below(&world->rng, bound);
}

Home world_home(Server *server, Tx *tx, Arena *arena)
{
    *tx = tx_begin(server->store, arena);
    return (Home){.tx = tx,
                  .now_ms = server->world->now_ms + server->skew_ms,
                  .id = server->id,
                  .name = server->id,
                  .shared = !server->embedded,
                  .goods = &SIM_GOODS,
                  .data = server};
}

void world_begin(World *world, uint64_t seed, bool verbose)
{
    *world = (World){
        .seed = seed, .verbose = verbose, .rng = {seed}, .now_ms = 1000 * DAY_MS, .exchange = store_in_memory(NULL)};
    for (int i = 0; i < HOMES; i++) {
        SCRATCH(arena);
        Server *server = &world->servers[i];
        *server = (Server){.world = world,
                           .index = i,
                           .id = arena_format(&world->arena, "%c", 'A' + i),
                           .store = store_in_memory(NULL)};
        for (int j = 0; j < PLAYERS; j++)
            server->players[j] = arena_format(&world->arena, "%s%d", server->id, j);
        Tx tx;
        Home home = world_home(server, &tx, &arena);
        world_must(world, home_start(&home, server->id, false));
        tx_commit(&tx);
        server->backup = store_in_memory(server->store);
    }
    oracle_watch(world);
}

void world_end(World *world)
{
    for (int i = 0; i < HOMES; i++) {
        sync_reset(&world->servers[i].connection);
        store_close(world->servers[i].store);
        store_close(world->servers[i].backup);
    }
    store_close(world->exchange);
    store_close(world->backup);
    map_free(&world->facts, NULL);
    arena_free(&world->arena);
}
