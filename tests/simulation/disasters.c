#include "disasters.h"

#include "machines.h"
#include "players.h"

enum { ALL_SERVERS = (1 << HOMES) - 1, ONE_IN = 10 };

/* With nothing going wrong, on the servers whose bits are set. */
static void trade(World *world, size_t servers, int turns)
{
    for (int turn = 0; turn < turns; turn++) {
        Server *server = &world->servers[world_pick(world, HOMES)];
        if (!(servers >> server->index & 1))
            continue;
        players_act(server);
        do
            machines_converse(server);
        while (server->connection.send_again);
    }
}

static void back_up_everything(World *world)
{
    machines_back_up_exchange(world);
    for (int i = 0; i < HOMES; i++)
        machines_back_up_home(&world->servers[i]);
}

/* Only one server still knows what has happened since the backups. */
static void lose_all_but_one(World *world)
{
    trade(world, ALL_SERVERS, (int)world_pick(world, 10));
    back_up_everything(world);
    trade(world, ALL_SERVERS, 50);
    machines_restore_exchange(world);
    for (int i = 1; i < HOMES; i++)
        machines_restore_home(&world->servers[i], world_pick(world, 2));
}

/* The exchange is restored, and trades on without some servers, which then come back. */
static void split(World *world)
{
    trade(world, ALL_SERVERS, 12);
    back_up_everything(world);
    trade(world, ALL_SERVERS, 25);
    machines_restore_exchange(world);
    size_t staying = 1 + 2 * world_pick(world, 2);
    for (int i = 0; i < HOMES; i++) {
        if (staying >> i & 1 && world_pick(world, 2))
            machines_restore_home(&world->servers[i], true);
    }
    for (int i = 0; i < HOMES; i++)
        if (!(staying >> i & 1))
            machines_give_up_on(&world->servers[0], &world->servers[i]);
    trade(world, staying, 50);
}

void disasters_begin_with_one(World *world)
{
    size_t drawn = world_pick(world, ONE_IN);
    if (drawn == 0)
        lose_all_but_one(world);
    else if (drawn == 1)
        split(world);
}
