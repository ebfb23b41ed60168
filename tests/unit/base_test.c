#include "base/clock.h"
#include "base/compose.h"
#include "base/map.h"
#include "base/rate.h"
#include "base/rng.h"
#include "base/schema.h"
#include "unit.h"

TEST(the_simulation_generator_is_splitmix64)
{
    Rng rng = {0};
    assert_true(rng_next(&rng) == UINT64_C(0xe220a8397b1dcdaf));
    assert_true(rng_next(&rng) == UINT64_C(0x6e789e6aa1b965f4));
}

/* With a plain modulo, the lowest third of this range would come up half of the time. */
TEST(bounded_draws_have_no_modulo_bias)
{
    const uint64_t third = UINT64_C(1) << 62;
    Rng rng = {7};
    Chance chance = chance_seeded(7);
    int low_rng = 0, low_chance = 0;
    for (int i = 0; i < 9000; i++) {
        low_rng += rng_below(&rng, 3 * third) < third;
        low_chance += chance_below(&chance, 3 * third) < third;
    }
    assert_in_range(low_rng, 2800, 3200);
    assert_in_range(low_chance, 2800, 3200);
}

TEST(json_reads_back_the_numbers_and_text_that_it_wrote)
{
    static const double SCALES[] = {1, 10, 100, 1000, 10000, 3, 1e-9, 1e20};
    Rng rng = {11};
    for (int i = 0; i < 20000; i++) {
        int64_t whole = (int64_t)rng_next(&rng) >> (11 + rng_below(&rng, 53));
        char text[] = {(char)(1 + rng_below(&rng, 127)), '\xc3', '\xa9', '\0'};
        double real = (double)whole / SCALES[rng_below(&rng, COUNT_OF(SCALES))];
        Value json = json_encode(ARENA, V_LIST(v_int(whole), {VALUE_REAL, .real = real}, v_text(text))), read;
        assert_null(json_decode(ARENA, json.text, json.count, 1, &read).error);
        assert_true(read.items[0].integer == whole);
        assert_true(value_as_number(read.items[1]) == strtod(arena_format(ARENA, "%.15g", real), NULL));
        assert_string_equal(read.items[2].text, text);
        const char *decimal = arena_format(ARENA, "%.*f", (int)rng_below(&rng, 14), (double)(whole % 1000000007) / 997);
        assert_null(json_decode(ARENA, decimal, strlen(decimal), 0, &read).error);
        assert_true(value_as_number(read) == strtod(decimal, NULL));
    }
}

/* Stores hold hashes of what the first release wrote. */
TEST(json_keeps_its_spelling)
{
    Value reals = V_LIST(v_number(-0.25), v_number(1.0 / 3), v_number(1e-7), v_number(1.5e20), {VALUE_REAL, .real = 5});
    assert_string_equal(json_encode(ARENA, reals).text, "[-0.25,0.333333333333333,1e-7,1.5e20,5.0]");
    assert_string_equal(json_encode(ARENA, v_text("a\"\\/\b\f\n\r\t\x1f\x7f\xc3\xa9")).text,
                        "\"a\\\"\\\\/\\b\\f\\n\\r\\t\\u001F\x7f\xc3\xa9\"");
    Value nested = V_MAP({"a", V_LIST(v_bool(true), v_bool(false), V_NULL, V_EMPTY_LIST)}, {"b", V_EMPTY_MAP});
    assert_string_equal(json_encode(ARENA, nested).text, "{\"a\":[true,false,null,[]],\"b\":{}}");
    assert_string_equal(json_encode_pretty(ARENA, nested).text,
                        "{\n  \"a\": [\n    true,\n    false,\n    null,\n    []\n  ],\n  \"b\": {}\n}");
}

TEST(json_that_is_not_valid_is_refused_with_its_place)
{
    static const char *const CASES[][2] = {
        {"", "(line 1, column 0)"},
        {"{\"a\": 1,\n \"\xc3\xa9\": x}", "(line 2, column 7)"},
        {"[1] 2", "trailing garbage"},
        {"{} \"cut short", "trailing garbage"},
        {"1\"", "trailing garbage"},
        {"[1,\f2]", "control character"},
        {"[01]", "line 1"},
        {"{\"b\": 1, \"a\": 2, \"b\": 3}", "the key \"b\" comes twice"},
        {"1e999", "too large"},
        {"\"\\u0000\"", "may not hold"},
        {"{\"\\u0000\": 1}", "may not hold"},
        {"\"\\ud800\"", "half of a character"},
        {"\"\\ud800\\u0041\"", "half of a character"},
        {"\"\\udc00\"", "not UTF-8"},
        {"\"\xc0\xaf\"", "not UTF-8"},
        {"\"\n\"", "line"},
    };
    Value read;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Status status = json_decode(ARENA, CASES[i][0], strlen(CASES[i][0]), 4, &read);
        assert_true(status_is(status, "bad_json") && read.type == VALUE_NULL);
        if (!strstr(status.error->message, CASES[i][1]))
            fail_msg("%s", status.error->message);
    }
    const char *escaped = "\"\\\\ud800 \\ud83d\\ude00\"", *deep = "{\"z\":[[{\"a\":[1]}],2],\"id\":7}";
    assert_null(json_decode(ARENA, escaped, strlen(escaped), 0, &read).error);
    assert_string_equal(read.text, "\\ud800 \xf0\x9f\x98\x80");
    assert_true(status_is(json_decode(ARENA, deep, strlen(deep), 2, &read), "too_deep"));
    assert_string_equal(json_encode(ARENA, read).text, "{\"id\":7,\"z\":[null,2]}");
}

TEST(chance_repeats_only_when_seeded)
{
    Chance seeded = chance_seeded(1), again = chance_seeded(1), fresh = chance_new(), other = chance_new();
    for (int i = 0; i < 100; i++) {
        assert_true(chance_next(&seeded) == chance_next(&again));
        assert_true(chance_next(&fresh) != chance_next(&other));
    }
}

TEST(durations_are_read_as_people_write_them)
{
    assert_int_equal(duration_parse_ms("1d12h"), 36 * HOUR_MS);
    assert_int_equal(duration_parse_ms("1h 30m"), 90 * MINUTE_MS);
    assert_int_equal(duration_parse_ms("250ms"), 250);
    static const char *const WRONG[] = {"", "5", "-1s", "1.5h", "1y", "h", "99999999999999999999d", "3651d"};
    for (size_t i = 0; i < COUNT_OF(WRONG); i++)
        assert_int_equal(duration_parse_ms(WRONG[i]), -1);
}

TEST(a_bucket_allows_its_burst_and_then_its_rate)
{
    Bucket bucket = {0};
    int taken = 0;
    for (int64_t now_ms = 0; now_ms <= 10000; now_ms += 10)
        taken += bucket_take(&bucket, (Rate){2, 5}, now_ms);
    assert_in_range(taken, 24, 25);
}

TEST(a_map_keeps_the_order_of_insertion_as_it_grows)
{
    Map map = {0};
    int values[500];
    for (int i = 0; i < 500; i++)
        map_put(&map, arena_format(ARENA, "%d", i), &values[i]);
    for (int i = 0; i < 500; i += 2)
        assert_ptr_equal(map_remove(&map, arena_format(ARENA, "%d", i)), &values[i]);
    int next = 1;
    MAP_EACH (entry, &map) {
        assert_ptr_equal(entry->value, &values[next]);
        next += 2;
    }
    assert_int_equal(next, 501);
    map_free(&map, NULL);
}

TEST(a_schema_names_each_problem_and_fills_in_defaults)
{
    const Schema *schema =
        OF(SCHEMA_RECORD,
           .fields = FIELDS({"price", SCHEMA_INT, .min = 1, .max = 9}, {"wait", SCHEMA_DURATION, DEFAULT_TEXT("2s")},
                            {"tags", SCHEMA_LIST, .of = OF(SCHEMA_NAME), DEFAULT_EMPTY}));
    Value value = parse(ARENA, "{'price': 5.0}"), problems = V_EMPTY_LIST;
    assert_ok(schema_check(ARENA, schema, "it", &value));
    assert_value(value, "{'price':5,'wait':2000,'tags':[]}");

    value = parse(ARENA, "{'prize': 5, 'tags': ['a', 7]}");
    schema_check_all(ARENA, schema, "it", &value, &problems);
    assert_int_equal(problems.count, 3);
    assert_string_equal(value_text(problems.items[0], "message"), "prize is not a known name; did you mean \"price\"?");
    assert_string_equal(value_text(problems.items[1], "message"),
                        "price is missing; it must be a whole number from 1 to 9");
    assert_string_equal(value_text(problems.items[2], "path"), "tags[2]");
}

TEST(text_that_is_filled_in_is_never_read_as_a_pattern)
{
    assert_string_equal(text_fill(ARENA, "{a} and {b} and {c}", parse(ARENA, "{'a': '{b}%s', 'b': 2}")),
                        "{b}%s and 2 and {c}");
}

TEST(a_line_shows_something_and_cannot_move_other_text)
{
    assert_true(text_is_line("Olá, 世界 👩‍🌾"));
    static const char *const WRONG[] = {"", "   ", "a\nb", "a\x1b[2J", "a\xe2\x80\xa8z", "\xe2\x80\x8b"};
    for (size_t i = 0; i < COUNT_OF(WRONG); i++)
        assert_false(text_is_line(WRONG[i]));
    assert_false(text_is_line(parse(ARENA, "'a\\u202eb'").text));
}

RUN(CASE(the_simulation_generator_is_splitmix64), CASE(bounded_draws_have_no_modulo_bias),
    CASE(json_reads_back_the_numbers_and_text_that_it_wrote), CASE(json_keeps_its_spelling),
    CASE(json_that_is_not_valid_is_refused_with_its_place), CASE(chance_repeats_only_when_seeded),
    CASE(durations_are_read_as_people_write_them), CASE(a_bucket_allows_its_burst_and_then_its_rate),
    CASE(a_map_keeps_the_order_of_insertion_as_it_grows), CASE(a_schema_names_each_problem_and_fills_in_defaults),
    CASE(text_that_is_filled_in_is_never_read_as_a_pattern), CASE(a_line_shows_something_and_cannot_move_other_text))
