#include "features/actors/verbs.h"

#include "features/actors/effects.h"
#include "features/actors/show.h"
#include "features/actors/storage.h"
#include "features/actors/targets.h"
#include "features/world/reach.h"
#include "kernel/lua/callbacks.h"
#include "session/accounts.h"
#include "session/icons.h"
#include "session/locales.h"
#include "session/types.h"

#define VERB "verb"
#define VERB_FIELD "field for a verb"
#define ON_PLAYERS "player"

/* A target that is walking may be this much further along than where the player saw it. */
enum { LAG_MS = 200 };

typedef struct Verb {
    Value options; /* as gm.verb's, with `on` as a list */
    const ScriptFunction *find, *handler;
    const Schema *args;
} Verb;

/* What a verb is being done to. */
typedef struct Aim {
    Actor *actor;
    const Avatar *avatar;
    Value object;
} Aim;

bool verbs_need_field(const Version *version, const char *kind, const char *field)
{
    for (const Definition *needed = version_find(version, VERB_FIELD, kind); needed; needed = needed->next)
        if (text_equal(needed->data.text, field))
            return true;
    return false;
}

Value verbs_fields_of(Call *call, const Actor *actor, Value fields)
{
    Value needed = V_EMPTY_MAP;
    EACH_ENTRY (field, fields)
        if (verbs_need_field(call->version, actor->kind, field->key))
            value_add(call->arena, &needed, field->key, field->value);
    return needed;
}

static Status find_target(Call *call, const Verb *verb, const Avatar *doer, Value player, Aim *aim)
{
    Value on = value_get(verb->options, "on");
    Target target = {.is_player = value_lists(on, ON_PLAYERS)};
    const char *id = arg_text(call, target.is_player ? "player" : "actor");
    if (verb->find) {
        Value found;
        TRY(script_call(call, verb->find, V_LIST(player, call->args), &found));
        TRY(target_read(call, found, &target));
    } else if (strlen(id) < ID_SIZE) {
        TEXT_STORE(target.id, id);
    }
    ActorSet *set;
    if (!doer->room)
        return refuse(call, "not_in_room", "You are not in the right place for that.");
    TRY(actor_set_load(call, doer->room, &set));
    aim->avatar = target.is_player ? avatar_of(call->host, target.id) : NULL;
    aim->actor = target.is_player ? NULL : actor_find(set, target.id);
    if (aim->actor
            ? !actor_is_shown(aim->actor) || !value_lists(on, aim->actor->kind)
            : !aim->avatar || aim->avatar->room != doer->room || aim->avatar == doer || !value_lists(on, ON_PLAYERS))
        return refuse(call, "no_such_actor", "That is not there any more.");
    return target_object(call, set, target, &aim->object);
}

static bool is_offered(Call *call, const Verb *verb, const Aim *aim)
{
    Arena *arena = call->arena;
    Value shown = aim->actor ? value_merge(arena, actor_kind(call->version, aim->actor->kind)->shown,
                                           actor_detail(arena, aim->actor, DETAIL_SHOWN), V_NULL)
                             : packed_read(arena, aim->avatar->shown);
    Value offer = value_get(value_get(shown, "offers"), call->definition->name);
    if (offer.type == VALUE_NULL)
        return !value_bool(verb->options, "on_offer");
    return !value_bool(offer, "nobody") && !text_equal(value_text(offer, "except"), call->player) &&
           (!value_has(offer, "only") || text_equal(value_text(offer, "only"), call->player));
}

static Point place_of(const Aim *aim, int64_t at_ms)
{
    return aim->actor ? actor_place(aim->actor, at_ms)
                      : course_place(&aim->avatar->course, MAX(at_ms, aim->avatar->course.from_ms));
}

static Status check_target(Call *call, const Verb *verb, const Avatar *doer, const Aim *aim)
{
    if (!is_offered(call, verb, aim))
        return refuse(call, "not_offered", "You cannot do that to this one.");
    int64_t now_ms = steady_now_ms(call);
    Point from = course_place(&doer->course, now_ms), at = place_of(aim, now_ms), seen = place_of(aim, now_ms - LAG_MS);
    if (point_distance(from, seen) < point_distance(from, at))
        at = seen;
    double distance = aim->actor ? actor_distance(aim->actor, at, from) : point_distance(at, from);
    TRY(reach_require(call, doer, distance, value_number(verb->options, "reach")));
    if (!value_bool(verb->options, "through_walls") && !grid_sees(&doer->room->grid, from, at))
        return refuse(call, "no_clear_line", "Something is in the way.");
    return OK;
}

static Status animate(Call *call, const Verb *verb, const Avatar *doer, const Aim *aim)
{
    Value fields =
        V_MAP({"animation", value_get(verb->options, "animation")}, {"verb", v_text(call->definition->name)});
    if (!value_has(fields, "animation"))
        return OK;
    if (aim->actor || aim->avatar) {
        Point to = place_of(aim, steady_now_ms(call));
        value_add_all(call->arena, &fields, V_MAP({"to_x", hundredths(to.x)}, {"to_y", hundredths(to.y)}));
    }
    Target on = {.is_player = true};
    TEXT_STORE(on.id, doer->player);
    return effect_send(call, doer->room, "play", avatar_place(call->host, doer), on, fields);
}

static Status run_verb(Call *call)
{
    const char *name = call->definition->name;
    const Verb *verb = version_find(call->version, VERB, name)->spec;
    const char *place = value_text(verb->options, "place");
    Avatar *doer;
    Value player;
    Aim aim = {0};
    TRY(avatar_require(call, NULL, &doer));
    if (place && !text_equal(place, doer->room->kind_name))
        return refuse(call, "not_in_room", "You are not in the right place for that.");
    if (avatar_is_down(doer))
        return refuse(call, "down", "You cannot do that while you are down.");
    TRY(player_object(call, call->player, &player));
    bool has_target = value_get(verb->options, "on").count;
    if (has_target)
        TRY(find_target(call, verb, doer, player, &aim));
    if (value_lists(value_get(packed_read(call->arena, doer->shown), "without"), name))
        return refuse(call, "not_allowed_now", "You cannot do that just now.");
    if (has_target)
        TRY(check_target(call, verb, doer, &aim));
    TRY(cooldown_take(call, name, value_int(verb->options, "cooldown"), value_int(verb->options, "burst")));
    TRY(animate(call, verb, doer, &aim));
    return script_call(call, verb->handler, V_LIST(player, aim.object, call->args), &call->result);
}

static Status read_on(Call *call, Value options, Value *on)
{
    *on = value_get(options, "on");
    if (on->type == VALUE_TEXT)
        *on = value_copy(call->arena, V_LIST(*on));
    Status fits = schema_check(call->arena, OF(SCHEMA_LIST, .max = 64, .of = OF(SCHEMA_NAME), DEFAULT_EMPTY), "on", on);
    if (fits.error)
        return mistake(call, "gm.verb: on is a kind of actor, a list of kinds, or \"player\"");
    if (value_lists(*on, ON_PLAYERS) && on->count > 1)
        return mistake(call, "gm.verb: a verb is on players or on actors; define one for each");
    if (!on->count && !value_has(options, "place"))
        return mistake(call, "gm.verb: say what it is done to with on, or else where it is done with place");
    if (value_has(options, "args") != value_has(options, "find") || (!on->count && value_has(options, "find")))
        return mistake(call, "gm.verb: args and find go together, in a verb that is on something");
    const char *key = value_text(options, "key");
    bool is_letter = strlen(key) == 1 && ((*key >= 'A' && *key <= 'Z') || (*key >= '0' && *key <= '9'));
    if (is_letter ? strchr("WASD", *key) != NULL : !text_equal(key, "Space") && !text_equal(key, "click"))
        return mistake(call, "gm.verb: key is a digit, a capital other than W, A, S and D, \"Space\" or \"click\"");
    return OK;
}

static const Schema ON_AN_ACTOR[] = {{"actor", SCHEMA_NAME, "Its id."}, {NULL}};
static const Schema ON_A_PLAYER[] = {{"player", SCHEMA_NAME, "Their id."}, {NULL}};

static Status lua_verb(Call *call)
{
    Arena *arena = &call->version->arena;
    Value options = arg(call, "options"), on;
    TRY(read_on(call, options, &on));
    const Schema *own_args;
    TRY(types_record(call, value_get(options, "args"), &own_args));
    Verb *verb = ARENA_NEW(arena, Verb);
    Value kept =
        value_merge(call->arena, options, V_MAP({"on", on}), V_LIST(v_text("args"), v_text("find"), v_text("doc")));
    *verb = (Verb){.options = value_copy(arena, kept),
                   .find = value_get(options, "find").function,
                   .handler = arg(call, "handler").function,
                   .args = value_lists(on, ON_PLAYERS) ? ON_A_PLAYER : ON_AN_ACTOR};
    if (verb->find || !on.count)
        verb->args = own_args->fields;
    Command *command = ARENA_NEW(arena, Command);
    *command = (Command){.name = arena_text(arena, arg_text(call, "name")),
                         .args = verb->args,
                         .returns = value_text(verb->options, "returns"),
                         .role = value_text(verb->options, "role")};
    TRY(version_define(call, "command",
                       (Definition){.name = command->name,
                                    .run = run_verb,
                                    .function = verb->handler,
                                    .args = verb->args,
                                    .spec = command,
                                    .data = value_get(options, "doc")}));
    EACH_ITEM (kind, verb->find ? on : V_NULL)
        EACH_NAMED (Schema, field, verb->args)
            version_append(call, VERB_FIELD, (Definition){.name = kind->text, .data = v_text(field->name)});
    return version_define(call, VERB, (Definition){.name = command->name, .spec = verb});
}

Status verbs_link(Call *call)
{
    Version *version = call->version;
    bool complete = !version->problems.count;
    EACH_DEFINITION (definition, version, VERB) {
        const Verb *verb = definition->spec;
        EACH_ITEM (name, complete ? value_get(verb->options, "on") : V_NULL) {
            const ActorKind *kind;
            Status known = text_equal(name->text, ON_PLAYERS) ? OK : actor_kind_require(call, name->text, &kind);
            /* Only a warning, so that removing a kind of actor does not wait on every verb that names it. */
            if (known.error)
                version_warn(version, "%s: %s", definition->where, known.error->message);
        }
    }
    return OK;
}

Status verbs_describe(Call *call, Value *verbs)
{
    Arena *arena = call->arena;
    Account account;
    TRY(account_load(call, call->player, &account));
    EACH_DEFINITION (definition, call->version, VERB) {
        const Verb *verb = definition->spec;
        const char *role = value_text(verb->options, "role");
        if (role && !value_lists(account.roles, role) && !value_lists(account.roles, ADMIN))
            continue;
        bool by_fields = verb->find && !value_lists(value_get(verb->options, "on"), ON_PLAYERS);
        Value args = V_EMPTY_MAP;
        EACH_NAMED (Schema, field, verb->args)
            value_add(arena, &args, field->name,
                      v_text(by_fields ? arena_format(arena, "fields.%s", field->name) : "id"));
        Value more = V_MAP({"op", v_text(definition->name)}, {"args", args},
                           {"cooldown_ms", value_get(verb->options, "cooldown")});
        Value shown =
            value_merge(arena, verb->options, more, V_LIST(v_text("cooldown"), v_text("role"), v_text("returns")));
        value_push(arena, verbs, translate_fields(arena, call->version, call_locale(call), shown));
    }
    return OK;
}

static const Schema OPTIONS[] = {
    {"on", SCHEMA_ANY, "The kind or kinds of actor that it is done to, or `\"player\"`. Without it, it has no target.",
     .type_name = "string|string[]", .optional = true},
    {"place", SCHEMA_NAME, "The one kind of room where it can be done. A verb with no target needs this.",
     .optional = true},
    {"label", SCHEMA_WORDS, "What the prompt and the button say.", .max = SHOWN_MAX_TEXT, DEFAULT_TEXT("Use")},
    {"key", SCHEMA_NAME, "A capital letter, a digit, `\"Space\"`, or `\"click\"` for none.", DEFAULT_TEXT("E")},
    {"icon", SCHEMA_CHOICE, "For its button.", .choices = ICONS, .type_name = "Icon", .optional = true},
    {"reach", SCHEMA_NUMBER, "In tiles, to the edge of the target. By default the room's.", 0.1, 100, .optional = true},
    {"through_walls", SCHEMA_BOOL, "It needs no clear line.", DEFAULT_BOOL(false)},
    {"cooldown", SCHEMA_DURATION, "For each player. A refusal gives it back.", DEFAULT_INT(0)},
    {"burst", SCHEMA_INT, "How many may come together after a rest.", 1, 10, DEFAULT_INT(1)},
    {"repeats", SCHEMA_BOOL, "Clients do it again and again while its key is held.", DEFAULT_BOOL(false)},
    {"release", SCHEMA_NAME, "A command that clients send when the key is let go.", .optional = true},
    {"animation", SCHEMA_CHOICE, "What the player is seen to do.", .choices = ANIMATIONS, .optional = true},
    {"on_offer", SCHEMA_BOOL, "It can be done only to one whose `offers` name it.", DEFAULT_BOOL(false)},
    {"role", SCHEMA_NAME, "Only for players with this role, and admins.", .optional = true},
    {"doc", SCHEMA_WORDS, "As for `gm.command`.", .max = 200, .optional = true},
    {"returns", SCHEMA_LINE, "The same.", .max = 200, .optional = true},
    {"args", TYPE_FIELDS,
     .doc =
         "Arguments in place of `actor`. Clients fill each from the actor's field of that name, or with a player's id.",
     .optional = true},
    {"find", SCHEMA_FUNCTION, "Gives the target that those arguments mean.",
     .type_name = "fun(player: Player, args: table): Actor|Player?", .optional = true},
    {NULL},
};

const Function VERB_FUNCTIONS[] = {
    {"verb",
     "Defines a command that is done to an actor, `NAME {actor}`, or to a player, `NAME {player}`, or to nothing. "
     "Clients "
     "offer it on a key, a click and a tap.",
     lua_verb, PHASE_LOAD,
     FIELDS({"name", SCHEMA_NAME}, {"options", SCHEMA_RECORD, .fields = OPTIONS, .type_name = "VerbOptions"},
            CALLBACK("handler", "fun(player: Player, target: any, args: table): any", NULL))},
    {NULL},
};
