#include "session/keys.h"

#include "base/json.h"
#include "kernel/time/timers.h"

enum { SWEEP_ROWS = 500 };

static const Table KEYS = {"request", 1};          /* player/hash → {print, and ticket or outcome and expires_ms} */
static const Table EXPIRY = {"request_expiry", 1}; /* expires_ms/player/hash → true */

static const char *row_of(Call *call, const char *player, const char *key)
{
    return KEY(call->tx, "%s/%s", player, id_of(call->arena, key, strlen(key)));
}

/* Decoded JSON has its keys in order, so the order in which they were sent makes no difference. */
static const char *fingerprint(Call *call, const Request *request)
{
    Value args = request->args.type == VALUE_NULL ? V_EMPTY_MAP : request->args;
    Value json = json_encode(call->arena, V_LIST(v_text(request->op), args));
    return id_of(call->arena, json.text, json.count);
}

static bool has_expired(const Call *call, Value row)
{
    return value_has(row, "expires_ms") && value_int(row, "expires_ms") < call->now_ms;
}

Status key_recall(Call *call, Request *request, Value *outcome)
{
    Value row;
    TRY(tx_get(call->tx, &KEYS, row_of(call, call->player, request->key), &row));
    if (row.type == VALUE_NULL || has_expired(call, row))
        return OK;
    if (!text_equal(value_text(row, "print"), fingerprint(call, request)))
        return refusal(call->arena, "key_reused",
                       "this key was used for a different request; give each request its own");
    request->ticket = value_text(row, "ticket");
    Value json = value_get(row, "outcome");
    return request->ticket ? OK : json_decode(call->arena, json.text, json.count, VALUE_MAX_DEPTH + 4, outcome);
}

/* As JSON, since a result may nest deeper than a record can. */
static Status put_outcome(Call *call, const char *row, const char *print, Value outcome)
{
    int64_t expires_ms = call->now_ms + KEY_LIFETIME_MS;
    TRY(tx_put(call->tx, &EXPIRY, KEY(call->tx, "%s/%s", key_number(call->arena, expires_ms), row), v_bool(true)));
    return tx_put(call->tx, &KEYS, row,
                  V_MAP({"print", v_text(print)}, {"outcome", json_encode(call->arena, outcome)},
                        {"expires_ms", v_int(expires_ms)}));
}

Status key_remember(Call *call, const Request *request, Value outcome)
{
    const char *row = row_of(call, call->player, request->key), *print = fingerprint(call, request);
    if (request->ticket)
        return tx_put(call->tx, &KEYS, row, V_MAP({"print", v_text(print)}, {"ticket", v_text(request->ticket)}));
    return put_outcome(call, row, print, outcome);
}

Status key_settle(Call *call, const char *player, const char *key, Value outcome)
{
    Value row;
    TRY(tx_get(call->tx, &KEYS, row_of(call, player, key), &row));
    return put_outcome(call, row_of(call, player, key), value_text(row, "print"), outcome);
}

static Status sweep(Call *call)
{
    Scan scan = {&EXPIRY};
    for (int swept = 0; scan_next(call->tx, &scan) && strtoll(scan.key, NULL, 10) < call->now_ms; swept++) {
        if (swept == SWEEP_ROWS)
            return timer_set(call, "keys.sweep", "more", call->now_ms, V_NULL);
        const char *key = strchr(scan.key, '/') + 1;
        Value row;
        TRY(tx_get(call->tx, &KEYS, key, &row));
        /* The key may have been used again since. */
        if (has_expired(call, row))
            TRY(tx_delete(call->tx, &KEYS, key));
        TRY(tx_delete(call->tx, &EXPIRY, scan.key));
    }
    return scan.status;
}

/* Outcomes may quote their name. The rows of EXPIRY hold none, and go with the next sweep. */
static Status forget_player(Call *call)
{
    SCRATCH(rows);
    Scan scan = {.table = &KEYS, .prefix = KEY(call->tx, "%s/", call->player), .scratch = &rows};
    while (scan_next(call->tx, &scan))
        if (!value_has(scan.value, "ticket"))
            TRY(tx_delete(call->tx, &KEYS, scan.key));
    return scan.status;
}

const System KEYS_SYSTEM = {
    "keys",
    .timers = TIMERS({"keys.sweep", sweep, 10 * MINUTE_MS}),
    .tables = TABLES(&KEYS, &EXPIRY),
    .forget_player = forget_player,
};
