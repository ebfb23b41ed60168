#include "game/enchant/rules/odds.h"

#include "base/text.h"

#include <strings.h>

const Scroll *table_entry(const OddsTable *table, const char *id, Target target)
{
    EACH_SCROLL (scroll, table)
        if (scroll->target == target && text_equal(scroll->id, id))
            return scroll;
    return NULL;
}

const Tier *table_tier(const OddsTable *table, const char *name)
{
    EACH_TIER (tier, table)
        if (strcasecmp(tier->name, name) == 0)
            return tier;
    return NULL;
}

bool scroll_takes(const Scroll *scroll, Kind kind)
{
    return scroll->target == kind_target(kind) || (kind == KIND_JEWEL && scroll->takes_jewels);
}

Status table_choose(Arena *arena, const OddsTable *table, const char *id, Kind kind, const Scroll **scroll)
{
    bool exists = false;
    EACH_SCROLL (entry, table) {
        if (!text_equal(entry->id, id))
            continue;
        exists = true;
        *scroll = entry;
        if (scroll_takes(entry, kind))
            return OK;
    }
    if (exists)
        return refusal(arena, "wrong_target", "That scroll is for another sort of gear.");
    return refusal_with(arena, "not_a_scroll", "There is no scroll {scroll}.", V_MAP({"scroll", v_text(id)}));
}

bool scroll_fits(const Scroll *scroll, const Design *design)
{
    return scroll_takes(scroll, design->kind) && scroll->grade == design->grade &&
           (!scroll->items.count || value_lists(scroll->items, design->id));
}

Status scroll_check_fit(Arena *arena, const Scroll *scroll, const Design *design)
{
    if (scroll->grade != design->grade)
        return refusal_with(
            arena, "wrong_grade", "That scroll is for grade {scroll}, and the item is grade {item}.",
            V_MAP({"scroll", v_text(GRADE_NAMES[scroll->grade])}, {"item", v_text(GRADE_NAMES[design->grade])}));
    return scroll_fits(scroll, design) ? OK : refusal(arena, "wrong_item", "That scroll works only on other items.");
}

int scroll_cap(const Scroll *scroll, Kind kind)
{
    int own = scroll->own_cap[kind_target(kind)];
    return own ? MIN(own, scroll->server_cap) : scroll->server_cap;
}

static int level_after_failure(const Scroll *scroll, Kind kind, int level)
{
    if (level + 1 <= (kind == KIND_FULL_ARMOR ? scroll->safe_max_full : scroll->safe_max))
        return level;
    switch (scroll->on_fail) {
    case FAIL_CRYSTALIZE:
        return DESTROYED;
    case FAIL_DECREASE:
        return MAX(level - 1, 0);
    case FAIL_RESET:
        return MIN(level, scroll->reset_level);
    case FAIL_KEEP:
        break;
    }
    return level;
}

bool scroll_odds(const Scroll *scroll, Kind kind, int level, int32_t multiplier, Odds *odds)
{
    int cap = scroll_cap(scroll, kind);
    if (level < scroll->min_level || level >= cap)
        return false;
    const ChanceRow *row = scroll->rows;
    while (row + 1 < scroll->rows + scroll->row_count && row[1].from <= level + 1)
        row++;
    int64_t chance = ((int64_t)row->chance[kind] * multiplier + CERTAIN / 2) / CERTAIN + scroll->bonus;
    *odds = (Odds){
        .row_chance = row->chance[kind],
        .multiplier = multiplier,
        .bonus = scroll->bonus,
        .chance = (int32_t)MIN(MAX(chance, 0), CERTAIN),
        .level = level,
        .on_success = MIN(level + scroll->increment, cap),
        .on_failure = level_after_failure(scroll, kind, level),
    };
    return true;
}

Status scroll_check_odds(Arena *arena, const Scroll *scroll, Kind kind, int level, int32_t multiplier, Odds *odds)
{
    if (scroll_odds(scroll, kind, level, multiplier, odds))
        return OK;
    if (level >= scroll_cap(scroll, kind))
        return refusal_with(arena, "at_cap", "That scroll goes no higher than +{level}.",
                            V_MAP({"level", v_int(scroll_cap(scroll, kind))}));
    return refusal_with(arena, "below_min_level", "That scroll needs an item of +{level} or more.",
                        V_MAP({"level", v_int(scroll->min_level)}));
}

Value scroll_announcements(Arena *arena, const Scroll *scroll, const Odds *odds)
{
    Value patterns = V_EMPTY_LIST;
    EACH_ROW (row, scroll)
        if (row->announce && row->to > odds->level && row->from <= odds->on_success)
            value_push(arena, &patterns, v_text(row->announce));
    return patterns;
}

int odds_roll(const Odds *odds, Chance *chance, int32_t *roll)
{
    *roll = (int32_t)chance_below(chance, CERTAIN);
    return *roll < odds->chance ? odds->on_success : odds->on_failure;
}

Value odds_level_value(int level)
{
    return level == DESTROYED ? v_text("destroyed") : v_int(level);
}

Value percent_value(int32_t millionths)
{
    return v_number((double)millionths / PERCENT);
}
