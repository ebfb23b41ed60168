#include "players.h"

#include "game/market/protocol/marks.h"
#include "game/market/protocol/pending.h"

#include <inttypes.h>

typedef Status (*Action)(Desk *desk, World *world, const char *player);

static Status earn(Desk *desk, World *world, const char *player)
{
    int64_t cash = 500 + (int64_t)world_pick(world, 1000);
    Value earned;
    TRY(tx_get(desk->tx, &SIM_EARNED, player, &earned));
    TRY(tx_put(desk->tx, &SIM_EARNED, player, v_int(value_as_int(earned) + cash)));
    return ledger_mint(desk->tx, player, CASH, cash, "work");
}

static Status mine(Desk *desk, World *world, const char *player)
{
    if (world->golem_count == MAX_GOLEMS)
        return OK;
    const char *uid = arena_format(&world->arena, "g%zu", world->golem_count);
    world->golems[world->golem_count++] = uid;
    TRY(tx_put(desk->tx, &SIM_FATES, uid, v_int(1)));
    return ledger_mint_unique(desk->tx, &(Unique){uid, "golem", player}, "quarry");
}

/* One that is on this home and free, or NULL. */
static Status pick_golem(Desk *desk, World *world, const char **uid, const char **owner)
{
    size_t first = world_pick(world, world->golem_count);
    *uid = NULL;
    for (size_t i = 0; i < world->golem_count && !*uid; i++) {
        Whereabouts golem;
        const char *candidate = world->golems[(first + i) % world->golem_count];
        TRY(desk->goods->find(desk, candidate, &golem));
        *uid = golem.owner && golem.lock == UNLOCKED ? candidate : NULL;
        *owner = golem.owner;
    }
    return OK;
}

static Status steal(Desk *desk, World *world, const char *player)
{
    const char *uid, *owner;
    TRY(pick_golem(desk, world, &uid, &owner));
    return uid ? ledger_move_unique(desk->tx, owner, uid, player) : OK;
}

static Status dissolve(Desk *desk, World *world, const char *player)
{
    const char *uid, *owner;
    TRY(pick_golem(desk, world, &uid, &owner));
    if (!uid || world_pick(world, 3))
        return OK;
    TRY(tx_put(desk->tx, &SIM_FATES, uid, v_int(-1)));
    return ledger_burn_unique(desk->tx, owner, uid, "dissolve");
}

static Status ask(Desk *desk, World *world, const char *player, Intent intent)
{
    if (!((Home *)desk->data)->line.open)
        return OK;
    intent.token = arena_format(&world->arena, "t%" PRId64, ++world->tokens);
    intent.by = (Party){.player = player, .name = player};
    if (intent.kind == LIST && world->listing_count < MAX_LISTINGS)
        world->listings[world->listing_count++] = intent.token;
    world_note(world, "an intent begins",
               arena_format(desk->tx->arena, "%s by %s, to %s %s", intent.token, desk->home, DEED_KIND_IDS[intent.kind],
                            intent.kind == LIST ? intent.listing.uid : intent.listing.id));
    TRY(tx_put(desk->tx, &SIM_REPLIES, intent.token, v_bool(false)));
    return pending_begin(desk, &intent);
}

static Status list(Desk *desk, World *world, const char *player)
{
    Listing listing = {.species = "stone", .finish = "rustic", .rarity = 1, .flip_ms = DAY_MS, .wash_ms = DAY_MS};
    TRY(pick_golem(desk, world, &listing.uid, &player));
    listing.golem = v_text(listing.uid);
    listing.price = 100 + (int64_t)world_pick(world, 900);
    listing.expires_ms = desk->now_ms + (int64_t)(1 + world_pick(world, 30)) * MINUTE_MS;
    listing.fees = V_LIST(v_int(100000), v_int(200000), v_int(350000));
    return listing.uid ? ask(desk, world, player, (Intent){.kind = LIST, .listing = listing}) : OK;
}

/* One of the latest, whether it has reached the exchange or not, and is still open or not. */
static Status close_listing(Desk *desk, World *world, const char *player, DeedKind kind)
{
    if (!world->listing_count)
        return OK;
    const char *id = world->listings[world->listing_count - 1 - world_pick(world, MIN(world->listing_count, 4))];
    return ask(desk, world, player, (Intent){.kind = kind, .listing = {id}});
}

static Status buy(Desk *desk, World *world, const char *player)
{
    return close_listing(desk, world, player, BUY);
}

static Status cancel(Desk *desk, World *world, const char *player)
{
    Value offers;
    TRY(offers_of(desk->tx, player, &offers));
    if (!offers.count)
        return close_listing(desk, world, player, CANCEL);
    return ask(desk, world, player, (Intent){.kind = CANCEL, .listing = {listing_read(offers.items[0]).id}});
}

static Status take_down(Desk *desk, World *world, const char *player)
{
    return close_listing(desk, world, NULL, REMOVE);
}

static void perform(Home *home, Action action, const char *player)
{
    SCRATCH(arena);
    Tx tx;
    HomeState state;
    Desk desk = world_desk(home, &tx, &arena);
    world_must(home->world, home_state(&tx, &state));
    if (!state.restored && !home->behind)
        world_must(home->world, action(&desk, home->world, player));
    tx_commit(&tx);
}

void players_act(Home *home)
{
    static const Action ACTIONS[] = {earn, mine, steal, dissolve, take_down, cancel, cancel, list, list, list,
                                     list, list, buy,   buy,      buy,       buy,    buy,    buy,  buy,  buy};
    Action action = ACTIONS[world_pick(home->world, COUNT_OF(ACTIONS))];
    perform(home, action, home->players[world_pick(home->world, PLAYERS)]);
}

void players_begin(World *world)
{
    for (Home *home = world->homes; home < world->homes + HOMES; home++) {
        for (int i = 0; i < PLAYERS; i++) {
            perform(home, earn, home->players[i]);
            perform(home, mine, home->players[i]);
        }
    }
}
