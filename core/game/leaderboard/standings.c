#include "game/leaderboard/standings.h"

#include <inttypes.h>

/* The counts are a tree over the digits of a score, so a rank takes 14 rows however many players there are. */
enum { SCORE_DIGITS = 14, RADIX = 16 };

const Table STANDINGS_MARKS = {"standing_mark", 1};
const Table STANDINGS_ENTRIES = {"standing_entry", 1};
const Table STANDINGS_ORDER = {"standing_order", 1};
const Table STANDINGS_COUNTS = {"standing_count", 1};

static const char *node_key(Arena *arena, const char *board, int64_t score, int depth)
{
    return arena_format(arena, "%s/%.*s", board, depth, arena_format(arena, "%0*" PRIx64, SCORE_DIGITS, score));
}

static size_t digit_at(int64_t score, int depth)
{
    return (size_t)(score >> 4 * (SCORE_DIGITS - 1 - depth)) % RADIX;
}

static Status tally(Shared *shared, const char *board, int64_t score, int depth, int change)
{
    const char *key = node_key(shared->arena, board, score, depth);
    Value old, counts = V_EMPTY_LIST;
    bool is_used = false;
    TRY(shared_get(shared, &STANDINGS_COUNTS, key, &old));
    for (size_t digit = 0; digit < RADIX; digit++) {
        int64_t count = value_as_int(value_at(old, digit)) + (digit == digit_at(score, depth) ? change : 0);
        value_push(shared->arena, &counts, v_int(count));
        is_used |= count != 0;
    }
    return shared_put(shared, &STANDINGS_COUNTS, key, is_used ? counts : V_NULL);
}

static Status recount(Shared *shared, const char *board, int64_t from, int64_t to)
{
    int depth = 0;
    while (from && to && depth < SCORE_DIGITS && digit_at(from, depth) == digit_at(to, depth))
        depth++;
    for (; depth < SCORE_DIGITS; depth++) {
        if (from)
            TRY(tally(shared, board, from, depth, -1));
        if (to)
            TRY(tally(shared, board, to, depth, 1));
    }
    return OK;
}

static const char *order_key(Arena *arena, const char *home, Value entry)
{
    return arena_format(arena, "%s/%s/%s/%s/%s", value_text(entry, "board"),
                        key_number(arena, VALUE_INT_MAX - value_int(entry, "score")),
                        key_number(arena, value_int(entry, "at_ms")), home, value_text(entry, "player"));
}

static Status put_entry(Shared *shared, const char *home, Value entry, int64_t score)
{
    const char *board = value_text(entry, "board");
    const char *key = arena_format(shared->arena, "%s/%s/%s", home, board, value_text(entry, "player"));
    Value old;
    TRY(shared_get(shared, &STANDINGS_ENTRIES, key, &old));
    if (old.type != VALUE_NULL)
        TRY(shared_put(shared, &STANDINGS_ORDER, order_key(shared->arena, home, old), V_NULL));
    if (score)
        TRY(shared_put(shared, &STANDINGS_ORDER, order_key(shared->arena, home, entry), entry));
    TRY(shared_put(shared, &STANDINGS_ENTRIES, key, score ? entry : V_NULL));
    return recount(shared, board, value_int(old, "score"), score);
}

static Status clear_some(Shared *shared, const char *home, Value *mark)
{
    Value rows;
    Range range = {&STANDINGS_ENTRIES, arena_format(shared->arena, "%s/", home), .limit = STANDINGS_BATCH};
    TRY(shared_scan(shared, range, &rows));
    EACH_ITEM (row, rows)
        TRY(put_entry(shared, home, value_get(*row, "value"), 0));
    *mark = v_int(rows.count < STANDINGS_BATCH ? 0 : STANDINGS_CLEARING);
    return shared_put(shared, &STANDINGS_MARKS, home, *mark);
}

Status standings_erase(Shared *shared, const char *home, const char *player)
{
    Range range = {.table = &STANDINGS_ENTRIES, .prefix = arena_format(shared->arena, "%s/", home), .limit = 1};
    for (;;) {
        Value rows;
        TRY(shared_scan(shared, range, &rows));
        const char *board = value_text(value_get(value_at(rows, 0), "value"), "board");
        if (!board)
            return OK;
        TRY(put_entry(shared, home, V_MAP({"board", v_text(board)}, {"player", v_text(player)}), 0));
        range.after = arena_format(shared->arena, "%s/%s/~", home, board);
    }
}

Status standings_update(Shared *shared, Value message, Value *mark)
{
    const char *home = value_text(message, "home");
    if (value_bool(message, "clear"))
        return clear_some(shared, home, mark);
    TRY(shared_get(shared, &STANDINGS_MARKS, home, mark));
    *mark = v_int(value_as_int(*mark));
    if (mark->integer != value_int(message, "after") || !value_get(message, "changes").count)
        return OK;
    EACH_ITEM (change, value_get(message, "changes"))
        TRY(put_entry(shared, home, *change, value_int(*change, "score")));
    *mark = value_get(message, "until");
    return shared_put(shared, &STANDINGS_MARKS, home, *mark);
}

Status standings_top(Shared *shared, Value args, Value *entries)
{
    Value rows;
    const char *prefix = arena_format(shared->arena, "%s/", value_text(args, "board"));
    TRY(shared_scan(shared, (Range){&STANDINGS_ORDER, prefix, .limit = (int)value_int(args, "count")}, &rows));
    *entries = V_EMPTY_LIST;
    int64_t rank = 0, previous = 0;
    EACH_ITEM (row, rows) {
        Value entry = value_copy(shared->arena, value_get(*row, "value"));
        rank = value_int(entry, "score") == previous ? rank : entries->count + 1;
        previous = value_int(entry, "score");
        value_set(shared->arena, &entry, "rank", v_int(rank));
        value_push(shared->arena, entries, entry);
    }
    return OK;
}

Status standings_place(Shared *shared, Value args, Value *place)
{
    int64_t score = value_int(args, "score"), above = 0, all = 0;
    for (int depth = 0; depth < SCORE_DIGITS; depth++) {
        Value counts;
        TRY(shared_get(shared, &STANDINGS_COUNTS, node_key(shared->arena, value_text(args, "board"), score, depth),
                       &counts));
        for (size_t digit = 0; digit < counts.count; digit++) {
            above += digit > digit_at(score, depth) ? value_as_int(value_at(counts, digit)) : 0;
            all += depth ? 0 : value_as_int(value_at(counts, digit));
        }
    }
    *place = value_copy(shared->arena, V_MAP({"above", v_int(above)}, {"all", v_int(all)}));
    return OK;
}
