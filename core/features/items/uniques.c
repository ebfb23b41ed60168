#include "features/items/uniques.h"

#include "features/items/holders.h"
#include "features/items/letters.h"
#include "features/items/mailbox.h"
#include "kernel/lua/budgets.h"
#include "session/accounts.h"
#include "session/mentions.h"

enum { UNIQUE_OVERHEAD_BYTES = 512, MAX_DATA_BYTES = 4096, MAX_GRANTED = 200 };

/* In the ledger, its data is {mod, fields}. */
static bool is_a_mods(const Unique *unique)
{
    return value_has(unique->data, "mod");
}

static Status charge(Call *call, Value stored, int sign)
{
    return budget_charge_storage(call, value_text(stored, "mod"),
                                 sign * (int64_t)(UNIQUE_OVERHEAD_BYTES + value_weight(stored)), 0);
}

static Status release(Call *call, const Unique *unique)
{
    return charge(call, unique->data, -1);
}

const UniqueKind MOD_UNIQUE_KIND = {.recognises = is_a_mods, .discarded = release};

static Status show(Call *call, const Unique *unique, Value *shown)
{
    Value fields = value_get(unique->data, "fields");
    TRY(mentions_to_players(call, &fields));
    *shown =
        value_copy(call->arena, V_MAP({"uid", v_text(unique->uid)}, {"item", v_text(unique->item)}, {"data", fields}));
    return OK;
}

static Status get(Call *call, const char *owner, const char *uid, Unique *unique)
{
    TRY(ledger_get_unique(call->tx, owner, uid, unique));
    return is_a_mods(unique) ? OK : refuse(call, "not_owned", "That item is not yours.");
}

Status unique_load(Call *call, const char *owner, const char *uid, Value *shown)
{
    Unique unique;
    TRY(get(call, owner, uid, &unique));
    return show(call, &unique, shown);
}

Status unique_burn(Call *call, const char *owner, const char *uid, const char *sink)
{
    Unique unique;
    TRY(get(call, owner, uid, &unique));
    TRY(release(call, &unique));
    return ledger_burn_unique(call->tx, owner, uid, sink);
}

/* A holding's key names its item, so gear and golems are passed over unread. `item` may be NULL. */
static Status list(Call *call, const char *owner, const char *item, Value *uniques)
{
    Scan scan = {.table = &LEDGER_HOLDINGS,
                 .prefix = item ? KEY(call->tx, "%s/%s/", owner, item) : KEY(call->tx, "%s/", owner)};
    for (*uniques = V_EMPTY_LIST; scan_next(call->tx, &scan);) {
        const char *rest = strchr(scan.key, '/') + 1;
        const UniqueKind *kind = item_unique_kind(call->version, arena_copy(call->arena, rest, strcspn(rest, "/")));
        if (kind && kind != &MOD_UNIQUE_KIND)
            continue;
        Unique unique;
        Value shown;
        TRY(ledger_get_unique(call->tx, owner, strrchr(scan.key, '/') + 1, &unique));
        if (!is_a_mods(&unique))
            continue;
        TRY(show(call, &unique, &shown));
        value_push(call->arena, uniques, shown);
    }
    return scan.status;
}

static Status to_stored(Call *call, const Definition *item, Value fields, Value *stored)
{
    Value caption = value_get(fields, "caption");
    Status fits = schema_check(call->arena, OF(SCHEMA_WORDS, .max = 100, .optional = true), "data.caption", &caption);
    if (fits.error)
        return mistake(call, "%s", fits.error->message);
    if (value_weight(fields) > MAX_DATA_BYTES)
        return mistake(call, "an item's data may take at most %d bytes; keep more in a store, under its uid",
                       MAX_DATA_BYTES);
    *stored = value_copy(
        call->arena, V_MAP({"mod", value_get(item->data, "mod")}, {"fields", mentions_to_ids(call->arena, fields)}));
    return charge(call, *stored, 1);
}

/* Its data is the definition's, with `changes` over that. */
static Status mint(Call *call, const Definition *item, Unique *unique, Value changes, const char *faucet)
{
    int64_t room;
    Value fields = V_EMPTY_MAP;
    value_add_all(call->arena, &fields, value_get(item->data, "data"));
    EACH_ENTRY (change, changes)
        value_set(call->arena, &fields, change->key, change->value);
    unique->item = item->name;
    TRY(to_stored(call, item, fields, &unique->data));
    TRY(item_room(call, unique->owner, item->name, &room));
    if (!room)
        TRY(mailbox_overflow(call, unique->owner, &unique->owner));
    return ledger_mint_unique(call->tx, unique, faucet);
}

static Status own_item(Call *call, const char *id, const Definition **item)
{
    *item = version_find(call->version, "item", id);
    if (!*item)
        return item_check(call, id);
    if ((*item)->spec != &MOD_UNIQUE_KIND)
        return mistake(call, "\"%s\" has no data of its own; give gm.item the option `data`", id);
    if (!text_equal(value_text((*item)->data, "mod"), call->mod->name))
        return mistake(call, "only the mod that defined \"%s\" may write its data; export a function that does", id);
    return OK;
}

static Status lua_give(Call *call)
{
    const Definition *item;
    Unique unique = {NULL};
    TRY(player_argument(call, "self", &unique.owner));
    TRY(own_item(call, arg_text(call, "item"), &item));
    TRY(mint(call, item, &unique, arg(call, "data"), item_flow_of_mod(call)));
    return show(call, &unique, &call->result);
}

static Status lua_list(Call *call)
{
    Holder holder;
    TRY(holder_argument(call, "self", &holder));
    return list(call, holder.owner, arg_text(call, "item"), &call->result);
}

static Status load_argument(Call *call, Holder *holder)
{
    TRY(holder_argument(call, "self", holder));
    return holder_outcome(call, *holder, unique_load(call, holder->owner, arg_text(call, "uid"), &call->result));
}

static Status lua_update(Call *call)
{
    Holder holder;
    Unique unique;
    const Definition *item;
    Value stored;
    TRY(holder_argument(call, "self", &holder));
    TRY(holder_outcome(call, holder, get(call, holder.owner, arg_text(call, "uid"), &unique)));
    TRY(own_item(call, unique.item, &item));
    TRY(release(call, &unique));
    TRY(to_stored(call, item, arg(call, "data"), &stored));
    return ledger_update_unique(call->tx, holder.owner, unique.uid, stored);
}

static Status lua_take(Call *call)
{
    Holder holder;
    TRY(load_argument(call, &holder));
    return unique_burn(call, holder.owner, arg_text(call, "uid"), item_flow_of_mod(call));
}

static Status lua_pass(Call *call)
{
    Holder from, to;
    TRY(load_argument(call, &from));
    TRY(holder_argument(call, "to", &to));
    return holder_pass(call, from, to, arg_text(call, "uid"), &(const char *){NULL});
}

/* Adds to `grant` and `take`. */
static Status adjust(Call *call)
{
    const char *player = arg_text(call, "player"), *id = arg_text(call, "item");
    const Definition *item = id ? version_find(call->version, "item", id) : NULL;
    if (!item || item->spec != &MOD_UNIQUE_KIND)
        return OK;
    bool giving = text_equal(call->definition->name, "grant");
    int64_t count = MAX(arg_int(call, "count"), 1);
    Value held, uids = value_has(call->result, "uids") ? value_get(call->result, "uids") : V_EMPTY_LIST;
    if (count > MAX_GRANTED)
        return refusal(call->arena, "invalid_args", "count must be at most %d for a unique item", MAX_GRANTED);
    TRY(ledger_uids(call->tx, player, id, &held));
    if (!giving && held.count < count)
        return refuse_with(call, "not_enough", "That takes {need} {what}, and there is only {have}.",
                           {"what", v_text(id)}, {"need", v_int(count)}, {"have", v_int(held.count)});
    for (int64_t i = 0; i < count; i++) {
        Unique unique = {.owner = player, .uid = giving ? NULL : held.items[i].text};
        TRY(giving ? mint(call, item, &unique, V_NULL, ADMIN) : unique_burn(call, player, unique.uid, ADMIN));
        value_push(call->arena, &uids, v_text(unique.uid));
    }
    return call_add(call, "uids", uids);
}

static Status describe_player(Call *call)
{
    Value uniques;
    TRY(list(call, call->player, NULL, &uniques));
    return call_add(call, "uniques", uniques);
}

static Status burn_all(Call *call, const char *prefix)
{
    Scan scan = {.table = &LEDGER_HOLDINGS, .prefix = prefix};
    while (scan_next(call->tx, &scan)) {
        Unique unique;
        TRY(ledger_find_unique(call->tx, strrchr(scan.key, '/') + 1, &unique));
        if (is_a_mods(&unique))
            TRY(unique_burn(call, unique.owner, unique.uid, "account_deleted"));
    }
    return scan.status;
}

/* Their data may hold the player's words. */
static Status forget_player(Call *call)
{
    TRY(burn_all(call, KEY(call->tx, "%s/", call->player)));
    return burn_all(call, letter_owner(call->arena, call->player, ""));
}

static Status configure(Call *call)
{
    item_allow_discarding(call, "uniques", &MOD_UNIQUE_KIND);
    return OK;
}

// clang-format off
#define UID {"uid", SCHEMA_NAME}
#define LIST(class)                                                                                                    \
    {.name = class ":uniques", .doc = "The items with data of their own that are there, inert ones too.",             \
     .run = lua_list, .phase = PHASE_READ, .returns = "Unique[]",                                                      \
     .params = FIELDS(SELF(class), {"item", SCHEMA_NAME, "Only those of this item.", .optional = true})}
#define PASS(class)                                                                                                    \
    {.name = class ":pass_unique", .run = lua_pass, .phase = PHASE_WRITE, .returns = "Unique",                         \
     .doc = "Moves one, or refuses with `not_owned`. If a player has no room, it waits in their mailbox.",             \
     .params = FIELDS(SELF(class), HOLDER("to"), UID)}
// clang-format on

static const Function UNIQUE_FUNCTIONS[] = {
    {.name = "Player:give_unique",
     .doc = "Mints one of this mod's items that have `data`. If they have no room, it waits in their mailbox.",
     .run = lua_give,
     .phase = PHASE_WRITE,
     .params = FIELDS(SELF("Player"), {"item", SCHEMA_NAME},
                      {"data", ITEM_DATA, .doc = "Fields that differ from the item's own.", .optional = true}),
     .returns = "Unique"},
    {.name = "Player:update_unique",
     .doc = "Replaces the data of one of this mod's, or refuses with `not_owned`.",
     .run = lua_update,
     .phase = PHASE_WRITE,
     .params = FIELDS(SELF("Player"), UID, {"data", ITEM_DATA})},
    {.name = "Player:take_unique",
     .doc = "Burns one, or refuses with `not_owned`.",
     .run = lua_take,
     .phase = PHASE_WRITE,
     .params = FIELDS(SELF("Player"), UID),
     .returns = "Unique"},
    LIST("Player"),
    PASS("Player"),
    LIST("Vault"),
    PASS("Vault"),
    {NULL},
};

const System UNIQUES_SYSTEM = {
    .name = "uniques",
    .doc = "An item that is defined with `data` is not counted: each one has a uid, and data of its own. See "
           "[Items](items.md).",
    .commands = COMMANDS({.name = "grant", .run = adjust, .adds = true}, {.name = "take", .run = adjust, .adds = true}),
    .classes = CLASSES({"Unique", "A copy of one item that has data of its own.",
                        FIELDS({"uid", SCHEMA_NAME}, {"item", SCHEMA_NAME}, {"data", ITEM_DATA})}),
    .functions = FUNCTION_LISTS(UNIQUE_FUNCTIONS),
    .configure = configure,
    .describe_player = describe_player,
    .forget_player = forget_player,
    .export_player = describe_player,
};
