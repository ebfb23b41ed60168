#include "game/golem/rules/drops.h"

#include <inttypes.h>
#include <math.h>

bool roll_under(Chance *chance, Micro probability)
{
    return (Micro)chance_below(chance, ONE) < probability;
}

size_t roll_weighted(Chance *chance, const Micro *weights, size_t count)
{
    Micro total = 0;
    for (size_t i = 0; i < count; i++)
        total += weights[i];
    Micro roll = (Micro)chance_below(chance, (uint64_t)MAX(total, 1));
    size_t index = 0;
    while (index < count && (roll -= weights[index]) >= 0)
        index++;
    return index;
}

const char *seed_draw(Arena *arena, Chance *chance)
{
    uint64_t high = chance_next(chance), low = chance_next(chance);
    return arena_format(arena, "%016" PRIx64 "%016" PRIx64, high, low);
}

Chance seed_chance(const char *seed)
{
    Chance chance = {0};
    ASSERT(strlen(seed) == sizeof chance.key);
    memcpy(chance.key, seed, sizeof chance.key);
    return chance;
}

DropTable drop_table(const GolemRules *rules, int64_t zone, bool lucky)
{
    DropTable table = {lucky ? rules->drops.lucky_chance : rules->drops.chance, lucky ? 2 : 1};
    for (size_t rarity = 1; rarity <= RARITIES; rarity++)
        table.rarities[rarity] = zone >= rules->rarities[rarity].from_zone ? rules->rarities[rarity].weight : 0;
    for (size_t i = 0; i < rules->species_count; i++)
        table.species[i] = rules->species[i].weight;
    return table;
}

static bool covers(Value event, int64_t zone)
{
    EACH_ITEM (listed, value_get(event, "zones"))
        if (listed->integer == zone)
            return true;
    return !value_has(event, "zones");
}

void drop_table_alter(const GolemRules *rules, DropTable *table, int64_t zone, Value event)
{
    if (!covers(event, zone))
        return;
    table->chance = MIN(table->chance * micro_of(value_get(event, "chance")) / ONE, ONE);
    EACH_ENTRY (weight, value_get(event, "rarities"))
        table->rarities[rarity_find(rules, weight->key)] = micro_of(weight->value);
    EACH_ENTRY (weight, value_get(event, "species"))
        table->species[species_find(rules, weight->key) - rules->species] = micro_of(weight->value);
}

double drop_share(const DropTable *table, int64_t rarity)
{
    Micro below = 0, total = 0;
    for (int64_t other = 1; other <= RARITIES; other++) {
        below += other < rarity ? table->rarities[other] : 0;
        total += table->rarities[other];
    }
    double rolls = (double)table->rarity_rolls, all = (double)MAX(total, 1);
    return pow((double)(below + table->rarities[rarity]) / all, rolls) - pow((double)below / all, rolls);
}

static bool has_weight(const Micro *weights, size_t count)
{
    while (count && !weights[count - 1])
        count--;
    return count;
}

bool drop_happens(const DropTable *table, Chance *chance)
{
    return roll_under(chance, table->chance) && has_weight(table->rarities, RARITIES + 1) &&
           has_weight(table->species, MAX_SPECIES);
}

Genes drop_roll(const GolemRules *rules, const DropTable *table, Chance *chance)
{
    Micro least = ONE;
    for (int i = 0; i < 3; i++) {
        Micro u = (Micro)chance_below(chance, ONE);
        least = MIN(least, u);
    }
    Genes genes = {rules->species[roll_weighted(chance, table->species, rules->species_count)].id,
                   .float_value = (int64_t)divide_rounding(least, ONE / FLOAT_MAX)};
    for (int64_t i = 0; i < table->rarity_rolls; i++) {
        int64_t rarity = (int64_t)roll_weighted(chance, table->rarities, RARITIES + 1);
        genes.rarity = MAX(genes.rarity, rarity);
    }
    return genes;
}
