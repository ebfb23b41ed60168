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
    const char *advice; /* what to change, if that is known */
    bool cut_short;
    int64_t wait_ms; /* that the service asks for */
    bool metered;    /* the tokens are known, if only to be none */
    int64_t input_tokens, output_tokens;
} Reading;

/* Servers with OpenAI's API differ in what they take. A zeroed one is what to try first. */
typedef struct Parameters {
    bool limits_completion; /* `max_completion_tokens` in place of `max_tokens` */
    int refused_efforts;
} Parameters;

/* `settings` is from settings_of, and `question` is `{system, user, schema, max_tokens}`. `key` may be NULL. */
FetchRequest dialect_request(Arena *arena, Value settings, const char *key, Parameters parameters, Value question);
/* For the service's models. It has no timeout. */
FetchRequest dialect_list_request(Arena *arena, Value settings, const char *key);
/* If the request may have been refused for its parameters, changes them to the next to try, and returns true. That
 * happens three times at most. */
bool dialect_adapt(Value settings, const FetchResponse *response, Parameters *parameters);
/* Nothing in the result holds the key, even if the service echoes it. */
Reading dialect_read(Arena *arena, Value settings, const char *key, const FetchResponse *response);
/* The environment variable that holds this provider's key. */
const char *dialect_key_name(Value settings);
