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

static Status append(Shared *shared, Value post, int64_t *head)
{
    Value known;
    TRY(shared_get(shared, &BULLETIN_TOKENS, value_text(post, "token"), &known));
    if (known.type != VALUE_NULL)
        return OK;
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
    TRY(shared_scan(shared, (Range){&BULLETINS, NULL, after, BULLETINS_BATCH, .reverse = is_new}, &rows));
    int64_t head = value_as_int(last), until = head;
    EACH_ITEM (row, rows) {
        Value post = value_get(*row, "value");
        if (!is_new) {
            value_push(shared->arena, &posts, post);
            until = number_of(*row);
        } else if (value_int(post, "at_ms") > value_int(message, "since_ms")) {
            until = number_of(*row) - 1;
        }
    }
    EACH_ITEM (post, value_get(message, "posts"))
        TRY(append(shared, *post, &head));
    *answer = value_copy(shared->arena, V_MAP({"posts", posts}, {"until", v_int(until)}));
    return OK;
}
