#include "cli/pace/career.h"

#include "base/clock.h"
#include "game/golem/rules/breeding.h"
#include "game/golem/rules/drops.h"
#include "game/golem/rules/worth.h"
#include "game/quarry/progress.h"

enum { DAY_MINUTES = 1440, WALK_MS = 1500, MOST_EGGS = 12, KEPT = 12 };
/* As a parent, this much float is worth as much as one rarity, up to a little more than the last promotion needs. */
enum { FLOAT_PER_RARITY = 1000, FLOAT_MARGIN = 300 };

typedef struct Owned {
    Genes genes;
    Micro power;
    int64_t merit;
    int64_t ready_minute; /* when it has rested, or for an egg when it hatches */
} Owned;

typedef struct Life {
    const GolemRules *rules;
    Value quarry;
    Habits habits;
    Chance *chance;
    Arena *arena;
    Career career;

    int64_t minute, left_minute, mining_ms, dust;
    Total cash, net_parts, toll_parts;
    Progress progress;
    Pity pity;
    Value produced;
    Income full, away;
    Owned golems[2 * KEPT + 1], eggs[MOST_EGGS]; /* golems are in order of power */
    size_t golem_count, egg_count;
} Life;

static void work_out_income(Life *life)
{
    Total power = 0;
    for (size_t i = 0; i < MIN(life->golem_count, (size_t)progress_pedestals(life->quarry, &life->progress)); i++)
        power += life->golems[i].power;
    Multipliers multipliers = worth_multipliers(life->rules, life->produced, life->career.rebirths);
    life->full = worth_income(life->rules, power, multipliers, ONE);
    life->away = worth_income(life->rules, power, multipliers, life->rules->income.away_share);
}

/* They keep the strongest for their pedestals, and of the others the best parents. */
static void dissolve_one(Life *life)
{
    Owned *worst = life->golems + KEPT, *end = life->golems + life->golem_count;
    for (Owned *golem = worst; golem < end; golem++)
        worst = golem->merit < worst->merit ? golem : worst;
    life->dust += life->rules->rarities[worst->genes.rarity].dust;
    memmove(worst, worst + 1, (size_t)(end - worst - 1) * sizeof *worst);
    life->golem_count--;
}

static void gain(Life *life, Genes genes)
{
    int64_t enough = life->rules->promotion.top_float * FLOAT_MAX / ONE + FLOAT_MARGIN;
    Owned golem = {genes, worth_power(life->rules, &genes),
                   genes.rarity * FLOAT_PER_RARITY + MIN(genes.float_value, enough)};
    size_t at = life->golem_count++;
    for (; at && life->golems[at - 1].power < golem.power; at--)
        life->golems[at] = life->golems[at - 1];
    life->golems[at] = golem;
    if (life->golem_count == COUNT_OF(life->golems))
        dissolve_one(life);
    for (int64_t rarity = genes.rarity; rarity && !life->career.reached_minute[rarity]; rarity--)
        life->career.reached_minute[rarity] = life->minute;
    value_set(life->arena, &life->produced, genes.species,
              v_int(value_int(life->produced, genes.species) | INT64_C(1) << genes.rarity));
    work_out_income(life);
}

static void earn(Life *life, Flow flow, Total cash)
{
    life->cash = MIN(life->cash + cash, LEDGER_MAX);
    life->career.flows[flow] += cash;
}

static void spend(Life *life, Flow flow, Total cash)
{
    life->cash -= cash;
    life->career.flows[flow] += cash;
}

static void collect(Life *life, Income income)
{
    life->net_parts += income.net * 60;
    life->toll_parts += income.toll * 60;
    earn(life, FROM_INCOME, life->net_parts / ONE + life->toll_parts / ONE);
    spend(life, TO_UPKEEP, life->toll_parts / ONE);
    life->net_parts %= ONE;
    life->toll_parts %= ONE;
}

static int64_t rock_ms(const Life *life, int64_t zone)
{
    int64_t damage = progress_damage(life->quarry, &life->progress, life->habits.attack);
    int64_t swings = (value_int(progress_zone(life->quarry, zone), "health") + damage - 1) / damage;
    return WALK_MS + swings * value_int(life->quarry, "swing");
}

static void mine(Life *life)
{
    int64_t zone = progress_zones(&life->progress), each_ms = rock_ms(life, zone);
    int64_t cash = progress_rock_cash(life->quarry, &life->progress, zone);
    DropTable table = drop_table(life->rules, zone, life->habits.passes);
    for (life->mining_ms += MINUTE_MS; life->mining_ms >= each_ms; life->mining_ms -= each_ms) {
        life->progress.rocks++;
        earn(life, FROM_MINING, cash);
        if (drop_happens(&table, life->chance)) {
            life->career.drops++;
            gain(life, drop_roll(life->rules, &table, life->chance));
        }
    }
}

static bool buy(Life *life, Upgrade upgrade)
{
    Offer offer = progress_offer(life->quarry, &life->progress, upgrade);
    if (offer.sold_out || offer.cash > life->cash / 2 || offer.dust > life->dust || offer.rocks > life->progress.rocks)
        return false;
    spend(life, TO_UPGRADES, offer.cash);
    life->dust -= offer.dust;
    life->progress.bought[upgrade]++;
    work_out_income(life);
    int64_t *finished = upgrade == NEXT_ZONE ? &life->career.last_zone_minute : &life->career.last_pedestal_minute;
    if (upgrade <= PEDESTAL && !*finished && progress_offer(life->quarry, &life->progress, upgrade).sold_out)
        *finished = life->minute;
    return true;
}

static void shop(Life *life)
{
    if (life->cash >= progress_rebirth_cost(life->quarry, life->career.rebirths)) {
        spend(life, TO_REBIRTH, life->cash);
        life->career.rebirths++;
        life->progress = (Progress){.bought[PEDESTAL] = life->progress.bought[PEDESTAL], .rocks = life->progress.rocks};
        work_out_income(life);
    }
    for (Upgrade upgrade = 0; upgrade < UPGRADES;)
        upgrade = buy(life, upgrade) ? upgrade : upgrade + 1;
}

static Owned *best_rested(Life *life, const Owned *other)
{
    Owned *best = NULL;
    for (Owned *golem = life->golems; golem < life->golems + life->golem_count; golem++)
        if (golem != other && golem->ready_minute <= life->minute && (!best || golem->merit > best->merit))
            best = golem;
    return best;
}

static int64_t minute_after(const Life *life, int64_t ms)
{
    return life->minute + MAX((ms + MINUTE_MS - 1) / MINUTE_MS, 1);
}

static void breed(Life *life)
{
    const GolemRules *rules = life->rules;
    while ((int64_t)life->egg_count < (life->habits.passes ? rules->breeding.crest_slots : rules->breeding.slots)) {
        Owned *a = best_rested(life, NULL), *b = best_rested(life, a);
        if (!a || !b)
            return;
        Pair pair = {&a->genes, &b->genes};
        BreedTerms terms = breed_terms(rules, pair, life->habits.passes);
        if (terms.cost > life->cash)
            return;
        spend(life, TO_BREEDING, terms.cost);
        life->career.breeds++;
        a->ready_minute = b->ready_minute = minute_after(life, terms.cooldown_ms);
        life->eggs[life->egg_count++] = (Owned){breed_roll(rules, pair, &life->pity, life->chance).genes,
                                                .ready_minute = minute_after(life, terms.time_ms)};
    }
}

static void hatch(Life *life)
{
    for (size_t i = life->egg_count; i--;) {
        if (life->eggs[i].ready_minute > life->minute)
            continue;
        gain(life, life->eggs[i].genes);
        life->eggs[i] = life->eggs[--life->egg_count];
    }
}

Career career_play(const GolemRules *rules, Value quarry, Habits habits, int64_t days, Chance *chance)
{
    SCRATCH(arena);
    Life life = {rules, quarry, habits, chance, &arena, .produced = V_EMPTY_MAP};
    for (life.minute = 1; life.minute <= days * DAY_MINUTES; life.minute++) {
        if ((life.minute - 1) * habits.sessions % DAY_MINUTES >= habits.minutes) {
            if ((life.minute - life.left_minute) * MINUTE_MS <= rules->income.away_ms)
                collect(&life, life.away);
            continue;
        }
        life.left_minute = life.minute;
        hatch(&life);
        collect(&life, life.full);
        mine(&life);
        breed(&life);
        shop(&life);
    }
    return life.career;
}
