#include "features/world/wear.h"

#include "features/looks/looks.h"
#include "features/world/avatars.h"
#include "session/accounts.h"
#include "session/session.h"

static const char *const SLOTS[WEAR_SLOTS + 1] = {"hand", "body", "overhead", "outfit"};

typedef struct Outfit {
    Arena arena;
    Value things; /* slot → Figure */
} Outfit;

typedef struct Change {
    Map *outfits;
    const char *player;
    Value things;
} Change;

static Map *outfits_of(const Host *host)
{
    return host_state(host, &WEAR_SYSTEM);
}

static void free_outfit(void *outfit)
{
    if (outfit)
        arena_free(&((Outfit *)outfit)->arena);
    free(outfit);
}

static void dress(void *data)
{
    const Change *change = data;
    free_outfit(map_remove(change->outfits, change->player));
    if (!change->things.count)
        return;
    Outfit *outfit = NEW(Outfit);
    outfit->things = value_copy(&outfit->arena, change->things);
    map_put(change->outfits, change->player, outfit);
}

static Value things_of(const Call *call, const char *player)
{
    const Outfit *outfit = map_get(outfits_of(call->host), player);
    return outfit ? value_copy(call->arena, outfit->things) : V_EMPTY_MAP;
}

static void change(Call *call, const char *player, Value things)
{
    Change *undo = ARENA_NEW(call->arena, Change);
    *undo = (Change){outfits_of(call->host), arena_text(call->arena, player), things_of(call, player)};
    tx_on_rollback(call->tx, dress, undo);
    dress(&(Change){undo->outfits, player, things});
}

static Value describe(const Call *call, const char *player)
{
    return value_copy(call->arena, V_MAP({"id", v_text(player)}, {"wears", things_of(call, player)}));
}

static Status show_to_room(Call *call, const Avatar *wearer)
{
    Value outfit = describe(call, wearer->player);
    EACH_AVATAR (viewer, wearer->room)
        looks_reveal(call, viewer->player, outfit);
    return room_broadcast(call, wearer->room, "avatar.wears", outfit);
}

Status wear_set(Call *call, const char *player, WearSlot slot, Value thing)
{
    if (!session_of(call->host, player))
        return OK;
    Value things = V_EMPTY_MAP;
    EACH_ENTRY (worn, things_of(call, player))
        if (!text_equal(worn->key, SLOTS[slot]))
            value_add(call->arena, &things, worn->key, worn->value);
    if (thing.type != VALUE_NULL)
        value_add(call->arena, &things, SLOTS[slot], thing);
    change(call, player, things);
    const Avatar *avatar = avatar_of(call->host, player);
    return avatar ? show_to_room(call, avatar) : OK;
}

static Status introduce(Call *call)
{
    const Avatar *comer = avatar_of(call->host, call->player);
    if (!comer)
        return OK;
    EACH_AVATAR (other, comer->room) {
        if (other == comer || !map_get(outfits_of(call->host), other->player))
            continue;
        Value outfit = describe(call, other->player);
        looks_reveal(call, comer->player, outfit);
        TRY(call_send(call, comer->player, "avatar.wears", outfit));
    }
    return map_get(outfits_of(call->host), comer->player) ? show_to_room(call, comer) : OK;
}

static void disconnected(Host *host, const char *player)
{
    free_outfit(map_remove(outfits_of(host), player));
}

static Status lua_wear(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    WearSlot slot = 0;
    while (!text_equal(SLOTS[slot], arg_text(call, "slot")))
        slot++;
    return wear_set(call, player, slot, arg(call, "thing"));
}

static void stop(Host *host)
{
    map_free(outfits_of(host), free_outfit);
}

const System WEAR_SYSTEM = {
    "wear",
    .listeners = LISTENERS({"room.entered", introduce}),
    .functions = FUNCTIONS(
        {"Player:wear", "Shows something on their avatar until they disconnect; `nil` takes it off.", lua_wear,
         PHASE_WRITE,
         FIELDS(SELF("Player"), {"slot", SCHEMA_CHOICE, .choices = SLOTS}, {"thing", FIGURE, .optional = true})}),
    .state_size = sizeof(Map),
    .disconnected = disconnected,
    .stop = stop,
};
