#include "game/colony/room_state.h"

int64_t colony_time_ms(const Room *room, int64_t tick)
{
    return ((const ColonyRoom *)room->state)->founded_ms +
           (tick * SECOND_MS + ROOM_TICKS_PER_SECOND - 1) / ROOM_TICKS_PER_SECOND;
}

int64_t colony_tick_at(const Room *room, int64_t time_ms)
{
    return (time_ms - ((const ColonyRoom *)room->state)->founded_ms) * ROOM_TICKS_PER_SECOND / SECOND_MS;
}

bool colony_is_behind(const Call *call, const Room *room)
{
    return colony_of(room)->tick < colony_tick_at(room, call->now_ms);
}
