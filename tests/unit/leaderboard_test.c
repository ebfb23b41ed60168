#include "base/files.h"
#include "base/rng.h"
#include "game/leaderboard/standings.h"
#include "game/relay/bulletins.h"
#include "unit.h"

enum { PLAYERS = 70 };

/* Runs `body` on an embedded exchange of its own. */
static void on_exchange(Arena *arena, void (*body)(Arena *arena, Shared *shared))
{
    const char *folder;
    Store *store;
    assert_ok(folder_create_temporary(arena, &folder));
    assert_ok(store_open(arena, folder, STORE_WRITE, &store));
    Tx tx = tx_begin(store, arena);
    Shared shared = shared_in_store(&tx);
    body(arena, &shared);
    tx_abort(&tx);
    store_close(store);
    folder_remove(folder);
}

static Value ask(Shared *shared, Procedure procedure, Value args)
{
    Value result;
    assert_ok(procedure(shared, args, &result));
    return result;
}

static int64_t send_score(Shared *shared, int64_t number, int64_t player, int64_t score)
{
    Value change = V_MAP({"board", v_text("b")}, {"player", v_text(key_number(shared->arena, player))},
                         {"score", v_int(score)}, {"at_ms", v_int(number)});
    return ask(shared, standings_update,
               V_MAP({"home", v_text("h")}, {"after", v_int(number - 1)}, {"until", v_int(number)},
                     {"changes", V_LIST(change)}))
        .integer;
}

static void assert_standings(Shared *shared, const int64_t *scores)
{
    Value top = ask(shared, standings_top, V_MAP({"board", v_text("b")}, {"count", v_int(100)}));
    int64_t all = 0;
    for (size_t i = 0; i < PLAYERS; i++)
        all += scores[i] > 0;
    assert_int_equal(top.count, all);
    EACH_ITEM (entry, top) {
        int64_t score = scores[strtoll(value_text(*entry, "player"), NULL, 10)], above = 0;
        for (size_t i = 0; i < PLAYERS; i++)
            above += scores[i] > score;
        Value place = ask(shared, standings_place, V_MAP({"board", v_text("b")}, {"score", v_int(score)}));
        assert_int_equal(value_int(*entry, "score"), score);
        assert_int_equal(value_int(*entry, "rank"), above + 1);
        assert_int_equal(value_int(place, "above"), above);
        assert_int_equal(value_int(place, "all"), all);
    }
}

static void rank_at_random(Arena *arena, Shared *shared)
{
    const int64_t near[] = {0, 14, 254, 1 << 20, VALUE_INT_MAX - 3};
    int64_t scores[PLAYERS] = {0};
    Rng rng = {1};
    for (int64_t number = 1; number <= 400; number++) {
        int64_t player = (int64_t)rng_below(&rng, PLAYERS);
        scores[player] = near[rng_below(&rng, COUNT_OF(near))] + (int64_t)rng_below(&rng, 4);
        assert_int_equal(send_score(shared, number, player, scores[player]), number);
        assert_int_equal(send_score(shared, number, player, 99), number);
        if (number % 40 == 0)
            assert_standings(shared, scores);
    }
    Value clear = V_MAP({"home", v_text("h")}, {"clear", v_bool(true)});
    assert_int_equal(ask(shared, standings_update, clear).integer, STANDINGS_CLEARING);
    while (ask(shared, standings_update, clear).integer)
        continue;
    Value counts;
    assert_ok(shared_scan(shared, (Range){&STANDINGS_COUNTS, .limit = 1}, &counts));
    assert_int_equal(counts.count, 0);
    assert_standings(shared, (int64_t[PLAYERS]){0});
}

TEST(ranks_agree_with_counting_and_a_late_message_changes_nothing)
{
    on_exchange(ARENA, rank_at_random);
}

static void overfill_the_log(Arena *arena, Shared *shared)
{
    for (int64_t number = 1; number <= BULLETINS_KEPT + 5; number++) {
        Value post = V_MAP({"token", v_text(key_number(arena, number))});
        ask(shared, bulletins_swap, V_MAP({"posts", V_LIST(post, post)}));
    }
    Value oldest = ask(shared, bulletins_swap, V_MAP({"after", v_int(0)})), tokens;
    assert_string_equal(value_text(value_at(value_get(oldest, "posts"), 0), "token"), key_number(arena, 6));
    assert_int_equal(value_int(oldest, "until"), 5 + BULLETINS_BATCH);
    assert_string_equal(unparse(arena, ask(shared, bulletins_swap, V_MAP({"after", v_int(5000)}))),
                        "{'posts':[],'until':1005}");
    assert_ok(shared_scan(shared, (Range){&BULLETIN_TOKENS, .limit = 2 * BULLETINS_KEPT}, &tokens));
    assert_int_equal(tokens.count, BULLETINS_KEPT);
}

TEST(the_relay_keeps_each_of_its_latest_posts_once)
{
    on_exchange(ARENA, overfill_the_log);
}

RUN(CASE(ranks_agree_with_counting_and_a_late_message_changes_nothing),
    CASE(the_relay_keeps_each_of_its_latest_posts_once))
