#include "embedded.h"

#include "base/compose.h"
#include "base/json.h"
#include "game/market/protocol/books.h"
#include "game/market/protocol/direct.h"
#include "game/market/protocol/exchange_audit.h"
#include "game/market/protocol/home_audit.h"
#include "game/market/protocol/mail.h"
#include "game/market/protocol/pending.h"
#include "game/market/protocol/provenance.h"
#include "game/market/protocol/service.h"
#include "oracle.h"
#include "players.h"

enum { STEPS = 25 };

/* All but the directory and the epochs, which only messages touch. */
static const Table *const COMPARED[] = {
    &LEDGER_BALANCES, &LEDGER_UNIQUES,  &LEDGER_HOLDINGS, &LEDGER_FLOWS, &HOME_STATE,   &PENDING_INTENTS,
    &PENDING_QUEUE,   &PENDING_PLAYERS, &PROVENANCES,     &OFFERS,       &MAIL_HEARD,   &MAIL_JOURNAL,
    &MAIL_SOLD,       &BOOKS_OUTCOMES,  &BOOKS_LOGS,      &BOOKS_HEADS,  &BOOKS_TRAILS, &BOOKS_CUSTODY,
    &BOOKS_BY_PRICE,  &BOOKS_DUE,       &BOOKS_SALES,     &BOOKS_PAIRS,  &BOOKS_GAPS};

/* As the game's timer does. */
static void converse(World *world, Home *home)
{
    Connection connection = {0};
    Shared shared = shared_in_store(home->tx);
    shared.now_ms = home->now_ms;
    do {
        Value message, answer;
        world_must(world, sync_next(home, &connection, &message));
        world_must(world, service_answer(&shared, message, &answer));
        world_must(world, sync_hear(home, &connection, message, answer));
    } while (connection.send_again);
}

static const char *rows_of(Tx *tx, const Table *table)
{
    Value rows = V_EMPTY_MAP;
    for (Scan scan = {.table = table}; scan_next(tx, &scan);)
        value_add(tx->arena, &rows, scan.key, scan.value);
    return json_encode(tx->arena, rows).text;
}

/* `twin` is the server as it was before the trade. */
static void compare(Home *home, Server *twin, Intent intent, Status status)
{
    World *world = twin->world;
    Tx tx;
    Outcome outcome;
    Home other = world_home(twin, &tx, home->tx->arena);
    world_must(world, pending_begin(&other, &intent));
    converse(world, &other);
    world_must(world, mail_heard(&tx, intent.token, &outcome));
    world_require(world, outcome_moves_golem(&outcome) == !status.error, "%s ends differently by messages",
                  intent.token);
    for (size_t i = 0; !status.error && i < COUNT_OF(COMPARED); i++)
        world_require(world, text_equal(rows_of(home->tx, COMPARED[i]), rows_of(&tx, COMPARED[i])),
                      "%s leaves other rows in %s by messages", intent.token, COMPARED[i]->name);
    tx_abort(&tx);
}

Status embedded_ask(Home *home, Intent intent)
{
    Server *server = home->data, twin = *server;
    World *world = server->world;
    /* As an earlier release may have left one. */
    if (!world_pick(world, 10)) {
        server->has_work = true;
        return pending_begin(home, &intent);
    }
    Outcome outcome;
    Rng rng = world->rng;
    Savepoint savepoint = tx_savepoint(home->tx);
    twin.store = store_in_memory(server->store);
    Status status = direct_trade(home, intent, &outcome);
    if (status.error && !status.error->refusal)
        world_must(world, status);
    world_require(world, status.error || outcome.token, "%s was not traded at once", intent.token);
    if (status.error)
        tx_rollback_to(home->tx, savepoint);
    else
        world_note(world, KEY(home->tx, "%s at once", TRADE_KIND_IDS[intent.kind]), intent.token);
    world->rng = rng;
    if (!server->has_work)
        compare(home, &twin, intent, status);
    store_close(twin.store);
    return tx_put(home->tx, &SIM_REPLIES, intent.token, v_bool(true));
}

static void tend(Server *server, bool timer_runs)
{
    SCRATCH(arena);
    SCRATCH(report);
    Tx tx;
    Home home = world_home(server, &tx, &arena);
    if (timer_runs)
        converse(server->world, &home);
    server->has_work &= !timer_runs;
    Audit audit = audit_begin(&tx, &report);
    audit_ledger(&audit);
    home_audit(&audit, &home);
    home_audit_against(&audit, &home, &(Snapshot){&tx});
    exchange_audit(&audit, &(Snapshot){&tx});
    tx_commit(&tx);
    world_require(server->world, !audit.problems.count, "embedded, the audit found that %s",
                  text_join(&arena, audit.problems, "; "));
}

void embedded_live(Server *server)
{
    World *world = server->world;
    server->embedded = true;
    for (int step = 0; step < STEPS; step++) {
        players_act(server);
        if (!world_pick(world, 8)) {
            world->now_ms += (int64_t)world_pick(world, 15 * MINUTE_MS);
            server->has_work = true;
        }
        tend(server, step == STEPS - 1 || (server->has_work && world_pick(world, 2)));
    }
    server->embedded = false;
    server->behind = true;
    oracle_expect_upload(server);
}
