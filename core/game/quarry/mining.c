#include "game/quarry/mining.h"

#include "features/items/inventory.h"
#include "features/world/reach.h"
#include "game/enchant/gear.h"
#include "game/golem/content.h"
#include "game/golem/drop_events.h"
#include "game/golem/holdings.h"
#include "game/golem/keeper.h"
#include "game/golem/views.h"
#include "game/quarry/miner.h"
#include "game/quarry/room.h"
#include "game/quarry/scene.h"
#include "game/quarry/settings.h"
#include "session/accounts.h"
#include "session/locales.h"

/* Two may come together, as honest ones do after a late message. */
enum { SWINGS_AT_ONCE = 2 };

static Status describe_drop(Call *call)
{
    const Golem *golem = call_data(call, Golem);
    Value name = content_species_name(call, golem->genes.species);
    return call_return(call,
                       V_MAP({"player", v_text(golem->owner)}, {"rock", arg(call, "rock")},
                             {"rarity", v_int(golem->genes.rarity)}, {"figure", views_figure(call, &golem->genes)},
                             {"name", v_text(translate(call->arena, call->version, call_locale(call), name))}));
}

/* Each rock takes the same draws from the server's stream, so a pass changes no other roll. */
static Status roll_drop(Call *call, const Room *room, int64_t zone, Value *fields)
{
    bool lucky;
    int64_t space;
    TRY(keeper_has_pass(call, call->player, HUNTERS_LUCK, &lucky));
    DropTable table = drop_events_table(call->version, &call->host->clock.calendar, call->now_ms, zone, lucky);
    Golem golem = {.origin = "mine", .seed = seed_draw(call->arena, &call->host->chance)};
    if (!drop_happens(&table, &call->host->chance))
        return OK;
    TRY(golem_room(call, call->player, &space));
    if (!space) {
        value_add(call->arena, fields, "missed", v_bool(true));
        return call_add(call, "missed", v_bool(true));
    }
    Chance chance = seed_chance(golem.seed);
    golem.genes = drop_roll(golem_rules(call->version), &table, &chance);
    TRY(golem_give(call, call->player, &golem, BY_MINING, "quarry.drop"));
    value_add(call->arena, fields, "golem", views_golem(call, &golem));
    TRY(call_add(call, "golem", v_text(golem.uid)));
    Call inner = *call;
    inner.data = CALL_DATA(Golem, &golem);
    return scene_tell_each(&inner, room, "quarry.dropped", describe_drop);
}

static Status reward(Call *call, const Room *room, Miner *miner, int64_t zone, int64_t cash)
{
    miner->progress.rocks++;
    TRY(miner_save(call, call->player, miner));
    TRY(inventory_give(call, call->player, CASH, cash, "quarry.mining"));
    TRY(call_add(call, "cash", v_int(cash)));
    Value fields = V_MAP({"zone", v_int(zone)}, {"cash", v_int(cash)});
    TRY(roll_drop(call, room, zone, &fields));
    return player_emit(call, "quarry.rock_broken", call->player, fields);
}

static Status find_rock(Call *call, const Stand *stand, const Miner *miner, int64_t *rock)
{
    char *end;
    *rock = strtoll(arg_text(call, "rock"), &end, 10);
    if (*end || *rock < 0 || *rock >= ROCKS)
        return refuse(call, "no_such_rock", "There is no rock there.");
    TRY(quarry_reach(call, stand, layout_rock(*rock)));
    if (layout_zone_of(*rock) > progress_zones(&miner->progress))
        return refuse(call, "zone_locked", "You have not unlocked this zone yet.");
    if (stand->seat->theft.carrying)
        return refuse(call, "hands_full", "Your hands are full.");
    TRY(QUARRY_ROOM.advance(call, stand->room));
    return stand->quarry->rocks[*rock].back_ms ? refuse(call, "rock_broken", "That rock is only rubble for now.") : OK;
}

static Status mine(Call *call)
{
    Value config = quarry_config(call->version);
    Stand stand;
    Miner miner;
    int64_t rock, attack;
    TRY(quarry_require(call, &stand));
    TRY(miner_load(call, call->player, &miner));
    TRY(find_rock(call, &stand, &miner, &rock));
    TRY(cooldown_take(call, "quarry.mine", value_int(config, "swing"), SWINGS_AT_ONCE));
    TRY(gear_attack(call, call->player, &attack));

    int64_t zone = layout_zone_of(rock), damage = progress_damage(config, &miner.progress, attack);
    int64_t health = MAX(scene_rock_health(call->version, stand.quarry, rock) - damage, 0),
            cash = progress_rock_cash(config, &miner.progress, zone);
    room_change(call, stand.room);
    stand.quarry->rocks[rock].damage += damage;
    Value struck = V_MAP({"player", v_text(call->player)}, {"rock", arg(call, "rock")}, {"damage", v_int(damage)});
    if (!health) {
        stand.quarry->rocks[rock].back_ms = call->now_ms + value_int(progress_zone(config, zone), "respawn");
        value_add(call->arena, &struck, "cash", v_int(cash));
    }
    TRY(room_broadcast(call, stand.room, "quarry.struck", struck));
    TRY(scene_tell_rock(call, stand.room, rock));
    TRY(call_return(call, V_MAP({"damage", v_int(damage)}, {"health", v_int(health)})));
    return health ? OK : reward(call, stand.room, &miner, zone, cash);
}

const Command MINING_COMMANDS[] = {
    {"quarry.mine", "Swings at a rock that is within reach.", mine, FIELDS({"rock", SCHEMA_NAME, "Its id."}),
     "`damage` and the rock's `health`; if it broke, `cash`, and perhaps the uid of a `golem`, or `missed` for want of "
     "room"},
    {NULL},
};
