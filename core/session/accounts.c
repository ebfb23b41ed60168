#include "session/accounts.h"

#include "base/compose.h"
#include "session/name_index.h"
#include "session/names.h"
#include "session/session.h"

enum { MAX_FOUND = 50 };

/* id → {name, locale, roles, created_ms, and perhaps login_epoch, logout_reason and deleted} */
const Table ACCOUNTS = {"account", 1};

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
    *account = (Account){.id = id,
                         .name = value_text(row, "name"),
                         .locale = value_text(row, "locale"),
                         .roles = value_get(row, "roles"),
                         .created_ms = value_int(row, "created_ms"),
                         .login_epoch = value_int(row, "login_epoch"),
                         .logout_reason = value_text(row, "logout_reason"),
                         .deleted = value_bool(row, "deleted")};
    return OK;
}

Status account_save(Call *call, const Account *account)
{
    Value row = V_MAP({"name", v_text(account->name)}, {"locale", v_text(account->locale)}, {"roles", account->roles},
                      {"created_ms", v_int(account->created_ms)});
    Session *session = session_of(call->host, account->id);
    if (session && !text_equal(session->name, account->name)) {
        free(session->name);
        session->name = NULL;
    }
    if (account->login_epoch)
        value_add(call->arena, &row, "login_epoch", v_int(account->login_epoch));
    if (account->logout_reason)
        value_add(call->arena, &row, "logout_reason", v_text(account->logout_reason));
    if (account->deleted)
        value_add(call->arena, &row, "deleted", v_bool(true));
    return tx_put(call->tx, &ACCOUNTS, account->id, row);
}

Status account_anonymise(Call *call, const Account *account, const char *logout_reason)
{
    TRY(name_index_remove(call->tx, account->name, account->id));
    call_disconnect(call, account->id, CLOSE_LOGGED_OUT);
    return account_save(call, &(Account){.id = account->id,
                                         .name = DELETED_NAME,
                                         .roles = V_EMPTY_LIST,
                                         .created_ms = account->created_ms,
                                         .login_epoch = account->login_epoch + 1,
                                         .logout_reason = logout_reason,
                                         .deleted = true});
}

Status player_named(Call *call, const char *name, const char **id)
{
    return name_index_find(call->tx, name, id);
}

static bool is_like_an_id(Arena *arena, const char *name)
{
    const char *folded = name_fold(arena, name);
    return strlen(folded) == ID_SIZE - 1 && !folded[strspn(folded, "0123456789abcdef")];
}

Status account_check_name(Call *call, const char *typed, const char **shown)
{
    const char *holder;
    Value lookalikes;
    TRY(name_check(call->arena, typed, shown));
    TRY(player_named(call, *shown, &holder));
    TRY(name_index_lookalikes(call->tx, *shown, &lookalikes));
    if (holder || lookalikes.count || is_like_an_id(call->arena, *shown))
        return refuse(call, "name_taken", "That name, or one that looks like it, is taken.");
    return OK;
}

Status account_create(Call *call, const char *name, Account *account)
{
    return account_create_as(call, call_new_id(call), name, account);
}

Status account_create_as(Call *call, const char *id, const char *name, Account *account)
{
    *account = (Account){.id = id, .roles = V_EMPTY_LIST, .created_ms = call->now_ms};
    TRY(account_check_name(call, name, &account->name));
    TRY(name_index_add(call->tx, account->name, id));
    TRY(account_save(call, account));
    return player_emit(call, "player.created", account->id, V_EMPTY_MAP);
}

static Status refuse_ambiguous(Call *call, const char *typed, Value ids)
{
    Value players = V_EMPTY_LIST;
    EACH_ITEM (id, ids) {
        Account account;
        TRY(account_load(call, id->text, &account));
        value_push(call->arena, &players, v_text(arena_format(call->arena, "%s (%s)", account.name, account.id)));
    }
    return refuse_with(call, "ambiguous_player",
                       "{name} could be more than one player: {players}. Use the id of the one that you mean.",
                       {"name", v_text(typed)}, {"players", v_text(text_join(call->arena, players, ", "))});
}

/* Sign-up refuses a name that looks like another or like an id, but a store can hold such names from before that rule.
 * Their players still log in. Anyone else who types one may mean either, and is asked which. */
Status player_find(Call *call, const char *id_or_name, const char **id)
{
    Value meant = V_EMPTY_LIST;
    TRY(player_named(call, id_or_name, id));
    if (*id)
        TRY(name_index_lookalikes(call->tx, id_or_name, &meant));
    if (*id && !value_lists(meant, *id))
        meant = value_copy(call->arena, V_LIST(v_text(*id)));
    Status by_id = account_load(call, id_or_name, &(Account){NULL});
    if (by_id.error && (!*id || !status_is(by_id, "unknown_player")))
        return by_id;
    if (!by_id.error && !value_lists(meant, id_or_name))
        value_push(call->arena, &meant, v_text(id_or_name));
    if (meant.count > 1)
        return refuse_ambiguous(call, id_or_name, meant);
    *id = meant.items[0].text;
    return OK;
}

Status player_require_undeleted(Call *call, const char *id)
{
    Account account;
    TRY(account_load(call, id, &account));
    return account.deleted ? refuse(call, "account_deleted", "That account has been deleted.") : OK;
}

Status player_object(Call *call, const char *id, Value *player)
{
    const Session *session = session_of(call->host, id);
    Account account = {.name = session ? session->name : NULL};
    if (account.name)
        tx_note_read(call->tx, &ACCOUNTS, id);
    else
        TRY(account_load(call, id, &account));
    *player = value_keep(call->arena, V_MAP({"id", v_text(arena_text(call->arena, id))},
                                            {"name", v_text(arena_text(call->arena, account.name))}));
    player->class_number = class_number("Player");
    return OK;
}

Status player_emit(Call *call, const char *event, const char *id, Value fields)
{
    Value player;
    TRY(player_object(call, id, &player));
    fields = value_borrowed(fields);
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
    Value players = V_EMPTY_LIST, ids = V_EMPTY_LIST;
    const char *name = arg_text(call, "name");
    if (name)
        TRY(name_index_starting(call->tx, name, MAX_FOUND, &ids));
    EACH_ITEM (id, ids)
        TRY(add_player(call, id->text, &players));
    tx_note_read(call->tx, &PRESENCE, "");
    for (const MapEntry *entry = call->host->sessions.newest; !name && entry && players.count < MAX_FOUND;
         entry = entry->older)
        TRY(add_player(call, entry->key, &players));
    return call_return(call, V_MAP({"players", players}, {"online", v_int((int64_t)call->host->sessions.count)}));
}

/* Mods keep ids, so an id always gives its own account, whatever anyone is called. */
static Status lua_player(Call *call)
{
    const char *id = arg_text(call, "id_or_name");
    Status found = player_object(call, id, &call->result);
    if (!status_is(found, "unknown_player"))
        return found;
    found = player_find(call, arg_text(call, "id_or_name"), &id);
    if (found.error)
        return status_is(found, "unknown_player") ? OK : found;
    return player_object(call, id, &call->result);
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

static Status export_player(Call *call)
{
    Account account;
    TRY(account_load(call, call->player, &account));
    return call_add(call, "account",
                    V_MAP({"id", v_text(account.id)}, {"name", v_text(account.name)}, {"roles", account.roles},
                          {"locale", v_text(account.locale)}, {"created_ms", v_int(account.created_ms)}));
}

static Status refresh_index(Call *call)
{
    return name_index_refresh(call->tx, &ACCOUNTS);
}

static Status check_name(Audit *audit, const char *id, Value account, void *data)
{
    const char *holder = NULL;
    if (value_bool(account, "deleted"))
        return OK;
    if (value_text(account, "name"))
        TRY(name_index_find(audit->tx, value_text(account, "name"), &holder));
    return text_equal(holder, id) ? OK : fail(audit->tx->arena, "corrupt", "its name does not lead back to it");
}

static void audit(Audit *audit)
{
    audit_table(audit, &ACCOUNTS, check_name, NULL);
}

const System ACCOUNTS_SYSTEM = {
    .name = "players",
    .doc =
        "A `Player` stays valid whether they are online or not. Keep the `Player` or its `id` in a store or a timer, "
        "and never its `name`, which must go when the account is deleted.",
    .commands = COMMANDS(
        {.name = "player.show",
         .doc = "All that a player has.",
         .run = show_player,
         .args = FIELDS(PLAYER_FIELD),
         .returns = "`id`, `name`, `roles`, `online`, `created_ms`, `ban`, `mute`, `cash`, `items`, `mail`, `colonies`",
         .role = MODERATOR,
         .transient = true},
        {.name = "player.search",
         .doc = "Up to 50 players whose names start with some text, in any case.",
         .run = search,
         .args =
             FIELDS({"name", SCHEMA_LINE, "Without it, the latest to have connected.", .max = 100, .optional = true}),
         .returns = "`players`, and how many are `online`",
         .role = MODERATOR,
         .transient = true}),
    .events = EVENTS({"player.created", "Someone has signed up.", FIELDS(OBJECT("player", "Player", "Who."))}),
    .classes = CLASSES({"Player", "An account.", FIELDS({"id", SCHEMA_NAME}, {"name", SCHEMA_LINE})}),
    .functions = FUNCTIONS({.name = "player",
                            .doc = "Finds a player, or gives `nil`. It refuses a name that could mean two.",
                            .run = lua_player,
                            .phase = PHASE_READ,
                            .params = FIELDS({"id_or_name", SCHEMA_TEXT, .max = 200}),
                            .returns = "Player?"},
                           {.name = "online",
                            .doc = "Everyone who is connected.",
                            .run = lua_online,
                            .phase = PHASE_READ,
                            .returns = "Player[]"},
                           {.name = "Player:is_online",
                            .doc = "Whether they are connected.",
                            .run = lua_is_online,
                            .phase = PHASE_READ,
                            .params = FIELDS(SELF("Player")),
                            .returns = "boolean"}),
    .tables = TABLES(&META_TABLE, &ACCOUNTS, &NAMES_TABLE, &LOOKALIKES_TABLE),
    .audit = audit,
    .adopt = refresh_index,
    .export_player = export_player,
};
