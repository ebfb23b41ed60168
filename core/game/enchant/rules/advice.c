#include "game/enchant/rules/advice.h"

typedef struct Adviser {
    Arena *arena;
    const Scroll *scroll;
    Value *warnings;
} Adviser;

PRINTF_LIKE(3) static void advise(const Adviser *adviser, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_format(adviser->arena, "%s:%d: scroll %s: %s", adviser->scroll->path, line,
                                    adviser->scroll->id, arena_vformat(adviser->arena, format, arguments));
    va_end(arguments);
    if (!value_lists(*adviser->warnings, text))
        value_push(adviser->arena, adviser->warnings, v_text(text));
}

static double percent(int32_t millionths)
{
    return (double)millionths / PERCENT;
}

/* The first level that this row decides and at which a failure costs more than the scroll, or 0. */
static int first_risk(const Scroll *scroll, const ChanceRow *row, Kind kind)
{
    int last = row + 1 < scroll->rows + scroll->row_count ? row[1].from - 1 : LEVEL_LIMIT;
    for (int level = row->from; level <= MIN(last, scroll_cap(scroll, kind)); level++) {
        Odds odds;
        if (scroll_odds(scroll, kind, level - 1, NO_VIP, &odds) && odds.on_failure != odds.level)
            return level;
    }
    return 0;
}

static void check_certainty(const Adviser *adviser, const OddsTable *table, const ChanceRow *row, Kind kind)
{
    Odds odds;
    int level = row->chance[kind] < CERTAIN ? first_risk(adviser->scroll, row, kind) : 0;
    if (!level || !scroll_odds(adviser->scroll, kind, level - 1, NO_VIP, &odds))
        return;
    if (odds.chance == CERTAIN) {
        advise(adviser, row->line, "chanceBonus is added in points, and makes the risky level %d certain", level);
        return;
    }
    EACH_TIER (tier, table)
        if (scroll_odds(adviser->scroll, kind, level - 1, tier->multiplier, &odds) && odds.chance == CERTAIN)
            advise(adviser, row->line, "the VIP tier \"%s\" makes the risky level %d certain; lower %g%% or the tier",
                   tier->name, level, percent(row->chance[kind]));
}

static void check_rows(const Adviser *adviser, const OddsTable *table, Kind kind)
{
    const Scroll *scroll = adviser->scroll;
    int own_cap = scroll->own_cap[kind_target(kind)];
    int32_t best = 0;
    EACH_ROW (row, scroll) {
        int32_t chance = row->chance[kind];
        best = MAX(best, chance);
        if (own_cap && row->from > own_cap && kind_target(kind) == scroll->target)
            advise(adviser, row->line, "this row is never used, since the cap is +%d", own_cap);
        else if (row->from > scroll->server_cap)
            advise(adviser, row->line, "this row is never used, since enchant.max_level is %d", scroll->server_cap);
        if (row->from > scroll_cap(scroll, kind))
            continue;
        if (row + 1 < scroll->rows + scroll->row_count && row[1].from <= scroll->min_level + 1)
            advise(adviser, row->line, "this row is never used, since minLevel is %d", scroll->min_level);
        if (row > scroll->rows && chance && chance < PERCENT && row[-1].chance[kind] >= 100 * chance)
            advise(adviser, row->line, "level %d falls from %g%% to %g%%; chances are in percent, so for %g%% write %g",
                   row->from, percent(row[-1].chance[kind]), percent(chance), 100 * percent(chance),
                   100 * percent(chance));
        if (row > scroll->rows && chance > row[-1].chance[kind])
            advise(adviser, row->line, "level %d, at %g%%, is easier than the level before, at %g%%", row->from,
                   percent(chance), percent(row[-1].chance[kind]));
        if (chance + scroll->bonus <= 0)
            advise(adviser, row->line,
                   "level %d has no chance, so players would waste scrolls on it; set a cap instead", row->from);
        check_certainty(adviser, table, row, kind);
    }
    if (best && best <= PERCENT)
        advise(adviser, scroll->line, "no chance is above 1%%; chances are in percent, so write 25 and not 0.25");
}

void advice_for(Arena *arena, const OddsTable *table, const Scroll *scroll, Value *warnings)
{
    Adviser adviser = {arena, scroll, warnings};
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (!scroll_takes(scroll, kind))
            continue;
        int cap = scroll_cap(scroll, kind);
        if (scroll->min_level >= cap)
            advise(&adviser, scroll->line, "it can never be used, with minLevel %d and a cap of +%d", scroll->min_level,
                   cap);
        else if (scroll->on_fail != FAIL_KEEP && scroll->safe_max >= cap)
            advise(&adviser, scroll->line, "safeMax covers every level up to +%d, so onFail never happens", cap);
        check_rows(&adviser, table, kind);
    }
    if (scroll->own_cap[scroll->target] > scroll->server_cap)
        advise(&adviser, scroll->line, "its cap of +%d is never reached, since enchant.max_level is %d",
               scroll->own_cap[scroll->target], scroll->server_cap);
    if (scroll->bonus > 0 && scroll->bonus < PERCENT)
        advise(&adviser, scroll->line, "chanceBonus adds only %g of a point; for %g points write %g",
               percent(scroll->bonus), 100 * percent(scroll->bonus), 100 * percent(scroll->bonus));
    if (scroll->reset_level && scroll->on_fail != FAIL_RESET)
        advise(&adviser, scroll->line, "resetLevel does nothing unless onFail is RESET");
}
