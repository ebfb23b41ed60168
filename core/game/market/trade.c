#include "game/market/trade.h"

#include "features/items/price.h"
#include "game/exchange/exchange.h"
#include "game/golem/content.h"
#include "game/golem/holdings.h"
#include "game/golem/places.h"
#include "game/golem/rules/worth.h"
#include "game/market/driver.h"
#include "game/market/goods.h"
#include "game/market/protocol/direct.h"
#include "game/market/protocol/pending.h"
#include "game/market/protocol/provenance.h"
#include "game/market/settings.h"
#include "game/market/shown.h"
#include "session/accounts.h"
#include "session/deferred.h"

enum { TOKEN_TIME_DIGITS = 10 };

static Status admit_player(Call *call, Intent *intent)
{
    double per_minute = value_number(market_config(call), "operations_per_minute");
    Account account;
    Value pending;
    TRY(pending_of_player(call->tx, call->player, &pending));
    if (pending.count >= TRADE_MAX_PENDING || (intent->listing.id && value_lists(pending, intent->listing.id)))
        return refuse(call, "trade_under_way", "Wait for the market to finish what you asked before.");
    if (!limiter_take(&market_of(call->host)->operations, call->player, (Rate){per_minute / 60, per_minute},
                      clock_steady_ms(&call->host->clock)))
        return refuse(call, "trading_too_fast", "You are trading too fast. Wait a moment.");
    TRY(account_load(call, call->player, &account));
    intent->by = (Party){.player = account.id, .name = account.name};
    return OK;
}

static Status refuse_closed(Call *call)
{
    return refuse(call, "market_closed", "The market is closed for now. Nothing of yours is lost.");
}

/* Tokens that begin with the time are stored side by side, so a batch of them rewrites few pages. The other 88 bits are
 * random. */
static const char *new_token(Call *call)
{
    char *token = arena_text(call->arena, call_new_id(call));
    uint64_t time = (uint64_t)call->now_ms;
    for (int digit = TOKEN_TIME_DIGITS; digit--; time /= 16)
        token[digit] = "0123456789abcdef"[time % 16];
    return token;
}

Status trade_begin(Call *call, Intent intent)
{
    Home home;
    Outcome outcome = {NULL};
    if (driver_why_closed(call))
        return refuse_closed(call);
    if (call->player)
        TRY(admit_player(call, &intent));
    intent.token = new_token(call);
    TRY(goods_home(call, &home));
    if (!home.shared)
        TRY(direct_trade(&home, intent, &outcome));
    if (outcome.token) {
        call->result = shown_result(call, &outcome);
        return outcome.kind == LIST ? driver_step_by(call, outcome.listing.expires_ms) : OK;
    }
    TRY(deferred_begin(call, TICKET_SURVIVES_RESTART, &intent.ticket));
    TRY(pending_begin(&home, &intent));
    return driver_prompt(call);
}

Status trade_listable_ms(Call *call, const char *uid, int64_t *at_ms)
{
    Provenance provenance;
    TRY(provenance_load(call->tx, uid, &provenance));
    *at_ms = provenance.bought_ms ? provenance.bought_ms + value_int(market_config(call), "relist_after") : 0;
    return OK;
}

static Status require_listable(Call *call, const Golem *golem)
{
    int64_t most = value_int(market_config(call), "listings"), listable_ms;
    Value offers;
    TRY(place_require_at_home(call, golem));
    TRY(golem_require_species(call, golem));
    TRY(trade_listable_ms(call, golem->uid, &listable_ms));
    int64_t minutes = (listable_ms - call->now_ms + MINUTE_MS - 1) / MINUTE_MS;
    if (listable_ms > call->now_ms)
        return refuse_with(call, "relist_cooldown", "That golem was bought lately. It can be listed in {wait}.",
                           {"wait", v_text(duration_format(call->arena, minutes * MINUTE_MS))});
    TRY(offers_of(call->tx, call->player, &offers));
    if (offers.count >= most)
        return refuse_with(call, "listing_limit", "You can have at most {most} listings.", {"most", v_int(most)});
    if (arg_int(call, "price") < worth_anchor(golem_rules(call->version), &golem->genes))
        return refuse(call, "price_too_low", "That price is too low.");
    return OK;
}

static Status require_shown_fee(Call *call, Listing listing)
{
    Provenance provenance;
    Call quoted = *call;
    TRY(provenance_load(call->tx, listing.uid, &provenance));
    listing.sales = provenance.sales;
    quoted.args = value_has(call->args, "fee") ? V_MAP({"price", arg(call, "fee")}) : V_EMPTY_MAP;
    return price_check(&quoted, listing_fee(&listing, call->now_ms + exchange_clock_lead_ms(call)));
}

static Status list(Call *call)
{
    Golem golem;
    TRY(golem_load(call, call->player, arg_text(call, "golem"), &golem));
    TRY(require_listable(call, &golem));
    Listing listing = settings_terms(call);
    listing.uid = golem.uid;
    listing.species = golem.genes.species;
    listing.rarity = golem.genes.rarity;
    listing.finish = worth_finish(golem_rules(call->version), golem.genes.float_value);
    listing.price = arg_int(call, "price");
    TRY(require_shown_fee(call, listing));
    listing.golem = record_pack(call->arena, &golem);
    return trade_begin(call, (Intent){.kind = LIST, .listing = listing});
}

static Status buy(Call *call)
{
    return trade_begin(call, (Intent){.kind = BUY, .listing = {arg_text(call, "listing")}});
}

static Status cancel(Call *call)
{
    Value offer;
    TRY(tx_get(call->tx, &OFFERS, offer_key(call->tx, call->player, arg_text(call, "listing")), &offer));
    if (offer.type == VALUE_NULL)
        return refuse(call, "not_listed", "You have no such listing. It may have sold, or come home.");
    return trade_begin(call, (Intent){.kind = CANCEL, .listing = {arg_text(call, "listing")}});
}

static Status present_page(Call *call)
{
    call->result = shown_page(call, call->args, false);
    return OK;
}

static Status browse(Call *call)
{
    return market_of(call->host)->stranded ? refuse_closed(call)
                                           : exchange_reply(call, browse_page, call->args, present_page);
}

static Status mine(Call *call)
{
    Value offers;
    TRY(offers_of(call->tx, call->player, &offers));
    return call_add(call, "listings", value_get(shown_page(call, V_MAP({"listings", offers}), false), "listings"));
}

// clang-format off
#define LISTING_FIELD {"listing", SCHEMA_NAME}
// clang-format on
#define TRADED "`listing`, `golem` and `price`"

const Command TRADE_COMMANDS[] = {
    {"market.list", "Puts a golem up for sale. It comes off its pedestal, and keeps its slot until it is sold.", list,
     FIELDS({"golem", SCHEMA_NAME}, {"price", SCHEMA_INT, .min = 1, .max = VALUE_INT_MAX},
            {"fee", SCHEMA_INT, "The fee that was shown. Any other is refused with `price_changed`.",
             .max = VALUE_INT_MAX, .optional = true}),
     TRADED},
    {"market.buy", "Buys a listing at its price. Of buyers who race, all but one get `sold_out`.", buy,
     FIELDS(LISTING_FIELD), TRADED},
    {"market.pay", "A step of `market.buy`, for `gm.before`: the listing is known, and no cash has moved yet.",
     .args = FIELDS(OBJECT("listing", "Listing", NULL)), .step = true},
    {"market.cancel", "Takes one of your listings back, unless a buyer was first.", cancel, FIELDS(LISTING_FIELD),
     TRADED},
    {"market.browse", "A page of listings, by price and then uid.", browse, FIELDS(BROWSE_FIELDS),
     "`listings`, and `next` unless it is the last page"},
    {"market.mine", "Your own listings.", mine, .returns = "`listings`", .transient = true},
    {NULL},
};
