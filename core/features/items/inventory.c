#include "features/items/inventory.h"

#include "features/items/holders.h"
#include "features/items/items.h"
#include "features/items/mailbox.h"
#include "kernel/time/time.h"
#include "kernel/version/mods.h"
#include "kernel/version/stand_ins.h"
#include "session/accounts.h"
#include "session/commands.h"

#include <inttypes.h>

Status inventory_give(Call *call, const char *player, const char *item, int64_t count, const char *faucet)
{
    int64_t room;
    const char *overflow;
    TRY(item_room(call, player, item, &room));
    TRY(ledger_mint(call->tx, player, item, MIN(count, room), faucet));
    if (count <= room)
        return OK;
    TRY(mailbox_overflow(call, player, &overflow));
    return ledger_mint(call->tx, overflow, item, count - room, faucet);
}

Status inventory_take_back(Call *call, const char *player, const char *item, int64_t *count, const char *sink)
{
    TRY(mailbox_burn_overflow(call, player, item, count, sink));
    return ledger_burn_up_to(call->tx, player, item, count, sink);
}

static Status holdings(Call *call, const char *player, Value *items)
{
    Value balances;
    TRY(ledger_balances(call->tx, player, &balances));
    *items = V_EMPTY_MAP;
    EACH_ENTRY (balance, balances)
        if (!text_equal(balance->key, CASH))
            value_add(call->arena, items, balance->key, balance->value);
    return OK;
}

static Status describe(Call *call)
{
    int64_t cash;
    Value items;
    TRY(ledger_balance(call->tx, call->player, CASH, &cash));
    TRY(holdings(call, call->player, &items));
    TRY(call_add(call, "cash", v_int(cash)));
    return call_add(call, "items", items);
}

static void log_adjustment(Call *call, const char *player, const char *what)
{
    const char *by = call->player ? call->player : "the console";
    call_log(call, "%s: %s, player %s, by %s", call->definition->name, what, player, by);
}

static Status adjust(Call *call, bool giving, const char *player, const char *item, int64_t count)
{
    log_adjustment(call, player, arena_format(call->arena, "%" PRId64 " %s", count, item));
    return giving ? inventory_give(call, player, item, count, ADMIN)
                  : ledger_burn(call->tx, player, item, count, ADMIN);
}

/* Other systems add to it for their unique things. They find the player's id under `player`, and put `uids` in the
 * result when they have done something. */
static Status grant_or_take(Call *call)
{
    bool giving = text_equal(call->definition->name, "grant"), has_cash = value_has(call->args, "cash");
    const char *item = arg_text(call, "item");
    Call about = *call;
    TRY(player_find(call, arg_text(call, "player"), &about.player));
    if (giving)
        TRY(player_require_undeleted(call, about.player));
    value_set(call->arena, &call->args, "player", v_text(about.player));
    if (item && giving && !version_find(call->version, "item", item))
        return refusal(call->arena, "unknown_item", "%s", item_check(call, item).error->message);
    TRY(command_run_additions(call));
    Value uids = value_get(call->result, "uids");
    if (!uids.count &&
        (item ? item_unique_kind(call->version, item) != NULL : !has_cash || value_has(call->args, "count")))
        return refusal(call->arena, "invalid_args", "give cash, an item with perhaps a count, or a unique thing");
    if (has_cash)
        TRY(adjust(call, giving, about.player, CASH, arg_int(call, "cash")));
    if (item && !item_unique_kind(call->version, item))
        TRY(adjust(call, giving, about.player, item, value_has(call->args, "count") ? arg_int(call, "count") : 1));
    EACH_ITEM (uid, uids)
        log_adjustment(call, about.player, uid->text);
    about.result = call->result;
    TRY(describe(&about));
    call->result = about.result;
    return OK;
}

static Status script_party(Call *call, Holder *holder)
{
    TRY(holder_argument(call, "self", holder));
    return item_check(call, arg_text(call, "what"));
}

/* A mod that is part of a system books under that system's name. */
static const char *flow_of(Call *call)
{
    if (!value_has(call->args, "reason"))
        return item_flow_of_mod(call);
    bool is_part = version_find(call->version, SYSTEM_MOD, call->mod->name);
    return arena_format(call->arena, "%s.%s", is_part ? call->mod->name : item_flow_of_mod(call),
                        arg_text(call, "reason"));
}

static Status lua_give(Call *call)
{
    Holder player;
    TRY(script_party(call, &player));
    return inventory_give(call, player.owner, arg_text(call, "what"), arg_int(call, "amount"), flow_of(call));
}

static Status lua_spend(Call *call)
{
    Holder holder;
    TRY(script_party(call, &holder));
    TRY(holder_outcome(
        call, holder,
        ledger_burn(call->tx, holder.owner, arg_text(call, "what"), arg_int(call, "amount"), flow_of(call))));
    return arg_int(call, "amount") ? holder_tidy(call, holder) : OK;
}

static Status lua_pay(Call *call)
{
    Holder from, to;
    int64_t held = 0;
    TRY(holder_argument(call, "self", &from));
    /* A vault can always give back what it holds, even once nothing defines that. */
    if (from.vault)
        TRY(ledger_balance(call->tx, from.owner, arg_text(call, "what"), &held));
    TRY(held ? OK : item_check(call, arg_text(call, "what")));
    TRY(holder_argument(call, "to", &to));
    return holder_pay(call, from, to, arg_text(call, "what"), arg_int(call, "amount"));
}

static Status lua_count(Call *call)
{
    Holder holder;
    int64_t count;
    TRY(script_party(call, &holder));
    TRY(ledger_balance(call->tx, holder.owner, arg_text(call, "what"), &count));
    return call_return(call, v_int(count));
}

static Status lua_purse(Call *call)
{
    const char *player;
    int64_t count;
    Total net;
    TRY(player_argument(call, "self", &player));
    TRY(ledger_purse(call->tx, player, &count, &net));
    Value growth = V_MAP({"per_second", v_number((double)net / 1e6)}, {"from", time_to_script(call->now_ms)});
    return call_return(call, V_MAP({"count", v_int(count)}, {"growth", net ? growth : V_NULL}));
}

static Status lua_items(Call *call)
{
    Holder holder;
    TRY(holder_argument(call, "self", &holder));
    return holdings(call, holder.owner, &call->result);
}

// clang-format off
#define WHAT {"what", SCHEMA_NAME, "`\"cash\"`, or an item's id."}
#define AMOUNT {"amount", SCHEMA_INT, .max = (double)LEDGER_MAX, DEFAULT_INT(1)}
#define REASON {"reason", SCHEMA_NAME, "Its name in the books, within the mod's: `mod.bank.fee`.", .optional = true}
#define FUNCTIONS_OF(class)                                                                                            \
    {.name = class ":spend", .doc = "Burns what is there, or refuses with `not_enough`.",                              \
     .run = lua_spend, .phase = PHASE_WRITE, .params = FIELDS(SELF(class), WHAT, AMOUNT, REASON)},                     \
    {.name = class ":pay",                                                                                             \
     .doc = "Moves what is there, or refuses with `not_enough`. What a player has no room for waits in their mailbox.",\
     .run = lua_pay, .phase = PHASE_WRITE, .params = FIELDS(SELF(class), HOLDER("to"), WHAT, AMOUNT)},                 \
    {.name = class ":count", .doc = "How much is there.",                                                              \
     .run = lua_count, .phase = PHASE_READ, .params = FIELDS(SELF(class), WHAT), .returns = "integer"},                \
    {.name = class ":items", .doc = "Each item that is there, with its count. Cash is not among them.",                \
     .run = lua_items, .phase = PHASE_READ, .params = FIELDS(SELF(class)), .returns = "table<string, integer>"}
// clang-format on

static const Schema ADJUSTMENT[] = {
    PLAYER_FIELD,
    {"cash", SCHEMA_INT, .max = (double)LEDGER_MAX, .optional = true},
    {"item", SCHEMA_NAME, "An item's id.", .optional = true, .numbered = true},
    {"count", SCHEMA_INT, "Of the item; by default 1.", .min = 1, .max = (double)LEDGER_MAX, .optional = true},
    {NULL},
};

const System INVENTORY_SYSTEM = {
    .name = "inventory",
    .commands = COMMANDS({.name = "grant",
                          .doc = "Mints cash or items for a player.",
                          .run = grant_or_take,
                          .args = ADJUSTMENT,
                          .returns = "their `cash` and `items`, and the `uids` of unique things",
                          .role = ADMIN,
                          .chat = "/grant player item count"},
                         {.name = "take",
                          .doc = "Burns a player's cash or items.",
                          .run = grant_or_take,
                          .args = ADJUSTMENT,
                          .returns = "their `cash` and `items`, and the `uids` of unique things",
                          .role = ADMIN,
                          .chat = "/take player item count"}),
    .functions = FUNCTIONS({.name = "Player:give",
                            .doc = "Mints for them. What they cannot hold waits in their mailbox.",
                            .run = lua_give,
                            .phase = PHASE_WRITE,
                            .params = FIELDS(SELF("Player"), WHAT, AMOUNT, REASON)},
                           {.name = "Player:purse",
                            .doc = "Their cash, and how it is growing by itself, for `ui.item`. `Player:count` has a "
                                   "screen drawn again all the while that it grows, and this does not.",
                            .run = lua_purse,
                            .phase = PHASE_READ,
                            .params = FIELDS(SELF("Player")),
                            .returns = "{ count: integer, growth: Growth? }"},
                           FUNCTIONS_OF("Player"), FUNCTIONS_OF("Vault")),
    .describe_player = describe,
    .export_player = describe,
};
