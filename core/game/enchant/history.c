#include "game/enchant/history.h"

#include "features/logins/logins.h"
#include "kernel/time/time.h"
#include "session/accounts.h"
#include "session/export.h"
#include "session/mentions.h"
#include "session/session.h"
#include "store/serial.h"

#include <inttypes.h>

enum { LOGIN_SHOWN_LENGTH = 12, MAX_SEARCHED = 5000 };

const Table ATTEMPTS = {"enchant_log", 1};            /* number → ATTEMPT_FIELDS, but for `attempt` and `name` */
const Table ATTEMPTS_BY_OWNER = {"enchant_index", 1}; /* a player's id or an item's uid/number → true */

const Schema ATTEMPT_FIELDS[] = {
    {"attempt", SCHEMA_NAME, "Its id."},
    {"time", SCHEMA_NUMBER},
    {"player", SCHEMA_NAME, "Their id."},
    {"name", SCHEMA_LINE, "Their name."},
    {"login", SCHEMA_NAME, "Tells one of their logins from another.", .optional = true},
    {"address", SCHEMA_LINE, "That they were connected from. It is kept for 30 days.", .optional = true},
    {"item", SCHEMA_NAME, "Its uid."},
    {"gear", SCHEMA_NAME, "Its item id."},
    {"scroll", SCHEMA_NAME},
    {"before", SCHEMA_INT},
    {"after", SCHEMA_INT, "0 if it was destroyed."},
    {"table_version", SCHEMA_NAME, "A hash of the XML that was in force."},
    {"row_chance", SCHEMA_NUMBER, "This and the other chances are in percent."},
    {"vip_multiplier", SCHEMA_NUMBER},
    {"bonus", SCHEMA_NUMBER},
    {"chance", SCHEMA_NUMBER},
    {"shown_chance", SCHEMA_NUMBER, "If the request had one.", .optional = true},
    {"roll", SCHEMA_NUMBER, "From 0 to 99.9999. Below the chance is a success."},
    {"outcome", SCHEMA_CHOICE, .choices = NAMES("success", "kept", "decreased", "destroyed")},
    {"crystal", SCHEMA_NAME, "The item that it broke into.", .optional = true},
    {"crystals", SCHEMA_INT},
    {"handovers", SCHEMA_INT, "How often it had changed hands."},
    {"restored_by", SCHEMA_LINE, .optional = true},
    {"restored_at", SCHEMA_NUMBER, .optional = true},
    {NULL},
};

static const char *id_text(Arena *arena, int64_t number)
{
    return arena_format(arena, "%" PRId64, number);
}

Status history_actor(Call *call, Value *admin, Value *stored)
{
    *admin = V_NULL;
    if (call->player)
        TRY(player_object(call, call->player, admin));
    *stored = call->player ? mentions_to_ids(call->arena, *admin) : v_text(HISTORY_CONSOLE);
    return OK;
}

Status history_name_actor(Call *call, Value *row, const char *field)
{
    Value actor = value_get(*row, field);
    TRY(mentions_to_players(call, &actor));
    if (actor.type == VALUE_MAP)
        value_set(call->arena, row, field, value_get(actor, "name"));
    return OK;
}

Status history_add(Call *call, Value *entry)
{
    Arena *arena = call->arena;
    int64_t number;
    const char *address = NULL;
    const Session *session = session_of(call->host, call->player);
    value_add(arena, entry, "time", time_to_script(call->now_ms));
    value_add(arena, entry, "player", v_text(call->player));
    if (session && session->login[0]) {
        TRY(login_address(call, session->login, &address));
        value_add(arena, entry, "login", v_text(arena_copy(arena, session->login, LOGIN_SHOWN_LENGTH)));
        value_add(arena, entry, "address", v_text(address));
    }
    TRY(serial_append(call->tx, &ATTEMPTS, *entry, &number));
    const char *owners[] = {call->player, value_text(*entry, "item")};
    for (size_t i = 0; i < COUNT_OF(owners); i++)
        TRY(tx_put(call->tx, &ATTEMPTS_BY_OWNER, KEY(call->tx, "%s/%s", owners[i], key_number(arena, number)),
                   v_bool(true)));
    value_add(arena, entry, "attempt", v_text(id_text(arena, number)));
    return OK;
}

Status history_number(Call *call, const char *id, int64_t *number)
{
    char *end;
    *number = strtoll(id, &end, 10);
    if (*end || *number < 1 || *number > VALUE_INT_MAX)
        return refuse_with(call, "unknown_attempt", "There is no attempt {attempt}.", {"attempt", v_text(id)});
    return OK;
}

static Status load_shown(Call *call, const char *key, Value *entry)
{
    Account account;
    TRY(tx_get(call->tx, &ATTEMPTS, key, entry));
    TRY(account_load(call, value_text(*entry, "player"), &account));
    value_set(call->arena, entry, "attempt", v_text(id_text(call->arena, strtoll(key, NULL, 10))));
    value_set(call->arena, entry, "name", v_text(account.name));
    return history_name_actor(call, entry, "restored_by");
}

/* With both a player and an item, the item's attempts are gone through, since they are the fewer. */
static Status search(Call *call, Value filter)
{
    const char *player = NULL, *item = value_text(filter, "item"), *next = NULL;
    if (value_has(filter, "player"))
        TRY(player_find(call, value_text(filter, "player"), &player));
    const char *owner = item ? item : player, *prefix = owner ? KEY(call->tx, "%s/", owner) : "";
    Scan scan = {owner ? &ATTEMPTS_BY_OWNER : &ATTEMPTS, owner ? prefix : NULL, .reverse = true};
    int64_t number = 0;
    if (value_has(filter, "before")) {
        TRY(history_number(call, value_text(filter, "before"), &number));
        scan.key = KEY(call->tx, "%s%s", prefix, key_number(call->arena, number));
    }
    Value found = V_EMPTY_LIST;
    for (int searched = 0; scan_next(call->tx, &scan); searched++) {
        if (found.count == value_int(filter, "limit") || searched == MAX_SEARCHED) {
            next = id_text(call->arena, number);
            break;
        }
        Value entry;
        number = strtoll(scan.key + strlen(prefix), NULL, 10);
        TRY(load_shown(call, scan.key + strlen(prefix), &entry));
        if (!player || text_equal(value_text(entry, "player"), player))
            value_push(call->arena, &found, entry);
    }
    TRY(scan.status);
    return call_return(call, V_MAP({"attempts", found}, {"next", v_text(next)}));
}

static Status search_command(Call *call)
{
    return search(call, call->args);
}

static Status lua_search(Call *call)
{
    return search(call, arg(call, "filter"));
}

Status history_export(Call *call)
{
    Value attempts = V_EMPTY_LIST, entry;
    Scan scan = {&ATTEMPTS_BY_OWNER, KEY(call->tx, "%s/", call->player), .reverse = true};
    while (attempts.count < EXPORT_MAX_ROWS && scan_next(call->tx, &scan)) {
        TRY(load_shown(call, scan.key + strlen(scan.prefix), &entry));
        if (value_has(entry, "restored_by"))
            value_set(call->arena, &entry, "restored_by", v_text("an admin"));
        value_push(call->arena, &attempts, entry);
    }
    TRY(scan.status);
    return call_add(call, "enchant_attempts", attempts);
}

static const Schema FILTER[] = {
    {"player", SCHEMA_LINE, "A name or an id.", .max = 100, .optional = true},
    {"item", SCHEMA_NAME, "A uid.", .optional = true},
    {"before", SCHEMA_NAME, "The `next` of the page before.", .optional = true, .numbered = true},
    {"limit", SCHEMA_INT, "The most on a page.", 1, 1000, DEFAULT_INT(100)},
    {NULL},
};

const Command HISTORY_COMMANDS[] = {
    {"enchant.log", "Searches the log of attempts, newest first.", search_command, FILTER,
     "`attempts`, and `next` if there are more", ADMIN, .transient = true},
    {NULL},
};

const Function HISTORY_FUNCTIONS[] = {
    {"enchant.log", "Searches the log of attempts, newest first. Keep the addresses in it to admins' screens.",
     lua_search, PHASE_READ,
     FIELDS({"filter", SCHEMA_RECORD, .fields = FILTER, .type_name = "AttemptFilter", DEFAULT_EMPTY}),
     "{ attempts: Attempt[], next: string? }"},
    {NULL},
};
