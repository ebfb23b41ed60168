#include "session/actions.h"

#include "base/json.h"
#include "base/log.h"
#include "session/accounts.h"
#include "session/action_rows.h"
#include "session/export.h"
#include "session/mentions.h"
#include "session/sweep.h"
#include "store/serial.h"

#include <string.h>

enum { MAX_SEARCHED = 1000 };

/* An invite's note can name someone before they sign up. Earlier than this, the name was somebody else's. */
static const int64_t NAMED_BEFORE_SIGN_UP_MS = 30 * DAY_MS;

static const Table ACTIONS = {"admin_action", 1};         /* number → see action_rows.h */
static const Table BY_PLAYER = {"admin_action_index", 1}; /* a player who did it or is in it/number → true */

/* Turns a stored row into what `admin.log` gives. */
static Status show(Call *call, Value *row)
{
    Value by = V_NULL, args = V_EMPTY_MAP;
    TRY(action_row_upgrade(call, row, &(bool){false}));
    TRY(mentions_to_players(call, row));
    if (value_text(*row, "by"))
        TRY(player_object(call, value_text(*row, "by"), &by));
    EACH_ENTRY (entry, value_get(*row, "values"))
        value_add(call->arena, &args, entry->key,
                  entry->value.type == VALUE_MAP ? value_get(entry->value, "name") : entry->value);
    value_add(call->arena, row, "name", value_get(by, "name"));
    value_add(call->arena, row, "args", json_encode(call->arena, args));
    return OK;
}

static Status index_player(Call *call, const char *player, const char *key)
{
    return player ? tx_put(call->tx, &BY_PLAYER, KEY(call->tx, "%s/%s", player, key), v_bool(true)) : OK;
}

static Status store(Call *call, const char *key, Value row)
{
    TRY(tx_put(call->tx, &ACTIONS, key, row));
    TRY(index_player(call, value_text(row, "by"), key));
    TRY(mentions_to_players(call, &row));
    EACH_ENTRY (entry, value_get(row, "values"))
        TRY(index_player(call, value_text(entry->value, "id"), key));
    return OK;
}

static void log_action(Call *call)
{
    Value fields = V_MAP({"at_ms", arg(call, "at_ms")}, {"by", arg(call, "by")}, {"name", arg(call, "name")},
                         {"op", arg(call, "op")}, {"args", arg(call, "args")});
    log_record("info", fields, "%s ran %s %s", call->player ? arg_text(call, "name") : "the command line",
               arg_text(call, "op"), arg_text(call, "args"));
}

Status action_record(Call *call)
{
    int64_t number;
    Call logged = *call;
    logged.args = action_row_new(call);
    TRY(serial_next(call->tx, &ACTIONS, &number));
    TRY(store(call, key_number(call->arena, number), logged.args));
    if (!log_wants_routine())
        return OK;
    TRY(show(call, &logged.args));
    call_on_commit(&logged, log_action, NO_CALL_DATA);
    return OK;
}

static bool has_op(Value action, Value prefixes)
{
    EACH_ITEM (prefix, prefixes)
        if (text_starts(value_text(action, "op"), prefix->text))
            return true;
    return !prefixes.count;
}

static bool has_words(Arena *arena, Value action, const char *words)
{
    const char *name = value_text(action, "name");
    const char *text =
        arena_format(arena, "%s %s %s", name ? name : "", value_text(action, "op"), value_text(action, "args"));
    for (size_t size; words && *words; words += size + strspn(words + size, " ")) {
        size = strcspn(words, " ");
        if (!strcasestr(text, arena_copy(arena, words, size)))
            return false;
    }
    return true;
}

/* Newest first: all the actions, or one player's. */
static Scan scan_actions(Call *call, const char *player, int64_t before)
{
    const char *prefix = player ? KEY(call->tx, "%s/", player) : "";
    return (Scan){player ? &BY_PLAYER : &ACTIONS, prefix, .reverse = true,
                  .key = before ? KEY(call->tx, "%s%s", prefix, key_number(call->arena, before)) : NULL};
}

static Status load_shown(Call *call, const Scan *scan, Value *action)
{
    const char *key = scan->key + strlen(scan->prefix);
    TRY(tx_get(call->tx, &ACTIONS, key, action));
    TRY(show(call, action));
    value_add(call->arena, action, "number", v_int(strtoll(key, NULL, 10)));
    return OK;
}

static Status list(Call *call)
{
    const char *player = NULL;
    if (arg_text(call, "player"))
        TRY(player_find(call, arg_text(call, "player"), &player));
    Value actions = V_EMPTY_LIST, action = V_NULL;
    Scan scan = scan_actions(call, player, arg_int(call, "before"));
    for (int searched = 0; scan_next(call->tx, &scan); searched++) {
        if (actions.count == arg_int(call, "limit") || searched == MAX_SEARCHED) {
            TRY(call_add(call, "next", value_get(action, "number")));
            break;
        }
        TRY(load_shown(call, &scan, &action));
        if (has_op(action, arg(call, "ops")) && has_words(call->arena, action, arg_text(call, "search")))
            value_push(call->arena, &actions, action);
    }
    TRY(scan.status);
    return call_add(call, "actions", actions);
}

/* Which admin did something to them is the admin's own business. */
static Status export_player(Call *call)
{
    Value actions = V_EMPTY_LIST, action;
    Scan scan = scan_actions(call, call->player, 0);
    while (actions.count < EXPORT_MAX_ROWS && scan_next(call->tx, &scan)) {
        TRY(load_shown(call, &scan, &action));
        Value exported = V_MAP({"at_ms", value_get(action, "at_ms")}, {"op", value_get(action, "op")},
                               {"by_you", v_bool(text_equal(value_text(action, "by"), call->player))},
                               {"args", value_get(action, "args")});
        value_push(call->arena, &actions, value_copy(call->arena, exported));
    }
    TRY(scan.status);
    return call_add(call, "admin_actions", actions);
}

/* With a `name` in the sweep's data, that is erased as well. */
static Status tidy_row(Call *call, const char *key, Value row)
{
    bool changed;
    TRY(action_row_upgrade(call, &row, &changed));
    if (arg_text(call, "name") && value_int(row, "at_ms") >= arg_int(call, "from_ms"))
        changed |= action_row_erase_name(call, &row, arg_text(call, "name"));
    return changed ? store(call, key, row) : OK;
}

static const Sweep TIDYING = {.timer = "actions.tidy", .table = &ACTIONS, .visit = tidy_row};

static Status adopt(Call *call)
{
    return sweep_start_once(call, &TIDYING);
}

static Status resume_tidying(Call *call)
{
    return sweep_resume(call, &TIDYING);
}

static Status forget_player(Call *call)
{
    Account account;
    if (!arg_text(call, "name"))
        return OK;
    TRY(account_load(call, call->player, &account));
    Value data = V_MAP({"name", arg(call, "name")}, {"from_ms", v_int(account.created_ms - NAMED_BEFORE_SIGN_UP_MS)});
    return sweep_start(call, &TIDYING, call->player, data);
}

static const Schema FILTER[] = {
    {"before", SCHEMA_INT, "An action's `number`, or the `next` of the page before.", 1, .optional = true},
    {"limit", SCHEMA_INT, .min = 1, .max = 1000, DEFAULT_INT(50)},
    {"player", SCHEMA_LINE, "Only what this player did, or had done to them.", .max = 100, .optional = true},
    {"ops", SCHEMA_LIST, "Only commands that start with one of these.", .max = 50, .of = OF(SCHEMA_NAME),
     DEFAULT_EMPTY},
    {"search", SCHEMA_LINE, "Words that must all be in the admin's name, the command or its arguments.", .max = 100,
     .optional = true},
    {NULL},
};

const System ACTIONS_SYSTEM = {
    "actions",
    .commands = COMMANDS({"admin.log",
                          "What admins and moderators have done, newest first. One call looks through at most 1000.",
                          list, FILTER, "`actions`, and `next` if there are older ones", ADMIN, .transient = true}),
    .timers = TIMERS({"actions.tidy", resume_tidying}),
    .tables = TABLES(&ACTIONS, &BY_PLAYER),
    .adopt = adopt,
    .forget_player = forget_player,
    .export_player = export_player,
};
