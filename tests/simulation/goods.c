#include "goods.h"

#include "world.h"

static Status find(Home *home, const char *uid, Whereabouts *whereabouts)
{
    Unique golem;
    TRY(ledger_find_unique(home->tx, uid, &golem));
    *whereabouts = (Whereabouts){golem.owner, (Lock)value_int(golem.data, "lock"), value_text(golem.data, "token")};
    return OK;
}

static Status lock(Home *home, const char *uid, Lock to, const char *token)
{
    Unique golem;
    TRY(ledger_find_unique(home->tx, uid, &golem));
    if (!golem.owner)
        return fail(home->tx->arena, "corrupt", "%s locks %s, which is not there", home->id, uid);
    return ledger_update_unique(home->tx, golem.owner, uid, V_MAP({"lock", v_int(to)}, {"token", v_text(token)}));
}

static Status take_away(Home *home, const char *uid, const char *sink)
{
    Unique golem;
    TRY(ledger_find_unique(home->tx, uid, &golem));
    return ledger_burn_unique(home->tx, golem.owner, uid, sink);
}

static Status give(Home *home, const char *player, Value uid, bool bought)
{
    return ledger_mint_unique(home->tx, &(Unique){uid.text, "golem", player}, bought ? FLOW_EXCHANGE : FLOW_RESTORE);
}

static Status credit(Home *home, const char *from, const char *player, int64_t cash)
{
    return ledger_move(home->tx, from, player, CASH, cash);
}

static Status admit_buyer(Home *home, const Intent *intent, const Listing *listing)
{
    return world_pick(((Server *)home->data)->world, 10) ? OK : refusal(home->tx->arena, "golem_cap", "no room");
}

static Status keep_no_slots(Home *home, const Intent *intent)
{
    return OK;
}

static Status ignore(Home *home, const Outcome *outcome)
{
    return OK;
}

static Status applied(Home *home, const Outcome *outcome, int64_t number)
{
    return OK;
}

static Status reply(Home *home, const Intent *intent, Status status, const Outcome *outcome)
{
    const Server *server = home->data;
    const Fact *fact = map_get(&server->world->facts, intent->token);
    bool done = fact && fact->stands && fact->outcome.decision == DONE;
    Value replied;
    TRY(tx_get(home->tx, &SIM_REPLIES, intent->token, &replied));
    world_require(server->world, !replied.boolean, "%s was answered twice", intent->token);
    world_require(server->world,
                  done == !status.error || server->embedded || server->behind || server->world->exchange_behind ||
                      server->world->forked,
                  "the reply to %s was untrue", intent->token);
    return tx_put(home->tx, &SIM_REPLIES, intent->token, v_bool(true));
}

static Status tell_of_reversal(Home *home, const char *player)
{
    world_note(((Server *)home->data)->world, "a sale is reversed", player);
    return OK;
}

static void report(Home *home, const char *text)
{
    Server *server = home->data;
    const char *clawed_back = strstr(text, "gave back "), *owed = strstr(text, " of the ");
    world_require(server->world, server->behind || server->world->rolled_back, "with no restore, %s", text);
    server->inexact |= strstr(text, "made up") || strstr(text, "no refund") ||
                       (clawed_back && strtoll(clawed_back + strlen("gave back "), NULL, 10) !=
                                           strtoll(owed + strlen(" of the "), NULL, 10));
    world_note(server->world, "something is made good", text);
}

const Goods SIM_GOODS = {.find = find,
                         .lock = lock,
                         .remove = take_away,
                         .give = give,
                         .credit = credit,
                         .admit_buyer = admit_buyer,
                         .reserve = keep_no_slots,
                         .release = keep_no_slots,
                         .recall = ignore,
                         .reply = reply,
                         .tell_of_reversal = tell_of_reversal,
                         .applied = applied,
                         .report = report};
