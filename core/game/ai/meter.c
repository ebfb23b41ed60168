#include "game/ai/meter.h"

#include "game/ai/settings.h"
#include "kernel/time/time.h"

#include <math.h>
#include <time.h>

const Table AI_DAYS = {"ai_day", 1};         /* day → {cost, and each count} */
const Table AI_ACCOUNTS = {"ai_account", 1}; /* account → {day, cost}, for its latest day alone */

const Schema METER_DAY_FIELDS[] = {
    {"day", SCHEMA_TEXT, "UTC, as in `2026-01-05`."},
    {"usd", SCHEMA_NUMBER},
    {"calls", SCHEMA_INT},
    {"input_tokens", SCHEMA_INT},
    {"output_tokens", SCHEMA_INT},
    {"failures", SCHEMA_INT, "Calls that got an error, or no answer."},
    {"rejections", SCHEMA_INT, "Replies that could not be used."},
    {"fallbacks", SCHEMA_INT, "Visitors that `builtin` had to write."},
    {NULL},
};

int64_t meter_today(const Call *call)
{
    return time_today(call);
}

int64_t meter_price(Value settings, int64_t input_tokens, int64_t output_tokens)
{
    return llround(((double)input_tokens * value_number(settings, "input") +
                    (double)output_tokens * value_number(settings, "output")) *
                   (NANODOLLARS / 1e6));
}

Status meter_spent_today(Call *call, const char *account, int64_t *cost)
{
    Value row;
    TRY(tx_get(call->tx, &AI_ACCOUNTS, account, &row));
    *cost = value_int(row, "day") == meter_today(call) ? value_int(row, "cost") : 0;
    return OK;
}

Status meter_add(Call *call, int64_t day, const char *account, Value counts)
{
    Value row;
    int64_t spent;
    TRY(tx_get(call->tx, &AI_DAYS, key_number(call->arena, day), &row));
    row = row.type == VALUE_MAP ? row : V_EMPTY_MAP;
    value_set(call->arena, &row, "day", v_int(day));
    EACH_ENTRY (count, counts)
        value_set(call->arena, &row, count->key, v_int(value_int(row, count->key) + count->value.integer));
    TRY(tx_put(call->tx, &AI_DAYS, key_number(call->arena, day), row));
    if (!account || day != meter_today(call))
        return OK;
    TRY(meter_spent_today(call, account, &spent));
    return tx_put(call->tx, &AI_ACCOUNTS, account,
                  V_MAP({"day", v_int(day)}, {"cost", v_int(spent + value_int(counts, "cost"))}));
}

static Status check_cap(Call *call, const char *cap, int64_t cost)
{
    double most = value_number(settings_of(call->version), cap);
    return cost > llround(most * NANODOLLARS)
               ? refusal(call->arena, "over_cap", "another call could pass today's ai.%s of $%g", cap, most)
               : OK;
}

Status meter_reserve(Call *call, const char *account, int64_t cost)
{
    Value today;
    int64_t spent;
    TRY(tx_get(call->tx, &AI_DAYS, key_number(call->arena, meter_today(call)), &today));
    TRY(meter_spent_today(call, account, &spent));
    TRY(check_cap(call, "server_cap", value_int(today, "cost") + cost));
    TRY(check_cap(call, "colony_cap", spent + cost));
    return meter_add(call, meter_today(call), account, V_MAP({"cost", v_int(cost)}, {"calls", v_int(1)}));
}

Status meter_days(Call *call, int64_t count, Value *days)
{
    *days = V_EMPTY_LIST;
    Scan scan = {&AI_DAYS, .reverse = true};
    while (days->count < count && scan_next(call->tx, &scan)) {
        char date[32];
        strftime(date, sizeof date, "%F", gmtime_r(&(time_t){value_int(scan.value, "day") * 86400}, &(struct tm){0}));
        Value day = value_copy(call->arena, V_MAP({"day", v_text(date)},
                                                  {"usd", v_number(value_number(scan.value, "cost") / NANODOLLARS)}));
        EACH_NAMED (Schema, field, METER_DAY_FIELDS + day.count)
            value_add(call->arena, &day, field->name, v_int(value_int(scan.value, field->name)));
        value_push(call->arena, days, day);
    }
    return scan.status;
}
