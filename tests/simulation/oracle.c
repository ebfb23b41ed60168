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
    return fact && fact->stands && fact->outcome.decision == DONE;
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
        golem->all += fact->outcome.kind == LIST ? 1 : -fact->heard[index_of(outcome_holder(&fact->outcome))];
    }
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
        world_require(world, behind || golems[i].all == (golems[i].fate > 0), "%s has %d holders", world->golems[i],
                      golems[i].all);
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
    check_golems(world);
    for (int i = 0; i < HOMES; i++)
        if (!world->exchange_behind && !world->servers[i].behind)
            check_cash(&world->servers[i]);
}

bool oracle_is_settled(World *world)
{
    SCRATCH(arena);
    bool settled = true;
    for (Server *server = world->servers; server < world->servers + HOMES; server++) {
        Tx tx = tx_begin(server->store, &arena);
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

void oracle_audit(World *world)
{
    SCRATCH(arena);
    SCRATCH(report);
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
