/* market-simulation SEEDS [FIRST]. With one seed, it tells each step. */
#include "disasters.h"
#include "embedded.h"
#include "machines.h"
#include "oracle.h"
#include "players.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

enum { STEPS = 150, ROUNDS_TO_SETTLE = 30, SEEDS_TO_SEE_ALL = 200 };

typedef enum Move {
    ACT,
    CONVERSE,
    SEND,
    DELIVER,
    READ,
    WAIT,
    /* Each seed leaves some of these out, so that the others get their turn. */
    CALM,
    RECONCILE,
    LOSE,
    REPEAT,
    DIE_MIDWAY,
    TIME_OUT,
    CRASH,
    SKEW,
    BACK_UP_HOME,
    RESTORE_HOME,
    BACK_UP_EXCHANGE,
    RESTORE_EXCHANGE,
    RESTART_EXCHANGE,
    SETTLE_CONFLICT,
    STEP_KINDS
} Move;

static const struct {
    const char *name;
    size_t weight;
} STEP[STEP_KINDS] = {
    [ACT] = {"act", 70},
    [CONVERSE] = {"converse", 60},
    [SEND] = {"send", 30},
    [DELIVER] = {"deliver", 50},
    [READ] = {"read", 15},
    [WAIT] = {"wait", 8},
    [CALM] = {"calm", 4},
    [RECONCILE] = {"reconcile", 2},
    [LOSE] = {"lose", 6},
    [REPEAT] = {"repeat", 10},
    [DIE_MIDWAY] = {"die midway", 6},
    [TIME_OUT] = {"time out", 8},
    [CRASH] = {"crash", 3},
    [SKEW] = {"skew", 3},
    [BACK_UP_HOME] = {"back up", 3},
    [RESTORE_HOME] = {"restore", 3},
    [BACK_UP_EXCHANGE] = {"dump database", 2},
    [RESTORE_EXCHANGE] = {"load dump", 2},
    [RESTART_EXCHANGE] = {"restart database", 1},
    [SETTLE_CONFLICT] = {"settle", 4},
};

/* A run in which one of these never happens has stopped testing something. */
static const char *const EXPECTED[] = {"list done",
                                       "list tombstoned",
                                       "buy done",
                                       "buy refused",
                                       "buy tombstoned",
                                       "cancel done",
                                       "cancel refused",
                                       "remove done",
                                       "expire done",
                                       "mail is read as a message travels",
                                       "list at once",
                                       "buy at once",
                                       "cancel at once",
                                       "remove at once",
                                       "a home is restored",
                                       "the exchange is restored",
                                       "an old folder is copied back",
                                       "something is made good",
                                       "restores overlap",
                                       "a sale is lost everywhere",
                                       "settle done",
                                       "a sale is reversed"};

static void step_on_wire(World *world, Move step)
{
    if (!world->packet_count)
        return;
    size_t packet = world_pick(world, world->packet_count);
    if (step == LOSE)
        machines_drop(world, packet);
    else if (step == REPEAT)
        machines_repeat(world, packet);
    else
        machines_deliver(world, packet, step == DIE_MIDWAY);
}

/* No more faults, and nothing from any admin. What is still on the wires arrives first. */
static void calm(World *world)
{
    while (world->packet_count)
        machines_deliver(world, 0, false);
    for (int round = 0; !round || !oracle_is_settled(world); round++) {
        world_require(world, round < ROUNDS_TO_SETTLE, "it did not settle");
        for (Server *server = world->servers; server < world->servers + HOMES; server++) {
            machines_converse(server);
            machines_read(server, UINT32_MAX);
        }
    }
}

/* As when they shared a machine. */
static void restore_several(World *world)
{
    machines_restore_exchange(world);
    size_t servers_too = world_pick(world, 2) ? 0 : world_pick(world, 1 << HOMES);
    for (int i = 0; i < HOMES; i++)
        if (servers_too >> i & 1)
            machines_restore_home(&world->servers[i], world_pick(world, 2));
}

static void take_step(World *world, Move step, Server *server)
{
    // clang-format off
    switch (step) {
    case ACT: players_act(server); break;
    case CONVERSE: machines_converse(server); break;
    case SEND: machines_send(server); break;
    case READ: machines_read(server, 1 + (uint32_t)world_pick(world, 3)); break;
    case WAIT: world->now_ms += (int64_t)world_pick(world, world_pick(world, 4) ? 10 * SECOND_MS : 5 * MINUTE_MS); break;
    case RECONCILE: server->connection.resend = true; break;
    case CALM: calm(world); break;
    case TIME_OUT: sync_lose(&server->connection); break;
    case CRASH: machines_crash(server); break;
    case SKEW: server->skew_ms = ((int64_t)world_pick(world, 11) - 5) * (world_pick(world, 4) ? MINUTE_MS : 73 * DAY_MS); break;
    case BACK_UP_HOME: machines_back_up_home(server); break;
    case RESTORE_HOME: machines_restore_home(server, world_pick(world, 2)); break;
    case BACK_UP_EXCHANGE: machines_back_up_exchange(world); break;
    case RESTORE_EXCHANGE: restore_several(world); break;
    case RESTART_EXCHANGE: machines_restart_exchange(world); break;
    case SETTLE_CONFLICT: players_settle(server); break;
    default: step_on_wire(world, step);
    }
    // clang-format on
}

static void storm(World *world)
{
    size_t weights[STEP_KINDS], total = 0;
    for (Move step = 0; step < STEP_KINDS; step++)
        total += weights[step] = STEP[step].weight * (step < CALM ? 1 + world_pick(world, 2) : world_pick(world, 3));
    for (; world->step < STEPS; world->step++) {
        Move step = 0;
        for (size_t drawn = world_pick(world, total); drawn >= weights[step]; step++)
            drawn -= weights[step];
        Server *server = &world->servers[world_pick(world, HOMES)];
        world_note(world, STEP[step].name, server->id);
        take_step(world, step, server);
        oracle_check(world);
    }
}

static void run(uint64_t seed, bool verbose)
{
    World world;
    world_begin(&world, seed, verbose);
    players_begin(&world);
    if (!world_pick(&world, 5)) {
        Server *server = &world.servers[world_pick(&world, HOMES)];
        embedded_live(server);
        if (world_pick(&world, 2))
            machines_back_up_home(server);
    }
    machines_converse(&world.servers[0]);
    machines_back_up_exchange(&world);
    calm(&world);
    /* Otherwise the first dump is from before the other servers joined. The first must then remember them, since
     * nothing can wait for a server of which there is no trace. */
    if (world_pick(&world, 4))
        machines_back_up_exchange(&world);
    else
        machines_back_up_home(&world.servers[0]);
    disasters_begin_with_one(&world);
    storm(&world);
    calm(&world);
    for (int round = 0; world.forked && players_settle(&world.servers[round % HOMES]); round++) {
        world_require(&world, round < ROUNDS_TO_SETTLE, "a conflict could not be settled");
        calm(&world);
    }
    oracle_audit(&world);
    world_end(&world);
}

int main(int count, char **arguments)
{
    uint64_t seeds = count > 1 ? strtoull(arguments[1], NULL, 10) : 0;
    uint64_t first = count > 2 ? strtoull(arguments[2], NULL, 10) : 1;
    if (!seeds || sodium_init() < 0) {
        (void)fputs("usage: market-simulation SEEDS [FIRST]\n", stderr);
        return 2;
    }
    for (uint64_t seed = first; seed < first + seeds; seed++)
        run(seed, seeds == 1);
    bool thorough = true;
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++) {
        printf("%12" PRId64 "  %s\n", world_count(EXPECTED[i]), EXPECTED[i]);
        thorough &= world_count(EXPECTED[i]) || seeds < SEEDS_TO_SEE_ALL;
    }
    printf(thorough ? "%" PRIu64 " seeds passed.\n" : "Some of those never happened in %" PRIu64 " seeds.\n", seeds);
    return !thorough;
}
