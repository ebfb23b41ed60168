#include "game/market/shown.h"

#include "game/exchange/exchange.h"
#include "game/golem/views.h"
#include "kernel/time/time.h"

/* Scripts compare these with gm.now(). */
static Value game_time(const Call *call, int64_t exchange_ms)
{
    return time_to_script(exchange_ms - exchange_clock_lead_ms(call));
}

static Value listing_fields(const Call *call, const Listing *listing, bool for_script)
{
    Golem golem;
    if (record_unpack(call->arena, listing->golem, &golem).error)
        return V_NULL;
    golem.owner = listing->seller.player;
    golem.place = (Place){LISTED, .token = listing->id};
    Value fields = value_keep(
        call->arena, V_MAP({"id", v_text(listing->id)}, {"price", v_int(listing->price)},
                           {"golem", for_script ? views_golem(call, &golem) : views_line(call, &golem)},
                           {"seller", v_text(listing->seller.name)}, {"server", v_text(listing->seller.server)},
                           {"listed_at", game_time(call, listing->listed_ms)},
                           {"expires_at", game_time(call, listing->expires_ms)}));
    if (for_script) {
        value_add(call->arena, &fields, "parents", views_ancestors(call, golem.parents));
        fields.class_number = class_number("Listing");
    }
    return fields;
}

Value shown_listing(const Call *call, const Listing *listing)
{
    return listing_fields(call, listing, true);
}

Value shown_sale(const Call *call, const Outcome *outcome)
{
    Value listing = shown_listing(call, &outcome->listing);
    if (listing.type == VALUE_NULL)
        return V_NULL;
    Value sale = V_MAP({"listing", listing}, {"buyer", v_text(outcome->by.name)},
                       {"server", v_text(outcome->by.server)}, {"sold_at", game_time(call, outcome->at_ms)},
                       {"fee", v_int(outcome->fee)}, {"payout", v_int(outcome->listing.price - outcome->fee)});
    sale.class_number = class_number("Sale");
    return value_keep(call->arena, sale);
}

Value shown_result(const Call *call, const Outcome *outcome)
{
    const Listing *listing = &outcome->listing;
    if (outcome->kind == SETTLE)
        return value_copy(call->arena,
                          V_MAP({"golem", v_text(listing->uid)}, {"holder", v_text(listing->seller.name)},
                                {"server", v_text(listing->seller.server)}, {"reversed", outcome->voided}));
    return value_copy(call->arena, V_MAP({"listing", v_text(listing->id)}, {"golem", v_text(listing->uid)},
                                         {"price", v_int(listing->price)}));
}

Value shown_page(const Call *call, Value page, bool for_script)
{
    Value listings = V_EMPTY_LIST;
    EACH_ITEM (row, value_get(page, "listings")) {
        Listing listing = listing_read(*row);
        Value fields = listing_fields(call, &listing, for_script);
        if (fields.type != VALUE_NULL)
            value_push(call->arena, &listings, fields);
    }
    return value_keep(call->arena, V_MAP({"listings", listings}, {"next", value_get(page, "next")}));
}

const Class MARKET_CLASSES[] = {
    {"Listing", "A golem for sale.",
     FIELDS({"id", SCHEMA_NAME}, {"price", SCHEMA_INT},
            OBJECT("golem", "Golem", "Its `owner` may be on another server."),
            {"parents", SCHEMA_LIST, .of = OF(SCHEMA_OBJECT, .type_name = "Ancestor")},
            {"seller", SCHEMA_TEXT, "Their name."}, {"server", SCHEMA_NAME, "The seller's."},
            {"listed_at", SCHEMA_NUMBER}, {"expires_at", SCHEMA_NUMBER})},
    {"Sale", "A listing that was bought.",
     FIELDS(OBJECT("listing", "Listing", NULL), {"buyer", SCHEMA_TEXT, "Their name."},
            {"server", SCHEMA_NAME, "The buyer's."}, {"sold_at", SCHEMA_NUMBER}, {"fee", SCHEMA_INT},
            {"payout", SCHEMA_INT})},
    {"ListingPage", "Listings by price, lowest first.",
     FIELDS({"listings", SCHEMA_LIST, .of = OF(SCHEMA_OBJECT, .type_name = "Listing")},
            {"next", SCHEMA_NAME, "The `after` of the next page, if there is one.", .optional = true})},
    {"PriceGuide", "Recent sales of one species and rarity, without wash trades.",
     FIELDS({"low", SCHEMA_INT, "The lower quartile."}, {"median", SCHEMA_INT}, {"high", SCHEMA_INT, "The upper one."},
            {"prices", SCHEMA_LIST, "Oldest first.", .of = OF(SCHEMA_INT)})},
    {"SaleTerms", "What selling a golem now would bring.",
     FIELDS({"suggested", SCHEMA_INT, "The guide's median, or else a price that suits its income."},
            {"price", SCHEMA_INT, "As given, or else the suggested one."}, {"fee", SCHEMA_INT}, {"payout", SCHEMA_INT},
            {"too_low", SCHEMA_BOOL, "Listing it at that price would be refused. The lowest price is never told."},
            {"listable_at", SCHEMA_NUMBER, "In the past, unless it was bought lately."})},
    {"MarketStatus", "The market as this server sees it.",
     FIELDS({"open", SCHEMA_BOOL}, {"shared", SCHEMA_BOOL, "With other servers."}, {"server", SCHEMA_NAME, "This one."},
            {"max_listings", SCHEMA_INT, "The most that one player can have."})},
    {NULL},
};

const Event MARKET_EVENTS[] = {
    {"market.listed", "A player's golem is now for sale.",
     FIELDS(OBJECT("player", "Player", NULL), OBJECT("listing", "Listing", NULL))},
    {"market.bought", "A player here has paid, and has the golem.",
     FIELDS(OBJECT("player", "Player", NULL), OBJECT("sale", "Sale", NULL))},
    {"market.sold", "A player here has been paid. They may be offline.",
     FIELDS(OBJECT("player", "Player", NULL), OBJECT("sale", "Sale", NULL))},
    {"market.returned", "A listed golem has come home unsold.",
     FIELDS(OBJECT("player", "Player", NULL), OBJECT("listing", "Listing", NULL),
            {"by", SCHEMA_CHOICE, .choices = NAMES("cancel", "expire", "remove")},
            {"reason", SCHEMA_TEXT, "If the admin who removed it gave one.", .optional = true})},
    {NULL},
};
