#include "oracle.h"

#include "base/compose.h"
#include "game/market/protocol/books.h"
#include "game/market/protocol/exchange_audit.h"
#include "game/market/protocol/home_audit.h"
#include "game/market/protocol/mail.h"
#include "game/market/protocol/pending.h"

#include <inttypes.h>

static Fact *fact_of(World *world, const char *token)
{
    Fact *fact = map_get(&world->facts, token);
    if (!fact)
        map_put(&world->facts, token, fact = ARENA_NEW(&world->arena, Fact));
    return fact;
}

static bool is_done(const Fact *fact)
{
    return fact && fact->stands && outcome_moves_golem(&fact->outcome);
}

static int index_of(const Party *party)
{
    return party->home[0] - 'A';
}

static const char *key_in(const Table *table, const char *key)
{
    size_t size = strlen(table->name);
    return !strncmp(key, table->name, size) && key[size] == '/' ? key + size + 1 : NULL;
}

static void exchange_wrote(void *data, const char *key)
{
    World *world = data;
    world->changed = true;
    if (key_in(&BOOKS_OUTCOMES, key))
        value_push(&world->arena, &world->unread, v_text(arena_text(&world->arena, key_in(&BOOKS_OUTCOMES, key))));
}

static void home_wrote(void *data, const char *key)
{
    Server *server = data;
    server->world->changed = true;
    if (key_in(&MAIL_HEARD, key))
        fact_of(server->world, key_in(&MAIL_HEARD, key))->heard[server->index] = true;
}

static void watch(Store *store, const Table *table, void (*wrote)(void *data, const char *key), void *data)
{
    SCRATCH(arena);
    Tx tx = tx_begin(store, &arena);
    for (Scan scan = {table}; scan_next(&tx, &scan);)
        wrote(data, KEY(&tx, "%s/%s", table->name, scan.key));
    tx_abort(&tx);
    store_watch(store, wrote, data);
}

void oracle_watch(World *world)
{
    MAP_EACH (entry, &world->facts)
        *(Fact *)entry->value = (Fact){.outcome = ((Fact *)entry->value)->outcome};
    world->unread = V_EMPTY_LIST;
    watch(world->exchange, &BOOKS_OUTCOMES, exchange_wrote, world);
    for (int i = 0; i < HOMES; i++)
        watch(world->servers[i].store, &MAIL_HEARD, home_wrote, &world->servers[i]);
}

void oracle_expect_upload(Server *server)
{
    Tx tx = tx_begin(server->store, &server->world->arena);
    for (Scan scan = {.table = &MAIL_HEARD}; scan_next(&tx, &scan);)
        fact_of(server->world, scan.key)->outcome = outcome_read(scan.value);
    tx_abort(&tx);
    oracle_watch(server->world);
}

/* Whatever any server's clock says. */
static void check_times(World *world, const Outcome *fresh)
{
    bool listed = fresh->kind == LIST && fresh->decision == DONE;
    world_require(world, !listed || fresh->listing.listed_ms == world->now_ms, "%s has the wrong time", fresh->token);
    world_require(world, fresh->kind != EXPIRE || fresh->listing.expires_ms <= world->now_ms, "%s expired early",
                  fresh->listing.id);
}

static void read_outcomes(World *world)
{
    Tx tx = tx_begin(world->exchange, &world->arena);
    EACH_ITEM (token, world->unread) {
        Fact *fact = fact_of(world, token->text);
        Value row;
        world_must(world, tx_get(&tx, &BOOKS_OUTCOMES, token->text, &row));
        world_require(world, !fact->stands, "%s has had two outcomes", token->text);
        Outcome outcome = outcome_read(row);
        if (!fact->outcome.token)
            check_times(world, &outcome);
        if (!fact->outcome.token)
            world_note(world, KEY(&tx, "%s %s", TRADE_KIND_IDS[outcome.kind], DECISION_IDS[outcome.decision]),
                       outcome.token);
        fact->outcome = outcome;
        fact->stands = true;
    }
    world->unread = V_EMPTY_LIST;
    tx_abort(&tx);
}

typedef struct Holders {
    int all, players; /* players that could use it now */
    int fate;
    int64_t moves; /* that the exchange knows of */
    const Outcome *last;
} Holders;

static void count_at_home(Server *server, Holders *golems)
{
    SCRATCH(arena);
    World *world = server->world;
    Tx tx;
    Home home = world_home(server, &tx, &arena);
    for (size_t i = 0; i < world->golem_count; i++) {
        Whereabouts golem;
        Value fate;
        world_must(world, home.goods->find(&home, world->golems[i], &golem));
        world_must(world, tx_get(&tx, &SIM_FATES, world->golems[i], &fate));
        golems[i].all += golem.owner && !(golem.token && is_done(map_get(&world->facts, golem.token)));
        golems[i].players += golem.owner && !golem.token && !server->behind;
        if (golems[i].fate >= 0 && value_as_int(fate))
            golems[i].fate = (int)value_as_int(fate);
    }
    tx_abort(&tx);
}

/* An open listing holds a golem, and so does mail until it is applied. */
static void count_at_exchange(World *world, Holders *golems)
{
    MAP_EACH (entry, &world->facts) {
        const Fact *fact = entry->value;
        if (!is_done(fact))
            continue;
        Holders *golem = &golems[fact->outcome.listing.uid[1] - '0'];
        golem->fate = golem->fate ? golem->fate : 1;
        golem->moves++;
        if (!golem->last || outcome_hop(&fact->outcome) > outcome_hop(golem->last))
            golem->last = &fact->outcome;
        golem->all += fact->outcome.kind == LIST ? 1 : -fact->heard[index_of(outcome_holder(&fact->outcome))];
    }
}

static bool has_lost_moves(const Holders *golem)
{
    return golem->last && golem->moves < outcome_hop(golem->last);
}

static void check_golems(World *world)
{
    Holders golems[MAX_GOLEMS] = {0};
    bool behind = world->exchange_behind;
    for (int i = 0; i < HOMES; i++) {
        count_at_home(&world->servers[i], golems);
        behind |= world->servers[i].behind;
    }
    count_at_exchange(world, golems);
    for (size_t i = 0; i < world->golem_count; i++) {
        world_require(world, golems[i].players <= 1, "%d players have %s", golems[i].players, world->golems[i]);
        world_require(world, behind || has_lost_moves(&golems[i]) || golems[i].all == (golems[i].fate > 0),
                      "%s has %d holders", world->golems[i], golems[i].all);
    }
}

/* What the player has, less what they should have. A hold counts until its token is done, and a payout from then on. */
static int64_t surplus_of(Server *server, Tx *tx, const char *player)
{
    World *world = server->world;
    int64_t balance, held;
    Value earned;
    world_must(world, ledger_balance(tx, player, CASH, &balance));
    world_must(world, ledger_balance(tx, ledger_hold_of(tx, player), CASH, &held));
    world_must(world, tx_get(tx, &SIM_EARNED, player, &earned));
    int64_t surplus = balance + held - value_as_int(earned);
    MAP_EACH (entry, &world->facts) {
        const Fact *fact = entry->value;
        const Outcome *sale = &fact->outcome;
        if (!is_done(fact) || sale->kind != BUY)
            continue;
        Intent intent;
        if (text_equal(sale->by.player, player)) {
            world_must(world, pending_get(tx, sale->token, &intent));
            surplus += sale->listing.price - intent.price;
        }
        if (text_equal(sale->listing.seller.player, player) && fact->heard[server->index])
            surplus -= sale->listing.price - sale->fee;
    }
    return surplus;
}

static void check_cash(Server *server)
{
    SCRATCH(arena);
    Tx tx = tx_begin(server->store, &arena);
    Value made_up;
    world_must(server->world, tx_get(&tx, &LEDGER_FLOWS, CASH "/in/" FLOW_RESTORE, &made_up));
    int64_t unexplained = -(int64_t)total_parse(value_as_text(made_up));
    for (int i = 0; i < PLAYERS; i++) {
        int64_t surplus = surplus_of(server, &tx, server->players[i]);
        world_require(server->world, surplus >= 0, "%s is short of %" PRId64, server->players[i], -surplus);
        unexplained += surplus;
    }
    world_require(server->world, !unexplained, "the cash on %s is out by %" PRId64, server->id, unexplained);
    tx_abort(&tx);
}

void oracle_check(World *world)
{
    if (!world->changed)
        return;
    world->changed = false;
    read_outcomes(world);
    if (world->forked)
        return;
    check_golems(world);
    for (int i = 0; i < HOMES; i++)
        if (!world->exchange_behind && !world->servers[i].behind)
            check_cash(&world->servers[i]);
}

static int64_t log_length(World *world, const Server *server)
{
    SCRATCH(arena);
    Tx tx = tx_begin(world->exchange, &arena);
    Value head;
    world_must(world, tx_get(&tx, &BOOKS_HEADS, server->id, &head));
    tx_abort(&tx);
    return value_int(head, "number");
}

bool oracle_is_settled(World *world)
{
    SCRATCH(arena);
    bool settled = !world->exchange_behind;
    for (Server *server = world->servers; server < world->servers + HOMES; server++) {
        Tx tx = tx_begin(server->store, &arena);
        HomeState state;
        world_must(world, home_state(&tx, &state));
        settled &= state.applied == log_length(world, server) && !server->connection.resend;
        settled &= server->connection.open && !scan_next(&tx, &(Scan){&PENDING_INTENTS});
        tx_abort(&tx);
    }
    MAP_EACH (entry, &world->facts) {
        const Fact *fact = entry->value;
        settled &= !fact->stands || fact->heard[index_of(&fact->outcome.by)];
        settled &= !is_done(fact) || fact->heard[index_of(&fact->outcome.listing.seller)];
    }
    return settled;
}

static Status check_reply(Audit *audit, const char *token, Value replied, void *data)
{
    return replied.boolean ? OK : fail(audit->tx->arena, "corrupt", "was never answered");
}

static void check_final_places(World *world)
{
    SCRATCH(arena);
    Holders golems[MAX_GOLEMS] = {0};
    count_at_exchange(world, golems);
    for (size_t i = 0; i < world->golem_count; i++) {
        if (!world->forked && has_lost_moves(&golems[i]))
            world_note(world, "a sale is lost everywhere", world->golems[i]);
        for (Server *server = world->servers; golems[i].last && server < world->servers + HOMES; server++) {
            Tx tx;
            Home home = world_home(server, &tx, &arena);
            Whereabouts golem;
            Value fate;
            world_must(world, home.goods->find(&home, world->golems[i], &golem));
            world_must(world, tx_get(&tx, &SIM_FATES, world->golems[i], &fate));
            bool belongs = home_is(&home, outcome_holder(golems[i].last));
            world_require(world, golem.owner ? belongs : !belongs || value_as_int(fate) < 0, "%s %s %s", server->id,
                          golem.owner ? "has a copy of" : "has lost", world->golems[i]);
            tx_abort(&tx);
        }
    }
}

static bool is_void(World *world, const char *token)
{
    MAP_EACH (entry, &world->facts)
        if (is_done(entry->value) && value_lists(((const Fact *)entry->value)->outcome.voided, token))
            return true;
    return false;
}

/* By the sales as this server heard them, since in a conflict the exchange may have another outcome for a token. */
static void check_final_cash(Server *server, const char *player, Map *sold)
{
    SCRATCH(arena);
    World *world = server->world;
    Tx tx = tx_begin(server->store, &arena);
    Value earned;
    int64_t balance;
    world_must(world, ledger_balance(&tx, player, CASH, &balance));
    world_must(world, tx_get(&tx, &SIM_EARNED, player, &earned));
    int64_t expected = value_as_int(earned);
    for (Scan scan = {.table = &MAIL_HEARD}; scan_next(&tx, &scan);) {
        Outcome sale = outcome_read(scan.value);
        if (sale.kind != BUY || sale.decision != DONE || is_void(world, sale.token))
            continue;
        expected -= text_equal(sale.by.player, player) ? sale.listing.price : 0;
        if (!text_equal(sale.listing.seller.player, player))
            continue;
        expected += sale.listing.price - sale.fee;
        world_require(world, !map_get(sold, sale.listing.id), "%s was paid twice for %s", player, sale.listing.id);
        map_put(sold, sale.listing.id, world);
    }
    world_require(world, balance == expected || server->inexact, "%s has %" PRId64 ", not %" PRId64, player, balance,
                  expected);
    tx_abort(&tx);
}

void oracle_audit(World *world)
{
    SCRATCH(arena);
    SCRATCH(report);
    Map sold = {0};
    check_final_places(world);
    for (int i = 0; i < HOMES * PLAYERS; i++)
        check_final_cash(&world->servers[i / PLAYERS], world->servers[i / PLAYERS].players[i % PLAYERS], &sold);
    map_free(&sold, NULL);
    Tx exchange = tx_begin(world->exchange, &arena), tx;
    Audit audit = audit_begin(&exchange, &report);
    exchange_audit(&audit, &(Snapshot){&exchange});
    for (Server *server = world->servers; server < world->servers + HOMES; server++) {
        Home home = world_home(server, &tx, &arena);
        audit.tx = &tx;
        audit.books = V_EMPTY_MAP;
        audit_table(&audit, &SIM_REPLIES, check_reply, NULL);
        audit_ledger(&audit);
        home_audit(&audit, &home);
        home_audit_against(&audit, &home, &(Snapshot){&exchange});
        tx_abort(&tx);
    }
    tx_abort(&exchange);
    world_require(world, !audit.problems.count, "the audit found that %s", text_join(&arena, audit.problems, "; "));
}
