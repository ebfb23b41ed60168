/* The market: golems for cash, across servers. protocol/ is the pure state machine, and the files here bind it to the
 * host. */
#include "features/metrics/metrics.h"
#include "game/market/admin.h"
#include "game/market/api.h"
#include "game/market/driver.h"
#include "game/market/housekeeping.h"
#include "game/market/personal_data.h"
#include "game/market/protocol/books.h"
#include "game/market/protocol/conflicts.h"
#include "game/market/protocol/directory.h"
#include "game/market/protocol/mail.h"
#include "game/market/protocol/pending.h"
#include "game/market/protocol/provenance.h"
#include "game/market/protocol/service.h"
#include "game/market/protocol/trim.h"
#include "game/market/settings.h"
#include "game/market/shown.h"
#include "game/market/trade.h"

static Status metrics(Call *call)
{
    metric_gauge(call, "market_open", "1 while the market can trade.", !driver_why_closed(call));
    metric_gauge(call, "market_conflicts", "1 while any golem waits for market.settle.",
                 market_of(call->host)->connection.has_conflicts);
    return OK;
}

const System MARKET_SYSTEM = {
    "market",
    "[The market](market.md) has the rules. To forbid a trade, use `gm.before` on `market.list` or `market.pay`. What "
    "a script reads of a shared exchange may be a second or two old, and a screen is drawn again when it changes.",
    .needs = NAMES("exchange", "golem"),
    .commands = COMMAND_LISTS(TRADE_COMMANDS, MARKET_ADMIN_COMMANDS),
    .functions = FUNCTION_LISTS(MARKET_FUNCTIONS),
    .events = MARKET_EVENTS,
    .timers =
        TIMERS({DRIVER_TIMER, driver_step}, {PERSONAL_DATA_INDEX_TIMER, personal_data_index},
               {PERSONAL_DATA_ERASE_TIMER, personal_data_erase}, {PERSONAL_DATA_REDELETE_TIMER, personal_data_redelete},
               {.name = TRIM_TIMER, .run = housekeeping_trim, .every_ms = DAY_MS},
               {.name = TRIM_PROVENANCES_TIMER, .run = housekeeping_trim_provenances, .every_ms = 30 * DAY_MS}),
    .classes = MARKET_CLASSES,
    .tables = TABLES(&HOME_STATE, &PENDING_INTENTS, &PENDING_QUEUE, &PENDING_PLAYERS, &PROVENANCES, &OFFERS,
                     &MAIL_HEARD, &MAIL_JOURNAL, &MAIL_SOLD, &DIRECTORY, &SERVICE_EPOCHS, &BOOKS_OUTCOMES, &BOOKS_LOGS,
                     &BOOKS_HEADS, &BOOKS_TRAILS, &BOOKS_CUSTODY, &BOOKS_BY_PRICE, &BOOKS_DUE, &BOOKS_SALES,
                     &BOOKS_PAIRS, &BOOKS_INBOX, &BOOKS_GAPS, &BOOKS_ERASED, &CONFLICTS, &CONFLICTS_SETTLED,
                     &MAIL_VOIDED, &PLAYER_OUTCOMES, &PLAYER_INDEXED, &TRIMMED),
    .audit = market_audit,
    .config = &MARKET_CONFIG,
    .adopt = driver_adopt,
    .state_size = sizeof(Market),
    .start = driver_start,
    .prepare = driver_prepare,
    .stop = driver_stop,
    .forget_player = personal_data_forget,
    .export_player = personal_data_export,
    .metrics = metrics,
};
