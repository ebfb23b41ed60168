#include "machines.h"

#include "game/market/protocol/directory.h"
#include "game/market/protocol/service.h"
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

void machines_send(Server *server)
{
    SCRATCH(arena);
    World *world = server->world;
    Tx tx;
    Value message;
    Home home = world_home(server, &tx, &arena);
    world_must(world, sync_next(&home, &server->connection, &message));
    tx_commit(&tx);
    if (message.type != VALUE_NULL)
        post(world, (Packet){server, server->process, value_copy(&world->arena, message)});
}

void machines_crash(Server *server)
{
    sync_reset(&server->connection);
    server->connection = (Connection){0};
    server->process++;
}

static void serve(World *world, Packet packet, bool crash)
{
    SCRATCH(arena);
    Tx tx = tx_begin(world->exchange, &arena);
    Shared shared = shared_in_store(&tx);
    shared.now_ms = world->now_ms;
    shared.incarnation = key_number(&arena, world->incarnation);
    world_must(world, service_answer(&shared, packet.message, &packet.answer));
    if (crash) {
        tx_abort(&tx);
        return;
    }
    Directory directory;
    world_must(world, directory_load(&shared, &directory));
    world->exchange_behind &= directory.recovering || !text_equal(directory.incarnation, shared.incarnation);
    tx_commit(&tx);
    packet.answer = value_copy(&world->arena, packet.answer);
    post(world, packet);
}

/* A server's restore is over once it trades again. */
static void note_opened(Server *server)
{
    World *world = server->world;
    server->behind &= !server->connection.open;

    world->changed = true;
}

static void hear(Packet packet, bool crash)
{
    SCRATCH(arena);
    Server *server = packet.server;
    bool was_open = server->connection.open;
    Tx tx;
    Home home = world_home(server, &tx, &arena);
    world_must(server->world, sync_hear(&home, &server->connection, packet.message, packet.answer));
    if (crash) {
        tx_abort(&tx);
        machines_crash(server);
        return;
    }
    tx_commit(&tx);
    if (server->connection.open != was_open)
        note_opened(server);
}

void machines_read(Server *server, uint32_t most)
{
    SCRATCH(arena);
    Tx tx;
    if (!server->connection.unread.count)
        return;
    world_note(server->world, server->connection.waiting ? "mail is read as a message travels" : "mail is read late",
               server->id);
    Home home = world_home(server, &tx, &arena);
    world_must(server->world, sync_read(&home, &server->connection, most));
    tx_commit(&tx);
    oracle_check(server->world);
}

void machines_deliver(World *world, size_t packet, bool crash)
{
    Packet taken = world->packets[packet];
    machines_drop(world, packet);
    if (taken.answer.type == VALUE_NULL)
        serve(world, taken, crash);
    else if (taken.process == taken.server->process)
        hear(taken, crash);
    oracle_check(world);
}

void machines_converse(Server *server)
{
    if (server->connection.waiting)
        sync_lose(&server->connection);
    machines_send(server);
    for (int leg = 0; leg < 2; leg++) {
        machines_deliver(server->world, server->world->packet_count - 1, false);
        if (!leg)
            machines_read(server, (uint32_t)world_pick(server->world, 4));
    }
}

static void replace(Store **store, const Store *like)
{
    store_close(*store);
    *store = store_in_memory(like);
}

void machines_back_up_home(Server *server)
{
    replace(&server->backup, server->store);
}

void machines_restore_home(Server *server, bool announced)
{
    SCRATCH(arena);
    if (server->world->exchange_behind)
        world_note(server->world, "restores overlap", server->id);
    world_note(server->world, announced ? "a home is restored" : "an old folder is copied back", server->id);
    replace(&server->store, server->backup);
    machines_crash(server);
    server->behind = true;
    Tx tx;
    Home home = world_home(server, &tx, &arena);
    world_must(server->world, home_start(&home, server->id, announced));
    tx_commit(&tx);
    oracle_watch(server->world);
}

void machines_back_up_exchange(World *world)
{
    replace(&world->backup, world->exchange);
}

/* A late copy of a message is a write that was worked out from the old rows, so the database turns it away. But the
 * message that a server is waiting on is run again on the new ones, and its answer may still be on its way. */
void machines_restart_exchange(World *world)
{
    world->incarnation++;
    for (size_t i = world->packet_count; i--;) {
        Packet packet = world->packets[i];
        const Connection *connection = &packet.server->connection;
        bool is_current = packet.process == packet.server->process && connection->waiting &&
                          value_int(packet.message, "call") == connection->calls;
        for (size_t later = i + 1; later < world->packet_count; later++)
            is_current &= world->packets[later].server != packet.server;
        if (!is_current)
            machines_drop(world, i);
    }
}

void machines_restore_exchange(World *world)
{
    world_note(world, "the exchange is restored", "database");
    replace(&world->exchange, world->backup);
    world->now_ms += SECOND_MS;
    machines_restart_exchange(world);
    world->exchange_behind = world->rolled_back = true;
    oracle_watch(world);
}

void machines_give_up_on(Server *server, const Server *other)
{
    World *world = server->world;
    world_note(world, "a server is given up on", other->id);
    world->forked = true;
    sync_lose(&server->connection);
    machines_send(server);
    Value without = value_copy(&world->arena, V_LIST(v_text(other->id)));
    value_add(&world->arena, &world->packets[world->packet_count - 1].message, "without", without);
    for (int leg = 0; leg < 2; leg++)
        machines_deliver(world, world->packet_count - 1, false);
}
