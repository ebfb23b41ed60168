#include "session/accounts.h"

#include "session/names.h"
#include "session/session.h"

enum { NAME_START_BYTES = 128, MAX_FOUND = 50 };

const Table ACCOUNTS = {"account", 1}; /* id → {name, locale, roles, created_ms, and perhaps login_epoch and deleted} */
static const Table NAMED = {"account_name", 1}; /* the start of the folded name, and a hash of all of it → id */

static const char *name_start(Arena *arena, const char *folded)
{
    return arena_copy(arena, folded, text_valid_bytes(folded, MIN(strlen(folded), NAME_START_BYTES)));
}

/* Folding can make a name many times as long, and a key has a limit. */
static const char *name_key(Arena *arena, const char *name)
{
    const char *folded = name_fold(arena, name);
    return arena_format(arena, "%s/%s", name_start(arena, folded), id_of(arena, folded, strlen(folded)));
}

static Status refuse_unknown(Call *call, const char *name)
{
    return refuse_with(call, "unknown_player", "There is no player called {name}.", {"name", v_text(name)});
}

Status account_load(Call *call, const char *id, Account *account)
{
    Value row = V_NULL;
    if (text_is_name(id))
        TRY(tx_get(call->tx, &ACCOUNTS, id, &row));
    if (row.type == VALUE_NULL)
        return refuse_unknown(call, id);
    *account = (Account){id,
                         value_text(row, "name"),
                         value_text(row, "locale"),
                         value_get(row, "roles"),
                         value_int(row, "created_ms"),
                         value_int(row, "login_epoch"),
                         value_bool(row, "deleted")};
    return OK;
}

Status account_save(Call *call, const Account *account)
{
    Value row = V_MAP({"name", v_text(account->name)}, {"locale", v_text(account->locale)}, {"roles", account->roles},
                      {"created_ms", v_int(account->created_ms)});
    if (account->login_epoch)
        value_add(call->arena, &row, "login_epoch", v_int(account->login_epoch));
    if (account->deleted)
        value_add(call->arena, &row, "deleted", v_bool(true));
    return tx_put(call->tx, &ACCOUNTS, account->id, row);
}

Status account_delete(Call *call)
{
    Account account;
    TRY(account_load(call, call->player, &account));
    TRY(tx_delete(call->tx, &NAMED, name_key(call->arena, account.name)));
    TRY(account_save(call, &(Account){account.id, DELETED_NAME, .roles = V_EMPTY_LIST, account.created_ms,
                                      account.login_epoch, .deleted = true}));
    Call forgetting = *call;
    forgetting.args = V_MAP({"name", v_text(account.name)});
    TRY(call_systems(&forgetting, HOOK(forget_player)));
    return player_emit(call, "player.deleted", call->player, V_EMPTY_MAP);
}

Status player_named(Call *call, const char *name, const char **id)
{
    Value found;
    TRY(tx_get(call->tx, &NAMED, name_key(call->arena, name), &found));
    *id = value_as_text(found);
    return OK;
}

Status account_create(Call *call, const char *name, Account *account)
{
    return account_create_as(call, call_new_id(call), name, account);
}

Status account_create_as(Call *call, const char *id, const char *name, Account *account)
{
    const char *holder;
    *account = (Account){id, .roles = V_EMPTY_LIST, .created_ms = call->now_ms};
    TRY(name_check(call->arena, name, &account->name));
    TRY(player_named(call, account->name, &holder));
    if (holder)
        return refuse(call, "name_taken", "That name is taken.");
    TRY(tx_put(call->tx, &NAMED, name_key(call->arena, account->name), v_text(account->id)));
    TRY(account_save(call, account));
    return player_emit(call, "player.created", account->id, V_EMPTY_MAP);
}

static Status account_find(Call *call, const char *id_or_name, Account *account)
{
    /* Ids come first, so that nobody gains by taking another's id as a name. */
    Status by_id = account_load(call, id_or_name, account);
    if (!status_is(by_id, "unknown_player"))
        return by_id;
    const char *id;
    TRY(player_named(call, id_or_name, &id));
    return id ? account_load(call, id, account) : by_id;
}

Status player_find(Call *call, const char *id_or_name, const char **id)
{
    Account account = {NULL};
    Status status = account_find(call, id_or_name, &account);
    *id = account.id;
    return status;
}

Status player_require_undeleted(Call *call, const char *id)
{
    Account account;
    TRY(account_load(call, id, &account));
    return account.deleted ? refuse(call, "account_deleted", "That account has been deleted.") : OK;
}

static Value object_of(Call *call, const Account *account)
{
    return value_object(call->arena, "Player", V_MAP({"id", v_text(account->id)}, {"name", v_text(account->name)}));
}

Status player_object(Call *call, const char *id, Value *player)
{
    Account account;
    TRY(account_load(call, id, &account));
    *player = object_of(call, &account);
    return OK;
}

Status player_emit(Call *call, const char *event, const char *id, Value fields)
{
    Value player;
    TRY(player_object(call, id, &player));
    fields.capacity = 0;
    value_add(call->arena, &fields, "player", player);
    return call_emit(call, event, fields);
}

Status player_argument(Call *call, const char *name, const char **id)
{
    *id = value_text(arg(call, name), "id");
    if (*id && (text_equal(*id, call->player) || session_of(call->host, *id) ||
                !account_load(call, *id, &(Account){NULL}).error))
        return OK;
    return mistake(call, "this player's id has been altered; get them again from gm.player");
}

static Status show_player(Call *call)
{
    Account account;
    Call about = *call;
    TRY(player_find(call, arg_text(call, "player"), &about.player));
    TRY(account_load(call, about.player, &account));
    tx_note_read(call->tx, &PRESENCE, account.id);
    TRY(call_return(&about, V_MAP({"id", v_text(account.id)}, {"name", v_text(account.name)}, {"roles", account.roles},
                                  {"online", v_bool(session_of(call->host, account.id))},
                                  {"created_ms", v_int(account.created_ms)})));
    TRY(call_systems(&about, HOOK(describe_player)));
    call->result = about.result;
    return OK;
}

static Status add_player(Call *call, const char *id, Value *players)
{
    Value player;
    TRY(player_object(call, id, &player));
    value_push(call->arena, players, player);
    return OK;
}

static Status search(Call *call)
{
    Value players = V_EMPTY_LIST;
    const char *name = arg_text(call, "name");
    Scan scan = {&NAMED, name ? name_start(call->arena, name_fold(call->arena, name)) : NULL};
    while (name && players.count < MAX_FOUND && scan_next(call->tx, &scan))
        TRY(add_player(call, scan.value.text, &players));
    TRY(scan.status);
    tx_note_read(call->tx, &PRESENCE, "");
    for (const MapEntry *entry = call->host->sessions.newest; !name && entry && players.count < MAX_FOUND;
         entry = entry->older)
        TRY(add_player(call, entry->key, &players));
    return call_return(call, V_MAP({"players", players}, {"online", v_int((int64_t)call->host->sessions.count)}));
}

static Status lua_player(Call *call)
{
    Account account;
    Status found = account_find(call, arg_text(call, "id_or_name"), &account);
    if (found.error)
        return status_is(found, "unknown_player") ? OK : found;
    call->result = object_of(call, &account);
    return OK;
}

static Status lua_online(Call *call)
{
    tx_note_read(call->tx, &PRESENCE, "");
    call->result = V_EMPTY_LIST;
    MAP_EACH (entry, &call->host->sessions)
        TRY(add_player(call, entry->key, &call->result));
    return OK;
}

static Status lua_is_online(Call *call)
{
    const char *id;
    TRY(player_argument(call, "self", &id));
    tx_note_read(call->tx, &PRESENCE, id);
    return call_return(call, v_bool(session_of(call->host, id)));
}

static Status check_name(Audit *audit, const char *id, Value account, void *data)
{
    Value holder = V_NULL;
    if (value_bool(account, "deleted"))
        return OK;
    if (value_text(account, "name"))
        TRY(tx_get(audit->tx, &NAMED, name_key(audit->tx->arena, value_text(account, "name")), &holder));
    return text_equal(value_as_text(holder), id)
               ? OK
               : fail(audit->tx->arena, "corrupt", "its name does not lead back to it");
}

static void audit(Audit *audit)
{
    audit_table(audit, &ACCOUNTS, check_name, NULL);
}

const System ACCOUNTS_SYSTEM = {
    "players",
    "A `Player` stays valid whether they are online or not. To keep one in a store or a timer, keep its `id`.",
    .commands = COMMANDS(
        {"player.show", "All that a player has.", show_player, FIELDS(PLAYER_FIELD),
         "`id`, `name`, `roles`, `online`, `created_ms`, `ban`, `mute`, `cash`, `items`, `mail`, `colonies`", MODERATOR,
         .transient = true},
        {"player.search", "Up to 50 players whose names start with some text, in any case.", search,
         FIELDS({"name", SCHEMA_LINE, "Without it, the latest to have connected.", .max = 100, .optional = true}),
         "`players`, and how many are `online`", MODERATOR, .transient = true}),
    .events =
        EVENTS({"player.created", "Someone has signed up.", FIELDS(OBJECT("player", "Player", "Who."))},
               {"player.deleted", "A player has deleted their account. Their part of each `Store:of` has gone with it.",
                FIELDS(OBJECT("player", "Player", "Who, now without a name."))}),
    .classes = CLASSES({"Player", "An account.", FIELDS({"id", SCHEMA_NAME}, {"name", SCHEMA_LINE})}),
    .functions = FUNCTIONS({"player", "Finds a player, or gives `nil`.", lua_player, PHASE_READ,
                            FIELDS({"id_or_name", SCHEMA_TEXT, .max = 200}), "Player?"},
                           {"online", "Everyone who is connected.", lua_online, PHASE_READ, NULL, "Player[]"},
                           {"Player:is_online", "Whether they are connected.", lua_is_online, PHASE_READ,
                            FIELDS(SELF("Player")), "boolean"}),
    .tables = TABLES(&META_TABLE, &ACCOUNTS, &NAMED),
    .audit = audit,
};
