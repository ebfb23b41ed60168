#include "game/colony/fight.h"

#include "game/colony/kinds.h"
#include "game/colony/news.h"
#include "game/colony/power.h"
#include "game/colony/presence.h"
#include "game/colony/sim/march.h"
#include "game/colony/swings.h"
#include "game/colony/views.h"

/* A goblin may have taken a step since the player saw it. */
static const double STEP_TOLERANCE = 1.5;

static Status strike(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    Value fight = value_get(colony_config(call->version), "fight");
    int32_t slot = view_slot(arg_text(call, "goblin"), here.colony->battle->goblin_count);
    int32_t tile = slot == NONE ? NONE : march_tile(here.colony, &here.colony->battle->goblins[slot]);
    if (tile != NONE && swings_distance(call, here.avatar, tile) > value_number(fight, "reach") + STEP_TOLERANCE)
        return refuse(call, "too_far", "That is too far away.");
    Power power;
    TRY(power_of(call, call->player, &power));
    Value player = v_text(call->player);
    TRY(colony_input(call, here.room, "strike",
                     V_MAP({"player", player}, {"goblin", v_int(slot)}, {"attack", v_int(power.attack)},
                           {"defence", v_int(power.defence)})));
    TRY(room_broadcast(call, here.room, "colony.struck",
                       V_MAP({"player", player}, {"goblin", arg(call, "goblin")}, {"damage", v_int(power.attack)})));
    return call_return(
        call, V_MAP({"damage", v_int(power.attack)}, {"health", v_int(here.colony->battle->goblins[slot].health)}));
}

static Status call_raid(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    Value needed = value_get(value_get(colony_config(call->version), "raids"), "callers");
    int64_t present = 0;
    EACH_AVATAR (avatar, here.room)
        present++;
    if (present < needed.integer)
        return refuse_with(call, "too_few", "It takes {count} members here to call a raid.", {"count", needed});
    TRY(news_tell(call, here.room, "raid_called", V_EMPTY_MAP));
    return colony_input(call, here.room, "call_raid", V_EMPTY_MAP);
}

const Command FIGHT_COMMANDS[] = {
    {"colony.strike", "Hits a goblin that is within reach.", strike, FIELDS({"goblin", SCHEMA_NAME, "Its id."}),
     "`damage`, and the `health` that it has left"},
    {"colony.call_raid", "Brings the day's raid forward, for friends who are there together.", call_raid},
    {NULL},
};
