#include "game/relay/bulletins.h"

const Table BULLETINS = {"bulletin", 1};
const Table BULLETIN_TOKENS = {"bulletin_token", 1};
const Table BULLETIN_HEAD = {"bulletin_head", 1};

static Status forget(Shared *shared, int64_t number)
{
    const char *key = key_number(shared->arena, number);
    Value post;
    TRY(shared_get(shared, &BULLETINS, key, &post));
    if (post.type == VALUE_NULL)
        return OK;
    TRY(shared_put(shared, &BULLETIN_TOKENS, value_text(post, "token"), V_NULL));
    return shared_put(shared, &BULLETINS, key, V_NULL);
}

static Status append(Shared *shared, Value post, int64_t lead_ms, int64_t *head)
{
    Value known;
    TRY(shared_get(shared, &BULLETIN_TOKENS, value_text(post, "token"), &known));
    if (known.type != VALUE_NULL)
        return OK;
    post = value_copy(shared->arena, post);
    value_set(shared->arena, &post, "at_ms", v_int(value_int(post, "at_ms") + lead_ms));
    TRY(shared_put(shared, &BULLETIN_TOKENS, value_text(post, "token"), v_bool(true)));
    TRY(shared_put(shared, &BULLETINS, key_number(shared->arena, ++*head), post));
    TRY(shared_put(shared, &BULLETIN_HEAD, "", v_int(*head)));
    return *head > BULLETINS_KEPT ? forget(shared, *head - BULLETINS_KEPT) : OK;
}

static int64_t number_of(Value row)
{
    return strtoll(value_text(row, "key"), NULL, 10);
}

Status bulletins_swap(Shared *shared, Value message, Value *answer)
{
    Value last, rows, posts = V_EMPTY_LIST;
    bool is_new = !value_has(message, "after");
    const char *after = is_new ? NULL : key_number(shared->arena, value_int(message, "after"));
    TRY(shared_get(shared, &BULLETIN_HEAD, "", &last));
    TRY(shared_scan(shared, (Range){.table = &BULLETINS, .after = after, .limit = BULLETINS_BATCH, .reverse = is_new},
                    &rows));
    int64_t head = value_as_int(last), until = head, lead_ms = shared->now_ms - value_int(message, "now_ms");
    EACH_ITEM (row, rows) {
        Value post = value_get(*row, "value");
        if (!is_new) {
            value_push(shared->arena, &posts, post);
            until = number_of(*row);
        } else if (value_int(post, "at_ms") > value_int(message, "since_ms") + lead_ms) {
            until = number_of(*row) - 1;
        }
    }
    EACH_ITEM (post, value_get(message, "posts"))
        TRY(append(shared, *post, lead_ms, &head));
    *answer = value_copy(shared->arena, V_MAP({"posts", posts}, {"until", v_int(until)}));
    if (shared->incarnation)
        value_add(shared->arena, answer, "incarnation", v_text(shared->incarnation));
    return OK;
}

Status bulletins_review(Shared *shared, Value message, Value *answer)
{
    Value rows, posts = V_EMPTY_LIST;
    TRY(shared_scan(
        shared, (Range){.table = &BULLETINS, .after = value_text(message, "after"), .limit = BULLETINS_PAGE}, &rows));
    EACH_ITEM (row, rows) {
        const char *key = value_text(*row, "key");
        Value post = value_get(*row, "value");
        if (!text_equal(value_text(post, "server"), value_text(message, "server")) || !value_has(post, "data"))
            continue;
        if (value_lists(value_get(message, "erase"), key))
            TRY(shared_put(shared, &BULLETINS, key,
                           V_MAP({"token", value_get(post, "token")}, {"at_ms", value_get(post, "at_ms")})));
        else
            value_push(shared->arena, &posts,
                       value_copy(shared->arena, V_MAP({"key", v_text(key)}, {"players", value_get(post, "players")})));
    }
    *answer = value_copy(shared->arena,
                         V_MAP({"posts", posts}, {"next", value_get(value_at(rows, BULLETINS_PAGE - 1), "key")}));
    return OK;
}
