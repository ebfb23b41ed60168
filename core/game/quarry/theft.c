#include "game/quarry/theft.h"

#include "game/golem/holdings.h"
#include "game/golem/places.h"
#include "game/golem/views.h"
#include "game/quarry/miner.h"
#include "game/quarry/scene.h"
#include "game/quarry/settings.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"

#include <math.h>

static Seat *seat_of(const Room *room, int64_t base)
{
    return &((Quarry *)room->state)->seats[base - 1];
}

static Status set_theft(Call *call, Room *room, int64_t base, Theft theft)
{
    Seat *seat = seat_of(room, base);
    room_change(call, room);
    seat->theft = theft;
    TRY(*theft.golem ? timer_set(call, THEFT_TIMER, seat->player, theft.until_ms, V_NULL)
                     : timer_cancel(call, THEFT_TIMER, seat->player));
    return scene_tell_thefts(call, room);
}

static Status tell(Call *call, const char *event, const char *thief, const Theft *theft, const Golem *golem,
                   Value fields)
{
    Value owner;
    TRY(player_object(call, theft->owner, &owner));
    fields.capacity = 0;
    value_add(call->arena, &fields, "owner", owner);
    value_add(call->arena, &fields, "golem", views_golem(call, golem));
    return player_emit(call, event, thief, fields);
}

/* Checked when the hold begins, and again when it ends. */
static Status require_loot(Call *call, const Stand *stand, int64_t base, int64_t pedestal, Golem *golem)
{
    const char *owner = seat_of(stand->room, base)->player;
    Miner miner;
    Golem carried;
    TRY(place_on_pedestal(call, owner, pedestal, golem));
    if (golem->place.kind != MOUNTED || base == stand->base)
        return refuse(call, "nothing_to_steal", "There is nothing to steal there.");
    TRY(golem_require_species(call, golem));
    TRY(quarry_reach(call, stand, layout_pedestal(base, pedestal)));
    TRY(miner_load(call, owner, &miner));
    if (miner_safe_until_ms(&miner) > call->now_ms)
        return refuse(call, "base_safe", "That base is safe from thieves for now.");
    TRY(place_in_hand(call, call->player, &carried));
    if (carried.uid)
        return refuse(call, "hands_full", "Your hands are full.");
    return golem_require_room(call, call->player);
}

static Status forfeit_protection(Call *call)
{
    Miner miner;
    TRY(miner_load(call, call->player, &miner));
    if (miner.protected_until_ms <= call->now_ms)
        return OK;
    miner.protected_until_ms = 0;
    TRY(miner_save(call, call->player, &miner));
    return quarry_tell_base_of(call, call->player);
}

static Status steal(Call *call)
{
    Stand stand;
    Golem golem;
    Theft theft = {.base = arg_int(call, "base"),
                   .pedestal = arg_int(call, "pedestal"),
                   .from_ms = call->now_ms,
                   .until_ms = call->now_ms + value_as_int(quarry_theft_setting(call->version, "hold"))};
    TRY(quarry_require(call, &stand));
    TRY(require_loot(call, &stand, theft.base, theft.pedestal, &golem));
    if (!text_equal(stand.seat->theft.golem, golem.uid)) {
        TEXT_STORE(theft.golem, golem.uid);
        TEXT_STORE(theft.owner, golem.owner);
        TRY(set_theft(call, stand.room, stand.base, theft));
        TRY(tell(call, "quarry.theft_began", call->player, &theft, &golem, V_EMPTY_MAP));
    }
    return call_add(call, "until_ms", v_int(stand.seat->theft.until_ms));
}

static Status lift(Call *call)
{
    const Stand *stand = call_data(call, Stand);
    Theft theft = stand->seat->theft;
    Golem golem;
    TRY(require_loot(call, stand, theft.base, theft.pedestal, &golem));
    if (!text_equal(golem.uid, theft.golem) || !text_equal(golem.owner, theft.owner))
        return refuse(call, "nothing_to_steal", "There is nothing to steal there.");
    TRY(place_move(call, &golem, (Place){.kind = STOLEN_OUT, .pedestal = theft.pedestal, .thief = call->player}));
    TRY(forfeit_protection(call));
    theft.carrying = true;
    theft.from_ms = call->now_ms;
    theft.until_ms = call->now_ms + value_as_int(quarry_theft_setting(call->version, "escape"));
    TRY(set_theft(call, stand->room, stand->base, theft));
    return tell(call, "quarry.theft_lifted", call->player, &theft, &golem, V_EMPTY_MAP);
}

/* A hold that never became a carry moves nothing, and so is no news. */
static Status foil(Call *call, Room *room, int64_t base, const char *reason)
{
    const Seat *seat = seat_of(room, base);
    Theft theft = seat->theft;
    Golem golem;
    if (!*theft.golem)
        return OK;
    TRY(set_theft(call, room, base, (Theft){0}));
    if (!theft.carrying)
        return OK;
    TRY(golem_load(call, theft.owner, arena_text(call->arena, theft.golem), &golem));
    TRY(place_put_back(call, &golem));
    return tell(call, "quarry.theft_foiled", seat->player, &theft, &golem, V_MAP({"reason", v_text(reason)}));
}

static Status deliver(Call *call, const Stand *stand)
{
    Theft theft = stand->seat->theft;
    Golem golem;
    TRY(set_theft(call, stand->room, stand->base, (Theft){0}));
    TRY(golem_load(call, theft.owner, arena_text(call->arena, theft.golem), &golem));
    TRY(golem_hand_over(call, &golem, call->player, BY_THEFT));
    TRY(place_move(call, &golem, (Place){CARRYING}));
    return tell(call, "quarry.stolen", call->player, &theft, &golem, V_EMPTY_MAP);
}

/* One timer for each thief serves both stages. When the hold ends, the lift is tried with every check made afresh,
 * since the owner may have locked the base, or moved or listed the golem, in those seconds. A lift moves `until_ms` on
 * to the end of the run. So a theft whose time is still up afterwards has failed, at whichever stage. */
Status theft_due(Call *call)
{
    Stand stand;
    call->player = call->timer->key;
    if (!quarry_find(call->host, call->player, &stand) || !*stand.seat->theft.golem)
        return OK;
    Call inner = *call;
    inner.data = CALL_DATA(Stand, &stand);
    Status status = stand.seat->theft.carrying ? OK : call_attempt(&inner, lift);
    if (status.error && !status.error->refusal)
        return status;
    return stand.seat->theft.until_ms > call->now_ms ? OK : foil(call, stand.room, stand.base, "time");
}

Status theft_follow(Call *call, const Stand *stand)
{
    const Theft *theft = &stand->seat->theft;
    if (!*theft->golem)
        return OK;
    if (!theft->carrying)
        return quarry_reach(call, stand, layout_pedestal(theft->base, theft->pedestal)).error
                   ? foil(call, stand->room, stand->base, "left")
                   : OK;
    Point at = avatar_place(call->host, stand->avatar);
    bool is_home = plot_has(layout_doormat(stand->base), at.x, at.y);
    return is_home && call->now_ms < theft->until_ms ? deliver(call, stand) : OK;
}

Status theft_abandon(Call *call, Room *room, int64_t base)
{
    return foil(call, room, base, "left");
}

static Status release(Call *call)
{
    Stand stand;
    TRY(quarry_require(call, &stand));
    return stand.seat->theft.carrying ? OK : foil(call, stand.room, stand.base, "left");
}

static Status tag(Call *call)
{
    Stand stand, thief;
    TRY(quarry_require(call, &stand));
    if (!quarry_find(call->host, arg_text(call, "thief"), &thief) || thief.room != stand.room ||
        !thief.seat->theft.carrying || !text_equal(thief.seat->theft.owner, call->player))
        return refuse(call, "not_a_thief", "That player has nothing of yours.");
    Point from = avatar_place(call->host, stand.avatar), to = avatar_place(call->host, thief.avatar);
    if (hypot(to.x - from.x, to.y - from.y) > value_as_number(quarry_theft_setting(call->version, "tag_reach")))
        return refuse(call, "too_far", "That is too far away.");
    return foil(call, thief.room, thief.base, "tagged");
}

const Command THEFT_COMMANDS[] = {
    {"quarry.steal", "Begins the hold at another player's golem.", steal,
     FIELDS({"base", SCHEMA_INT, .min = 1, .max = BASES}, {"pedestal", SCHEMA_INT, .min = 1, .max = MAX_PEDESTALS}),
     "`until_ms`"},
    {"quarry.release", "Gives up a hold. It does nothing once the golem is lifted.", release},
    {"quarry.tag", "Sends the player's golem back from a thief's hands.", tag,
     FIELDS({"thief", SCHEMA_NAME, "An id."})},
    {NULL},
};
