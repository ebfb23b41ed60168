#include "game/market/api.h"

#include "game/exchange/exchange.h"
#include "game/golem/content.h"
#include "game/golem/holdings.h"
#include "game/golem/rules/worth.h"
#include "game/market/driver.h"
#include "game/market/guide.h"
#include "game/market/protocol/mail.h"
#include "game/market/protocol/provenance.h"
#include "game/market/settings.h"
#include "game/market/shown.h"
#include "game/market/trade.h"
#include "kernel/time/time.h"
#include "session/accounts.h"

enum { MAX_SALES_SHOWN = 50 };

static Status lua_status(Call *call)
{
    call->result = value_object(call->arena, "MarketStatus",
                                V_MAP({"open", v_bool(!driver_why_closed(call))},
                                      {"shared", v_bool(exchange_is_shared(call->host))},
                                      {"server", v_text(exchange_server(call->host))},
                                      {"max_listings", value_get(market_config(call), "listings")}));
    return OK;
}

static Status lua_browse(Call *call)
{
    Value page = V_EMPTY_MAP;
    if (!market_of(call->host)->stranded)
        TRY(exchange_read_cached(call, browse_page, arg(call, "filter"), &page));
    call->result = page.type == VALUE_NULL ? V_NULL : shown_page(call, page, true);
    return OK;
}

static Status lua_listing(Call *call)
{
    Value found;
    TRY(exchange_read_cached(call, browse_listing, call->args, &found));
    Listing listing = listing_read(value_get(found, "listing"));
    call->result = found.type == VALUE_NULL ? V_NULL : listing.id ? shown_listing(call, &listing) : v_bool(false);
    return OK;
}

static Status read_guide(Call *call, const char *species, int64_t rarity, Guide *guide)
{
    Value config = market_config(call), sales;
    TRY(exchange_read_cached(call, browse_sales, V_MAP({"species", v_text(species)}, {"rarity", v_int(rarity)}),
                             &sales));
    *guide =
        guide_of(call->arena, sales, call->now_ms + exchange_clock_lead_ms(call) - value_int(config, "guide_window"),
                 value_int(config, "guide_accounts"));
    return OK;
}

static Status lua_guide(Call *call)
{
    Guide guide;
    TRY(read_guide(call, arg_text(call, "species"), arg_int(call, "rarity"), &guide));
    if (guide.sales)
        call->result = value_object(call->arena, "PriceGuide",
                                    V_MAP({"low", v_int(guide.low)}, {"median", v_int(guide.median)},
                                          {"high", v_int(guide.high)}, {"prices", guide.prices}));
    return OK;
}

static void push_sale(Call *call, const Outcome *outcome)
{
    Value sale = outcome->kind == BUY ? shown_sale(call, outcome) : V_NULL;
    if (sale.type != VALUE_NULL)
        value_push(call->arena, &call->result, sale);
}

static Status lua_history(Call *call)
{
    Value found;
    TRY(exchange_read_cached(call, browse_trail, V_MAP({"id", arg(call, "uid")}, {"limit", v_int(MAX_SALES_SHOWN)}),
                             &found));
    call->result = V_EMPTY_LIST;
    EACH_ITEM (row, value_get(found, "trail")) {
        Outcome outcome = outcome_read(*row);
        push_sale(call, &outcome);
    }
    return OK;
}

static Status lua_terms(Call *call)
{
    Listing terms = settings_terms(call);
    int64_t listable_ms;
    Golem golem;
    Guide guide;
    Provenance provenance;
    TRY(golem_find(call, arg_text(call, "uid"), &golem));
    if (!golem.uid)
        return OK;
    TRY(read_guide(call, golem.genes.species, golem.genes.rarity, &guide));
    TRY(trade_listable_ms(call, golem.uid, &listable_ms));
    TRY(provenance_load(call->tx, golem.uid, &provenance));
    int64_t anchor = worth_anchor(golem_rules(call->version), &golem.genes);
    int64_t suggested = guide.sales && guide.median >= anchor ? guide.median : guide_suggestion(anchor);
    terms.sales = provenance.sales;
    terms.price = arg_int(call, "price") ? arg_int(call, "price") : suggested;
    int64_t fee = listing_fee(&terms, call->now_ms + exchange_clock_lead_ms(call));
    call->result =
        value_object(call->arena, "SaleTerms",
                     V_MAP({"suggested", v_int(suggested)}, {"price", v_int(terms.price)}, {"fee", v_int(fee)},
                           {"payout", v_int(terms.price - fee)}, {"too_low", v_bool(terms.price < anchor)},
                           {"listable_at", time_to_script(listable_ms)}));
    return OK;
}

static Status lua_listings(Call *call)
{
    const char *player;
    Value offers;
    TRY(player_argument(call, "self", &player));
    TRY(offers_of(call->tx, player, &offers));
    call->result = value_get(shown_page(call, V_MAP({"listings", offers}), true), "listings");
    return OK;
}

static Status lua_sales(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    Scan scan = {&MAIL_SOLD, KEY(call->tx, "%s/", player), .reverse = true};
    for (call->result = V_EMPTY_LIST; call->result.count < MAX_SALES_SHOWN && scan_next(call->tx, &scan);) {
        Outcome outcome;
        Value reversed;
        TRY(mail_heard(call->tx, scan.value.text, &outcome));
        TRY(tx_get(call->tx, &MAIL_VOIDED, scan.value.text, &reversed));
        if (reversed.type == VALUE_NULL)
            push_sale(call, &outcome);
    }
    return scan.status;
}

const Function MARKET_FUNCTIONS[] = {
    {"market.status", "Whether players can trade.", lua_status, PHASE_READ, NULL, "MarketStatus"},
    {"market.browse", "A page of listings, or `nil` until a shared exchange has answered.", lua_browse, PHASE_READ,
     FIELDS({"filter", SCHEMA_RECORD, .fields = FIELDS(BROWSE_FIELDS), DEFAULT_EMPTY}), "ListingPage?"},
    {"market.listing", "One listing: `false` if it is not open, and `nil` until a shared exchange has answered.",
     lua_listing, PHASE_READ, FIELDS({"id", SCHEMA_NAME}), "Listing|false|nil"},
    {"market.guide", "What such golems have sold for, or `nil` if too few players have traded them.", lua_guide,
     PHASE_READ, FIELDS({"species", SCHEMA_NAME}, {"rarity", SCHEMA_INT, .min = 1, .max = RARITIES}), "PriceGuide?"},
    {"market.history", "The sales among one golem's last 50 moves, newest first.", lua_history, PHASE_READ,
     FIELDS({"uid", SCHEMA_NAME}), "Sale[]"},
    {"market.terms", "What selling a golem would bring, or `nil` if it is not on this server.", lua_terms, PHASE_READ,
     FIELDS({"uid", SCHEMA_NAME}, {"price", SCHEMA_INT, .min = 1, .max = VALUE_INT_MAX, .optional = true}),
     "SaleTerms?"},
    {"Player:listings", "What they have for sale.", lua_listings, PHASE_READ, FIELDS(SELF("Player")), "Listing[]"},
    {"Player:sales", "The last 50 that they were paid for, newest first.", lua_sales, PHASE_READ,
     FIELDS(SELF("Player")), "Sale[]"},
    {NULL},
};
