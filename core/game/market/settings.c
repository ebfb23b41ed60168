#include "game/market/settings.h"

#include "game/golem/rules/rules.h"
#include "game/market/protocol/provenance.h"

static const Value FEES[] = {{VALUE_REAL, .real = 0.10}, {VALUE_REAL, .real = 0.20}, {VALUE_REAL, .real = 0.35}};

const Schema MARKET_CONFIG = {
    NULL, SCHEMA_RECORD,
    .fields = FIELDS(
        {"fees", SCHEMA_LIST,
         "The share of the price that is destroyed, for a golem's first sale within `flip_window`, its second, and so "
         "on. The last goes for all later ones.",
         1, PROVENANCE_MAX_PAST, .of = OF(SCHEMA_NUMBER, .max = 1),
         .fallback = {VALUE_LIST, .count = COUNT_OF(FEES), .items = FEES}},
        {"flip_window", SCHEMA_DURATION, "How long a sale counts toward the next one's fee.", DEFAULT_TEXT("24h")},
        {"relist_after", SCHEMA_DURATION, "How long a bought golem cannot be listed.", DEFAULT_TEXT("6h")},
        {"listings", SCHEMA_INT, "The most that one player can have open.", 1, 100, DEFAULT_INT(10)},
        {"expires_after", SCHEMA_DURATION, "A listing then goes home.", SECOND_MS, DEFAULT_TEXT("7d")},
        {"guide_accounts", SCHEMA_INT, "How many must have taken part before a price guide is shown.", 2, 400,
         DEFAULT_INT(8)},
        {"guide_window", SCHEMA_DURATION,
         "How long a sale counts in the guide, and another between the same two players does not.",
         DEFAULT_TEXT("30d")},
        {"keep_trades", SCHEMA_DURATION,
         "How long the record of a trade is kept, if that is longer than `guide_window`. On a shared exchange it is "
         "kept for good.",
         DAY_MS, DEFAULT_TEXT("90d")},
        {"operations_per_minute", SCHEMA_INT,
         "Listings, purchases and cancels by one player, each of which is recorded.", 1, 1e6, DEFAULT_INT(300)})};

Value market_config(const Call *call)
{
    return version_config(call->version, "market");
}

Listing settings_terms(const Call *call)
{
    Value config = market_config(call);
    Listing terms = {.expires_ms = call->now_ms + value_int(config, "expires_after"),
                     .fees = V_EMPTY_LIST,
                     .flip_ms = value_int(config, "flip_window"),
                     .wash_ms = value_int(config, "guide_window")};
    EACH_ITEM (fee, value_get(config, "fees"))
        value_push(call->arena, &terms.fees, v_int(micro_of(*fee)));
    return terms;
}
