#include "features/items/usable.h"

#include "features/items/uniques.h"
#include "kernel/lua/callbacks.h"
#include "kernel/version/mods.h"
#include "session/accounts.h"

/* What players hold already is counted or unique, so overriding an item leaves it as the one or the other. */
static Status check_options(Call *call, Value options, const UniqueKind *kind)
{
    if (value_has(options, "data") != (kind == &MOD_UNIQUE_KIND))
        return mistake(call, "an override cannot add data to an item, or take it away");
    if (kind && kind != &MOD_UNIQUE_KIND && value_has(options, "use"))
        return mistake(call, "gear and golems cannot be given a use");
    if (!value_has(options, "use") && (value_has(options, "use_label") || value_has(options, "reusable")))
        return mistake(call, "gm.item: use_label and reusable mean nothing without use");
    if (kind == &MOD_UNIQUE_KIND && value_int(options, "limit") > ITEM_MAX_UNIQUES)
        return mistake(call, "gm.item: the limit of an item with data is at most %d", ITEM_MAX_UNIQUES);
    return OK;
}

/* Its `mod` is the first that defined it, which goes on writing its data whoever overrides it. */
static Status lua_item(Call *call)
{
    const char *id = arg_text(call, "id");
    const Definition *before = call->version->redefining ? version_find(call->version, "item", id) : NULL;
    Value options = arg(call, "options");
    const UniqueKind *kind = value_has(options, "data") ? &MOD_UNIQUE_KIND : NULL;
    if (before)
        kind = before->spec;
    TRY(check_options(call, options, kind));
    bool has_mod = before && value_has(before->data, "mod");
    value_set(call->arena, &options, "mod", has_mod ? value_get(before->data, "mod") : v_text(call->mod->name));
    return item_define_unique(call, id, options, NULL, kind);
}

/* Proves that the player has it, and burns it unless it can be used again. `*unique` is null for one that is counted.
 */
static Status use_up(Call *call, const Definition *item, Value *unique)
{
    const char *uid = arg_text(call, "uid"), *sink = arena_format(call->arena, "mod.%s", value_text(item->data, "mod"));
    bool is_kept = value_bool(item->data, "reusable");
    int64_t held = 0;
    *unique = V_NULL;
    if (!item->spec != !uid)
        return refusal(call->arena, "invalid_args", "give a uid if the item has data of its own, and otherwise none");
    if (uid)
        TRY(unique_load(call, call->player, uid, unique));
    else
        TRY(ledger_balance(call->tx, call->player, item->name, &held));
    if (!held && !text_equal(value_text(*unique, "item"), item->name))
        return refuse(call, "not_owned", "That item is not yours.");
    if (is_kept)
        return OK;
    return uid ? unique_burn(call, call->player, uid, sink) : ledger_burn(call->tx, call->player, item->name, 1, sink);
}

static Status use(Call *call)
{
    const Definition *item = version_find(call->version, "item", arg_text(call, "item"));
    Value player, unique;
    if (!item || !value_has(item->data, "use"))
        return refuse(call, "not_usable", "That cannot be used.");
    TRY(use_up(call, item, &unique));
    TRY(player_object(call, call->player, &player));
    TRY(script_call(call, value_get(item->data, "use").function, V_LIST(player, unique), &call->result));
    return player_emit(call, "item.used", call->player, V_MAP({"item", v_text(item->name)}, {"uid", arg(call, "uid")}));
}

static const Schema ITEM_OPTIONS[] = {
    ITEM_FIELDS,
    {"look", LOOK, .doc = "A model to picture it by.", .optional = true},
    {"data", ITEM_DATA, .optional = true,
     .doc =
         "Gives each one a uid and data of its own, which starts as this. The backpack shows its `caption`. `limit` is "
         "then at most 100, which is also its default."},
    {"use", SCHEMA_FUNCTION, "Gives it a button in the backpack. One is burned first, and a refusal undoes that too.",
     .type_name = "fun(player: Player, unique: Unique): any", .optional = true},
    {"use_label", SCHEMA_WORDS, "Of that button. By default \"Use\".", .max = 40, .optional = true},
    {"reusable", SCHEMA_BOOL, "Using it does not burn it.", .optional = true},
    {NULL},
};

const System USABLE_SYSTEM = {
    .name = "usable",
    .doc = "To forbid the use of an item, use `gm.before(\"item.use\")`. See [Items](items.md).",
    .commands =
        COMMANDS({.name = "item.use",
                  .doc = "Uses an item that the player holds.",
                  .run = use,
                  .args = FIELDS({"item", SCHEMA_NAME, "Its id."},
                                 {"uid", SCHEMA_NAME, "Which one, if it has data of its own.", .optional = true}),
                  .returns = "what its mod's function does"}),
    .events = EVENTS(
        {"item.used", "A player has used an item.",
         FIELDS(OBJECT("player", "Player", NULL), {"item", SCHEMA_NAME}, {"uid", SCHEMA_NAME, .optional = true})}),
    .functions = FUNCTIONS({.name = "item",
                            .doc = "Defines an item that players can hold.",
                            .run = lua_item,
                            .phase = PHASE_LOAD,
                            .defines = "item",
                            .params = FIELDS({"id", SCHEMA_NAME}, {"options", SCHEMA_RECORD, .type_name = "ItemOptions",
                                                                   .fields = ITEM_OPTIONS})}),
};
