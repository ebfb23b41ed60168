#include "game/colony/sim/battle.h"

#include "game/colony/sim/guests.h"
#include "game/colony/sim/march.h"
#include "game/colony/sim/stock.h"

enum {
    GOBLINS_PER_WAVE = 8,
    WAVE_TICKS = 60,
    FILE_TICKS = 4, /* between one goblin and the next */
    ARROW_TICKS = 3,
};

int32_t battle_size(const Colony *colony)
{
    const Rules *rules = colony->rules;
    int32_t grown = colony->level - 1 + colony_population(colony) / MAX(rules->colonists_per_goblin, 1);
    return MIN(rules->fewest_goblins + (colony->raids_won + colony->raids_lost ? grown : 0), MAX_GOBLINS);
}

/* The chief comes last, and never in the first raid. */
GoblinKind battle_goblin_kind(const Colony *colony, int32_t number, int32_t size)
{
    const Rules *rules = colony->rules;
    GoblinKind kind = rules->goblins[0];
    int32_t rarest = 0;
    bool may_lead = number == size && colony->raids_won + colony->raids_lost;
    for (const GoblinKind *other = rules->goblins; other < rules->goblins + rules->goblin_kind_count; other++) {
        int32_t rarity = other->role == CHIEF ? INT32_MAX : other->every;
        bool fits = other->role == CHIEF ? may_lead : number % other->every == 0;
        if (fits && other->level <= colony->level && rarity > rarest) {
            kind = *other;
            rarest = rarity;
        }
    }
    kind.health += kind.health * rules->goblin_growth_percent * (colony->level - 1) / 100;
    return kind;
}

void battle_begin(Colony *colony)
{
    Battle *battle = colony->battle;
    *battle = (Battle){
        .goblin_count = battle_size(colony), .began_at = colony->tick, .has_tactics = colony->rules->raid_tactics};
    int32_t waves = MIN(1 + (battle->goblin_count - 1) / GOBLINS_PER_WAVE, MAX_WAVES);
    for (int wave = 0; wave < MAX_WAVES; wave++)
        battle->origins[wave] = march_choose_origin(colony);
    for (int32_t i = 0; i < battle->goblin_count; i++) {
        GoblinKind kind = battle_goblin_kind(colony, i + 1, battle->goblin_count);
        battle->goblins[i] = (Goblin){.kind = kind,
                                      .phase = COMING,
                                      .wave = i % waves,
                                      .health = kind.health,
                                      .moves_at = colony->tick + i % waves * WAVE_TICKS + i / waves * FILE_TICKS};
    }
    if (battle->has_tactics)
        march_choose_targets(colony);
    march_find_routes(colony);
    colony_report(colony, (News){NEWS_RAID, battle->goblin_count});
}

/* At the weakest in range, so that arrows are not spread thin. */
static int8_t shoot(Colony *colony, const Building *tower)
{
    const BuildingKind *kind = kind_of(colony, tower);
    Goblin *goblins = colony->battle->goblins, *target = NULL;
    for (Goblin *goblin = goblins; goblin < goblins + colony->battle->goblin_count; goblin++) {
        int32_t tile = march_tile(colony, goblin);
        /* In half tiles, to measure from the middle of each. */
        int32_t across = 2 * (tile % COLONY_SIZE - tower->x) + 1 - tower->width,
                down = 2 * (tile / COLONY_SIZE - tower->y) + 1 - tower->height;
        if (tile != NONE && across * across + down * down <= 4 * kind->range * kind->range &&
            (!target || goblin->health < target->health))
            target = goblin;
    }
    if (!target)
        return NONE;
    int32_t damage = kind->attack;
    EACH_COLONIST (const Colonist, guard, colony)
        damage += guard->job == tower - colony->buildings && !guard->waiting ? kind->guard_attack : 0;
    march_wound(target, tower->damaged ? (damage + 1) / 2 : damage);
    return (int8_t)(target - goblins);
}

/* Returns how many it damaged. The Mill is too stout. */
static int32_t vandalise(Colony *colony, int32_t wanted)
{
    int32_t whole[MAX_BUILDINGS], count = 0, damaged = 0;
    for (int32_t slot = 1; slot < colony->building_slots; slot++)
        if (colony->buildings[slot].stands && !colony->buildings[slot].damaged)
            whole[count++] = slot;
    for (; count && damaged < wanted; damaged++) {
        uint64_t chosen = rng_below(&colony->rng, (uint64_t)count);
        colony->buildings[whole[chosen]].damaged = true;
        whole[chosen] = whole[--count];
    }
    return damaged;
}

static bool has_got_away(const Goblin *goblin)
{
    return (goblin->phase == FLEEING || goblin->phase == ESCAPED) && !goblin->routed;
}

/* Archers and wreckers fight on, or beating the chief at the door would win a raid without a step being taken. */
static void rout(Battle *battle)
{
    for (Goblin *goblin = battle->goblins; goblin < battle->goblins + battle->goblin_count; goblin++) {
        if (goblin->phase > MARCHING || goblin->kind.role != LOOTER)
            continue;
        goblin->phase = goblin->phase == COMING ? ESCAPED : FLEEING;
        goblin->routed = true;
        goblin->batters = 0;
    }
}

static uint8_t break_walls(Colony *colony)
{
    uint8_t count = 0;
    for (const Dent *dent = colony->battle->dents; dent < colony->battle->dents + colony->battle->dent_count; dent++) {
        if (!march_is_breached(colony, dent->tile))
            continue;
        colony->walls[dent->tile] |= WALL_BROKEN;
        count++;
    }
    return count;
}

/* Otherwise a colony that won each raid would still lose its towers, one by one, while its members were away. */
static void mend_targets(Colony *colony)
{
    const Battle *battle = colony->battle;
    for (const Goblin *goblin = battle->goblins; goblin < battle->goblins + battle->goblin_count; goblin++)
        if (goblin->target)
            colony->buildings[goblin->target].damaged = false;
}

static void conclude(Colony *colony)
{
    const Battle *battle = colony->battle;
    News news = {NEWS_RAID_END, battle->goblin_count, .damaged = battle->wrecked, .breaches = break_walls(colony)};
    int64_t weight = 0, escaped_weight = 0;
    for (const Goblin *goblin = battle->goblins; goblin < battle->goblins + battle->goblin_count; goblin++) {
        weight += MAX(goblin->kind.weight, 1);
        escaped_weight += has_got_away(goblin) ? MAX(goblin->kind.weight, 1) : 0;
        news.escaped += has_got_away(goblin);
        news.had_chief |= goblin->kind.role == CHIEF;
        news.chief_escaped |= goblin->kind.role == CHIEF && goblin->phase != BEATEN;
    }
    news.won = escaped_weight * 100 <= weight * colony->rules->escape_percent;
    if (news.won)
        mend_targets(colony);
    memset(colony->battle, 0, sizeof *colony->battle);
    if (news.won) {
        colony->raids_won++;
        news.damaged = 0;
        news.xp = news.number * colony->rules->goblin_xp;
    } else {
        colony->raids_lost++;
        news.stolen_percent = colony->rules->theft_percent * news.escaped / news.number;
        news.damaged += vandalise(colony, 1 + news.escaped / 5 - news.damaged);
        for (Resource *each = colony->resources; each < colony->resources + MAX_RESOURCES; each++)
            each->stock -= (int32_t)((int64_t)each->stock * news.stolen_percent / 100);
    }
    colony_report(colony, news);
    stock_gain_xp(colony, news.xp);
    guests_hear_of_raid(colony, news.won);
}

bool battle_step(Colony *colony)
{
    Battle *battle = colony->battle;
    for (Fighter *fighter = battle->fighters; fighter < battle->fighters + battle->fighter_count; fighter++)
        if (!fighter->health && colony->tick >= fighter->up_at)
            fighter->health = colony->rules->fighter_health;
    for (int32_t i = 0; i < battle->goblin_count; i++)
        march_move(colony, &battle->goblins[i]);
    memset(colony->battle->shots, NONE, sizeof colony->battle->shots);
    for (int32_t slot = (int32_t)(colony->tick % ARROW_TICKS); slot < colony->building_slots; slot += ARROW_TICKS)
        if (colony->buildings[slot].stands && kind_of(colony, &colony->buildings[slot])->attack)
            colony->battle->shots[slot] = shoot(colony, &colony->buildings[slot]);

    int32_t gone = 0;
    for (const Goblin *goblin = battle->goblins; goblin < battle->goblins + battle->goblin_count; goblin++) {
        gone += goblin->phase >= BEATEN;
        if (goblin->kind.role == CHIEF && goblin->phase == BEATEN)
            rout(battle);
    }
    if (gone < battle->goblin_count && colony->tick - battle->began_at < BATTLE_LONGEST_TICKS)
        return true;
    conclude(colony);
    return false;
}
