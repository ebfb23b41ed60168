#include "game/colony/sim/fighters.h"

#include "base/text.h"
#include "game/colony/sim/march.h"

static Goblin *goblin_in(Colony *colony, Value input)
{
    int64_t index = value_int(input, "goblin");
    Goblin *goblin = index >= 0 && index < colony->battle->goblin_count ? &colony->battle->goblins[index] : NULL;
    return goblin && march_tile(colony, goblin) != NONE ? goblin : NULL;
}

static Fighter *enlist(Colony *colony, const char *player)
{
    Battle *battle = colony->battle;
    Fighter *fighter = battle->fighters;
    while (fighter < battle->fighters + battle->fighter_count && !text_equal(fighter->player, player))
        fighter++;
    if (fighter == battle->fighters + MAX_FIGHTERS)
        return NULL;
    if (fighter == battle->fighters + battle->fighter_count) {
        battle->fighter_count++;
        *fighter = (Fighter){.health = colony->rules->fighter_health};
        TEXT_STORE(fighter->player, player);
    }
    return fighter;
}

Status fighters_strike(Arena *arena, Colony *colony, Value input)
{
    Goblin *goblin = goblin_in(colony, input);
    if (!goblin)
        return refusal(arena, "no_such_goblin", "That goblin is gone.");
    Fighter *fighter = enlist(colony, value_text(input, "player"));
    if (!fighter || !fighter->health)
        return refusal(arena, "knocked_out", "You are in no state to fight.");
    /* Strikes may bunch up by a tick, as honest ones do on their way here. */
    if (colony->tick + 1 < fighter->rested_at)
        return refusal(arena, "too_soon", "Catch your breath first.");
    fighter->rested_at = MAX(fighter->rested_at, colony->tick) + colony->rules->strike_ticks;
    fighter->defence = (int32_t)value_int(input, "defence");
    march_wound(goblin, value_int(input, "attack"));
    if (!goblin->swings_at)
        goblin->swings_at = colony->tick + colony->rules->windup_ticks;
    return OK;
}

bool fighters_is_eager(const Colony *colony, const Goblin *goblin)
{
    return colony->rules->raid_tactics && goblin->phase == MARCHING && !goblin->swings_at &&
           colony->tick >= goblin->rested_at;
}

bool fighters_is_down(const Colony *colony, const char *player)
{
    const Battle *battle = colony->battle;
    for (const Fighter *fighter = battle->fighters; fighter < battle->fighters + battle->fighter_count; fighter++)
        if (text_equal(fighter->player, player))
            return !fighter->health;
    return false;
}

Status fighters_aim(Arena *arena, Colony *colony, Value input)
{
    Goblin *goblin = goblin_in(colony, input);
    if (!goblin || !fighters_is_eager(colony, goblin))
        return refusal(arena, "no_such_goblin", "That goblin is gone.");
    goblin->swings_at = colony->tick + colony->rules->windup_ticks;
    if (goblin->kind.role == ARCHER)
        goblin->aim = tile_of((int32_t)value_int(input, "x"), (int32_t)value_int(input, "y")) + 1;
    return OK;
}

/* An archer stands its ground while it reloads, so it never walks up to someone whom it can shoot. */
static void recover(Colony *colony, Goblin *goblin, Value input)
{
    goblin->rested_at = colony->tick + colony->rules->reload_ticks;
    if (goblin->aim)
        goblin->moves_at = MAX(goblin->moves_at, goblin->rested_at + 2);
    goblin->aim = 0;
    EACH_ITEM (player, value_get(input, "players")) {
        Fighter *fighter = enlist(colony, player->text);
        if (fighter && value_has(value_get(input, "defences"), player->text))
            fighter->defence = (int32_t)value_int(value_get(input, "defences"), player->text);
    }
}

Status fighters_swing(Arena *arena, Colony *colony, Value input)
{
    Battle *battle = colony->battle;
    Goblin *goblin = goblin_in(colony, input);
    if (!goblin || !goblin->swings_at)
        return refusal(arena, "no_such_goblin", "That goblin is gone.");
    goblin->swings_at = 0;
    if (colony->rules->raid_tactics)
        recover(colony, goblin, input);
    for (Fighter *fighter = battle->fighters; fighter < battle->fighters + battle->fighter_count; fighter++) {
        if (!fighter->health || !value_lists(value_get(input, "players"), fighter->player))
            continue;
        fighter->health = MAX(fighter->health - MAX(goblin->kind.hit - fighter->defence, 1), 0);
        fighter->up_at = fighter->health ? 0 : colony->tick + colony->rules->knockout_ticks;
    }
    return OK;
}
