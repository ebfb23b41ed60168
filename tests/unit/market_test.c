#include "game/market/guide.h"
#include "game/market/protocol/outcome.h"
#include "unit.h"

TEST(a_fee_is_rounded_up_and_exact_at_any_price)
{
    Listing listing = {.fees = parse(ARENA, "[100000, 200000, 350000]"), .flip_ms = 1000};
    const int64_t prices[] = {1, 10, 11, 100000, VALUE_INT_MAX}, fees[] = {1, 1, 2, 10000, 900719925474100};
    for (size_t i = 0; i < COUNT_OF(prices); i++) {
        listing.price = prices[i];
        assert_int_equal(listing_fee(&listing, 5000), fees[i]);
    }
}

TEST(only_sales_inside_the_window_are_flips)
{
    Listing listing = {.price = 1000, .fees = parse(ARENA, "[100000, 200000, 350000]"), .flip_ms = 1000};
    listing.sales = parse(ARENA, "[4000, 4100, 4200]");
    assert_int_equal(listing_fee(&listing, 4999), 350);
    assert_int_equal(listing_fee(&listing, 5099), 350);
    assert_int_equal(listing_fee(&listing, 5100), 200);
    assert_int_equal(listing_fee(&listing, 5200), 100);
}

TEST(a_guide_counts_accounts_among_recent_sales_alone)
{
    Value sales = parse(ARENA, "[{'price': 50, 'at_ms': 9, 'buyer': 'a', 'seller': 'b'},"
                               " {'price': 10, 'at_ms': 8, 'buyer': 'b', 'seller': 'c'},"
                               " {'price': 90, 'at_ms': 7, 'buyer': 'c', 'seller': 'a'},"
                               " {'price': 30, 'at_ms': 6, 'buyer': 'd', 'seller': 'a'},"
                               " {'price': 70, 'at_ms': 5, 'buyer': 'e', 'seller': 'a'}]");
    Guide guide = guide_of(ARENA, sales, 5, 5);
    assert_value(V_LIST(v_int(guide.low), v_int(guide.median), v_int(guide.high)), "[30,50,70]");
    assert_value(guide.prices, "[70,30,90,10,50]");
    assert_int_equal(guide_of(ARENA, sales, 6, 5).sales, 0);
    assert_int_equal(guide_of(ARENA, sales, 10, 0).sales, 0);
}

TEST(a_suggestion_is_well_above_the_floor_and_does_not_give_it_away)
{
    for (int64_t anchor = 1; anchor < VALUE_INT_MAX / 10; anchor += 1 + anchor / 50)
        assert_in_range(guide_suggestion(anchor), 3 * anchor, 8 * anchor);
    assert_int_equal(guide_suggestion(1667), guide_suggestion(3333));
    assert_int_equal(guide_suggestion(VALUE_INT_MAX), VALUE_INT_MAX);
}

RUN(CASE(a_fee_is_rounded_up_and_exact_at_any_price), CASE(only_sales_inside_the_window_are_flips),
    CASE(a_guide_counts_accounts_among_recent_sales_alone),
    CASE(a_suggestion_is_well_above_the_floor_and_does_not_give_it_away))
