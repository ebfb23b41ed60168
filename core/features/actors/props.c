#include "features/actors/props.h"

#include "features/actors/edges.h"
#include "features/actors/spawning.h"
#include "features/actors/storage.h"
#include "features/actors/targets.h"
#include "features/looks/looks.h"
#include "features/world/reach.h"
#include "kernel/lua/callbacks.h"
#include "session/accounts.h"
#include "session/locales.h"
#include "session/session.h"

enum { MAX_SEARCH_TILES = 64 };

typedef struct Square {
    int64_t x, y, size;
} Square;

static Square square_of(const Actor *actor)
{
    Point centre = actor->state.leg.to;
    return (Square){
        .x = llround(centre.x - actor->size / 2.0), .y = llround(centre.y - actor->size / 2.0), .size = actor->size};
}

static Value prop_value(Arena *arena, const Actor *actor)
{
    Square square = square_of(actor);
    return value_copy(arena, V_MAP({"id", v_text(actor->id)}, {"kind", v_text(actor->kind)}, {"x", v_int(square.x)},
                                   {"y", v_int(square.y)}, {"size", v_int(square.size)}));
}

static const Actor *covering(const ActorSet *set, int64_t x, int64_t y, int64_t width, int64_t height)
{
    Point corner = {(double)x, (double)y};
    EACH_ACTOR_AROUND(actor, set, corner, (double)(MAX(width, height) + ACTOR_MAX_SIZE))
    {
        Square square = square_of(actor);
        if (square.size && square.x < x + width && x < square.x + square.size && square.y < y + height &&
            y < square.y + square.size)
            return actor;
    }
    return NULL;
}

Status prop_at(Call *call, Room *room, int64_t x, int64_t y, int64_t width, int64_t height, Value *prop)
{
    ActorSet *set;
    TRY(actor_set_load(call, room, &set));
    const Actor *actor = covering(set, x, y, width, height);
    *prop = actor ? prop_value(call->arena, actor) : V_NULL;
    return OK;
}

/* With `inert`, those whose kind is gone count too. */
static Value list_props(Arena *arena, const ActorSet *set, const char *kind, bool inert)
{
    Value props = V_EMPTY_LIST;
    EACH_ACTOR(actor, set)
    {
        const Traits *traits = &actor->state.traits;
        bool is_prop = traits->is_prop || (inert && traits->inert && actor->size);
        if (is_prop && !actor->state.removed && (!kind || text_equal(actor->kind, kind)))
            value_push(arena, &props, prop_value(arena, actor));
    }
    return props;
}

static Status send_props(Call *call, Room *room, const char *player)
{
    ActorSet *set;
    TRY(actor_set_load(call, room, &set));
    Value data = V_MAP({"props", list_props(call->arena, set, NULL, false)});
    return player ? call_send(call, player, "props", data) : room_broadcast(call, room, "props", data);
}

static Status entered(Call *call)
{
    const Avatar *avatar = avatar_of(call->host, call->player);
    return avatar ? send_props(call, avatar->room, call->player) : OK;
}

static Status adopt(Call *call)
{
    MAP_EACH (entry, rooms_in_memory(call->host))
        if (!LIST_EMPTY(&((Room *)entry->value)->avatars))
            TRY(send_props(call, entry->value, NULL));
    return OK;
}

static Status use(Call *call)
{
    Avatar *avatar;
    ActorSet *set;
    Value player;
    TRY(avatar_require(call, NULL, &avatar));
    TRY(actor_set_load(call, avatar->room, &set));
    const Actor *actor = actor_find(set, arg_text(call, "prop"));
    if (!actor || !actor->state.traits.is_prop || !actor_is_shown(actor))
        return refuse(call, "no_such_prop", "That is not there any more.");
    if (avatar_is_down(avatar))
        return refuse(call, "down", "You cannot do that while you are down.");
    Point from = avatar_place(call->host, avatar), at = actor->state.leg.to;
    TRY(reach_require(call, avatar, actor_distance(actor, at, from), 0));
    /* A colony's buildings hide nothing from one who is near enough. */
    if (avatar->room->grid.obstacles && !grid_sees(&avatar->room->grid, from, at))
        return refuse(call, "no_clear_line", "Something is in the way.");
    TRY(player_object(call, call->player, &player));
    call->definition = version_find(call->version, "prop", actor->kind);
    return script_call(call, call->definition->function, V_LIST(player, prop_value(call->arena, actor)), &call->result);
}

static Status lua_prop(Call *call)
{
    const char *name = arg_text(call, "kind");
    Value options = arg(call, "options"), size = value_get(options, "size");
    TRY(version_define(call, "prop",
                       (Definition){.name = name,
                                    .function = arg(call, "on_use").function,
                                    .data = V_MAP({"label", value_get(options, "label")}, {"size", size})}));
    ActorKind *kind;
    TRY(actor_kind_define(call, name,
                          V_MAP({"size", size}, {"look", value_get(options, "look")}, {"solid", v_bool(false)},
                                {"stored", v_bool(true)}, {"radius", v_number(value_as_number(size) / 2)}),
                          "prop", &kind));
    kind->is_prop = true;
    return OK;
}

static bool fits(const Version *version, const ActorSet *set, Square square)
{
    SCRATCH(arena);
    for (int64_t i = 0; i < square.size * square.size; i++)
        if (!value_bool(set->room->kind->tile(&arena, version, set->room, square.x + i % square.size,
                                              square.y + i / square.size),
                        "free"))
            return false;
    return !covering(set, square.x, square.y, square.size, square.size);
}

/* Looks in ever larger rings round the place asked for. */
static bool find_place(const Version *version, const ActorSet *set, int64_t within, Square *square)
{
    for (int64_t ring = 0; ring <= within; ring++) {
        for (int64_t down = -ring; down <= ring; down++) {
            for (int64_t across = -ring; across <= ring; across += llabs(down) == ring ? 1 : 2 * ring) {
                Square moved = {.x = square->x + across, .y = square->y + down, .size = square->size};
                if (!fits(version, set, moved))
                    continue;
                *square = moved;
                return true;
            }
        }
    }
    return false;
}

static Status room_place(Call *call)
{
    const char *name = arg_text(call, "kind");
    if (!version_find(call->version, "prop", name))
        return mistake(call, "no mod defines the prop \"%s\"%s", name,
                       version_hint(call->arena, call->version, "prop", name));
    const ActorKind *kind = actor_kind(call->version, name);
    ActorSet *set;
    Actor *actor;
    TRY(actor_set_argument(call, &set));
    Value where = arg(call, "where");
    Square square = {.x = value_int(where, "x"), .y = value_int(where, "y"), .size = kind->size};
    if (list_props(call->arena, set, NULL, true).count >= PROPS_MAX_PER_ROOM ||
        !find_place(call->version, set, value_int(where, "within"), &square))
        return refuse(call, "blocked", "There is no room for that there.");
    Point centre = {(double)square.x + kind->size / 2.0, (double)square.y + kind->size / 2.0};
    TRY(actor_spawn(call, set, kind, centre, V_NULL, &actor));
    call->result = prop_value(call->arena, actor);
    return send_props(call, set->room, NULL);
}

Status actor_or_prop_remove(Call *call, Actor *actor)
{
    TRY(actor_remove(call, actor));
    return actor->state.traits.is_prop ? send_props(call, actor->set->room, NULL) : OK;
}

/* It may be one whose mod is gone. */
static Status room_remove(Call *call)
{
    ActorSet *set;
    TRY(actor_set_argument(call, &set));
    Actor *actor = map_get(&set->by_id, arg_text(call, "id"));
    call->result = v_bool(actor && !actor->state.removed);
    return actor && !actor->state.removed ? actor_or_prop_remove(call, actor) : OK;
}

static Status room_props(Call *call)
{
    ActorSet *set;
    TRY(actor_set_argument(call, &set));
    call->result = list_props(call->arena, set, arg_text(call, "kind"), true);
    return OK;
}

static Status room_tile(Call *call)
{
    ActorSet *set;
    TRY(actor_set_argument(call, &set));
    int64_t x = arg_int(call, "x"), y = arg_int(call, "y");
    call->result = set->room->kind->tile(call->arena, call->version, set->room, x, y);
    const Actor *actor = call->result.type == VALUE_NULL ? NULL : covering(set, x, y, 1, 1);
    if (!actor)
        return OK;
    TRY(call_add(call, "prop", prop_value(call->arena, actor)));
    return call_add(call, "free", v_bool(false));
}

void props_describe_verbs(Call *call, Value *verbs)
{
    EACH_DEFINITION (kind, call->version, "prop") {
        Value verb = V_MAP({"op", v_text("prop.use")}, {"on", V_LIST(v_text(kind->name))},
                           {"label", value_get(kind->data, "label")}, {"key", v_text("E")}, {"cooldown_ms", v_int(0)},
                           {"repeats", v_bool(false)}, {"through_walls", v_bool(true)}, {"on_offer", v_bool(false)},
                           {"args", V_MAP({"prop", v_text("id")})});
        value_push(call->arena, verbs,
                   translate_fields(call->arena, call->version, call_locale(call), value_copy(call->arena, verb)));
    }
}

static Status catalog(Call *call)
{
    Value kinds = V_EMPTY_MAP;
    EACH_DEFINITION (kind, call->version, "prop")
        value_add(call->arena, &kinds, kind->name,
                  translate_fields(call->arena, call->version, call_locale(call), kind->data));
    return call_add(call, "props", kinds);
}

const System PROPS_SYSTEM = {
    "props",
    .commands = COMMANDS({"prop.use", "Uses a prop that is within reach.", use,
                          FIELDS({"prop", SCHEMA_NAME, "Its id."}), "what its mod returns"}),
    .listeners = LISTENERS({"room.entered", entered}),
    .classes = CLASSES({"Prop", "A thing that a mod has placed.",
                        FIELDS({"id", SCHEMA_NAME}, {"kind", SCHEMA_NAME}, {"x", SCHEMA_INT}, {"y", SCHEMA_INT},
                               {"size", SCHEMA_INT})},
                       {"Tile", "What is on one tile.",
                        FIELDS({"free", SCHEMA_BOOL, "Something could be built or placed there."},
                               {"node", SCHEMA_NAME, "Such as `\"tree\"`.", .optional = true},
                               {"building", SCHEMA_NAME, "Such as `\"house\"`.", .optional = true},
                               {"prop", SCHEMA_OBJECT, "A prop, or another actor that has a size.", .type_name = "Prop",
                                .optional = true},
                               {"name", SCHEMA_TEXT, "In a place: which of its `tiles` this is.", .optional = true},
                               {"solid", SCHEMA_BOOL, "In a place.", .optional = true},
                               {"zone", SCHEMA_NAME, "In a place.", .optional = true})}),
    .functions = FUNCTIONS(
        {"prop",
         "Defines a kind of actor that is placed on free ground and has one use, which is the command `prop.use`.",
         lua_prop, PHASE_LOAD,
         FIELDS({"kind", SCHEMA_NAME},
                {"options", SCHEMA_RECORD, .type_name = "PropOptions",
                 .fields = FIELDS({"label", SCHEMA_WORDS, "Shown beside the E.", .max = 100},
                                  {"size", SCHEMA_INT, "Tiles along each side.", 1, ACTOR_MAX_SIZE, DEFAULT_INT(1)},
                                  {"look", LOOK, .doc = "Its shape.", .optional = true})},
                CALLBACK("on_use", "fun(player: Player, prop: Prop): any", NULL))},
        {"Room:place", "Places a prop on free ground, or refuses with `blocked`.", room_place, PHASE_WRITE,
         FIELDS(SELF("Room"), {"kind", SCHEMA_NAME},
                {"where", SCHEMA_RECORD, .type_name = "Placement",
                 .fields = FIELDS({"x", SCHEMA_INT, .min = -10000, .max = 10000},
                                  {"y", SCHEMA_INT, .min = -10000, .max = 10000},
                                  {"within", SCHEMA_INT, "Takes the nearest free place up to this many tiles away.", 0,
                                   MAX_SEARCH_TILES, DEFAULT_INT(0)})}),
         "Prop"},
        {"Room:remove", "Removes a prop, or any actor. Returns whether it was there.", room_remove, PHASE_WRITE,
         FIELDS(SELF("Room"), {"id", SCHEMA_NAME}), "boolean"},
        {"Room:props", "The props there, or those of one kind.", room_props, PHASE_READ,
         FIELDS(SELF("Room"), {"kind", SCHEMA_NAME, .optional = true}), "Prop[]"},
        {"Room:tile", "What is on a tile, or `nil` beyond the edge.", room_tile, PHASE_READ,
         FIELDS(SELF("Room"), {"x", SCHEMA_INT}, {"y", SCHEMA_INT}), "Tile?"}),
    .adopt = adopt,
    .catalog = catalog,
};
