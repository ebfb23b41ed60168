#include "game/enchant/history.h"

#include "features/logins/logins.h"
#include "game/enchant/catalogue.h"
#include "game/enchant/feed.h"
#include "game/enchant/holdings.h"
#include "kernel/time/time.h"
#include "session/accounts.h"
#include "session/locales.h"
#include "session/session.h"
#include "store/serial.h"

#include <inttypes.h>

enum { LOGIN_SHOWN_LENGTH = 12, MAX_SEARCHED = 5000 };

const Table ATTEMPTS = {"enchant_log", 1};            /* number → ATTEMPT_FIELDS, but for `attempt` */
const Table ATTEMPTS_BY_OWNER = {"enchant_index", 1}; /* a player's id or an item's uid/number → true */

const Schema ATTEMPT_FIELDS[] = {
    {"attempt", SCHEMA_NAME, "Its id."},
    {"time", SCHEMA_NUMBER},
    {"player", SCHEMA_NAME, "Their id."},
    {"name", SCHEMA_LINE, "Their name."},
    {"login", SCHEMA_NAME, "Tells one of their logins from another.", .optional = true},
    {"address", SCHEMA_LINE, "That they were connected from.", .optional = true},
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

static const char *item_name(Call *call, const char *id)
{
    const Definition *item = version_find(call->version, "item", id);
    return item ? translate(call->arena, call->version, NULL, value_get(item->data, "name")) : id;
}

static Status post_attempt(Call *call, Value entry)
{
    const char *outcome = value_text(entry, "outcome");
    const char *after = text_equal(outcome, "destroyed")
                            ? arena_format(call->arena, "%" PRId64 " crystals", value_int(entry, "crystals"))
                            : arena_format(call->arena, "+%d", (int)value_int(entry, "after"));
    return feed_add(call, arena_format(call->arena, "#%s %s, %s %.8s, scroll %s: +%d → %s, %s at %g%%, roll %g",
                                       value_text(entry, "attempt"), value_text(entry, "name"),
                                       item_name(call, value_text(entry, "gear")), value_text(entry, "item"),
                                       value_text(entry, "scroll"), (int)value_int(entry, "before"), after, outcome,
                                       value_number(entry, "chance"), value_number(entry, "roll")));
}

Status history_add(Call *call, Value *entry)
{
    Arena *arena = call->arena;
    Account account;
    int64_t number;
    const char *address = NULL;
    const Session *session = session_of(call->host, call->player);
    TRY(account_load(call, call->player, &account));
    value_add(arena, entry, "time", time_to_script(call->now_ms));
    value_add(arena, entry, "player", v_text(account.id));
    value_add(arena, entry, "name", v_text(account.name));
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
    return post_attempt(call, *entry);
}

static Status number_of(Call *call, const char *id, int64_t *number)
{
    char *end;
    *number = strtoll(id, &end, 10);
    if (*end || *number < 1 || *number > VALUE_INT_MAX)
        return refuse_with(call, "unknown_attempt", "There is no attempt {attempt}.", {"attempt", v_text(id)});
    return OK;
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
        TRY(number_of(call, value_text(filter, "before"), &number));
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
        TRY(tx_get(call->tx, &ATTEMPTS, scan.key + strlen(prefix), &entry));
        value_add(call->arena, &entry, "attempt", v_text(id_text(call->arena, number)));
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

static Status load_restorable(Call *call, const char *key, Value *entry)
{
    TRY(tx_get(call->tx, &ATTEMPTS, key, entry));
    if (entry->type == VALUE_NULL)
        return refuse_with(call, "unknown_attempt", "There is no attempt {attempt}.",
                           {"attempt", arg(call, "attempt")});
    if (value_has(*entry, "restored_by"))
        return refuse(call, "already_restored", "That attempt has been undone already.");
    Scan latest = {&ATTEMPTS_BY_OWNER, KEY(call->tx, "%s/", value_text(*entry, "item")), .reverse = true};
    if (scan_next(call->tx, &latest) && !text_ends(latest.key, key))
        return refuse(call, "not_latest", "Only an item's latest attempt can be undone.");
    TRY(latest.status);
    if (!catalogue_find(call->version, value_text(*entry, "gear")))
        return refuse(call, "gear_undefined", "That kind of gear is no longer in the catalogue.");
    return OK;
}

static Status bring_back(Call *call, Value entry, Gear *gear)
{
    const char *crystal = value_text(entry, "crystal");
    Status taken = crystal ? ledger_burn(call->tx, gear->owner, crystal, value_int(entry, "crystals"), "restore") : OK;
    if (status_is(taken, "not_enough"))
        return refuse(call, "crystals_spent", "The player no longer has the crystals that it paid.");
    TRY(taken);
    return gear_mint(call, gear, "restore");
}

static Status set_back(Call *call, const Gear *was)
{
    Gear gear;
    Status held = gear_load(call, was->owner, was->uid, &gear);
    if (held.error ? held.error->refusal : gear.handovers != was->handovers)
        return refuse(call, "changed_hands", "That item has changed hands since.");
    TRY(held);
    return gear_set_level(call, &gear, was->level);
}

Status history_admin_name(Call *call, const char **name)
{
    Account account = {.name = "the console"};
    if (call->player)
        TRY(account_load(call, call->player, &account));
    *name = account.name;
    return OK;
}

static Status restore(Call *call)
{
    int64_t number;
    Value entry, player;
    const char *admin;
    TRY(number_of(call, arg_text(call, "attempt"), &number));
    const char *key = key_number(call->arena, number);
    TRY(load_restorable(call, key, &entry));
    Gear gear = {value_text(entry, "item"), value_text(entry, "gear"), value_text(entry, "player"),
                 .level = (int)value_int(entry, "before"), .handovers = value_int(entry, "handovers")};
    TRY(text_equal(value_text(entry, "outcome"), "destroyed") ? bring_back(call, entry, &gear) : set_back(call, &gear));

    TRY(history_admin_name(call, &admin));
    value_add(call->arena, &entry, "restored_by", v_text(admin));
    value_add(call->arena, &entry, "restored_at", time_to_script(call->now_ms));
    TRY(tx_put(call->tx, &ATTEMPTS, key, entry));
    TRY(feed_add(call, arena_format(call->arena, "#%" PRId64 " was undone by %s", number, admin)));
    TRY(player_object(call, gear.owner, &player));
    TRY(call_return(call, V_MAP({"player", player}, {"item", v_text(gear.uid)}, {"gear", v_text(gear.item)},
                                {"level", v_int(gear.level)}, {"crystals", value_get(entry, "crystals")})));
    return call_emit(call, "enchant.restored", call->result);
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
    {"enchant.restore", "Undoes an item's latest attempt, once. The scroll stays spent.", restore,
     FIELDS({"attempt", SCHEMA_NAME, "Its id in the log.", .numbered = true}),
     "`player`, `item`, `gear`, `level`, and the `crystals` that were taken", ADMIN},
    {NULL},
};

const Function HISTORY_FUNCTIONS[] = {
    {"enchant.log", "Searches the log of attempts, newest first. Keep the addresses in it to admins' screens.",
     lua_search, PHASE_READ,
     FIELDS({"filter", SCHEMA_RECORD, .fields = FILTER, .type_name = "AttemptFilter", DEFAULT_EMPTY}),
     "{ attempts: Attempt[], next: string? }"},
    {NULL},
};
