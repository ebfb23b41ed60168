/* cmocka, with an arena for each test and assertions on a Status or a Value. */
#pragma once

#include "base/json.h"
#include "base/text.h"

#include <setjmp.h>
#include <sodium.h>

/* cmocka has a `fail` of its own, and needs the headers above. */
#undef fail
#include <cmocka.h>

#define TEST(name) static void name(void **state)
#define ARENA ((Arena *)*state)

static inline int arena_begin(void **state)
{
    *state = NEW(Arena);
    return sodium_init() < 0;
}

static inline int arena_end(void **state)
{
    arena_free(*state);
    free(*state);
    return 0;
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, arena_begin, arena_end)
#define RUN(...)                                                                                                       \
    int main(void)                                                                                                     \
    {                                                                                                                  \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                                               \
        return cmocka_run_group_tests(tests, NULL, NULL);                                                              \
    }

static inline const char *code_of(Status status)
{
    return status.error ? status.error->code : "ok";
}

static inline const char *message_of(Status status)
{
    return status.error ? status.error->message : "ok";
}

/* With ' for ", which is easier to read in C. */
static inline Value parse(Arena *arena, const char *text)
{
    Value value;
    char *json = arena_text(arena, text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    MUST(json_decode(arena, json, strlen(json), VALUE_MAX_DEPTH, &value));
    return value;
}

static inline const char *unparse(Arena *arena, Value value)
{
    char *json = arena_text(arena, json_encode(arena, value).text);
    for (char *quote = json; (quote = strchr(quote, '"'));)
        *quote = '\'';
    return json;
}

#define assert_ok(status) assert_string_equal(message_of(status), "ok")
#define assert_code(status, code) assert_string_equal(code_of(status), code)
#define assert_value(value, json) assert_string_equal(unparse(ARENA, value), json)
