#include "features/actors/kinds.h"

#include "features/actors/show.h"
#include "session/locales.h"
#include "session/types.h"

#define ACTOR_KIND "kind of actor"

const char *const ACTOR_CALLBACK_NAMES[CALLBACK_COUNT] = {
    [ON_SPAWN] = "on_spawn",
    [ON_ARRIVED] = "on_arrived",
    [ON_BLOCKED] = "on_blocked",
    [ON_NEAR] = "on_near",
    [ON_FAR] = "on_far",
    [ON_TOUCH] = "on_touch",
    [ON_HIT] = "on_hit",
    [ON_ZONE_ENTERED] = "on_zone_entered",
    [ON_ZONE_LEFT] = "on_zone_left",
    [ON_HURT] = "on_hurt",
    [ON_DIED] = "on_died",
    [ON_TIMER] = "on_timer",
};

const ActorKind *actor_kind(const Version *version, const char *name)
{
    const Definition *definition = version_find(version, ACTOR_KIND, name);
    return definition ? definition->spec : NULL;
}

Status actor_kind_require(Call *call, const char *name, const ActorKind **kind)
{
    *kind = actor_kind(call->version, name);
    if (!*kind)
        return mistake(call, "no mod defines the actor \"%s\"%s", name,
                       version_hint(call->arena, call->version, ACTOR_KIND, name));
    return OK;
}

Status actor_kind_define(Call *call, const char *name, Value options, const char *look_group, ActorKind **kind)
{
    Arena *arena = &call->version->arena;
    Value shown = show_pick(call->arena, ACTOR_CHANGE, options);
    if (!value_has(shown, "figure") && !value_has(shown, "appearance"))
        value_add(
            call->arena, &shown, "figure",
            value_copy(call->arena, V_MAP({"look", v_text(arena_format(call->arena, "%s.%s", look_group, name))})));
    *kind = ARENA_NEW(arena, ActorKind);
    **kind = (ActorKind){.name = arena_text(arena, name),
                         .mod = call->mod,
                         .shown = value_copy(arena, shown),
                         .radius = value_number(options, "radius"),
                         .near = value_number(options, "near"),
                         .size = (int)value_int(options, "size"),
                         .health = value_int(options, "health"),
                         .remains = value_bool(options, "remains"),
                         .stored = value_bool(options, "stored")};
    for (int i = 0; i < CALLBACK_COUNT; i++)
        (*kind)->callbacks[i] = value_get(options, ACTOR_CALLBACK_NAMES[i]).function;
    TRY(types_record(call, value_get(options, "fields"), &(*kind)->fields));
    TRY(version_define(call, ACTOR_KIND, (Definition){.name = name, .spec = *kind}));
    (*kind)->definition = version_find(call->version, ACTOR_KIND, name);
    return look_define(call, look_group, name, value_get(options, "look"));
}

static Status lua_actor(Call *call)
{
    ActorKind *kind;
    if (text_equal(arg_text(call, "kind"), "player"))
        return mistake(call, "gm.actor: verbs use \"player\" for players; start the name with your mod's");
    return actor_kind_define(call, arg_text(call, "kind"), arg(call, "options"), "actor", &kind);
}

Status actor_kinds_catalog(Call *call)
{
    Value kinds = V_EMPTY_MAP;
    EACH_DEFINITION (definition, call->version, ACTOR_KIND) {
        const ActorKind *kind = definition->spec;
        Value shown = show_for_client(call, call_locale(call), kind->shown);
        value_add(call->arena, &shown, "radius", v_number(kind->radius));
        if (kind->size)
            value_add(call->arena, &shown, "size", v_int(kind->size));
        if (kind->callbacks[ON_HIT])
            value_add(call->arena, &shown, "flies", v_bool(true));
        value_add(call->arena, &kinds, kind->name, shown);
        looks_reveal(call, call->player, shown);
    }
    return call_add(call, "actors", kinds);
}

// clang-format off
#define HEARS(name, signature, doc) {name, SCHEMA_FUNCTION, doc, .type_name = (signature), .optional = true}
// clang-format on

static const Schema OPTIONS[] = {
    {"look", LOOK, .doc = "Its shape, under the name `actor.KIND`. It faces higher z.", .optional = true},
    {"radius", SCHEMA_NUMBER, "For reach, touching and projectiles.", 0.05, ACTOR_MAX_RADIUS, DEFAULT_REAL(0.3)},
    {"size", SCHEMA_INT, "Makes it fill a square of this many tiles a side. It is solid, and cannot walk.", 1,
     ACTOR_MAX_SIZE, .optional = true},
    {"health", SCHEMA_INT, "Without it, it cannot be hurt.", 1, ACTOR_MAX_HEALTH, .optional = true},
    {"remains", SCHEMA_BOOL, "It is not removed when it dies.", .optional = true},
    {"stored", SCHEMA_BOOL, "`false` keeps it in memory alone, even in a room that is stored.", DEFAULT_BOOL(true)},
    {"near", SCHEMA_NUMBER, "The tiles within which it notices a player whom it can see.", 0.1, ACTOR_MAX_NEAR_TILES,
     DEFAULT_INT(6)},
    {"fields", TYPE_FIELDS, .doc = "Its own data: names and their types.", DEFAULT_EMPTY},
    ACTOR_CHANGE_FIELDS,
    HEARS("on_spawn", "fun(actor: Actor)", "In the transaction that spawns it."),
    HEARS("on_arrived", "fun(actor: Actor)", "It has got where it was going, or as near or as far as it was to be."),
    HEARS("on_blocked", "fun(actor: Actor)", "There is no way there, or its target has gone."),
    HEARS("on_near", "fun(actor: Actor, player: Player)", "A player has come `near`."),
    HEARS("on_far", "fun(actor: Actor, player: Player)", "One who was near has walked away, but is still in the room."),
    HEARS("on_touch", "fun(actor: Actor, player: Player)", "It and a player have met."),
    HEARS("on_hit", "fun(actor: Actor, target: Actor|Player, by: Actor|Player?)",
          "As a projectile, it has hit something, and is then removed."),
    HEARS("on_zone_entered", "fun(actor: Actor, zone: string)", NULL),
    HEARS("on_zone_left", "fun(actor: Actor, zone: string)", NULL),
    HEARS("on_hurt", "fun(actor: Actor, amount: integer, by: Actor|Player?)", "It has survived a blow."),
    HEARS("on_died", "fun(actor: Actor, by: Actor|Player?)", "In the transaction of the last blow."),
    HEARS("on_timer", "fun(actor: Actor, what: string?)", "See `Actor:after`."),
    {NULL},
};

const Function ACTOR_KIND_FUNCTIONS[] = {
    {"actor", "Defines a kind of thing that stands or moves in a room.", lua_actor, PHASE_LOAD,
     FIELDS({"kind", SCHEMA_NAME},
            {"options", SCHEMA_RECORD, .type_name = "ActorOptions", .fields = OPTIONS, DEFAULT_EMPTY})},
    {NULL},
};
