#include "game/enchant/import/comparison.h"

#include "base/compose.h"
#include "base/json.h"
#include "game/enchant/import/writer.h"

static Value odds_text(Arena *arena, const OddsTable *table, const char *id, Kind kind, int level)
{
    const Scroll *scroll;
    Odds odds;
    if (!table || table_choose(arena, table, id, kind, &scroll).error ||
        !scroll_odds(scroll, kind, level, NO_VIP, &odds))
        return V_NULL;
    const char *failure = odds.chance == CERTAIN         ? ""
                          : odds.on_failure == DESTROYED ? ", or breaks"
                          : odds.on_failure == level     ? ", or stays"
                          : scroll->on_fail == FAIL_DECREASE
                              ? ", or loses one"
                              : arena_format(arena, ", or falls to +%d", odds.on_failure);
    return v_text(arena_format(arena, "%g%%%s", (double)odds.chance / PERCENT, failure));
}

typedef struct Tables {
    const OddsTable *imported, *before;
    int max_level;
} Tables;

static Value rows_of(Arena *arena, const ForeignScroll *scroll, Kind kind, const Tables *tables)
{
    const char *id = arena_format(arena, "%d", scroll->id), *last = NULL;
    Value rows = V_EMPTY_LIST;
    for (int level = scroll->min_level; level < foreign_last_level(scroll, kind, tables->max_level); level++) {
        double theirs = (double)MIN(scroll->chances[kind][level] + scroll->bonus, CERTAIN) / PERCENT;
        Value row = value_copy(arena, V_MAP({"theirs", v_text(arena_format(arena, "%g%%", theirs))},
                                            {"imported", odds_text(arena, tables->imported, id, kind, level)},
                                            {"before", odds_text(arena, tables->before, id, kind, level)}));
        const char *same = json_encode(arena, row).text;
        if (!text_equal(same, last)) {
            value_add(arena, &row, "from", v_int(level + 1));
            value_push(arena, &rows, row);
        }
        value_set(arena, (Value *)&rows.items[rows.count - 1], "to", v_int(level + 1));
        last = same;
    }
    return rows;
}

static void add_once(Arena *arena, Value *curve, const char *list_name, const char *entry)
{
    Value list = value_get(*curve, list_name);
    if (!value_lists(list, entry))
        value_push(arena, &list, v_text(entry));
    value_set(arena, curve, list_name, list);
}

/* Kinds of gear whose rows are the same under one scroll are listed together. */
static Value curves_of(Arena *arena, const ForeignScroll *scroll, const Tables *tables)
{
    Value curves = V_EMPTY_MAP;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (!foreign_takes(scroll, kind))
            continue;
        Value rows = rows_of(arena, scroll, kind, tables);
        const char *key = json_encode(arena, rows).text;
        Value curve = value_has(curves, key) ? value_get(curves, key) : V_MAP({"items", V_EMPTY_LIST}, {"rows", rows});
        add_once(arena, &curve, "items", KIND_NAMES[kind]);
        value_set(arena, &curves, key, curve);
    }
    return curves;
}

Value comparison_make(Arena *arena, const Import *import, const OddsTable *imported, const OddsTable *before,
                      int max_level)
{
    Tables tables = {.imported = imported, .before = before, .max_level = max_level};
    Value distinct = V_EMPTY_MAP, list = V_EMPTY_LIST;
    for (const ForeignScroll *scroll = import->scrolls; scroll; scroll = scroll->next) {
        EACH_ENTRY (own, curves_of(arena, scroll, &tables)) {
            const char *key = json_encode(arena, own->value).text;
            Value curve = value_has(distinct, key) ? value_get(distinct, key) : own->value;
            if (!value_has(curve, "scrolls"))
                value_add(arena, &curve, "scrolls", V_EMPTY_LIST);
            add_once(arena, &curve, "scrolls", arena_format(arena, "%d", scroll->id));
            value_set(arena, &distinct, key, curve);
        }
    }
    EACH_ENTRY (curve, distinct)
        value_push(arena, &list, curve->value);
    return list;
}

static const char *cell(Value row, const char *name)
{
    return value_text(row, name) ? value_text(row, name) : "-";
}

void comparison_print(Buffer *text, Value comparison)
{
    Arena *arena = text->arena;
    EACH_ITEM (curve, comparison) {
        buffer_format(
            text, "\nScroll %s, on %s\n  %-9s %-10s %-26s %s\n", text_join(arena, value_get(*curve, "scrolls"), ", "),
            text_join(arena, value_get(*curve, "items"), ", "), "level", "theirs", "imported", "here until now");
        EACH_ITEM (row, value_get(*curve, "rows")) {
            int from = (int)value_int(*row, "from"), to = (int)value_int(*row, "to");
            buffer_format(text, "  %-9s %-10s %-26s %s\n", arena_format(arena, to > from ? "%d-%d" : "%d", from, to),
                          cell(*row, "theirs"), cell(*row, "imported"), cell(*row, "before"));
        }
    }
}
