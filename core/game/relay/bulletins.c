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

Status bulletins_swap(Shared *shared, Value message, Value *answer)
{
    Value last, rows = V_EMPTY_LIST, posts = V_EMPTY_LIST;
    const char *after = key_number(shared->arena, value_int(message, "after"));
    TRY(shared_get(shared, &BULLETIN_HEAD, "", &last));
    if (value_has(message, "after"))
        TRY(shared_scan(shared, (Range){&BULLETINS, NULL, after, BULLETINS_BATCH}, &rows));
    int64_t head = value_as_int(last), until = head;
    EACH_ITEM (row, rows) {
        value_push(shared->arena, &posts, value_get(*row, "value"));
        until = strtoll(value_text(*row, "key"), NULL, 10);
    }
    EACH_ITEM (post, value_get(message, "posts"))
        TRY(append(shared, *post, &head));
    *answer = value_copy(shared->arena, V_MAP({"posts", posts}, {"until", v_int(until)}));
    return OK;
}
