#include "game/market/guide.h"

#include "base/map.h"

static int by_size(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

Guide guide_of(Arena *arena, Value sales, int64_t since_ms, int64_t least_accounts)
{
    Guide guide = {.prices = V_EMPTY_LIST};
    Map accounts = {0};
    int64_t *prices = ARENA_ARRAY(arena, int64_t, sales.count);
    for (size_t i = sales.count; i--;) {
        Value sale = sales.items[i];
        if (value_int(sale, "at_ms") < since_ms)
            continue;
        map_put(&accounts, value_text(sale, "buyer"), NULL);
        map_put(&accounts, value_text(sale, "seller"), NULL);
        prices[guide.sales++] = value_int(sale, "price");
        value_push(arena, &guide.prices, value_get(sale, "price"));
    }
    bool enough = guide.sales && (int64_t)accounts.count >= least_accounts;
    map_free(&accounts, NULL);
    if (!enough)
        return (Guide){0};
    qsort(prices, (size_t)guide.sales, sizeof *prices, by_size);
    guide.low = prices[(guide.sales + 3) / 4 - 1];
    guide.median = prices[(guide.sales + 1) / 2 - 1];
    guide.high = prices[(guide.sales * 3 + 3) / 4 - 1];
    return guide;
}

int64_t guide_suggestion(int64_t anchor)
{
    static const int64_t STEPS[] = {1, 2, 5};
    for (int64_t power = 1;; power *= 10)
        for (size_t i = 0; i < COUNT_OF(STEPS); i++)
            if (STEPS[i] * power >= 3 * anchor)
                return MIN(STEPS[i] * power, VALUE_INT_MAX);
}
