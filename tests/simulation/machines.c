#include "machines.h"

#include "game/market/protocol/hall.h"
#include "oracle.h"

static void post(World *world, Packet packet)
{
    if (world->packet_count == MAX_PACKETS)
        machines_drop(world, world_pick(world, MAX_PACKETS));
    world->packets[world->packet_count++] = packet;
}

void machines_drop(World *world, size_t packet)
{
    memmove(&world->packets[packet], &world->packets[packet + 1], (--world->packet_count - packet) * sizeof(Packet));
}

void machines_repeat(World *world, size_t packet)
{
    post(world, world->packets[packet]);
}

void machines_send(Home *home)
{
    SCRATCH(arena);
    World *world = home->world;
    Tx tx;
    Value message;
    Desk desk = world_desk(home, &tx, &arena);
    world_must(world, home_next(&desk, &home->line, &message));
    tx_commit(&tx);
    if (message.type != VALUE_NULL)
        post(world, (Packet){home, home->process, value_copy(&world->arena, message)});
}

void machines_crash(Home *home)
{
    home->line = (Line){0};
    home->process++;
}

static void serve(World *world, Packet packet, bool crash)
{
    SCRATCH(arena);
    Tx tx = tx_begin(world->exchange, &arena);
    Shared shared = shared_in_store(&tx);
    world_must(world, hall_serve(&shared, packet.message, &packet.answer));
    if (crash) {
        tx_abort(&tx);
        return;
    }
    tx_commit(&tx);
    packet.answer = value_copy(&world->arena, packet.answer);
    post(world, packet);
}

/* A restore is over once those that it concerns trade again. */
static void note_opened(Home *home)
{
    World *world = home->world;
    home->behind &= !home->line.open;
    world->exchange_behind &= !home->line.open;
    world->changed = true;
}

static void hear(Packet packet, bool crash)
{
    SCRATCH(arena);
    Home *home = packet.home;
    bool was_open = home->line.open;
    Tx tx;
    Desk desk = world_desk(home, &tx, &arena);
    world_must(home->world, home_hear(&desk, &home->line, packet.message, packet.answer));
    if (crash) {
        tx_abort(&tx);
        machines_crash(home);
        return;
    }
    tx_commit(&tx);
    if (home->line.open != was_open)
        note_opened(home);
}

void machines_deliver(World *world, size_t packet, bool crash)
{
    Packet taken = world->packets[packet];
    machines_drop(world, packet);
    if (taken.answer.type == VALUE_NULL)
        serve(world, taken, crash);
    else if (taken.process == taken.home->process)
        hear(taken, crash);
    oracle_check(world);
}

void machines_converse(Home *home)
{
    if (home->line.waiting)
        home_lose(&home->line);
    machines_send(home);
    for (int leg = 0; leg < 2; leg++)
        machines_deliver(home->world, home->world->packet_count - 1, false);
}

static void replace(Store **store, const Store *like)
{
    store_close(*store);
    *store = store_in_memory(like);
}

void machines_back_up_home(Home *home)
{
    replace(&home->backup, home->store);
}

/* What a home and the exchange have both lost is gone, so their restores do not overlap. */
void machines_restore_home(Home *home, bool announced)
{
    SCRATCH(arena);
    if (home->world->exchange_behind)
        return;
    world_note(home->world, announced ? "a home is restored" : "an old folder is copied back", home->id);
    replace(&home->store, home->backup);
    machines_crash(home);
    home->behind = true;
    Tx tx;
    Desk desk = world_desk(home, &tx, &arena);
    world_must(home->world, home_start(&desk, home->id, announced));
    tx_commit(&tx);
    oracle_watch(home->world);
}

void machines_back_up_exchange(World *world)
{
    replace(&world->backup, world->exchange);
}

/* As the manual says to. Every connection ends with the old database. */
void machines_restore_exchange(World *world)
{
    SCRATCH(arena);
    for (int i = 0; i < HOMES; i++)
        if (world->homes[i].behind)
            return;
    world_note(world, "the exchange is restored", "database");
    replace(&world->exchange, world->backup);
    Tx tx = tx_begin(world->exchange, &arena);
    world_must(world, tx_put(&tx, &SHARED_RESTORES, "", v_text(key_number(&arena, world->step))));
    tx_commit(&tx);
    world->exchange_behind = true;
    world->packet_count = 0;
    for (int i = 0; i < HOMES; i++)
        home_lose(&world->homes[i].line);
    oracle_watch(world);
}
