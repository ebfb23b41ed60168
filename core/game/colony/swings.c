#include "game/colony/swings.h"

#include "game/colony/kinds.h"
#include "game/colony/power.h"
#include "game/colony/sim/fighters.h"
#include "game/colony/sim/march.h"
#include "game/colony/views.h"

#include <math.h>

double swings_distance(const Call *call, const Avatar *avatar, int32_t tile)
{
    Point at = avatar_place(call->host, avatar);
    return hypot(at.x - view_middle(tile).x, at.y - view_middle(tile).y);
}

/* How near its tile a member must be for a blow that is not an arrow. */
static double reach_of(const Call *call, const Goblin *goblin)
{
    return goblin->kind.role == CHIEF ? goblin->kind.range
                                      : value_number(value_get(colony_config(call->version), "fight"), "swing_reach");
}

/* At the nearest member who is on their feet. */
static Value take_aim(const Call *call, const Room *room, int32_t slot, int32_t tile)
{
    const Goblin *goblin = &colony_of(room)->battle->goblins[slot];
    double nearest = goblin->kind.role == ARCHER ? goblin->kind.range + 1 : reach_of(call, goblin);
    Value input = V_NULL;
    EACH_AVATAR (avatar, room) {
        if (swings_distance(call, avatar, tile) > nearest || fighters_is_down(colony_of(room), avatar->player))
            continue;
        nearest = swings_distance(call, avatar, tile);
        Point at = avatar_place(call->host, avatar);
        input = value_copy(call->arena, V_MAP({"type", v_text("aim")}, {"goblin", v_int(slot)},
                                              {"x", v_int((int64_t)fmin(fmax(at.x, 0), COLONY_SIZE - 1))},
                                              {"y", v_int((int64_t)fmin(fmax(at.y, 0), COLONY_SIZE - 1))}));
    }
    return input;
}

Status swings_due(const Call *call, const Room *room, int32_t slot, Value *input)
{
    const Colony *colony = colony_of(room);
    const Goblin *goblin = &colony->battle->goblins[slot];
    int32_t tile = march_tile(colony, goblin);
    *input = tile != NONE && fighters_is_eager(colony, goblin) ? take_aim(call, room, slot, tile) : V_NULL;
    if (LIST_EMPTY(&room->avatars) || tile == NONE || !goblin->swings_at || goblin->swings_at > colony->tick)
        return OK;
    Value players = V_EMPTY_LIST, defences = V_EMPTY_MAP;
    EACH_AVATAR (avatar, room) {
        Power power;
        if (goblin->aim ? swings_distance(call, avatar, goblin->aim - 1) > ARROW_RADIUS
                        : swings_distance(call, avatar, tile) > reach_of(call, goblin))
            continue;
        TRY(power_of(call, avatar->player, &power));
        value_push(call->arena, &players, v_text(avatar->player));
        value_add(call->arena, &defences, avatar->player, v_int(power.defence));
    }
    *input = value_copy(call->arena, V_MAP({"type", v_text("swing")}, {"goblin", v_int(slot)}, {"players", players},
                                           {"defences", defences}));
    return OK;
}
