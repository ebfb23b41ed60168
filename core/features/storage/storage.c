#include "features/storage/storage.h"

#include "kernel/lua/bridge.h"
#include "kernel/lua/budgets.h"
#include "kernel/lua/callbacks.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"
#include "session/export.h"
#include "session/mentions.h"

#include <inttypes.h>

enum { MAX_KEY_BYTES = 300, MAX_KEY_PARTS = 8, MAX_VALUE_DEPTH = TX_MAX_RECORD_DEPTH - 1, ROW_OVERHEAD_BYTES = 128 };

/* What one transaction does for a player's deletion, and what their download may hold. */
enum { SLICE_ROWS = 1000, SLICE_BYTES = 2 << 20, EXPORT_MAX_BYTES = 1 << 20 };
#define FORGET_TIMER "storage.forget"

const Table MOD_ROWS = {"mod_data", 1};

/* A key's parts are written so that bytewise order is their order: numbers first and by size, then text, each
 * ended by a byte lower than any that text may hold. */
static Status encode_part(Call *call, Value part, bool ended, Buffer *key)
{
    if (part.type == VALUE_INT) {
        buffer_format(key, "n%017" PRId64 "\x01", part.integer + VALUE_INT_MAX);
        return OK;
    }
    if (part.type != VALUE_TEXT)
        return mistake(call, "a key is text, a whole number or a list of those, not %s",
                       value_describe(call->arena, part));
    if (strchr(part.text, '\x01'))
        return mistake(call, "a key may not hold the character \\1");
    buffer_format(key, "t%s%s", part.text, ended ? "\x01" : "");
    return OK;
}

static const char *store_name(Call *call)
{
    return arena_format(call->arena, "%s/%s", call->mod->name, value_text(arg(call, "self"), "name"));
}

/* With `whole` false, plain text matches each key that starts with it. Null gives the store's own prefix. */
static Status row_key(Call *call, Value key, bool whole, const char **out)
{
    const char *name = value_text(arg(call, "self"), "name"), *player = value_text(arg(call, "self"), "player");
    if (!name || !text_is_name(name) || (player && !text_is_name(player)))
        return mistake(call, "this store has been altered; get it again from gm.store");
    Buffer encoded = {call->arena};
    if (key.type == VALUE_LIST && (key.count > MAX_KEY_PARTS || (whole && !key.count)))
        return mistake(call, "a key has from 1 to %d parts", MAX_KEY_PARTS);
    EACH_ITEM (part, key)
        TRY(encode_part(call, *part, true, &encoded));
    if (key.type != VALUE_LIST && key.type != VALUE_NULL)
        TRY(encode_part(call, key, whole, &encoded));
    if (encoded.size > MAX_KEY_BYTES)
        return mistake(call, "a key may be at most %d bytes long", MAX_KEY_BYTES);
    *out = arena_format(call->arena, "%s/%s/%s", store_name(call), player ? player : "-", buffer_text(&encoded));
    return OK;
}

static int64_t data_version(const Definition *store)
{
    return store ? store->data.integer : 1;
}

static Status migrated(Call *call, Value row, Value *value)
{
    *value = value_get(row, "value");
    TRY(mentions_to_players(call, value));
    const Definition *store = version_find(call->version, "store", store_name(call));
    int64_t version = row.type == VALUE_NULL ? data_version(store) : value_int(row, "version");
    if (version > data_version(store))
        return mistake(call,
                       "this value was stored at version %d, and the store is now at %d; it is untouched, so put the "
                       "newer mod back",
                       (int)version, (int)data_version(store));
    for (; store && version < data_version(store); version++) {
        TRY(script_call(call, store->function, V_LIST(*value, v_int(version)), value));
        if (value->type == VALUE_NULL)
            return mistake(call, "the migration at %s returned nothing for version %d", store->function->where,
                           (int)version);
    }
    return OK;
}

static int64_t cost_of(const char *key, Value row)
{
    return row.type == VALUE_NULL ? 0 : (int64_t)(ROW_OVERHEAD_BYTES + strlen(key) + value_weight(row));
}

static Status write_value(Call *call, Value value)
{
    const char *key;
    Value old;
    TRY(row_key(call, arg(call, "key"), true, &key));
    TRY(tx_get(call->tx, &MOD_ROWS, key, &old));
    const char *player = value_text(arg(call, "self"), "player");
    Account owner = {NULL};
    /* A timer may still run for someone who has deleted their account, and must leave nothing of them. */
    if (player && old.type == VALUE_NULL)
        TRY(account_load(call, player, &owner));
    if (owner.deleted)
        return OK;
    value = mentions_to_ids(call->arena, value);
    Value version = v_int(data_version(version_find(call->version, "store", store_name(call))));
    Value row =
        value.type == VALUE_NULL ? V_NULL : V_MAP({"version", version}, {"key", arg(call, "key")}, {"value", value});
    TRY(budget_charge_storage(call, call->mod->name, cost_of(key, row) - cost_of(key, old), 0));
    Status status =
        row.type == VALUE_NULL ? tx_delete(call->tx, &MOD_ROWS, key) : tx_put(call->tx, &MOD_ROWS, key, row);
    return status_is(status, "too_deep") ? mistake(call, "a stored value may nest at most %d deep", MAX_VALUE_DEPTH)
                                         : status;
}

static Status store_get(Call *call)
{
    const char *key;
    Value row;
    TRY(row_key(call, arg(call, "key"), true, &key));
    TRY(tx_get(call->tx, &MOD_ROWS, key, &row));
    return migrated(call, row, &call->result);
}

static Status store_set(Call *call)
{
    return write_value(call, arg(call, "value"));
}

static Status store_add(Call *call)
{
    TRY(store_get(call));
    Value old = call->result;
    if (old.type != VALUE_NULL && old.type != VALUE_INT)
        return mistake(call, "Store:add: the value there is %s, not a whole number", value_describe(call->arena, old));
    call->result = v_int(value_as_int(old) + arg_int(call, "amount"));
    if (llabs(call->result.integer) > VALUE_INT_MAX)
        return mistake(call, "Store:add: numbers go up to 2^53 - 1");
    return write_value(call, call->result);
}

static Status scan_rows(Call *call)
{
    Value options = arg(call, "options");
    Scan scan = {&MOD_ROWS, .reverse = value_bool(options, "reverse")};
    TRY(row_key(call, value_get(options, "prefix"), false, &scan.prefix));
    if (value_has(options, "after"))
        TRY(row_key(call, value_get(options, "after"), true, &scan.key));
    /* A start that lies outside the prefix is either before all of it or past all of it. */
    if (scan.key && !text_starts(scan.key, scan.prefix) && (strcmp(scan.key, scan.prefix) < 0) != scan.reverse)
        scan.key = NULL;
    size_t weight = 0;
    call->result = V_EMPTY_LIST;
    while (call->result.count < value_int(options, "limit") && scan_next(call->tx, &scan)) {
        Value value;
        TRY(migrated(call, scan.value, &value));
        weight += value_weight(value);
        if (weight > SCRIPT_MAX_WRITTEN_BYTES)
            return mistake(call, "one scan may return at most 4 MiB; lower its limit");
        Value found = V_EMPTY_MAP;
        value_add(call->arena, &found, "key", value_get(scan.value, "key"));
        value_add(call->arena, &found, "value", value);
        value_push(call->arena, &call->result, found);
    }
    return scan.status;
}

static Status store_scan(Call *call)
{
    Tx *tx = call->tx;
    __typeof__(tx->observe) observe = tx->observe;
    tx->observe = value_bool(arg(call, "options"), "unwatched") ? NULL : observe;
    Status status = scan_rows(call);
    tx->observe = observe;
    return status;
}

static Status store_of(Call *call)
{
    const char *player;
    TRY(player_argument(call, "player", &player));
    Value store = V_MAP({"name", value_get(arg(call, "self"), "name")}, {"player", v_text(player)});
    call->result = value_object(call->arena, "Store", store);
    return OK;
}

/* A walk over one player's rows in all stores, which can stop anywhere and go on from `after`. */
typedef struct PlayerRows {
    const char *player;
    const char *after;
    bool done;
    /* Of the current row. `key` is NULL after a step that only passed over others' rows. */
    const char *key, *store;
    Value row;
} PlayerRows;

/* Rows are in order of store and then player, and no list says which stores there are. So each step reads the next
 * row, and if that is someone else's, jumps: ahead to this player's part of that store, or else past the store. */
static Status step(Call *call, PlayerRows *rows)
{
    Scan scan = {.table = &MOD_ROWS, .key = rows->after};
    rows->key = NULL;
    rows->done = !scan_next(call->tx, &scan);
    if (rows->done)
        return scan.status;
    const char *end = strchr(strchr(scan.key, '/') + 1, '/');
    rows->store = arena_copy(call->arena, scan.key, (size_t)(end - scan.key));
    const char *theirs = KEY(call->tx, "%s/%s/", rows->store, rows->player);
    if (text_starts(scan.key, theirs)) {
        rows->key = rows->after = scan.key;
        rows->row = scan.value;
    } else {
        /* A player's id is a name, all of whose bytes are lower than this one. */
        rows->after = strcmp(scan.key, theirs) < 0 ? theirs : KEY(call->tx, "%s/\x7f", rows->store);
    }
    return OK;
}

/* Nothing can add to a deleted player's rows, so one pass over them is enough. */
static Status forget_slice(Call *call, const char *player, const char *after)
{
    PlayerRows rows = {.player = player, .after = after};
    size_t until_bytes = call->arena->used_bytes + SLICE_BYTES;
    for (int i = 0; i < SLICE_ROWS && call->arena->used_bytes < until_bytes && !rows.done; i++) {
        TRY(step(call, &rows));
        if (!rows.key)
            continue;
        const char *mod = arena_copy(call->arena, rows.store, strcspn(rows.store, "/"));
        TRY(budget_charge_storage(call, mod, -cost_of(rows.key, rows.row), 0));
        TRY(tx_delete(call->tx, &MOD_ROWS, rows.key));
    }
    return rows.done ? OK : timer_set(call, FORGET_TIMER, player, call->now_ms, v_text(rows.after));
}

static Status forget_more(Call *call)
{
    const TimerRow *timer = call->timer;
    return forget_slice(call, timer->key, value_as_text(call->args));
}

static Status forget_player(Call *call)
{
    return forget_slice(call, call->player, NULL);
}

/* Values are given as they are stored, without migrating them, since their mod may be gone. */
static Status export_player(Call *call)
{
    PlayerRows rows = {.player = call->player};
    Value found = V_EMPTY_LIST;
    size_t bytes = 0;
    for (int i = 0; i < EXPORT_MAX_ROWS && bytes < EXPORT_MAX_BYTES && !rows.done; i++) {
        TRY(step(call, &rows));
        if (!rows.key)
            continue;
        Value value = value_get(rows.row, "value");
        TRY(mentions_to_players(call, &value));
        Value line = V_MAP({"store", v_text(rows.store)}, {"key", value_get(rows.row, "key")}, {"value", value});
        bytes += value_weight(line);
        value_push(call->arena, &found, value_copy(call->arena, line));
    }
    return call_add(call, "mod_stores", V_MAP({"rows", found}, {"complete", v_bool(rows.done)}));
}

static Status lua_store(Call *call)
{
    Value options = arg(call, "options");
    call->result = value_object(call->arena, "Store", V_MAP({"name", arg(call, "name")}));
    if (options.type == VALUE_NULL)
        return OK;
    if (call->host)
        return mistake(call, "give a store its version at the top of a file, not inside a handler");
    if (value_int(options, "version") > 1 && !value_has(options, "migrate"))
        return mistake(call, "a store past version 1 needs a migrate function");
    const char *name = arena_format(call->arena, "%s/%s", call->mod->name, arg_text(call, "name"));
    return version_define(
        call, "store",
        (Definition){name, .function = value_get(options, "migrate").function, .data = value_get(options, "version")});
}

// clang-format off
#define KEY_PARAM {"key", SCHEMA_ANY, .type_name = "Key"}
// clang-format on

const System STORAGE_SYSTEM = {
    "storage",
    "Lua variables are lost at each reload, so keep whatever matters in a store. Its writes commit with the handler. A "
    "key is text, a whole number, or a list of up to 8 of those; keys sort part by part, numbers before text.",
    .classes = CLASSES({"Store", "One of this mod's durable tables."},
                       {"Row", "What a scan finds.", FIELDS({"key", SCHEMA_ANY}, {"value", SCHEMA_ANY})}),
    .functions = FUNCTIONS(
        {"store", "One of this mod's durable tables. No other mod can see it.", lua_store, PHASE_ANY,
         FIELDS({"name", SCHEMA_NAME},
                {"options", SCHEMA_RECORD, .type_name = "StoreOptions", .optional = true,
                 .fields = FIELDS({"version", SCHEMA_INT, "Of the values' shape. Raise it when that changes.", 1, 1000},
                                  {"migrate", SCHEMA_FUNCTION,
                                   "Turns a value of version `from` into the next, as it is read.",
                                   .type_name = "fun(value: any, from: integer): any", .optional = true})}),
         "Store"},
        {"Store:get", "A copy of the value, or `nil`.", store_get, PHASE_READ, FIELDS(SELF("Store"), KEY_PARAM), "any"},
        {"Store:set", "Stores a copy of the value. `nil` deletes it.", store_set, PHASE_WRITE,
         FIELDS(SELF("Store"), KEY_PARAM, {"value", SCHEMA_ANY, .optional = true})},
        {"Store:add", "Adds to a whole number, which starts at 0, and returns the sum.", store_add, PHASE_WRITE,
         FIELDS(SELF("Store"), KEY_PARAM, {"amount", SCHEMA_INT}), "integer"},
        {"Store:scan", "Rows in the order of their keys.", store_scan, PHASE_READ,
         FIELDS(SELF("Store"),
                {"options", SCHEMA_RECORD, .type_name = "ScanOptions", DEFAULT_EMPTY,
                 .fields = FIELDS({"prefix", SCHEMA_ANY, "Only keys that start with this text, or with these parts.",
                                   .type_name = "Key", .optional = true},
                                  {"after", SCHEMA_ANY, "Starts past this key, to fetch the next page.",
                                   .type_name = "Key", .optional = true},
                                  {"reverse", SCHEMA_BOOL, "From the highest key down.", .optional = true},
                                  {"unwatched", SCHEMA_BOOL,
                                   "A screen is not drawn again when these rows change. Have it read a key that you "
                                   "change when it matters.",
                                   .optional = true},
                                  {"limit", SCHEMA_INT, "The most rows.", 1, 1000, DEFAULT_INT(100)})}),
         "Row[]"},
        {"Store:of", "The part of this store that is about one player. It has keys of its own.", store_of, PHASE_READ,
         FIELDS(SELF("Store"), OBJECT("player", "Player", NULL)), "Store"}),
    .timers = TIMERS({.name = FORGET_TIMER, .run = forget_more}),
    .tables = TABLES(&MOD_ROWS),
    .export_player = export_player,
    .forget_player = forget_player,
};
