#include "players.h"

#include "embedded.h"
#include "game/market/protocol/pending.h"
#include "game/market/protocol/provenance.h"
#include "game/market/protocol/settlement.h"

#include <inttypes.h>

typedef Status (*Action)(Home *home, World *world, const char *player);

static Status earn(Home *home, World *world, const char *player)
{
    int64_t cash = 500 + (int64_t)world_pick(world, 1000);
    Value earned;
    TRY(tx_get(home->tx, &SIM_EARNED, player, &earned));
    TRY(tx_put(home->tx, &SIM_EARNED, player, v_int(value_as_int(earned) + cash)));
    return ledger_mint(home->tx, player, CASH, cash, "work");
}

static Status mine(Home *home, World *world, const char *player)
{
    if (world->golem_count == MAX_GOLEMS)
        return OK;
    const char *uid = arena_format(&world->arena, "g%zu", world->golem_count);
    world->golems[world->golem_count++] = uid;
    TRY(tx_put(home->tx, &SIM_FATES, uid, v_int(1)));
    return ledger_mint_unique(home->tx, &(Unique){uid, "golem", player}, "quarry");
}

/* One that is on this home and free, or NULL. */
static Status pick_golem(Home *home, World *world, const char **uid, const char **owner)
{
    size_t first = world_pick(world, world->golem_count);
    *uid = NULL;
    for (size_t i = 0; i < world->golem_count && !*uid; i++) {
        Whereabouts golem;
        const char *candidate = world->golems[(first + i) % world->golem_count];
        TRY(home->goods->find(home, candidate, &golem));
        *uid = golem.owner && golem.lock == UNLOCKED ? candidate : NULL;
        *owner = golem.owner;
    }
    return OK;
}

static Status steal(Home *home, World *world, const char *player)
{
    const char *uid, *owner;
    TRY(pick_golem(home, world, &uid, &owner));
    return uid ? ledger_move_unique(home->tx, owner, uid, player) : OK;
}

static Status dissolve(Home *home, World *world, const char *player)
{
    const char *uid, *owner;
    TRY(pick_golem(home, world, &uid, &owner));
    /* The game suspends this until a server has heard from the exchange. */
    if (!uid || ((Server *)home->data)->behind || world_pick(world, 3))
        return OK;
    TRY(tx_put(home->tx, &SIM_FATES, uid, v_int(-1)));
    return ledger_burn_unique(home->tx, owner, uid, "dissolve");
}

static Status ask(Home *home, World *world, const char *player, Intent intent)
{
    const Server *server = home->data;
    if (!server->connection.open && !server->embedded)
        return OK;
    intent.token = arena_format(&world->arena, "t%" PRId64, ++world->tokens);
    intent.by = (Party){.player = player, .name = player};
    if (intent.kind == LIST && world->listing_count < MAX_LISTINGS)
        world->listings[world->listing_count++] = intent.token;
    world_note(world, "an intent begins",
               arena_format(home->tx->arena, "%s by %s, to %s %s", intent.token, home->id, TRADE_KIND_IDS[intent.kind],
                            intent.kind == LIST ? intent.listing.uid : intent.listing.id));
    TRY(tx_put(home->tx, &SIM_REPLIES, intent.token, v_bool(false)));
    return server->embedded ? embedded_ask(home, intent) : pending_begin(home, &intent);
}

static Status list(Home *home, World *world, const char *player)
{
    Listing listing = {.species = "stone", .finish = "rustic", .rarity = 1, .flip_ms = DAY_MS, .wash_ms = DAY_MS};
    TRY(pick_golem(home, world, &listing.uid, &player));
    listing.golem = v_text(listing.uid);
    listing.price = 100 + (int64_t)world_pick(world, 900);
    listing.expires_ms = home->now_ms + (int64_t)(1 + world_pick(world, 30)) * MINUTE_MS;
    listing.fees = V_LIST(v_int(100000), v_int(200000), v_int(350000));
    return listing.uid ? ask(home, world, player, (Intent){.kind = LIST, .listing = listing}) : OK;
}

/* One of the latest, whether it has reached the exchange or not, and is still open or not. */
static Status close_listing(Home *home, World *world, const char *player, TradeKind kind)
{
    if (!world->listing_count)
        return OK;
    const char *id = world->listings[world->listing_count - 1 - world_pick(world, MIN(world->listing_count, 4))];
    return ask(home, world, player, (Intent){.kind = kind, .listing = {id}});
}

static Status buy(Home *home, World *world, const char *player)
{
    return close_listing(home, world, player, BUY);
}

static Status cancel(Home *home, World *world, const char *player)
{
    Value offers;
    TRY(offers_of(home->tx, player, &offers));
    if (!offers.count)
        return close_listing(home, world, player, CANCEL);
    return ask(home, world, player, (Intent){.kind = CANCEL, .listing = {listing_read(offers.items[0]).id}});
}

static Status take_down(Home *home, World *world, const char *player)
{
    return close_listing(home, world, NULL, REMOVE);
}

static void perform(Server *server, Action action, const char *player)
{
    SCRATCH(arena);
    Tx tx;
    HomeState state;
    Home home = world_home(server, &tx, &arena);
    world_must(server->world, home_state(&tx, &state));
    if (!state.restored)
        world_must(server->world, action(&home, server->world, player));
    tx_commit(&tx);
}

void players_act(Server *server)
{
    static const Action ACTIONS[] = {earn, mine, steal, dissolve, take_down, cancel, cancel, list, list, list,
                                     list, list, buy,   buy,      buy,       buy,    buy,    buy,  buy,  buy};
    Action action = ACTIONS[world_pick(server->world, COUNT_OF(ACTIONS))];
    perform(server, action, server->players[world_pick(server->world, PLAYERS)]);
}

static Value first_conflict(World *world)
{
    Tx tx = tx_begin(world->exchange, &world->arena);
    Shared shared = shared_in_store(&tx);
    Value conflicts;
    world_must(world, settlement_list(&shared, V_NULL, &conflicts));
    tx_abort(&tx);
    return value_at(conflicts, 0);
}

static Status settle(Home *home, World *world, const char *admin)
{
    Value conflict = first_conflict(world), claims = value_get(conflict, "claims");
    const char *kept = value_text(value_at(claims, world_pick(world, claims.count + 1)), "token");
    return ask(home, world, admin,
               (Intent){.kind = SETTLE, .listing = {.id = value_text(conflict, "uid")}, .kept = kept});
}

bool players_settle(Server *server)
{
    bool any = first_conflict(server->world).type != VALUE_NULL;
    if (any)
        perform(server, settle, NULL);
    return any;
}

void players_begin(World *world)
{
    for (Server *server = world->servers; server < world->servers + HOMES; server++) {
        for (int i = 0; i < PLAYERS; i++) {
            perform(server, earn, server->players[i]);
            perform(server, mine, server->players[i]);
        }
    }
}
