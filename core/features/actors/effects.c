#include "features/actors/effects.h"

#include "features/actors/targets.h"
#include "features/looks/looks.h"
#include "session/session.h"

enum { MAX_SPEECH = 200 };

Status effect_send(Call *call, const Room *room, const char *type, Point at, Target on, Value fields)
{
    Value effect = V_MAP({"type", v_text(type)}, {"x", hundredths(at.x)}, {"y", hundredths(at.y)});
    if (*on.id)
        value_add(call->arena, &effect, on.is_player ? "player" : "actor", v_text(on.id));
    EACH_ENTRY (field, fields)
        if (field->value.type != VALUE_NULL)
            value_add(call->arena, &effect, field->key, field->value);
    return room_broadcast_near(call, room, at, "effect", effect);
}

/* Every argument but `self` and `at` goes to the client, and each of `options` too. */
static Value fields_given(Call *call)
{
    Value taken = V_LIST(v_text("self"), v_text("at"), v_text("options"));
    return value_merge(call->arena, call->args, arg(call, "options"), taken);
}

static Status on_actor(Call *call)
{
    Actor *actor;
    Target on;
    TRY(actor_argument(call, &actor));
    TRY(target_read(call, arg(call, "self"), &on));
    return effect_send(call, actor->set->room, call_data(call, char), actor_place(actor, steady_now_ms(call)), on,
                       fields_given(call));
}

static Status on_player(Call *call)
{
    Avatar *avatar;
    Target on;
    TRY(avatar_argument(call, &avatar));
    TRY(target_read(call, arg(call, "self"), &on));
    return avatar ? effect_send(call, avatar->room, call_data(call, char), avatar_place(call->host, avatar), on,
                                fields_given(call))
                  : OK;
}

static Status send_at_spot(Call *call, const ActorSet *set, Value fields)
{
    Value spot = arg(call, "at");
    Point at;
    Target on = {0};
    TRY(spot_read(call, set, spot, &at));
    if (value_is(spot, "Actor") || value_is(spot, "Player"))
        TRY(target_read(call, spot, &on));
    return effect_send(call, set->room, call_data(call, char), at, on, fields);
}

static Status at_spot(Call *call)
{
    ActorSet *set;
    TRY(actor_set_argument(call, &set));
    if (value_has(call->args, "at"))
        return send_at_spot(call, set, fields_given(call));
    return room_broadcast(
        call, set->room, "effect",
        value_merge(call->arena, fields_given(call), V_MAP({"type", v_text(call_data(call, char))}), V_NULL));
}

/* A mark stays where it was put, even if that was on someone who walks away. */
static Status mark(Call *call)
{
    ActorSet *set;
    Point at, to;
    TRY(actor_set_argument(call, &set));
    TRY(spot_read(call, set, arg(call, "at"), &at));
    Value options = arg(call, "options");
    Value fields = value_merge(call->arena, options, V_MAP({"ms", value_get(options, "lasts")}),
                               V_LIST(v_text("lasts"), v_text("toward")));
    if (value_has(options, "toward") == value_has(options, "radius"))
        return mistake(call, "Room:mark: give radius for a circle, or toward for a strip");
    if (value_has(options, "toward")) {
        TRY(spot_read(call, set, value_get(options, "toward"), &to));
        value_add_all(call->arena, &fields, V_MAP({"to_x", hundredths(to.x)}, {"to_y", hundredths(to.y)}));
    }
    return effect_send(call, set->room, "mark", at, (Target){0}, fields);
}

/* For an effect that ends in the hands of the player `to`. */
static Status to_player(Call *call)
{
    ActorSet *set;
    Target to;
    TRY(actor_set_argument(call, &set));
    Value fields = fields_given(call);
    TRY(target_read(call, value_get(fields, "to"), &to));
    EACH_AVATAR (avatar, set->room)
        looks_reveal(call, avatar->player, fields);
    value_set(call->arena, &fields, "to", *to.id ? v_text(to.id) : V_NULL);
    return send_at_spot(call, set, fields);
}

static Status shake(Call *call)
{
    Target on;
    TRY(target_read(call, arg(call, "self"), &on));
    return call_send(call, on.id, "effect", V_MAP({"type", v_text("shake")}, {"strength", arg(call, "strength")}));
}

// clang-format off
#define ANIMATION {"animation", SCHEMA_CHOICE, .choices = ANIMATIONS}
#define COLOR {"color", SCHEMA_COLOR, .optional = true}
#define OPTIONS(name, ...) {"options", SCHEMA_RECORD, .type_name = (name), .fields = FIELDS(__VA_ARGS__), DEFAULT_EMPTY}
// clang-format on

const char *const ANIMATIONS[] = {"attack", "work", "mine", "chop", "cast", "jump", "cheer", "hurt", NULL};

const Function EFFECT_FUNCTIONS[] = {
    {"Actor:say", "Shows words over its head for a while.", on_actor, PHASE_WRITE,
     FIELDS(SELF("Actor"), {"text", SCHEMA_WORDS, .max = MAX_SPEECH}), .data = FUNCTION_DATA(char, "say")},
    {"Actor:animate", "Plays an animation once.", on_actor, PHASE_WRITE, FIELDS(SELF("Actor"), ANIMATION),
     .data = FUNCTION_DATA(char, "play")},
    {"Player:animate", "Plays an animation once on their avatar.", on_player, PHASE_WRITE,
     FIELDS(SELF("Player"), ANIMATION), .data = FUNCTION_DATA(char, "play")},
    {"Room:float", "Shows a number or a few words that float up.", at_spot, PHASE_WRITE,
     FIELDS(SELF("Room"), {"at", SPOT}, {"text", SCHEMA_WORDS, .max = MAX_SPEECH},
            OPTIONS("FloatOptions", COLOR, {"big", SCHEMA_BOOL, .optional = true})),
     .data = FUNCTION_DATA(char, "float")},
    {"Room:mark", "Draws a warning on the ground, which fills up as its time runs out.", mark, PHASE_WRITE,
     FIELDS(SELF("Room"), {"at", SPOT},
            OPTIONS("MarkOptions", {"radius", SCHEMA_NUMBER, "Of a circle.", 0.1, 32, .optional = true},
                    {"toward", SPOT, .doc = "The other end of a strip.", .optional = true},
                    {"width", SCHEMA_NUMBER, "Of the strip.", 0.1, 32, DEFAULT_INT(1)},
                    {"lasts", SCHEMA_DURATION, .min = 50, .max = 600000, DEFAULT_INT(1)}, COLOR))},
    {"Room:burst", "Throws up a shower of sparks, or of something else.", at_spot, PHASE_WRITE,
     FIELDS(SELF("Room"), {"at", SPOT},
            OPTIONS("BurstOptions",
                    {"style", SCHEMA_CHOICE, .choices = NAMES("sparks", "chips", "rubble", "smoke", "dust", "confetti"),
                     .optional = true},
                    COLOR, {"count", SCHEMA_INT, NULL, 1, 100, .optional = true})),
     .data = FUNCTION_DATA(char, "burst")},
    {"Room:toss", "Shows an item hopping from a spot to a player. It gives them nothing.", to_player, PHASE_WRITE,
     FIELDS(SELF("Room"), {"at", SPOT}, {"item", SCHEMA_NAME}, OBJECT("to", "Player", NULL)),
     .data = FUNCTION_DATA(char, "toss")},
    {"Room:reveal", "Shows a prize rising in a beam of its accent.", to_player, PHASE_WRITE,
     FIELDS(SELF("Room"), {"at", SPOT},
            OPTIONS("RevealOptions", {"figure", FIGURE}, {"text", SCHEMA_WORDS, .max = MAX_SPEECH, .optional = true},
                    {"to", SCHEMA_OBJECT, "Whom it then flies to.", .type_name = "Player", .optional = true},
                    {"rank", SCHEMA_INT, "The higher, the longer and grander.", 1, 10, DEFAULT_INT(1)})),
     .data = FUNCTION_DATA(char, "reveal")},
    {"Player:shake", "Shakes their camera for a moment.", shake, PHASE_WRITE,
     FIELDS(SELF("Player"), {"strength", SCHEMA_NUMBER, "In tiles: 0.1 is a knock, and 0.4 a blast.", 0, 1})},
    {"Room:sound", "Plays a sound at a spot, or all over the room.", at_spot, PHASE_WRITE,
     FIELDS(SELF("Room"), {"name", SCHEMA_NAME}, {"at", SPOT, .optional = true}), .data = FUNCTION_DATA(char, "sound")},
    {NULL},
};
