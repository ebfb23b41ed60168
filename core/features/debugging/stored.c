#include "features/debugging/stored.h"

#include "base/json.h"
#include "features/storage/storage.h"
#include "kernel/time/timers.h"
#include "kernel/version/version.h"
#include "session/accounts.h"
#include "session/mentions.h"

#include <sodium.h>

enum { MAX_STORES = 200, MAX_ROWS = 100, MAX_PAGE_BYTES = 1 << 20, MAX_TEXT_LENGTH = 400, MAX_MARK_LENGTH = 1000 };

/* Rows are in order of store, and no list says which there are, so this jumps from one store to the next. */
static Status list_stores(Call *call)
{
    Value names = V_EMPTY_LIST;
    Scan scan = {.table = &MOD_ROWS, .prefix = KEY(call->tx, "%s/", arg_text(call, "mod"))};
    while (names.count < MAX_STORES && scan_next(call->tx, &scan)) {
        const char *start = scan.key + strlen(scan.prefix), *name = arena_copy(call->arena, start, strcspn(start, "/"));
        value_push(call->arena, &names, v_text(name));
        scan.key = KEY(call->tx, "%s%s/\x7f", scan.prefix, name);
    }
    TRY(scan.status);
    return call_add(call, "stores", names);
}

static Value in_brief(Arena *arena, Value value)
{
    return v_text(text_shorten(arena, json_encode(arena, value).text, MAX_TEXT_LENGTH));
}

/* As it is stored, without migrating it, since its mod may be gone. `rest` is the row's key from its player on. */
static Status describe_row(Call *call, const char *rest, Value stored, Value *row)
{
    Value value = value_get(stored, "value"), key = value_get(stored, "key"), player = V_NULL;
    TRY(mentions_to_players(call, &value));
    if (!text_starts(rest, "-/"))
        TRY(player_object(call, arena_copy(call->arena, rest, strcspn(rest, "/")), &player));
    bool brief = value_bool(call->args, "brief");
    *row = value_copy(call->arena, V_MAP({"player", player}, {"key", brief ? in_brief(call->arena, key) : key},
                                         {"value", brief ? in_brief(call->arena, value) : value},
                                         {"version", value_get(stored, "version")}));
    return OK;
}

/* A key holds control characters, so the mark of a place among them is in hex. */
static Value mark_of(Arena *arena, const char *rest)
{
    size_t room = 2 * strlen(rest) + 1;
    return v_text(sodium_bin2hex(arena_alloc(arena, room), room, (const unsigned char *)rest, strlen(rest)));
}

static Status begin_scan(Call *call, const char *store, Scan *scan)
{
    *scan = (Scan){.table = &MOD_ROWS, .prefix = store};
    if (value_has(call->args, "player")) {
        const char *player;
        TRY(player_find(call, arg_text(call, "player"), &player));
        scan->prefix = KEY(call->tx, "%s%s/", store, player);
    }
    Value mark = arg(call, "after");
    if (mark.type == VALUE_NULL)
        return OK;
    unsigned char *rest = arena_alloc(call->arena, mark.count + 1);
    bool is_hex = sodium_hex2bin(rest, mark.count, mark.text, mark.count, NULL, NULL, NULL) == 0;
    scan->key = KEY(call->tx, "%s%s", store, (const char *)rest);
    if (!is_hex || !text_starts(scan->key, scan->prefix))
        return refusal(call->arena, "invalid_args", "after must be the `next` of the page before");
    return OK;
}

static Status list_rows(Call *call)
{
    const char *store = KEY(call->tx, "%s/%s/", arg_text(call, "mod"), arg_text(call, "store")), *last = NULL;
    Value rows = V_EMPTY_LIST, next = V_NULL;
    Scan scan;
    TRY(begin_scan(call, store, &scan));
    for (size_t bytes = 0; scan_next(call->tx, &scan); bytes += value_weight(scan.value)) {
        if (last && (rows.count == arg_int(call, "limit") || bytes > MAX_PAGE_BYTES)) {
            next = mark_of(call->arena, last);
            break;
        }
        Value row = V_NULL;
        last = scan.key + strlen(store);
        TRY(describe_row(call, last, scan.value, &row));
        value_push(call->arena, &rows, row);
    }
    TRY(scan.status);
    return call_return(call, V_MAP({"rows", rows}, {"next", next}));
}

static Status list_timers(Call *call)
{
    Value timers;
    TRY(timers_of_mod(call, arg_text(call, "mod"), MAX_ROWS, &timers));
    EACH_ITEM (timer, timers) {
        const Definition *handler = version_find(call->version, "timer", value_text(*timer, "handler"));
        /* A request that is on its way out may hold a secret in its headers. */
        bool is_request = handler && !handler->mod && handler->spec && ((const Timer *)handler->spec)->carrier;
        Value data = is_request ? V_NULL : value_get(*timer, "data");
        TRY(mentions_to_players(call, &data));
        value_set(call->arena, (Value *)timer, "data",
                  value_bool(call->args, "brief") ? in_brief(call->arena, data) : data);
        value_set(call->arena, (Value *)timer, "parked", v_bool(!handler));
    }
    return call_add(call, "timers", timers);
}

// clang-format off
#define BRIEF {"brief", SCHEMA_BOOL, "Gives each value as the start of its JSON.", .optional = true}
// clang-format on

const Command STORED_COMMANDS[] = {
    {.name = "mod.stores",
     .doc = "The stores in which a mod has rows, even if it has been removed.",
     .run = list_stores,
     .args = FIELDS({"mod", SCHEMA_NAME}),
     .returns = "`stores`",
     .role = ADMIN,
     .transient = true},
    {.name = "mod.rows",
     .doc = "A page of one of a mod's stores.",
     .run = list_rows,
     .args = FIELDS({"mod", SCHEMA_NAME}, {"store", SCHEMA_NAME},
                    {"player", SCHEMA_LINE, "Only this player's part of it.", .max = 100, .optional = true},
                    {"after", SCHEMA_LINE, "The `next` of the page before.", .max = MAX_MARK_LENGTH, .optional = true},
                    {"limit", SCHEMA_INT, "The most rows.", .min = 1, .max = MAX_ROWS, DEFAULT_INT(20)}, BRIEF),
     .returns = "`rows`, each with `player`, `key`, `value` and `version`; `next`",
     .role = ADMIN,
     .transient = true},
    {.name = "mod.timers",
     .doc = "A mod's 100 soonest timers and HTTP requests.",
     .run = list_timers,
     .args = FIELDS({"mod", SCHEMA_NAME}, BRIEF),
     .returns =
         "`timers`, each with `handler`, `key`, `due_ms`, `failures`, `data`, and `parked` if its handler is gone",
     .role = ADMIN,
     .transient = true},
    {NULL},
};
