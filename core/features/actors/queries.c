#include "features/actors/queries.h"

#include "base/json.h"
#include "features/actors/targets.h"
#include "features/world/reach.h"
#include "session/accounts.h"
#include "session/mentions.h"

#include <string.h>

typedef struct Found {
    double distance;
    Value object;
} Found;

static Status room_actors(Call *call)
{
    ActorSet *set;
    const ActorKind *kind = NULL;
    TRY(actor_set_argument(call, &set));
    if (value_has(call->args, "kind"))
        TRY(actor_kind_require(call, arg_text(call, "kind"), &kind));
    call->result = V_EMPTY_LIST;
    EACH_ACTOR_IN (actor, kind ? actors_of_kind(set, kind->name) : &set->by_id)
        if (actor_is_live(actor))
            value_push(call->arena, &call->result, actor_object(call, actor));
    return OK;
}

static Status room_actor(Call *call)
{
    ActorSet *set;
    TRY(actor_set_argument(call, &set));
    const Actor *actor = actor_find(set, arg_text(call, "id"));
    return actor ? call_return(call, actor_object(call, actor)) : OK;
}

static bool is_same(Arena *arena, Value a, Value b)
{
    if (a.type == VALUE_TEXT || a.type != b.type)
        return a.type == b.type && text_equal(a.text, b.text);
    return a.type == VALUE_INT ? a.integer == b.integer
                               : text_equal(json_encode(arena, a).text, json_encode(arena, b).text);
}

/* Packing keeps a text's bytes as they are, so a search for them rules out most actors without decoding any. */
static bool lacks_a_text(Packed fields, Value wanted)
{
    EACH_ENTRY (field, wanted) {
        Value text = field->value;
        if (text.type == VALUE_TEXT && (!fields.bytes || !memmem(fields.bytes, fields.size, text.text, text.count)))
            return true;
    }
    return false;
}

static bool has_fields(Arena *arena, const Actor *actor, Value wanted)
{
    if (lacks_a_text(actor->details[DETAIL_FIELDS], wanted))
        return false;
    Value fields = wanted.count ? actor_detail(arena, actor, DETAIL_FIELDS) : V_NULL;
    EACH_ENTRY (field, wanted)
        if (!is_same(arena, value_get(fields, field->key), field->value))
            return false;
    return true;
}

static Status room_find(Call *call)
{
    ActorSet *set;
    const ActorKind *kind;
    TRY(actor_set_argument(call, &set));
    TRY(actor_kind_require(call, arg_text(call, "kind"), &kind));
    Value wanted = mentions_to_ids(call->arena, arg(call, "fields"));
    SCRATCH(scratch);
    EACH_ACTOR_IN (actor, actors_of_kind(set, kind->name))
        if (actor_is_live(actor) && has_fields(&scratch, actor, wanted))
            return call_return(call, actor_object(call, actor));
    return OK;
}

static Status room_sees(Call *call)
{
    ActorSet *set;
    Point from, to;
    TRY(actor_set_argument(call, &set));
    TRY(spot_read(call, set, arg(call, "from"), &from));
    TRY(spot_read(call, set, arg(call, "to"), &to));
    return call_return(call, v_bool(grid_sees(&set->room->grid, from, to)));
}

static Status require_reach(Call *call)
{
    Avatar *avatar;
    Value area = arg(call, "area");
    TRY(avatar_argument(call, &avatar));
    if (!avatar)
        return refuse(call, "not_in_room", "You are not in the right place for that.");
    return avatar_reach(call, avatar, value_int(area, "x"), value_int(area, "y"), value_int(area, "width"),
                        value_int(area, "height"));
}

static int by_distance(const void *a, const void *b)
{
    double first = ((const Found *)a)->distance, second = ((const Found *)b)->distance;
    return (first > second) - (first < second);
}

static Value nearest_first(Buffer *found)
{
    size_t count = found->size / sizeof(Found);
    Value list = V_EMPTY_LIST;
    if (count)
        qsort(found->bytes, count, sizeof(Found), by_distance);
    for (size_t i = 0; i < count; i++)
        value_push(found->arena, &list, ((const Found *)(void *)found->bytes)[i].object);
    return list;
}

static Status room_within(Call *call)
{
    ActorSet *set;
    Point centre;
    TRY(actor_set_argument(call, &set));
    TRY(spot_read(call, set, arg(call, "of"), &centre));
    const Grid *grid = &set->room->grid;
    const char *self = value_text(arg(call, "of"), "id");
    double radius = arg_number(call, "radius");
    int64_t now_ms = steady_now_ms(call);
    Buffer actors = {call->arena}, players = {call->arena};
    EACH_ACTOR_AROUND(actor, set, centre, radius + ACTOR_MAX_SIZE)
    {
        Point at = actor_place(actor, now_ms);
        double distance = actor_distance(actor, at, centre);
        if (distance <= radius && actor_is_shown(actor) && !text_equal(actor->id, self) && grid_sees(grid, centre, at))
            buffer_append(&actors, &(Found){.distance = distance, .object = actor_object(call, actor)}, sizeof(Found));
    }
    EACH_AVATAR (avatar, set->room) {
        Point at = course_place(&avatar->course, now_ms);
        Found found = {.distance = point_distance(at, centre)};
        if (found.distance > radius || avatar_is_down(avatar) || text_equal(avatar->player, self) ||
            !grid_sees(grid, centre, at))
            continue;
        TRY(player_object(call, avatar->player, &found.object));
        buffer_append(&players, &found, sizeof found);
    }
    call->result = V_EMPTY_MAP;
    value_add_all(call->arena, &call->result,
                  V_MAP({"actors", nearest_first(&actors)}, {"players", nearest_first(&players)}));
    return OK;
}

const Function ACTOR_QUERIES[] = {
    {"Room:actors", "The actors there, or those of one kind, oldest first.", room_actors, PHASE_READ,
     FIELDS(SELF("Room"), {"kind", SCHEMA_NAME, .optional = true}), "Actor[]"},
    {"Room:actor", "The one with this id, or `nil`.", room_actor, PHASE_READ, FIELDS(SELF("Room"), {"id", SCHEMA_NAME}),
     "Actor?"},
    {"Room:find", "The oldest of this kind whose fields have these values, or `nil`.", room_find, PHASE_READ,
     FIELDS(SELF("Room"), {"kind", SCHEMA_NAME}, {"fields", SCHEMA_MAP, .of = OF(SCHEMA_ANY), DEFAULT_EMPTY}),
     "Actor?"},
    {"Player:require_reach", "Refuses with `too_far` unless these tiles are within their room's reach, as a verb does.",
     require_reach, PHASE_READ,
     FIELDS(SELF("Player"), {"area", SCHEMA_RECORD,
                             .fields = FIELDS({"x", SCHEMA_INT, .min = -10000, .max = 10000},
                                              {"y", SCHEMA_INT, .min = -10000, .max = 10000},
                                              {"width", SCHEMA_INT, .min = 1, .max = 10000, DEFAULT_INT(1)},
                                              {"height", SCHEMA_INT, .min = 1, .max = 10000, DEFAULT_INT(1)})})},
    {"Room:sees", "Whether no wall is between the two.", room_sees, PHASE_READ,
     FIELDS(SELF("Room"), {"from", SPOT}, {"to", SPOT}), "boolean"},
    {"Room:within",
     "Who is in an area of effect: within `radius`, and not behind a wall. It leaves out whoever is its centre, actors "
     "that are hidden and players who are down.",
     room_within, PHASE_READ, FIELDS(SELF("Room"), {"of", SPOT}, {"radius", SCHEMA_NUMBER, NULL, 0, 64}), "Nearby"},
    {NULL},
};
