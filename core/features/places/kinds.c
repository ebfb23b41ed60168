#include "features/places/kinds.h"

#include "base/json.h"
#include "features/actors/kinds.h"
#include "features/maps/tilemap.h"
#include "features/places/scenery.h"
#include "features/world/avatars.h"
#include "kernel/lua/callbacks.h"
#include "session/types.h"

#define PLACE_KIND "kind of place"

enum { MAX_CAPACITY = 1000 };

const PlaceKind *place_kind(const Version *version, const char *name)
{
    const Definition *definition = version_find(version, PLACE_KIND, name);
    return definition ? definition->spec : NULL;
}

Status place_call(Call *call, const PlaceKind *kind, const char *callback, Value args)
{
    const ScriptFunction *function = value_get(kind->options, callback).function;
    if (!function)
        return OK;
    if (call->depth >= EVENTS_MAX_DEPTH)
        return mistake(call, "places' callbacks may set each other off only %d levels deep", EVENTS_MAX_DEPTH);
    Call inner = *call;
    inner.depth++;
    return script_call(&inner, function, args, NULL);
}

static const char *fingerprint(Call *call, const PlaceKind *kind)
{
    const Layout *layout = &kind->layout;
    Value all = V_LIST(layout->legend, layout->objects, v_int(layout->width), value_get(kind->options, "name"),
                       value_get(kind->options, "sky"), v_number(kind->speed), v_number(kind->reach),
                       v_text(id_of(call->arena, layout->cells, (size_t)layout->width * (size_t)layout->height)));
    Value json = json_encode(call->arena, all);
    return id_of(&call->version->arena, json.text, json.count);
}

static const Schema MOVE_ARGS[] = {MOVE_FIELDS(MAP_MAX_SIDE), {NULL}};

static Status lua_place(Call *call)
{
    Arena *arena = &call->version->arena;
    Value options = arg(call, "options"), left_out = V_LIST(v_text("map"), v_text("tiles"), v_text("zones"));
    PlaceKind *kind = ARENA_NEW(arena, PlaceKind);
    *kind = (PlaceKind){.name = arena_text(arena, arg_text(call, "kind")),
                        .mod = call->mod,
                        .options = value_copy(arena, value_merge(call->arena, options, V_NULL, left_out)),
                        .speed = value_number(options, "speed"),
                        .reach = value_number(options, "reach")};
    TRY(version_define(call, PLACE_KIND, (Definition){.name = kind->name, .spec = kind}));
    TRY(layout_read(call, kind->name, options, &kind->layout));
    TRY(types_record(call, value_get(options, "fields"), &kind->fields));
    kind->fingerprint = fingerprint(call, kind);
    Command *move = ARENA_NEW(arena, Command);
    *move = (Command){.name = arena_format(arena, "%s.move", kind->name),
                      .args = MOVE_ARGS,
                      .transient = true,
                      .needs_no_transaction = true};
    call->result = value_object(call->arena, "Place", V_MAP({"kind", v_text(kind->name)}));
    return version_define(
        call, "command",
        (Definition){.name = move->name,
                     .run = avatar_move,
                     .args = MOVE_ARGS,
                     .spec = move,
                     .data = v_text("Reports where the avatar has walked to, and how it is going on.")});
}

Status place_kinds_link(Call *call)
{
    Version *version = call->version;
    bool complete = !version->problems.count;
    EACH_DEFINITION (definition, version, PLACE_KIND) {
        const Layout *layout = &((const PlaceKind *)definition->spec)->layout;
        EACH_ITEM (list, complete ? V_LIST(layout->legend, layout->objects) : V_NULL) {
            EACH_ITEM (each, *list) {
                const ActorKind *kind;
                Status known =
                    value_text(*each, "actor") ? actor_kind_require(call, value_text(*each, "actor"), &kind) : OK;
                if (known.error)
                    version_warn(version, "%s: %s", definition->where, known.error->message);
            }
        }
    }
    return OK;
}

// clang-format off
#define HEARS(name, signature, doc) {name, SCHEMA_FUNCTION, doc, .type_name = (signature), .optional = true}
// clang-format on

static const Schema AREA = {
    .type = SCHEMA_RECORD,
    .type_name = "Area",
    .fields = FIELDS({"x", SCHEMA_NUMBER, "Of its lowest corner.", 0, MAP_MAX_SIDE},
                     {"y", SCHEMA_NUMBER, NULL, 0, MAP_MAX_SIDE}, {"width", SCHEMA_NUMBER, NULL, 0.1, MAP_MAX_SIDE},
                     {"height", SCHEMA_NUMBER, NULL, 0.1, MAP_MAX_SIDE}),
};

static const Schema OPTIONS[] = {
    {"map", SCHEMA_ANY, "Rows of text, or the path in your mod of a Tiled `.tmx` file.",
     .type_name = "string[]|string"},
    {"tiles", SCHEMA_ANY, "What each character is, or each class of tile in Tiled.",
     .type_name = "table<string, TileKind>", .optional = true},
    {"zones", SCHEMA_MAP, "Zones that are rectangles, by name.", 0, PLACE_MAX_ZONES, .of = &AREA, DEFAULT_EMPTY},
    {"name", SCHEMA_WORDS, "What players see it called.", .max = 100, .optional = true},
    {"sky", SKY, .doc = "And its light.", .optional = true},
    {"stored", SCHEMA_BOOL, "Its rooms last, with their tiles, fields and actors, until they are closed.",
     DEFAULT_BOOL(false)},
    {"lingers", SCHEMA_DURATION, "How long an empty room stays in memory. One that is not stored then ends.",
     .min = 1000, .max = (double)DAY_MS, DEFAULT_TEXT("5m")},
    {"capacity", SCHEMA_INT, "Players in one room.", 1, MAX_CAPACITY, DEFAULT_INT(50)},
    {"speed", SCHEMA_NUMBER, "A player's tiles a second.", 0.1, 1000, DEFAULT_INT(5)},
    {"reach", SCHEMA_NUMBER, "For props, and verbs that have none of their own.", 0.1, 100, DEFAULT_INT(2)},
    {"health", SCHEMA_INT, "What a player enters with. Without it, they cannot be hurt.", 1, ACTOR_MAX_HEALTH,
     .optional = true},
    {"returns", SCHEMA_BOOL, "A player who reconnects is put back where they were.", DEFAULT_BOOL(true)},
    {"rejoin", SCHEMA_NAME,
     "With `returns = false`: a command that their browser sends instead, so that the mod lets them in afresh.",
     .optional = true},
    {"fields", TYPE_FIELDS, .doc = "Each room's own data: names and their types.", DEFAULT_EMPTY},
    HEARS("on_open", "fun(room: Room)", "A room has been made."),
    HEARS("on_load", "fun(room: Room)", "It has been made, or read from the store. Spawn here what is not stored."),
    HEARS("on_enter", "fun(room: Room, player: Player, how: { returned: boolean })",
          "It may refuse, and so keep them out."),
    HEARS("on_leave", "fun(room: Room, player: Player, how: { disconnected: boolean })", "Unless the room is closing."),
    HEARS("on_zone_entered", "fun(room: Room, player: Player, zone: string)", NULL),
    HEARS("on_zone_left", "fun(room: Room, player: Player, zone: string)", NULL),
    HEARS("on_died", "fun(room: Room, player: Player, by: Actor|Player?)",
          "They are down. Without this, or if it fails, they start again at a spawn."),
    HEARS("on_close", "fun(room: Room)", "It is about to end for good. One that a restart ends does not hear this."),
    {NULL},
};

const Function PLACE_KIND_FUNCTIONS[] = {
    {"place", "Defines a kind of room from a map, and its op `KIND.move`.", lua_place, PHASE_LOAD,
     FIELDS({"kind", SCHEMA_NAME}, {"options", SCHEMA_RECORD, .fields = OPTIONS, .type_name = "PlaceOptions"}),
     "Place"},
    {NULL},
};
