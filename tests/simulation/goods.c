#include "goods.h"

#include "world.h"

static Status find(Desk *desk, const char *uid, Whereabouts *whereabouts)
{
    Unique golem;
    TRY(ledger_find_unique(desk->tx, uid, &golem));
    *whereabouts = (Whereabouts){golem.owner, (Lock)value_int(golem.data, "lock"), value_text(golem.data, "token")};
    return OK;
}

static Status lock(Desk *desk, const char *uid, Lock to, const char *token)
{
    Unique golem;
    TRY(ledger_find_unique(desk->tx, uid, &golem));
    if (!golem.owner)
        return fail(desk->tx->arena, "corrupt", "%s locks %s, which is not there", desk->home, uid);
    return ledger_update_unique(desk->tx, golem.owner, uid, V_MAP({"lock", v_int(to)}, {"token", v_text(token)}));
}

static Status take_away(Desk *desk, const char *uid, const char *sink)
{
    Unique golem;
    TRY(ledger_find_unique(desk->tx, uid, &golem));
    return ledger_burn_unique(desk->tx, golem.owner, uid, sink);
}

static Status give(Desk *desk, const char *player, Value uid, bool bought)
{
    return ledger_mint_unique(desk->tx, &(Unique){uid.text, "golem", player}, bought ? FLOW_EXCHANGE : FLOW_RESTORE);
}

static Status credit(Desk *desk, const char *from, const char *player, int64_t cash)
{
    return ledger_move(desk->tx, from, player, CASH, cash);
}

static Status vet(Desk *desk, const Intent *intent, const Listing *listing)
{
    return world_pick(((Home *)desk->data)->world, 10) ? OK : refusal(desk->tx->arena, "golem_cap", "no room");
}

static Status release(Desk *desk, const Intent *intent)
{
    return OK;
}

static Status ignore(Desk *desk, const Deed *deed)
{
    return OK;
}

static Status reply(Desk *desk, const Intent *intent, Status status, const Deed *deed)
{
    const Home *home = desk->data;
    const Fact *fact = map_get(&home->world->facts, intent->token);
    bool done = fact && fact->stands && fact->deed.outcome == DONE;
    Value replied;
    TRY(tx_get(desk->tx, &SIM_REPLIES, intent->token, &replied));
    world_require(home->world, !replied.boolean, "%s was answered twice", intent->token);
    world_require(home->world, done == !status.error || home->behind, "the reply to %s was untrue", intent->token);
    return tx_put(desk->tx, &SIM_REPLIES, intent->token, v_bool(true));
}

static void report(Desk *desk, const char *text)
{
    const Home *home = desk->data;
    world_require(home->world, home->behind || home->world->exchange_behind, "with no restore under way, %s", text);
    world_note(home->world, "something is made good", text);
}

const Goods SIM_GOODS = {find, lock, take_away, give, credit, vet, release, ignore, reply, ignore, report};
