#include "features/backups/retention.h"
#include "features/world/stride.h"
#include "kernel/time/window.h"
#include "kernel/version/manifest.h"
#include "script/outline.h"
#include "session/names.h"
#include "unit.h"

/* 5 January 2026, 00:00 UTC. */
#define MONDAY_MS INT64_C(1767571200000)

TEST(names_that_differ_only_by_case_width_or_composition_are_one)
{
    static const char *const PAIRS[][2] = {{"Ada", "aDA"},   {"Straße", "STRASSE"}, {"José", "JOSE\xcc\x81"},
                                           {"ΟΔΟΣ", "οδος"}, {"Ａｄａ", "ada"},     {"İpek", "ipek"},
                                           {"Işık", "IŞIK"}, {"Жанна", "ЖАННА"}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++)
        assert_string_equal(name_fold(ARENA, PAIRS[i][0]), name_fold(ARENA, PAIRS[i][1]));
    assert_string_not_equal(name_fold(ARENA, "Jose"), name_fold(ARENA, "José"));
}

TEST(a_name_may_be_in_any_script_but_hide_nothing)
{
    static const char *const FINE[] = {"Ada Lovelace", "李明", "محمد", "अनिल", "Zoë_7", "x"};
    static const char *const WRONG[] = {"",
                                        " ",
                                        "--",
                                        "<b>",
                                        "a  b",
                                        "a\nb",
                                        "A\xe2\x80\x8b"
                                        "da",
                                        "\xd0\x90"
                                        "da",
                                        "abcdefghijklmnopqrstuvwxyz1234567"};
    const char *shown;
    for (size_t i = 0; i < COUNT_OF(FINE); i++)
        assert_ok(name_check(ARENA, FINE[i], &shown));
    for (size_t i = 0; i < COUNT_OF(WRONG); i++)
        assert_code(name_check(ARENA, WRONG[i], &shown), "bad_name");
}

TEST(a_weekend_wraps_round_the_week)
{
    Window weekend;
    assert_true(window_parse("sat 00:00", "mon 00:00", &weekend));
    assert_int_equal(window_at(weekend, MONDAY_MS).from_ms, MONDAY_MS + 5 * DAY_MS);
    assert_int_equal(window_at(weekend, MONDAY_MS - 1).from_ms, MONDAY_MS - 2 * DAY_MS);
    assert_int_equal(window_at(weekend, MONDAY_MS - 1).to_ms, MONDAY_MS);
    assert_false(window_parse("sat 00:00", "18:00", &weekend));
    assert_false(window_parse("25:00", "18:00", &weekend));
}

TEST(versions_are_compared_number_by_number)
{
    Requirement wanted;
    assert_true(requirement_parse(ARENA, "bank >= 1.2, < 2", &wanted));
    assert_string_equal(wanted.name, "bank");
    assert_true(requirement_admits(wanted, "1.10.0"));
    assert_false(requirement_admits(wanted, "1.1.9"));
    assert_false(requirement_admits(wanted, "2.0.0"));
    assert_false(requirement_parse(ARENA, "bank about 1", &wanted));
}

/* Walks east for a minute, reporting ten times a second. Reports arrive in bunches of `bunch`. */
static int corrections(double speed, int bunch, Point *at)
{
    Bucket allowance = {0};
    int corrected = 0;
    for (int report = 1; report <= 600; report++) {
        int64_t arrives_ms = (int64_t)(report + bunch - 1) / bunch * bunch * 100;
        corrected += !stride(at, (Point){at->x + speed / 10, 0}, 5, &allowance, arrives_ms);
    }
    return corrected;
}

TEST(legal_moves_that_arrive_together_are_not_corrected_and_double_speed_is_capped)
{
    Point honest = {0}, cheat = {0};
    assert_int_equal(corrections(5, 7, &honest), 0);
    assert_true(corrections(10, 1, &cheat) > 500);
    assert_in_range((int)cheat.x, 300, 330);
}

TEST(a_course_keeps_to_the_speed_limit_and_ends_with_time_or_at_the_edge)
{
    static const uint8_t nothing[64 * 64];
    Grid open = {.width = 64, .height = 64, .obstacles = nothing};
    Course course = course_set((Point){10, 10}, (Point){30, 40}, 5, &open, 7000);
    assert_float_equal(course_place(&course, 8000).x, 13, 1e-9);
    assert_float_equal(course_place(&course, 8000).y, 14, 1e-9);
    assert_float_equal(course_place(&course, 60000).x, 14.5, 1e-9);
    course = course_set((Point){2, 63}, (Point){-4, 0}, 5, &open, 7000);
    assert_float_equal(course_place(&course, 8000).x, 0, 0.02);
    course = course_set((Point){2, 63}, (Point){0, 4}, 5, &open, 7000);
    assert_float_equal(course_place(&course, 8000).y, 64, 0.02);
}

TEST(retention_keeps_the_latest_and_the_last_of_each_day_and_week)
{
    Retention left = {.latest = 3, .days = 3, .weeks = 3};
    Value hours_ago = V_EMPTY_LIST;
    for (int64_t hours = 0; hours < 24 * 60; hours += 6)
        if (retention_keeps(&left, MONDAY_MS + 6 * HOUR_MS - hours * HOUR_MS))
            value_push(ARENA, &hours_ago, v_int(hours));
    assert_value(hours_ago, "[0,6,12,36,180]");
}

TEST(keys_are_found_by_line_past_comments_and_strings)
{
    Value repeats = V_EMPTY_LIST;
    Value outline = outline_read(
        ARENA, "-- a = {\r\nreturn { --[[ }\n ]] a = \"}\",\n [\"b.c\"] = { 1,\n { d = f(1, 2) } },\n a = 2 }",
        &repeats);
    assert_int_equal(outline_line(outline, "b.c"), 4);
    assert_int_equal(outline_line(outline, "b.c[2].d"), 5);
    assert_int_equal(outline_line(outline, "b.c.missing"), 4);
    assert_value(repeats, "[{'path':'a','line':6,'first_line':3}]");
}

RUN(CASE(names_that_differ_only_by_case_width_or_composition_are_one),
    CASE(a_name_may_be_in_any_script_but_hide_nothing), CASE(a_weekend_wraps_round_the_week),
    CASE(versions_are_compared_number_by_number),
    CASE(legal_moves_that_arrive_together_are_not_corrected_and_double_speed_is_capped),
    CASE(a_course_keeps_to_the_speed_limit_and_ends_with_time_or_at_the_edge),
    CASE(retention_keeps_the_latest_and_the_last_of_each_day_and_week),
    CASE(keys_are_found_by_line_past_comments_and_strings))
