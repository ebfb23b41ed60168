#include "game/market/goods.h"

#include "features/items/mailbox.h"
#include "game/exchange/exchange.h"
#include "game/golem/eggs.h"
#include "game/golem/holdings.h"
#include "game/golem/places.h"
#include "game/market/personal_data.h"
#include "game/market/protocol/sync.h"
#include "game/market/report.h"
#include "game/market/shown.h"
#include "session/accounts.h"
#include "session/commands.h"
#include "session/deferred.h"

static Status find(Home *home, const char *uid, Whereabouts *whereabouts)
{
    Golem golem;
    TRY(golem_find(home->data, uid, &golem));
    PlaceKind place = golem.place.kind;
    *whereabouts = (Whereabouts){.owner = golem.owner,
                                 .lock = place == LISTED      ? ON_SALE
                                         : place == IN_ESCROW ? ESCROWED
                                                              : UNLOCKED,
                                 .token = golem.place.token};
    return OK;
}

static Status lock(Home *home, const char *uid, Lock to, const char *token)
{
    static const PlaceKind PLACES[] = {[UNLOCKED] = IN_WALLET, [ESCROWED] = IN_ESCROW, [ON_SALE] = LISTED};
    Golem golem;
    TRY(golem_find(home->data, uid, &golem));
    return place_move(home->data, &golem, (Place){PLACES[to], .token = token});
}

static Status take_away(Home *home, const char *uid, const char *sink)
{
    Golem golem;
    TRY(golem_find(home->data, uid, &golem));
    /* It does not pass through the wallet on its way out. */
    if (golem.place.token)
        golem.place = (Place){IN_WALLET};
    return golem_remove(home->data, &golem, sink);
}

static Status give(Home *home, const char *player, Value packed, bool bought)
{
    Golem golem;
    TRY(record_unpack(home->tx->arena, packed, &golem));
    return golem_give(home->data, player, &golem, bought ? BY_EXCHANGE : BY_RESTORE,
                      bought ? FLOW_EXCHANGE : FLOW_RESTORE);
}

static Status credit(Home *home, const char *from, const char *player, int64_t cash)
{
    Call *call = home->data;
    const char *letter;
    /* What was held has counted toward the limit all along. */
    int64_t limit = text_starts(from, LEDGER_HOLD) ? LEDGER_MAX : item_limit(call->version, CASH);
    TRY(ledger_move_within(call->tx, from, player, CASH, &cash, limit));
    if (!cash)
        return OK;
    /* A letter of its own, since the one for all overflow may be full too. */
    TRY(mailbox_send(call, player,
                     V_MAP({WORDS_KEY, v_text("server.mail.market")}, {"else", v_text("From the market")}), V_NULL,
                     &letter));
    return ledger_move(call->tx, from, letter, CASH, cash);
}

static Status admit_buyer(Home *home, const Intent *intent, const Listing *listing)
{
    Call buyer = *(Call *)home->data;
    Golem golem;
    buyer.player = intent->by.player;
    TRY(record_unpack(buyer.arena, listing->golem, &golem));
    TRY(golem_require_species(&buyer, &golem));
    TRY(golem_require_room(&buyer, buyer.player));
    if (!version_find(buyer.version, "hook", "market.pay"))
        return OK;
    /* A hook that gives them a golem must not take the slot. */
    TRY(golem_reserve(&buyer, buyer.player, intent->token));
    TRY(command_run_hooks(&buyer, "market.pay", V_MAP({"listing", shown_listing(&buyer, listing)})));
    return golem_release(&buyer, buyer.player, intent->token);
}

static Status reserve(Home *home, const Intent *intent)
{
    return golem_reserve(home->data, intent->by.player, intent->token);
}

static Status release(Home *home, const Intent *intent)
{
    return golem_release(home->data, intent->by.player, intent->token);
}

static Status recall_player(Home *home, const Party *party)
{
    Call *call = home->data;
    Account account;
    if (!party->player || !home_is(home, party) ||
        !status_is(account_load(call, party->player, &account), "unknown_player"))
        return OK;
    if (text_equal(party->name, DELETED_NAME))
        return account_save(call, &(Account){.id = party->player,
                                             .name = DELETED_NAME,
                                             .roles = V_EMPTY_LIST,
                                             .created_ms = call->now_ms,
                                             .deleted = true});
    if (status_is(account_create_as(call, party->player, party->name, &account), "name_taken"))
        TRY(account_create_as(call, party->player, arena_format(call->arena, "lost %.12s", party->player), &account));
    report_note(call, arena_format(call->arena,
                                   "%s joined after the backup; their account was made again as \"%s\", and needs a "
                                   "password from player.password",
                                   party->name, account.name));
    return OK;
}

static Status recall(Home *home, const Outcome *outcome)
{
    Golem golem;
    report_progress(home->data, 0, 1);
    TRY(recall_player(home, &outcome->listing.seller));
    TRY(recall_player(home, outcome_holder(outcome)));
    TRY(golem_find(home->data, outcome->listing.uid, &golem));
    return golem.uid || !home_is(home, &outcome->listing.seller) ? OK
                                                                 : egg_hatch_holding(home->data, outcome->listing.uid);
}

static Status reply(Home *home, const Intent *intent, Status status, const Outcome *outcome)
{
    if (!intent->ticket)
        return OK;
    return deferred_settle(home->data, intent->ticket, status,
                           status.error ? V_NULL : shown_result(home->data, outcome));
}

static Status tell_of_reversal(Home *home, const char *player)
{
    Value subject = V_MAP({WORDS_KEY, v_text("server.mail.market_undone")},
                          {"else", v_text("A sale was undone: the golem had been sold twice.")});
    return mailbox_send(home->data, player, subject, V_NULL, &(const char *){NULL});
}

static Status emit(Home *home, const char *event, const Party *party, Value fields)
{
    Call call = *(Call *)home->data;
    call.player = party->player;
    return home_is(home, party) ? player_emit(&call, event, party->player, fields) : OK;
}

static Status announce(Home *home, const Outcome *outcome)
{
    if (outcome->kind == FORGET && home_is(home, &outcome->by))
        return personal_data_keep_deleted(home->data, outcome->by.player);
    if (outcome->kind == FORGET || outcome->kind == SETTLE)
        return OK;
    const Party *seller = &outcome->listing.seller;
    Value shown = outcome->kind == BUY ? shown_sale(home->data, outcome) : shown_listing(home->data, &outcome->listing);
    if (shown.type == VALUE_NULL)
        return OK;
    if (outcome->kind == LIST)
        return emit(home, "market.listed", seller, V_MAP({"listing", shown}));
    if (outcome->kind != BUY)
        return emit(home, "market.returned", seller,
                    V_MAP({"listing", shown}, {"by", v_text(TRADE_KIND_IDS[outcome->kind])},
                          {"reason", v_text(outcome->reason)}));
    TRY(emit(home, "market.bought", &outcome->by, V_MAP({"sale", shown})));
    return emit(home, "market.sold", seller, V_MAP({"sale", shown}));
}

static Status applied(Home *home, const Outcome *outcome, int64_t number)
{
    TRY(personal_data_note(home, outcome, number));
    return outcome->decision == DONE ? announce(home, outcome) : OK;
}

static void report(Home *home, const char *text)
{
    report_note(home->data, text);
}

Status goods_home(Call *call, Home *home)
{
    static const Goods GOLEMS = {.find = find,
                                 .lock = lock,
                                 .remove = take_away,
                                 .give = give,
                                 .credit = credit,
                                 .admit_buyer = admit_buyer,
                                 .reserve = reserve,
                                 .release = release,
                                 .recall = recall,
                                 .reply = reply,
                                 .tell_of_reversal = tell_of_reversal,
                                 .applied = applied,
                                 .report = report};
    *home = (Home){.tx = call->tx, .now_ms = call->now_ms, .goods = &GOLEMS, .data = call};
    if (call->host) {
        home->name = exchange_server(call->host);
        home->shared = exchange_is_shared(call->host);
        home->admits_slowly = version_find(call->version, "hook", "market.pay");
    }
    return home_open(home);
}
