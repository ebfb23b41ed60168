#include "game/colony/api.h"

#include "features/items/items.h"
#include "features/world/avatars.h"
#include "game/colony/kinds.h"
#include "game/colony/power.h"
#include "game/colony/room.h"
#include "game/colony/roster.h"
#include "game/colony/schemas.h"
#include "game/colony/webhook.h"
#include "kernel/time/time.h"
#include "session/accounts.h"
#include "session/locales.h"
#include "session/session.h"

static Status find(Call *call, const char *id, Value *colony)
{
    Roster roster;
    Status status = roster_load(call, id, &roster);
    if (status.error)
        return status_is(status, "no_such_room") ? OK : status;
    return roster_object(call, &roster, colony);
}

static Status lua_colony(Call *call)
{
    return find(call, arg_text(call, "id"), &call->result);
}

static Status lua_colonies(Call *call)
{
    Value range = arg(call, "range");
    Scan scan = {.table = &COLONY_ROSTERS, .key = value_text(range, "after")};
    call->result = V_EMPTY_LIST;
    while (call->result.count < value_int(range, "limit") && scan_next(call->tx, &scan)) {
        Value colony = V_NULL;
        TRY(find(call, scan.key, &colony));
        value_push(call->arena, &call->result, colony);
    }
    return scan.status;
}

static Status player_colony(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    tx_note_read(call->tx, &PRESENCE, player);
    const Avatar *avatar = avatar_of(call->host, player);
    return avatar ? find(call, avatar->room->id, &call->result) : OK;
}

static Status player_colonies(Call *call)
{
    const char *player;
    Value ids;
    TRY(player_argument(call, "self", &player));
    TRY(roster_colonies(call, player, &ids));
    call->result = V_EMPTY_LIST;
    EACH_ITEM (id, ids) {
        Value colony = V_NULL;
        TRY(find(call, id->text, &colony));
        value_push(call->arena, &call->result, colony);
    }
    return OK;
}

static Status members(Call *call)
{
    Roster roster;
    TRY(roster_load(call, value_text(arg(call, "self"), "id"), &roster));
    return roster_members(call, &roster, &call->result);
}

static Status room_of(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    return call_return(call, room_object(call->arena, room));
}

static Status add_stock(Call *call, int64_t amount)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    Status status =
        colony_input(call, room, "stock", V_MAP({"resource", arg(call, "resource")}, {"amount", v_int(amount)}));
    if (!status_is(status, "unknown_resource"))
        return status;
    return mistake(call, "the colony has no resource \"%s\"%s", arg_text(call, "resource"),
                   version_hint(call->arena, call->version, RESOURCES, arg_text(call, "resource")));
}

static Status give(Call *call)
{
    return add_stock(call, arg_int(call, "amount"));
}

static Status spend(Call *call)
{
    return add_stock(call, -arg_int(call, "amount"));
}

static Status give_xp(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    return colony_input(call, room, "xp", V_MAP({"amount", arg(call, "amount")}));
}

static Status translate_for(Call *call, Roster *roster, Value words, const char **text)
{
    const char *language;
    TRY(roster_load(call, value_text(arg(call, "self"), "id"), roster));
    TRY(roster_language(call, roster, &language));
    *text = translate(call->arena, call->version, language, words);
    return OK;
}

static Status lua_translate(Call *call)
{
    const char *text;
    TRY(translate_for(call, &(Roster){NULL}, arg(call, "text"), &text));
    return call_return(call, v_text(text));
}

static Status post(Call *call)
{
    Roster roster;
    const char *text;
    TRY(translate_for(call, &roster, arg(call, "text"), &text));
    return webhook_post(call, roster.id, arg_text(call, "layout"), roster.name, text,
                        time_from_script(arg(call, "time")));
}

static Status set_fight_bonus(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    return power_set_bonus(call, player, item_flow_of_mod(call), arg_int(call, "attack"), arg_int(call, "defence"));
}

static Status kind_name(Call *call)
{
    call->result = kinds_words(call, call_data(call, char), arg_text(call, "id"), "name");
    return OK;
}

static Status building_level(Call *call)
{
    const Definition *kind = version_find(call->version, BUILDINGS, arg_text(call, "id"));
    call->result = kind ? value_get(kind->data, "level") : V_NULL;
    return OK;
}

static Status list_traits(Call *call)
{
    call->result = V_EMPTY_LIST;
    EACH_DEFINITION (trait, call->version, TRAITS)
        if (is_quirk(trait) == *call_data(call, bool))
            value_push(call->arena, &call->result, v_text(trait->name));
    return OK;
}

static Status trait_info(Call *call)
{
    call->result = kinds_trait(call, arg_text(call, "id"));
    return OK;
}

static const Schema STOCK_CHANGE[] = {
    SELF("Colony"), {"resource", SCHEMA_NAME}, {"amount", SCHEMA_INT, .max = MAX_STOCK, DEFAULT_INT(1)}, {NULL}};

// clang-format off
#define DEFINES(group, fields_, class) kinds_define, PHASE_LOAD,                                                       \
    FIELDS({"id", SCHEMA_NAME}, {"options", SCHEMA_RECORD, .fields = (fields_), .type_name = (class)}),                \
    .data = FUNCTION_DATA(char, group), .defines = (group)
// clang-format on

const Function COLONY_FUNCTIONS[] = {
    {"resource", "Defines something that colonies store. It is an item too.",
     DEFINES(RESOURCES, RESOURCE_FIELDS + 1, "ResourceOptions")},
    {"building", "Defines a kind of building.", DEFINES(BUILDINGS, BUILDING_FIELDS, "BuildingOptions")},
    {"node", "Defines a kind of thing to gather from. It is planted in every colony, old ones too.",
     DEFINES(NODES, NODE_FIELDS, "NodeOptions")},
    {"trait", "Defines a trait that recruits can have.", DEFINES(TRAITS, TRAIT_FIELDS, "TraitOptions")},
    {"quirk", "Defines a trait that has an upside and a downside.", DEFINES(TRAITS, QUIRK_FIELDS, "QuirkOptions")},
    {"goblin", "Defines a kind of raider.", DEFINES(GOBLINS, GOBLIN_FIELDS, "GoblinOptions")},
    {"caravan", "Defines a caravan, which takes its turn with the others.",
     DEFINES(CARAVANS, CARAVAN_FIELDS, "CaravanOptions")},
    {"traits", "The id of each trait that is not a quirk.", list_traits, PHASE_READ, NULL, "string[]",
     .data = FUNCTION_DATA(bool, &(const bool){false})},
    {"quirks", "The id of each quirk.", list_traits, PHASE_READ, NULL, "string[]",
     .data = FUNCTION_DATA(bool, &(const bool){true})},
    {"trait_info", "What a trait or a quirk is called, and does.", trait_info, PHASE_READ, FIELDS({"id", SCHEMA_NAME}),
     "Trait"},
    {"building_name", "A kind of building's name, or its id if nothing defines it.", kind_name, PHASE_READ,
     FIELDS({"id", SCHEMA_NAME}), "Text", .data = FUNCTION_DATA(char, BUILDINGS)},
    {"building_level", "The level that unlocks a kind of building, or `nil` if nothing defines it.", building_level,
     PHASE_ANY, FIELDS({"id", SCHEMA_NAME}), "integer?"},
    {"colony", "Finds a colony, or gives `nil`.", lua_colony, PHASE_READ,
     FIELDS({"id", SCHEMA_NAME, "The same as its room's."}), "Colony?"},
    {"colonies", "A page of all the colonies, in the order of their ids. It wakes none of them.", lua_colonies,
     PHASE_READ,
     FIELDS({"range", SCHEMA_RECORD, .type_name = "ColonyRange", DEFAULT_EMPTY,
             .fields = FIELDS({"after", SCHEMA_NAME, "The id of the last one on the page before.", .optional = true},
                              {"limit", SCHEMA_INT, .min = 1, .max = 1000, DEFAULT_INT(100)})}),
     "Colony[]"},
    {"Player:colony", "The colony that they are in now, or `nil`.", player_colony, PHASE_READ, FIELDS(SELF("Player")),
     "Colony?"},
    {"Player:colonies", "The colonies that they are a member of.", player_colonies, PHASE_READ, FIELDS(SELF("Player")),
     "Colony[]"},
    {"Player:set_fight_bonus", "Sets what this mod adds to them in raids.", set_fight_bonus, PHASE_WRITE,
     FIELDS(SELF("Player"), {"attack", SCHEMA_INT, .max = 10000}, {"defence", SCHEMA_INT, .max = 10000})},
    {"Colony:members", "Its members, online or not.", members, PHASE_READ, FIELDS(SELF("Colony")), "Player[]"},
    {"Colony:room", "Its room, for tiles and props.", room_of, PHASE_READ, FIELDS(SELF("Colony")), "Room"},
    {"Colony:give", "Adds to its stock, past the Mill's capacity if need be.", give, PHASE_WRITE, STOCK_CHANGE},
    {"Colony:spend", "Takes from its stock, or refuses with `not_enough`.", spend, PHASE_WRITE, STOCK_CHANGE},
    {"Colony:give_xp", "Adds to its XP.", give_xp, PHASE_WRITE,
     FIELDS(SELF("Colony"), {"amount", SCHEMA_INT, .max = MAX_STOCK})},
    {"Colony:translate", "Plain text in its language.", lua_translate, PHASE_READ,
     FIELDS(SELF("Colony"), {"text", SCHEMA_WORDS}), "string"},
    {"Colony:post",
     "Posts to its Discord webhook, if it has one, in its language. Nothing in the text can ping or format.", post,
     PHASE_WRITE,
     FIELDS(SELF("Colony"), {"text", SCHEMA_WORDS},
            {"time", SCRIPT_TIME, .doc = "Shown after it, as in \"in 6 hours\".", .optional = true},
            {"layout", SCHEMA_TEXT, "Discord's Markdown, with the slots `{colony}`, `{text}` and `{time}`.", .max = 100,
             DEFAULT_TEXT("**{colony}** {text} {time}")})},
    {NULL},
};
