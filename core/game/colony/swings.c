#include "game/colony/swings.h"

#include "game/colony/kinds.h"
#include "game/colony/sim/battle.h"
#include "game/colony/views.h"

#include <math.h>

double swings_distance(const Call *call, const Avatar *avatar, int32_t tile)
{
    Point at = avatar_place(call->host, avatar);
    return hypot(at.x - view_middle(tile).x, at.y - view_middle(tile).y);
}

Value swings_due(const Call *call, const Room *room, int32_t slot)
{
    const Colony *colony = colony_of(room);
    const Goblin *goblin = &colony->battle.goblins[slot];
    int32_t tile = battle_goblin_tile(colony, goblin);
    if (LIST_EMPTY(&room->avatars) || tile == NONE || !goblin->swings_at || goblin->swings_at > colony->tick)
        return V_NULL;
    double reach = value_number(value_get(colony_config(call->version), "fight"), "swing_reach");
    Value players = V_EMPTY_LIST;
    EACH_AVATAR (avatar, room)
        if (swings_distance(call, avatar, tile) <= reach)
            value_push(call->arena, &players, v_text(avatar->player));
    return value_copy(call->arena, V_MAP({"goblin", v_int(slot)}, {"players", players}));
}
