/* The players' commands, and the rules that a home checks before an intent begins. */
#pragma once

#include "game/golem/rules/rules.h"
#include "game/market/protocol/browse.h"
#include "game/market/protocol/outcome.h"
#include "kernel/host.h"

enum { TRADE_MAX_PENDING = 16 };

extern const Command TRADE_COMMANDS[];

// clang-format off
#define BROWSE_FIELDS                                                                                                  \
    {"species", SCHEMA_NAME, .optional = true},                                                                        \
    {"rarity", SCHEMA_INT, .min = 1, .max = RARITIES, .optional = true},                                               \
    {"finish", SCHEMA_CHOICE, .choices = FINISH_IDS, .optional = true},                                                \
    {"after", SCHEMA_NAME, "The `next` of the page before.", .optional = true},                                        \
    {"limit", SCHEMA_INT, .min = 1, .max = BROWSE_MAX_PAGE, DEFAULT_INT(20)}
// clang-format on

/* For `call->player`, if anyone. The command's reply is its outcome. Refuses with `market_closed`. */
Status trade_begin(Call *call, Intent intent);
Status trade_listable_ms(Call *call, const char *uid, int64_t *at_ms);
