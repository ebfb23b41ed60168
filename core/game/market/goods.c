#include "game/market/goods.h"

#include "features/items/mailbox.h"
#include "game/exchange/exchange.h"
#include "game/golem/eggs.h"
#include "game/golem/holdings.h"
#include "game/golem/places.h"
#include "game/market/protocol/home.h"
#include "game/market/report.h"
#include "game/market/shown.h"
#include "session/accounts.h"
#include "session/commands.h"
#include "session/deferred.h"

static Status find(Desk *desk, const char *uid, Whereabouts *whereabouts)
{
    Golem golem;
    TRY(golem_find(desk->data, uid, &golem));
    PlaceKind place = golem.place.kind;
    *whereabouts = (Whereabouts){golem.owner,
                                 place == LISTED      ? ON_SALE
                                 : place == IN_ESCROW ? ESCROWED
                                                      : UNLOCKED,
                                 golem.place.token};
    return OK;
}

static Status lock(Desk *desk, const char *uid, Lock to, const char *token)
{
    static const PlaceKind PLACES[] = {[UNLOCKED] = IN_WALLET, [ESCROWED] = IN_ESCROW, [ON_SALE] = LISTED};
    Golem golem;
    TRY(golem_find(desk->data, uid, &golem));
    return place_move(desk->data, &golem, (Place){PLACES[to], .token = token});
}

static Status take_away(Desk *desk, const char *uid, const char *sink)
{
    Golem golem;
    TRY(golem_find(desk->data, uid, &golem));
    /* It does not pass through the wallet on its way out. */
    if (golem.place.token)
        golem.place = (Place){IN_WALLET};
    return golem_remove(desk->data, &golem, sink);
}

static Status give(Desk *desk, const char *player, Value packed, bool bought)
{
    Golem golem;
    TRY(record_unpack(desk->tx->arena, packed, &golem));
    return golem_give(desk->data, player, &golem, bought ? BY_EXCHANGE : BY_RESTORE,
                      bought ? FLOW_EXCHANGE : FLOW_RESTORE);
}

static Status credit(Desk *desk, const char *from, const char *player, int64_t cash)
{
    Call *call = desk->data;
    const char *letter;
    int64_t room, balance;
    TRY(item_room(call, player, CASH, &room));
    TRY(ledger_balance(call->tx, player, CASH, &balance));
    /* What was held has counted toward the limit all along. */
    int64_t fits = MIN(cash, text_starts(from, LEDGER_HOLD) ? LEDGER_MAX - balance : room);
    TRY(ledger_move(call->tx, from, player, CASH, fits));
    if (fits == cash)
        return OK;
    /* A letter of its own, since the one for all overflow may be full too. */
    TRY(mailbox_send(call, player,
                     V_MAP({WORDS_KEY, v_text("server.mail.market")}, {"else", v_text("From the market")}), V_NULL,
                     &letter));
    return ledger_move(call->tx, from, letter, CASH, cash - fits);
}

static Status vet(Desk *desk, const Intent *intent, const Listing *listing)
{
    Call buyer = *(Call *)desk->data;
    Golem golem;
    buyer.player = intent->by.player;
    TRY(record_unpack(buyer.arena, listing->golem, &golem));
    TRY(golem_require_species(&buyer, &golem));
    TRY(golem_reserve(&buyer, buyer.player, intent->token));
    return command_run_hooks(&buyer, "market.pay", V_MAP({"listing", shown_listing(&buyer, listing)}));
}

static Status release(Desk *desk, const Intent *intent)
{
    return golem_release(desk->data, intent->by.player, intent->token);
}

static Status recall_player(Desk *desk, const Party *party)
{
    Call *call = desk->data;
    Account account;
    if (!party->player || !desk_serves(desk, party) ||
        !status_is(account_load(call, party->player, &account), "unknown_player"))
        return OK;
    if (status_is(account_create_as(call, party->player, party->name, &account), "name_taken"))
        TRY(account_create_as(call, party->player, arena_format(call->arena, "lost %.12s", party->player), &account));
    report_note(call, arena_format(call->arena,
                                   "%s joined after the backup; their account was made again as \"%s\", and needs a "
                                   "password from player.password",
                                   party->name, account.name));
    return OK;
}

static Status recall(Desk *desk, const Deed *deed)
{
    Golem golem;
    TRY(recall_player(desk, &deed->listing.seller));
    TRY(recall_player(desk, deed_holder(deed)));
    TRY(golem_find(desk->data, deed->listing.uid, &golem));
    return golem.uid || !desk_serves(desk, &deed->listing.seller) ? OK
                                                                  : egg_hatch_holding(desk->data, deed->listing.uid);
}

static Status reply(Desk *desk, const Intent *intent, Status status, const Deed *deed)
{
    if (status.error)
        return deferred_settle(desk->data, intent->ticket, status, V_NULL);
    const Listing *listing = &deed->listing;
    return deferred_settle(
        desk->data, intent->ticket, OK,
        V_MAP({"listing", v_text(listing->id)}, {"golem", v_text(listing->uid)}, {"price", v_int(listing->price)}));
}

static Status emit(Desk *desk, const char *event, const Party *party, Value fields)
{
    Call call = *(Call *)desk->data;
    call.player = party->player;
    return desk_serves(desk, party) ? player_emit(&call, event, party->player, fields) : OK;
}

static Status announce(Desk *desk, const Deed *deed)
{
    const Party *seller = &deed->listing.seller;
    Value shown = deed->kind == BUY ? shown_sale(desk->data, deed) : shown_listing(desk->data, &deed->listing);
    if (shown.type == VALUE_NULL)
        return OK;
    if (deed->kind == LIST)
        return emit(desk, "market.listed", seller, V_MAP({"listing", shown}));
    if (deed->kind != BUY)
        return emit(
            desk, "market.returned", seller,
            V_MAP({"listing", shown}, {"by", v_text(DEED_KIND_IDS[deed->kind])}, {"reason", v_text(deed->reason)}));
    TRY(emit(desk, "market.bought", &deed->by, V_MAP({"sale", shown})));
    return emit(desk, "market.sold", seller, V_MAP({"sale", shown}));
}

static void report(Desk *desk, const char *text)
{
    report_note(desk->data, text);
}

Status goods_desk(Call *call, Desk *desk)
{
    static const Goods GOLEMS = {find, lock, take_away, give, credit, vet, release, recall, reply, announce, report};
    *desk = (Desk){call->tx, call->now_ms, .goods = &GOLEMS, .data = call};
    if (call->host) {
        desk->name = exchange_server(call->host);
        desk->shared = exchange_is_shared(call->host);
    }
    return home_open(desk);
}
