/* The two APIs: what to send, and what an answer means. No store, clock or network. */
#pragma once

#include "net/fetch.h"

typedef enum Verdict {
    VERDICT_ANSWER,
    VERDICT_FLAW,    /* the model answered, but not usably */
    VERDICT_RETRY,   /* it may go better in a while */
    VERDICT_PROBLEM, /* it will not, until an admin does something */
} Verdict;

typedef struct Reading {
    Verdict verdict;
    Value answer;
    const char *reason; /* unless it is an answer */
    bool cut_short;
    int64_t wait_ms; /* that the service asks for */
    bool metered;    /* the tokens are known, if only to be none */
    int64_t input_tokens, output_tokens;
} Reading;

/* `settings` is `{provider, url, model, effort, version, timeout}`; `question` is `{system, user, schema, max_tokens}`.
 * `key` may be NULL. */
FetchRequest dialect_request(Arena *arena, Value settings, const char *key, Value question);
/* Nothing in the result holds the key, even if the service echoes it. */
Reading dialect_read(Arena *arena, Value settings, const char *key, const FetchResponse *response);
/* The environment variable that holds this provider's key. */
const char *dialect_key_name(Value settings);
