#include "features/world/props.h"

#include "features/looks/looks.h"
#include "features/world/avatars.h"
#include "kernel/lua/callbacks.h"
#include "session/accounts.h"
#include "session/locales.h"
#include "session/session.h"

enum { MAX_SIZE = 8, MAX_SEARCH_TILES = 64 };

static const Table PROPS = {"prop", 1}; /* room → [{id, kind, x, y, size}] */

static Status load(Call *call, const Room *room, Value *props)
{
    TRY(tx_get(call->tx, &PROPS, room->id, props));
    if (props->type == VALUE_NULL)
        *props = V_EMPTY_LIST;
    return OK;
}

static Value covering(Value props, int64_t x, int64_t y, int64_t width, int64_t height)
{
    EACH_ITEM (prop, props) {
        int64_t left = value_int(*prop, "x"), top = value_int(*prop, "y"), size = value_int(*prop, "size");
        if (left < x + width && x < left + size && top < y + height && y < top + size)
            return *prop;
    }
    return V_NULL;
}

Status prop_at(Call *call, const Room *room, int64_t x, int64_t y, int64_t width, int64_t height, Value *prop)
{
    TRY(load(call, room, prop));
    *prop = covering(*prop, x, y, width, height);
    return OK;
}

static Status send_props(Call *call, const Room *room, const char *player)
{
    Value props, shown = V_EMPTY_LIST;
    TRY(load(call, room, &props));
    EACH_ITEM (prop, props)
        if (version_find(call->version, "prop", value_text(*prop, "kind")))
            value_push(call->arena, &shown, *prop);
    Value data = V_MAP({"props", shown});
    return player ? call_send(call, player, "props", data) : room_broadcast(call, room, "props", data);
}

static Status entered(Call *call)
{
    const Avatar *avatar = avatar_of(call->host, call->player);
    return avatar ? send_props(call, avatar->room, call->player) : OK;
}

static Status forget_room(Call *call)
{
    return tx_delete(call->tx, &PROPS, value_text(arg(call, "room"), "id"));
}

static Status adopt(Call *call)
{
    MAP_EACH (entry, &call->host->sessions) {
        const Avatar *avatar = avatar_of(call->host, entry->key);
        if (avatar)
            TRY(send_props(call, avatar->room, entry->key));
    }
    return OK;
}

static Status use(Call *call)
{
    Avatar *avatar;
    Value props, player;
    TRY(avatar_require(call, NULL, &avatar));
    TRY(load(call, avatar->room, &props));
    EACH_ITEM (prop, props) {
        const Definition *kind = version_find(call->version, "prop", value_text(*prop, "kind"));
        if (!kind || !text_equal(value_text(*prop, "id"), arg_text(call, "prop")))
            continue;
        int64_t size = value_int(*prop, "size");
        TRY(avatar_reach(call, avatar, value_int(*prop, "x"), value_int(*prop, "y"), size, size));
        TRY(player_object(call, call->player, &player));
        call->definition = kind;
        return script_call(call, kind->function, V_LIST(player, *prop), &call->result);
    }
    return refuse(call, "no_such_prop", "That is not there any more.");
}

static Status lua_prop(Call *call)
{
    const char *kind = arg_text(call, "kind");
    Value options = arg(call, "options");
    TRY(version_define(
        call, "prop",
        (Definition){kind, .function = arg(call, "on_use").function,
                     .data = V_MAP({"label", value_get(options, "label")}, {"size", value_get(options, "size")})}));
    return look_define(call, "prop", kind, value_get(options, "look"));
}

static bool fits(const Room *room, Value props, int64_t x, int64_t y, int64_t size)
{
    SCRATCH(arena);
    for (int64_t i = 0; i < size * size; i++)
        if (!value_bool(room->kind->tile(&arena, room, x + i % size, y + i / size), "free"))
            return false;
    return covering(props, x, y, size, size).type == VALUE_NULL;
}

/* Looks in ever larger squares around the place asked for. */
static bool find_place(const Room *room, Value props, int64_t size, int64_t within, int64_t *x, int64_t *y)
{
    for (int64_t ring = 0; ring <= within; ring++) {
        for (int64_t down = -ring; down <= ring; down++) {
            for (int64_t across = -ring; across <= ring; across += llabs(down) == ring ? 1 : 2 * ring) {
                if (!fits(room, props, *x + across, *y + down, size))
                    continue;
                *x += across;
                *y += down;
                return true;
            }
        }
    }
    return false;
}

static Status save(Call *call, const Room *room, Value props)
{
    TRY(tx_put(call->tx, &PROPS, room->id, props));
    return send_props(call, room, NULL);
}

static Status room_place(Call *call)
{
    const char *name = arg_text(call, "kind");
    const Definition *kind = version_find(call->version, "prop", name);
    if (!kind)
        return mistake(call, "no mod defines the prop \"%s\"%s", name,
                       version_hint(call->arena, call->version, "prop", name));
    Room *room;
    Value props, where = arg(call, "where");
    TRY(room_argument(call, &room));
    TRY(load(call, room, &props));
    int64_t x = value_int(where, "x"), y = value_int(where, "y"), size = value_int(kind->data, "size");
    if (props.count >= PROPS_MAX_PER_ROOM || !find_place(room, props, size, value_int(where, "within"), &x, &y))
        return refuse(call, "blocked", "There is no room for that there.");
    TRY(call_return(call, V_MAP({"id", v_text(call_new_id(call))}, {"kind", v_text(name)}, {"x", v_int(x)},
                                {"y", v_int(y)}, {"size", v_int(size)})));
    value_push(call->arena, &props, call->result);
    return save(call, room, props);
}

static Status room_remove(Call *call)
{
    Room *room;
    Value props, kept = V_EMPTY_LIST;
    TRY(room_argument(call, &room));
    TRY(load(call, room, &props));
    EACH_ITEM (prop, props)
        if (!text_equal(value_text(*prop, "id"), arg_text(call, "id")))
            value_push(call->arena, &kept, *prop);
    call->result = v_bool(kept.count < props.count);
    return kept.count < props.count ? save(call, room, kept) : OK;
}

static Status room_props(Call *call)
{
    Room *room;
    Value props;
    TRY(room_argument(call, &room));
    TRY(load(call, room, &props));
    call->result = V_EMPTY_LIST;
    EACH_ITEM (prop, props)
        if (!value_has(call->args, "kind") || text_equal(value_text(*prop, "kind"), arg_text(call, "kind")))
            value_push(call->arena, &call->result, *prop);
    return OK;
}

static Status room_tile(Call *call)
{
    Room *room;
    Value prop;
    TRY(room_argument(call, &room));
    TRY(prop_at(call, room, arg_int(call, "x"), arg_int(call, "y"), 1, 1, &prop));
    call->result = room->kind->tile(call->arena, room, arg_int(call, "x"), arg_int(call, "y"));
    if (prop.type == VALUE_NULL)
        return OK;
    TRY(call_add(call, "prop", prop));
    return call_add(call, "free", v_bool(false));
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
    .listeners = LISTENERS({"room.entered", entered}, {"room.deleted", forget_room}),
    .classes = CLASSES({"Prop", "A thing that a mod has placed.",
                        FIELDS({"id", SCHEMA_NAME}, {"kind", SCHEMA_NAME}, {"x", SCHEMA_INT}, {"y", SCHEMA_INT},
                               {"size", SCHEMA_INT})},
                       {"Tile", "What is on one tile.",
                        FIELDS({"free", SCHEMA_BOOL, "Something could be built or placed there."},
                               {"node", SCHEMA_NAME, "Such as `\"tree\"`.", .optional = true},
                               {"building", SCHEMA_NAME, "Such as `\"house\"`.", .optional = true},
                               {"prop", SCHEMA_OBJECT, .type_name = "Prop", .optional = true})}),
    .functions = FUNCTIONS(
        {"prop", "Defines a kind of thing that can be placed in a room and used with E. Using one is a command.",
         lua_prop, PHASE_LOAD,
         FIELDS({"kind", SCHEMA_NAME},
                {"options", SCHEMA_RECORD, .type_name = "PropOptions",
                 .fields = FIELDS({"label", SCHEMA_WORDS, "Shown beside the E.", .max = 100},
                                  {"size", SCHEMA_INT, "Tiles along each side.", 1, MAX_SIZE, DEFAULT_INT(1)},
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
        {"Room:remove", "Removes a prop. Returns whether it was there.", room_remove, PHASE_WRITE,
         FIELDS(SELF("Room"), {"id", SCHEMA_NAME}), "boolean"},
        {"Room:props", "The props there, or those of one kind.", room_props, PHASE_READ,
         FIELDS(SELF("Room"), {"kind", SCHEMA_NAME, .optional = true}), "Prop[]"},
        {"Room:tile", "What is on a tile, or `nil` beyond the edge.", room_tile, PHASE_READ,
         FIELDS(SELF("Room"), {"x", SCHEMA_INT}, {"y", SCHEMA_INT}), "Tile?"}),
    .tables = TABLES(&PROPS),
    .adopt = adopt,
    .catalog = catalog,
};
