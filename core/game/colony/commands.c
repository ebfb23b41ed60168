#include "game/colony/commands.h"

#include "game/colony/config.h"
#include "game/colony/room.h"
#include "game/colony/roster.h"
#include "game/colony/views.h"
#include "host/players/accounts.h"
#include "host/wire/session.h"
#include "host/world/avatars.h"
#include "host/world/props.h"

enum { MAX_NAME_LENGTH = 40, SPAWN_PLACES = 8, HARVESTS_AT_ONCE = 2 };

/* Emits `event` with the player and the colony, and then `more`. */
static Status emit(Call *call, const char *event, const Room *room, Value more)
{
    Roster roster;
    Value player, colony;
    TRY(roster_load(call, room->id, &roster));
    TRY(roster_object(call, &roster, &colony));
    TRY(player_object(call, call->player, &player));
    value_add(call->arena, &more, "player", player);
    value_add(call->arena, &more, "colony", colony);
    return call_emit(call, event, more);
}

/* The caller's avatar, with its colony brought up to now. */
static Status open_here(Call *call, Avatar **avatar)
{
    TRY(avatar_require(call, &COLONY_ROOM, avatar));
    return COLONY_ROOM.advance(call, (*avatar)->room);
}

static Status describe(Call *call, const Roster *roster, const Colony *colony)
{
    Value members;
    TRY(roster_members(call, roster, &members));
    return call_return(call, V_MAP({"colony", v_text(roster->id)}, {"name", v_text(roster->name)},
                                   {"founder", v_text(roster->founder)}, {"tick", v_int(colony->tick)},
                                   {"stock", view_stock(call->arena, colony)},
                                   {"buildings", view_buildings(call->arena, colony)}, {"members", members}));
}

/* Each member has a place of their own, in front of the Mill. */
static Point spawn_point(const Call *call, const Roster *roster, const Building *mill)
{
    static const double ACROSS[SPAWN_PLACES] = {0, -1, 1, -2, 2, -3, 3, -4};
    uint32_t place = 0;
    while (!text_equal(roster->members.items[place].text, call->player))
        place++;
    return (Point){mill->x + mill->width / 2.0 + ACROSS[place % SPAWN_PLACES], mill->y + mill->height + 1};
}

static Status arrive(Call *call, const Roster *roster, Room *room)
{
    const Colony *colony = colony_of(room);
    TRY(describe(call, roster, colony));
    Value map = value_copy(call->arena, call->result);
    value_add(call->arena, &map, "seed", v_int(colony->seed));
    value_add(call->arena, &map, "size", v_int(COLONY_SIZE));
    value_add(call->arena, &map, "nodes", view_nodes(call->arena, colony, NULL));
    TRY(call_send(call, call->player, "colony.map", map));
    return avatar_enter(call, room, spawn_point(call, roster, &colony->buildings[0]));
}

static Status check_may_found(Call *call)
{
    Value ids, most = value_get(colony_config(call->version), "max_founded");
    int64_t founded = 0;
    TRY(roster_colonies(call, call->player, &ids));
    EACH_ITEM (id, ids) {
        Roster roster;
        TRY(roster_load(call, id->text, &roster));
        founded += text_equal(roster.founder, call->player);
    }
    if (founded >= most.integer)
        return refuse_with(call, "too_many_founded", "You can found at most {most} colonies.", {"most", most});
    return OK;
}

static Status create(Call *call)
{
    Room *room;
    TRY(check_may_found(call));
    TRY(colony_found(call, &room));
    Roster roster = {room->id, arg_text(call, "name"), call->player, .members = V_EMPTY_LIST};
    TRY(roster_add(call, &roster));
    TRY(emit(call, "colony.created", room, V_EMPTY_MAP));
    return arrive(call, &roster, room);
}

static Status invite(Call *call)
{
    Avatar *avatar;
    Roster roster;
    TRY(avatar_require(call, &COLONY_ROOM, &avatar));
    TRY(roster_load(call, avatar->room->id, &roster));
    TRY(roster_invite(call, &roster));
    return call_add(call, "code", v_text(roster.invite));
}

static Status welcome(Call *call, Roster *roster, const Room *room)
{
    Value members, changes = view_changes(call->arena, colony_of(room), colony_of(room));
    TRY(roster_add(call, roster));
    TRY(roster_members(call, roster, &members));
    value_add(call->arena, &changes, "members", members);
    TRY(room_broadcast(call, room, "colony.changed", changes));
    return emit(call, "colony.joined", room, V_EMPTY_MAP);
}

static Status join(Call *call)
{
    Roster roster;
    Room *room;
    TRY(roster_by_invite(call, arg_text(call, "code"), &roster));
    TRY(room_open(call, &COLONY_ROOM, roster.id, &room));
    if (!value_lists(roster.members, call->player))
        TRY(welcome(call, &roster, room));
    return arrive(call, &roster, room);
}

static Status enter(Call *call)
{
    Roster roster;
    Room *room;
    TRY(roster_load(call, arg_text(call, "colony"), &roster));
    if (!value_lists(roster.members, call->player))
        return refuse(call, "not_a_member", "You are not a member of that colony.");
    TRY(room_open(call, &COLONY_ROOM, roster.id, &room));
    return arrive(call, &roster, room);
}

static Status show(Call *call)
{
    Avatar *avatar;
    Roster roster;
    TRY(open_here(call, &avatar));
    TRY(roster_load(call, avatar->room->id, &roster));
    return describe(call, &roster, colony_of(avatar->room));
}

Status colony_list(Call *call)
{
    Value ids, colonies = V_EMPTY_LIST;
    TRY(roster_colonies(call, call->player, &ids));
    EACH_ITEM (id, ids) {
        Roster roster;
        TRY(roster_load(call, id->text, &roster));
        Value line = V_MAP({"colony", *id}, {"name", v_text(roster.name)}, {"members", v_int(roster.members.count)});
        value_push(call->arena, &colonies, value_copy(call->arena, line));
    }
    return call_add(call, "colonies", colonies);
}

static Status move(Call *call)
{
    Avatar *avatar;
    TRY(avatar_require(call, &COLONY_ROOM, &avatar));
    int64_t epoch = value_has(call->args, "epoch") ? arg_int(call, "epoch") : avatar->epoch;
    return avatar_walk(call, avatar, (Point){arg_number(call, "x"), arg_number(call, "y")}, epoch,
                       value_number(colony_config(call->version), "walk_speed"));
}

/* Two may come together, as honest ones do after a late message. */
static bool has_rested(Call *call, Avatar *avatar)
{
    double cooldown_ms = value_number(colony_config(call->version), "harvest_cooldown");
    return cooldown_ms == 0 || bucket_take(&avatar->effort, (Rate){1000 / cooldown_ms, HARVESTS_AT_ONCE},
                                           clock_steady_ms(&call->host->clock));
}

static Status harvest(Call *call)
{
    Avatar *avatar;
    TRY(open_here(call, &avatar));
    Room *room = avatar->room;
    const Colony *colony = colony_of(room);
    const Node *node = view_find_node(colony, arg_text(call, "node"));
    if (!node)
        return refuse(call, "no_such_node", "There is nothing to gather there.");
    TRY(avatar_reach(call, avatar, node->x, node->y, 1, 1));
    TRY(colony_input(call, room, V_MAP({"type", v_text("gather")}, {"node", v_int(node - colony->nodes)})));
    if (!has_rested(call, avatar))
        return refuse(call, "too_soon", "Catch your breath first.");

    const NodeKind *kind = &colony->node_kinds[node->kind];
    Value resource = v_text(colony->resources[kind->resource].id), amount = v_int(kind->amount);
    TRY(room_broadcast(call, room, "colony.gathered",
                       V_MAP({"player", v_text(call->player)}, {"node", arg(call, "node")}, {"resource", resource},
                             {"amount", amount})));
    TRY(emit(call, "colony.gathered", room, V_MAP({"resource", resource}, {"amount", amount})));
    return call_return(call, V_MAP({"resource", resource}, {"amount", amount}, {"left", v_int(node->left)}));
}

static Status place_building(Call *call)
{
    Avatar *avatar;
    Value prop, input = call->args;
    TRY(open_here(call, &avatar));
    input.capacity = 0;
    value_add(call->arena, &input, "type", v_text("build"));
    TRY(colony_input(call, avatar->room, input));
    const Colony *colony = colony_of(avatar->room);
    const Building *built = &colony->buildings[colony->building_count - 1];
    TRY(prop_at(call, avatar->room, built->x, built->y, built->width, built->height, &prop));
    if (prop.type != VALUE_NULL)
        return refuse(call, "blocked", "There is no room for that there.");
    return emit(call, "colony.built", avatar->room,
                V_MAP({"kind", arg(call, "kind")}, {"x", arg(call, "x")}, {"y", arg(call, "y")}));
}

// clang-format off
#define SHOWN "`colony`, `name`, `founder`, `tick`, `stock`, `buildings`, `members`"
#define SITE {"kind", SCHEMA_NAME, "Such as `\"house\"`."},                                                            \
    {"x", SCHEMA_INT, "Its western column.", 0, COLONY_SIZE - 1}, {"y", SCHEMA_INT, "Its northern row.", 0, COLONY_SIZE - 1}
#define WHO_AND_WHERE OBJECT("player", "Player", "Who."), OBJECT("colony", "Colony", "Where.")
// clang-format on

const Command COLONY_COMMANDS[] = {
    {"colony.create", "Founds a colony, and enters it.", create, FIELDS({"name", SCHEMA_LINE, .max = MAX_NAME_LENGTH}),
     SHOWN},
    {"colony.invite", "The code that lets others join the colony that the player is in.", invite, NULL, "`code`"},
    {"colony.join", "Joins a colony, and enters it.", join, FIELDS({"code", SCHEMA_TEXT, .max = 200}), SHOWN},
    {"colony.enter", "Enters one of the player's colonies.", enter, FIELDS({"colony", SCHEMA_NAME, "Its id."}), SHOWN},
    {"colony.show", "The colony that the player is in.", show, NULL, SHOWN, .transient = true},
    {"colony.list", "The player's colonies.", colony_list, NULL, "`colonies`", .transient = true},
    {"colony.move", "Reports where the avatar has walked to.", move,
     FIELDS({"x", SCHEMA_NUMBER, .max = COLONY_SIZE}, {"y", SCHEMA_NUMBER, .max = COLONY_SIZE},
            {"epoch", SCHEMA_INT, "From the latest `avatar.placed`.", .optional = true}),
     .transient = true},
    {"colony.harvest", "Gathers from a node that is within reach.", harvest, FIELDS({"node", SCHEMA_NAME, "Its id."}),
     "`resource`, `amount`, `left`"},
    {"colony.place_building", "Builds anywhere that is free, and pays from the stock.", place_building, FIELDS(SITE)},
    {NULL},
};

const Event COLONY_EVENTS[] = {
    {"colony.created", "A player has founded a colony.", FIELDS(WHO_AND_WHERE)},
    {"colony.joined", "An invited player has become a member.", FIELDS(WHO_AND_WHERE)},
    {"colony.gathered", "A player has gathered from a node.",
     FIELDS(WHO_AND_WHERE, {"resource", SCHEMA_NAME}, {"amount", SCHEMA_INT})},
    {"colony.built", "A player has placed a building.", FIELDS(WHO_AND_WHERE, SITE)},
    {NULL},
};
