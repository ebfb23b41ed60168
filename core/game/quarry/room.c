#include "game/quarry/room.h"

#include "features/world/reach.h"
#include "game/quarry/scene.h"
#include "game/quarry/settings.h"

int64_t quarry_base_of(const Quarry *quarry, const char *player)
{
    for (int64_t base = 1; base <= BASES; base++)
        if (text_equal(quarry->seats[base - 1].player, player))
            return base;
    return 0;
}

bool quarry_find(const Host *host, const char *player, Stand *stand)
{
    Avatar *avatar = avatar_of(host, player);
    if (!avatar || avatar->room->kind != &QUARRY_ROOM)
        return false;
    Quarry *quarry = avatar->room->state;
    int64_t base = quarry_base_of(quarry, player);
    ASSERT(base);
    *stand = (Stand){
        .avatar = avatar, .room = avatar->room, .quarry = quarry, .seat = &quarry->seats[base - 1], .base = base};
    return true;
}

Status quarry_require(Call *call, Stand *stand)
{
    return quarry_find(call->host, call->player, stand)
               ? OK
               : refuse(call, "not_in_room", "You are not in the right place for that.");
}

Status quarry_reach(Call *call, const Stand *stand, Plot plot)
{
    return avatar_reach(call, stand->avatar, plot.x, plot.y, plot.width, plot.height);
}

Status quarry_tell_base_of(Call *call, const char *player)
{
    Stand stand;
    return quarry_find(call->host, player, &stand) ? scene_tell_base(call, stand.room, stand.base) : OK;
}

/* A screen that only looks would undo the change, so it leaves that to the next tick. */
static Status advance(Call *call, Room *room)
{
    Quarry *quarry = room->state;
    for (int64_t i = 0; i < ROCKS && !call->tx->read_only; i++) {
        if (!quarry->rocks[i].back_ms || quarry->rocks[i].back_ms > call->now_ms)
            continue;
        room_change(call, room);
        quarry->rocks[i] = (Rock){0};
        TRY(scene_tell_rock(call, room, i));
    }
    return OK;
}

static Value tile(Arena *arena, const Version *version, const Room *room, int64_t x, int64_t y)
{
    if (x < 0 || y < 0 || x >= QUARRY_SIZE || y >= QUARRY_SIZE)
        return V_NULL;
    return value_copy(arena, V_MAP({"free", v_bool(layout_is_open(x, y))}));
}

static double reach(const Version *version, const Room *room)
{
    return value_number(quarry_config(version), "reach");
}

static double speed(const Version *version, const Room *room, Point at)
{
    return value_number(quarry_config(version), "walk_speed");
}

static int obstacles_at(const void *state, int x, int y)
{
    return 0;
}

const RoomKind QUARRY_ROOM = {.name = "quarry",
                              .state_size = sizeof(Quarry),
                              .advance = advance,
                              .tile = tile,
                              .reach = reach,
                              .speed = speed,
                              .size = QUARRY_SIZE,
                              .obstacles_at = obstacles_at};
