#include "game/colony/sim/battle.h"

#include "base/text.h"
#include "game/colony/sim/guests.h"
#include "game/colony/sim/stock.h"
#include "game/colony/sim/ways.h"

enum {
    ORIGIN_TILES = 20,
    GOBLINS_PER_WAVE = 8,
    WAVE_TICKS = 60,
    FILE_TICKS = 4, /* between one goblin and the next */
    LOOTING_TICKS = 12,
    ARROW_TICKS = 3,
    SWING_LAPSES_TICKS = 3, /* with nobody there to say whom it hits */
};

int32_t battle_size(const Colony *colony)
{
    const Rules *rules = &colony->rules;
    int32_t grown = colony->level - 1 + colony_population(colony) / MAX(rules->colonists_per_goblin, 1);
    return MIN(rules->fewest_goblins + (colony->raids_won + colony->raids_lost ? grown : 0), MAX_GOBLINS);
}

/* Goblins climb over whatever is in the way, up to the nearest ground from which the door can be reached. */
static int32_t choose_origin(Colony *colony)
{
    int32_t along = (int32_t)rng_below(&colony->rng, 2 * ORIGIN_TILES + 1) - ORIGIN_TILES;
    uint64_t side = rng_below(&colony->rng, 4);
    int32_t out = side & 1 ? ORIGIN_TILES : -ORIGIN_TILES, door = colony->ways.door;
    int32_t tile = ways_nearest_reachable(colony, door + (side & 2 ? tile_of(along, out) : tile_of(out, along)));
    /* No step is shorter than 10, so this many fit in a route. */
    return ways_within(colony, tile, 10 * (MAX_ROUTE_TILES - 1));
}

void battle_find_routes(Colony *colony)
{
    Ways *ways = &colony->ways;
    for (int wave = 0; colony->battle.goblin_count && wave < MAX_WAVES; wave++) {
        int32_t tile = ways_nearest_reachable(colony, colony->battle.origins[wave]), length = 0;
        for (; tile != ways->door && length < MAX_ROUTE_TILES - 1; tile = ways_downhill(colony, tile))
            ways->routes[wave][length++] = (int16_t)tile;
        ways->routes[wave][length] = (int16_t)tile;
        ways->route_lengths[wave] = length + 1;
    }
    memset(colony->shots, NONE, sizeof colony->shots);
}

static GoblinKind kind_of_goblin(const Colony *colony, int32_t number)
{
    const Rules *rules = &colony->rules;
    GoblinKind kind = rules->goblins[0];
    int32_t rarest = 0;
    for (const GoblinKind *other = rules->goblins; other < rules->goblins + rules->goblin_kind_count; other++) {
        if (number % other->every == 0 && other->every > rarest) {
            kind = *other;
            rarest = other->every;
        }
    }
    kind.health += kind.health * rules->goblin_growth_percent * (colony->level - 1) / 100;
    return kind;
}

void battle_begin(Colony *colony)
{
    Battle *battle = &colony->battle;
    *battle = (Battle){.goblin_count = battle_size(colony), .began_at = colony->tick};
    int32_t waves = MIN(1 + (battle->goblin_count - 1) / GOBLINS_PER_WAVE, MAX_WAVES);
    for (int wave = 0; wave < MAX_WAVES; wave++)
        battle->origins[wave] = choose_origin(colony);
    for (int32_t i = 0; i < battle->goblin_count; i++) {
        GoblinKind kind = kind_of_goblin(colony, i + 1);
        battle->goblins[i] = (Goblin){.kind = kind,
                                      .phase = COMING,
                                      .wave = i % waves,
                                      .health = kind.health,
                                      .moves_at = colony->tick + i % waves * WAVE_TICKS + i / waves * FILE_TICKS};
    }
    battle_find_routes(colony);
    colony_report(colony, (News){NEWS_RAID, battle->goblin_count});
}

int32_t battle_goblin_tile(const Colony *colony, const Goblin *goblin)
{
    if (goblin->phase != MARCHING && goblin->phase != FLEEING)
        return NONE;
    return colony->ways.routes[goblin->wave][MIN(goblin->step, colony->ways.route_lengths[goblin->wave] - 1)];
}

static void wound(Goblin *goblin, int64_t damage)
{
    goblin->health = (int32_t)MAX(goblin->health - damage, 0);
    if (!goblin->health)
        goblin->phase = BEATEN;
}

static void move(Colony *colony, Goblin *goblin)
{
    if (goblin->swings_at && colony->tick >= goblin->swings_at + SWING_LAPSES_TICKS)
        goblin->swings_at = 0;
    if (goblin->phase >= BEATEN || goblin->swings_at || colony->tick < goblin->moves_at)
        return;
    int32_t last = colony->ways.route_lengths[goblin->wave] - 1;
    goblin->moves_at = colony->tick + goblin->kind.step_ticks;
    if (goblin->phase == COMING)
        goblin->phase = MARCHING;
    else if (goblin->phase == MARCHING && goblin->step >= last)
        goblin->phase = FLEEING;
    else if (goblin->phase == FLEEING && goblin->step == 0)
        goblin->phase = ESCAPED;
    else
        goblin->step += goblin->phase == MARCHING ? 1 : -1;
    if (goblin->phase == MARCHING && goblin->step >= last)
        goblin->moves_at = colony->tick + LOOTING_TICKS;
}

/* At the weakest in range, so that arrows are not spread thin. */
static int8_t shoot(Colony *colony, const Building *tower)
{
    const BuildingKind *kind = kind_of(colony, tower);
    Goblin *goblins = colony->battle.goblins, *target = NULL;
    for (Goblin *goblin = goblins; goblin < goblins + colony->battle.goblin_count; goblin++) {
        int32_t tile = battle_goblin_tile(colony, goblin);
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
    wound(target, tower->damaged ? (damage + 1) / 2 : damage);
    return (int8_t)(target - goblins);
}

/* Returns how many it damaged. The Mill is too stout. */
static int32_t vandalise(Colony *colony, int32_t wanted)
{
    int32_t whole[MAX_BUILDINGS], count = 0, damaged = 0;
    for (int32_t slot = 1; slot < MAX_BUILDINGS; slot++)
        if (colony->buildings[slot].stands && !colony->buildings[slot].damaged)
            whole[count++] = slot;
    for (; count && damaged < wanted; damaged++) {
        uint64_t chosen = rng_below(&colony->rng, (uint64_t)count);
        colony->buildings[whole[chosen]].damaged = true;
        whole[chosen] = whole[--count];
    }
    return damaged;
}

static void conclude(Colony *colony, int32_t escaped)
{
    News news = {NEWS_RAID_END, colony->battle.goblin_count, .escaped = escaped};
    colony->battle = (Battle){0};
    if (escaped * 100 <= news.number * colony->rules.escape_percent) {
        colony->raids_won++;
        news.won = true;
        news.xp = news.number * colony->rules.goblin_xp;
    } else {
        colony->raids_lost++;
        news.stolen_percent = colony->rules.theft_percent * escaped / news.number;
        news.damaged = vandalise(colony, 1 + escaped / 5);
        for (Resource *each = colony->resources; each < colony->resources + MAX_RESOURCES; each++)
            each->stock -= (int32_t)((int64_t)each->stock * news.stolen_percent / 100);
    }
    colony_report(colony, news);
    stock_gain_xp(colony, news.xp);
    guests_hear_of_raid(colony, news.won);
}

bool battle_step(Colony *colony)
{
    Battle *battle = &colony->battle;
    for (Fighter *fighter = battle->fighters; fighter < battle->fighters + battle->fighter_count; fighter++)
        if (!fighter->health && colony->tick >= fighter->up_at)
            fighter->health = colony->rules.fighter_health;
    for (int32_t i = 0; i < battle->goblin_count; i++)
        move(colony, &battle->goblins[i]);
    memset(colony->shots, NONE, sizeof colony->shots);
    for (int32_t slot = (int32_t)(colony->tick % ARROW_TICKS); slot < MAX_BUILDINGS; slot += ARROW_TICKS)
        if (colony->buildings[slot].stands && kind_of(colony, &colony->buildings[slot])->attack)
            colony->shots[slot] = shoot(colony, &colony->buildings[slot]);

    int32_t beaten = 0, fleeing = 0, escaped = 0;
    for (int32_t i = 0; i < battle->goblin_count; i++) {
        beaten += battle->goblins[i].phase == BEATEN;
        fleeing += battle->goblins[i].phase == FLEEING;
        escaped += battle->goblins[i].phase == ESCAPED;
    }
    if (beaten + escaped < battle->goblin_count && colony->tick - battle->began_at < BATTLE_LONGEST_TICKS)
        return true;
    conclude(colony, fleeing + escaped);
    return false;
}

static Goblin *goblin_in(Colony *colony, Value input)
{
    int64_t index = value_int(input, "goblin");
    Goblin *goblin = index >= 0 && index < colony->battle.goblin_count ? &colony->battle.goblins[index] : NULL;
    return goblin && battle_goblin_tile(colony, goblin) != NONE ? goblin : NULL;
}

static Fighter *enlist(Colony *colony, const char *player)
{
    Battle *battle = &colony->battle;
    Fighter *fighter = battle->fighters;
    while (fighter < battle->fighters + battle->fighter_count && !text_equal(fighter->player, player))
        fighter++;
    if (fighter == battle->fighters + MAX_FIGHTERS)
        return NULL;
    if (fighter == battle->fighters + battle->fighter_count) {
        battle->fighter_count++;
        *fighter = (Fighter){.health = colony->rules.fighter_health};
        TEXT_STORE(fighter->player, player);
    }
    return fighter;
}

Status battle_strike(Arena *arena, Colony *colony, Value input)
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
    fighter->rested_at = MAX(fighter->rested_at, colony->tick) + colony->rules.strike_ticks;
    fighter->defence = (int32_t)value_int(input, "defence");
    wound(goblin, value_int(input, "attack"));
    if (!goblin->swings_at)
        goblin->swings_at = colony->tick + colony->rules.windup_ticks;
    return OK;
}

Status battle_swing(Arena *arena, Colony *colony, Value input)
{
    Battle *battle = &colony->battle;
    Goblin *goblin = goblin_in(colony, input);
    if (!goblin || !goblin->swings_at)
        return refusal(arena, "no_such_goblin", "That goblin is gone.");
    goblin->swings_at = 0;
    for (Fighter *fighter = battle->fighters; fighter < battle->fighters + battle->fighter_count; fighter++) {
        if (!fighter->health || !value_lists(value_get(input, "players"), fighter->player))
            continue;
        fighter->health = MAX(fighter->health - MAX(goblin->kind.hit - fighter->defence, 1), 0);
        fighter->up_at = fighter->health ? 0 : colony->tick + colony->rules.knockout_ticks;
    }
    return OK;
}
