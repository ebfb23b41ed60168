#include "base/rng.h"
#include "game/shop/payment.h"
#include "game/shop/stripe.h"
#include "unit.h"

#define SIGNATURE "2f6f24854ba5c8d505c37e6fc0a06fc74456f1a4042208e7acdd4bd0bdbd599e"

static const char *verify(Arena *arena, const char *header, int64_t now_seconds)
{
    return code_of(stripe_verify(arena, "whsec_example", header, v_text("{\"id\":\"evt_1\"}"), now_seconds));
}

TEST(a_signature_is_good_for_300_seconds)
{
    assert_string_equal(verify(ARENA, "t=1700000000,v1=" SIGNATURE, 1700000300), "ok");
    assert_string_equal(verify(ARENA, "t=1700000000,v1=" SIGNATURE, 1700000301), "bad_signature");
}

TEST(any_v1_may_match_and_nothing_else_counts)
{
    assert_string_equal(verify(ARENA, "v0=x,v1=00,,t=1700000000,v1=" SIGNATURE ",v1=", 1700000000), "ok");
    const char *wrong[] = {NULL,
                           "",
                           ",",
                           "t=1700000000",
                           "t=1700000000,v1=",
                           "v1=" SIGNATURE,
                           "t=1700000000,v0=" SIGNATURE,
                           "t=1700000000,v1=" SIGNATURE "0",
                           "t=1700000001,v1=" SIGNATURE,
                           "t=1700000900,t=1700000000,v1=" SIGNATURE};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_string_equal(verify(ARENA, wrong[i], 1700000000), "bad_signature");
}

typedef struct Report {
    const char *refund, *dispute;
    int64_t amount;
    int stage;
    int64_t as_of_ms;
} Report;

static void hear(Arena *arena, Value *facts, Report report)
{
    if (report.refund)
        payment_note_refund(arena, facts, report.refund, report.amount, (RefundStage)report.stage);
    else if (report.dispute)
        payment_note_dispute(arena, facts, report.dispute, (DisputeStage)report.stage, report.as_of_ms);
    else
        payment_note_total(arena, facts, report.amount);
}

/* Five tokens for 149. */
static const struct Story {
    int64_t covers;
    size_t count;
    Report reports[6];
} STORIES[] = {
    {0, 1, {{.amount = 149}}},
    {5, 1, {{.amount = 29}}},
    {3, 3, {{.amount = 30}, {.amount = 60}, {"a", NULL, 30, REFUND_MADE}}},
    {5, 1, {{"a", NULL, 149, REFUND_ASKED}}},
    {5, 3, {{"a", NULL, 149, REFUND_MADE}, {.amount = 149}, {"a", NULL, 149, REFUND_UNDONE}}},
    {0,
     4,
     {{"a", NULL, 149, REFUND_MADE}, {.amount = 149}, {"a", NULL, 149, REFUND_UNDONE}, {"b", NULL, 149, REFUND_MADE}}},
    {0, 2, {{NULL, "d", 0, DISPUTE_OPEN}, {NULL, "d", 0, DISPUTE_LOST}}},
    {4, 3, {{NULL, "d", 0, DISPUTE_OPEN}, {NULL, "d", 0, DISPUTE_CLEARED}, {.amount = 30}}},
    {0, 2, {{NULL, "d", 0, DISPUTE_CLEARED}, {NULL, "e", 0, DISPUTE_OPEN}}},
    {0, 3, {{NULL, "d", 0, DISPUTE_OPEN, 1}, {NULL, "d", 0, DISPUTE_CLEARED, 2}, {NULL, "d", 0, DISPUTE_LOST, 3}}},
    {0, 2, {{NULL, "d", 0, DISPUTE_CLEARED, 2}, {NULL, "d", 0, DISPUTE_OPEN, 3}}},
    {5, 3, {{NULL, "d", 0, DISPUTE_LOST, 1}, {NULL, "d", 0, DISPUTE_OPEN, 2}, {NULL, "d", 0, DISPUTE_CLEARED, 3}}},
};

TEST(refunds_and_disputes_come_to_the_same_in_any_order_and_with_repeats)
{
    Rng rng = {1};
    for (const struct Story *story = STORIES; story < STORIES + COUNT_OF(STORIES); story++) {
        for (int round = 0; round < 100; round++) {
            Value facts = V_NULL;
            for (uint64_t heard = 0; heard != (UINT64_C(1) << story->count) - 1;) {
                uint64_t next = rng_below(&rng, story->count);
                hear(ARENA, &facts, story->reports[next]);
                heard |= UINT64_C(1) << next;
            }
            assert_int_equal(payment_covers(facts, 149, 5), story->covers);
        }
    }
}

RUN(CASE(a_signature_is_good_for_300_seconds), CASE(any_v1_may_match_and_nothing_else_counts),
    CASE(refunds_and_disputes_come_to_the_same_in_any_order_and_with_repeats))
