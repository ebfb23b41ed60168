#include "game/enchant/wardrobe.h"

#include "game/enchant/catalogue.h"
#include "game/enchant/holdings.h"
#include "session/accounts.h"

enum { MAX_GRANTED = 200 };

static Value view_of(Call *call, const Gear *gear, Value worn)
{
    const Design *design = gear->design;
    Value view = V_MAP({"uid", v_text(gear->uid)}, {"item", v_text(gear->item)}, {"level", v_int(gear->level)});
    if (!design)
        return value_copy(call->arena, view);
    const char *target = TARGET_NAMES[kind_target(design->kind)];
    Value more = V_MAP({"kind", v_text(KIND_NAMES[design->kind])}, {"grade", v_text(GRADE_NAMES[design->grade])},
                       {"target", v_text(target)}, {"attack", v_int(design_attack(design, gear->level))},
                       {"defence", v_int(design_defence(design, gear->level))},
                       {"equipped", v_bool(text_equal(value_text(worn, target), gear->uid))});
    value_add_all(call->arena, &view, more);
    return view;
}

static Status list_views(Call *call, const char *player, bool with_inert, Value *views)
{
    Gear *gear;
    size_t count;
    Value worn;
    TRY(gear_list(call, player, &gear, &count));
    TRY(gear_worn(call, player, &worn));
    *views = V_EMPTY_LIST;
    for (size_t i = 0; i < count; i++)
        if (gear[i].design || with_inert)
            value_push(call->arena, views, view_of(call, &gear[i], worn));
    return OK;
}

Status wardrobe_describe(Call *call)
{
    Value views;
    TRY(list_views(call, call->player, true, &views));
    return call_add(call, "gear", views);
}

/* `call->result` has the fighter's `attack` and `defence` so far. */
static Status add_to_strike(Call *call)
{
    int64_t attack, defence;
    TRY(gear_add_up(call, call->player, &attack, &defence));
    return call_return(call, V_MAP({"attack", v_int(value_int(call->result, "attack") + attack)},
                                   {"defence", v_int(value_int(call->result, "defence") + defence)}));
}

static Status equip(Call *call)
{
    Gear gear;
    TRY(gear_load(call, call->player, arg_text(call, "item"), &gear));
    return gear_wear(call, &gear, text_equal(call->definition->name, "gear.equip"));
}

static Status mint(Call *call, Gear *gear, const char *faucet)
{
    int64_t most = value_int(enchant_config(call->version), "max_level");
    if (gear->level > most)
        return refusal(call->arena, "invalid_args", "level must be at most %d, which is enchant.max_level", (int)most);
    return gear_mint(call, gear, faucet);
}

/* How many pieces a `grant` or `take` is about: none, if its item is not gear. */
static Status count_adjusted(Call *call, int64_t *count)
{
    bool is_gear = arg_text(call, "item") && catalogue_find(call->version, arg_text(call, "item"));
    *count = is_gear ? MAX(arg_int(call, "count"), 1) : 0;
    if (!is_gear && (value_has(call->args, "level") || value_has(call->args, "piece")))
        return refusal(call->arena, "invalid_args", "only gear has a level, or comes in pieces");
    return *count > MAX_GRANTED ? refusal(call->arena, "invalid_args", "count must be at most %d for gear", MAX_GRANTED)
                                : OK;
}

static Status add_uid(Call *call, const char *uid)
{
    Value uids = value_has(call->result, "uids") ? value_get(call->result, "uids") : V_EMPTY_LIST;
    value_push(call->arena, &uids, v_text(uid));
    return call_add(call, "uids", uids);
}

static Status grant(Call *call)
{
    int64_t count;
    TRY(count_adjusted(call, &count));
    for (; count; count--) {
        Gear gear = {
            .item = arg_text(call, "item"), .owner = arg_text(call, "player"), .level = (int)arg_int(call, "level")};
        TRY(mint(call, &gear, ADMIN));
        TRY(add_uid(call, gear.uid));
    }
    return OK;
}

static int by_level(const void *a, const void *b)
{
    return ((const Gear *)a)->level - ((const Gear *)b)->level;
}

static Status take(Call *call)
{
    Gear *gear;
    size_t held;
    int64_t wanted, taken = 0;
    TRY(count_adjusted(call, &wanted));
    TRY(gear_list(call, arg_text(call, "player"), &gear, &held));
    qsort(gear, held, sizeof *gear, by_level);
    for (size_t i = 0; i < held && taken < wanted; i++) {
        if (!text_equal(gear[i].item, arg_text(call, "item")) ||
            (value_has(call->args, "piece") && !text_equal(gear[i].uid, arg_text(call, "piece"))) ||
            (value_has(call->args, "level") && gear[i].level != arg_int(call, "level")))
            continue;
        TRY(gear_burn(call, &gear[i], ADMIN));
        TRY(add_uid(call, gear[i].uid));
        taken++;
    }
    if (taken < wanted)
        return refuse_with(call, "not_enough", "That takes {need} {what}, and there is only {have}.",
                           {"what", arg(call, "item")}, {"need", v_int(wanted)}, {"have", v_int(taken)});
    return OK;
}

// clang-format off
#define LEVEL_FIELD(doc) {"level", SCHEMA_INT, doc, 0, LEVEL_LIMIT, .optional = true}
// clang-format on

const Command WARDROBE_COMMANDS[] = {
    {"gear.equip", "Wears a piece of gear, in place of the one of its sort.", equip, FIELDS(GEAR_UID("item"))},
    {"gear.unequip", "Takes it off.", equip, FIELDS(GEAR_UID("item"))},
    {"colony.strike", .run = add_to_strike, .adds = true},
    {"grant", .run = grant, .args = FIELDS(LEVEL_FIELD("Of gear. By default 0.")), .adds = true},
    {"take", .run = take,
     .args = FIELDS(LEVEL_FIELD("Of gear. By default the lowest is taken."),
                    {"piece", SCHEMA_NAME, "The uid of the very piece of gear to take.", .optional = true}),
     .adds = true},
    {NULL},
};

static Status lua_list(Call *call)
{
    Holder holder;
    TRY(holder_argument(call, "self", &holder));
    return list_views(call, holder.owner, false, &call->result);
}

static Status lua_give(Call *call)
{
    Gear gear = {.item = arg_text(call, "item"), .level = (int)arg_int(call, "level")};
    TRY(player_argument(call, "self", &gear.owner));
    if (!catalogue_find(call->version, gear.item))
        return mistake(call, "there is no gear \"%s\"%s", gear.item,
                       version_hint(call->arena, call->version, "gear", gear.item));
    TRY(mint(call, &gear, item_flow_of_mod(call)));
    return call_return(call, v_text(gear.uid));
}

static Status load_argument(Call *call, Holder *holder, Gear *gear)
{
    TRY(holder_argument(call, "self", holder));
    Status loaded =
        (holder->vault ? gear_load_even_inert : gear_load)(call, holder->owner, arg_text(call, "uid"), gear);
    TRY(holder_outcome(call, *holder, loaded));
    call->result = view_of(call, gear, V_NULL);
    return OK;
}

static Status lua_take(Call *call)
{
    Holder holder;
    Gear gear = {NULL};
    TRY(load_argument(call, &holder, &gear));
    return gear_burn(call, &gear, item_flow_of_mod(call));
}

static Status lua_pass(Call *call)
{
    Holder from, to;
    Gear gear = {NULL};
    TRY(load_argument(call, &from, &gear));
    TRY(holder_argument(call, "to", &to));
    return gear_hand_over(call, &gear, from, to);
}

static Status lua_room(Call *call)
{
    const char *player;
    int64_t room;
    TRY(player_argument(call, "self", &player));
    TRY(gear_room(call, player, &room));
    return call_return(call, v_int(room));
}

const Function WARDROBE_FUNCTIONS[] = {
    {"Player:gear", "The gear that they hold.", lua_list, PHASE_READ, FIELDS(SELF("Player")), "Gear[]"},
    {"Player:gear_room", "How many more pieces they can hold.", lua_room, PHASE_READ, FIELDS(SELF("Player")),
     "integer"},
    {"Player:give_gear", "Mints a piece, and returns its uid. If they have no room, it waits in their mailbox.",
     lua_give, PHASE_WRITE,
     FIELDS(SELF("Player"), {"item", SCHEMA_NAME, "Its item id."},
            {"level", SCHEMA_INT, NULL, 0, LEVEL_LIMIT, DEFAULT_INT(0)}),
     "string"},
    {"Player:take_gear", "Burns a piece, or refuses with `not_owned`.", lua_take, PHASE_WRITE,
     FIELDS(SELF("Player"), GEAR_UID("uid")), "Gear"},
    {"Player:pass_gear",
     "Moves a piece, which keeps its uid. It refuses with `not_owned`, or with `gear_full` if `to` is a player without "
     "room.",
     lua_pass, PHASE_WRITE, FIELDS(SELF("Player"), HOLDER("to"), GEAR_UID("uid")), "Gear"},
    {"Vault:gear", "The gear that it holds.", lua_list, PHASE_READ, FIELDS(SELF("Vault")), "Gear[]"},
    {"Vault:pass_gear",
     "Moves a piece, or refuses with `not_owned`. If a player has no room, it waits in their mailbox.", lua_pass,
     PHASE_WRITE, FIELDS(SELF("Vault"), HOLDER("to"), GEAR_UID("uid")), "Gear"},
    {NULL},
};
