/* Asks a language model for JSON, through the outbox, within the admin's daily caps. What comes back is untrusted. */
#pragma once

#include "kernel/host.h"

#define AI_BUILTIN "builtin"

typedef struct Question {
    const char *account; /* whose daily cap it counts against: a colony's id */
    const char *system, *user;
    Value schema; /* a JSON Schema within what Anthropic's structured output takes */
    bool roomier; /* allows twice the tokens */
    /* This timer then runs once, with `{result, data}`. The result has `usd`, and one of `answer`; `flaw`, which says
     * what was wrong with the reply, with `cut_short` if it ran out of tokens; and `failure`, when asking again now is
     * no use. It is null if the server stopped during every attempt. */
    const char *reply;
    Value data;
} Question;

/* As in the config. */
const char *ai_provider(const Version *version);
Status ai_ask(Call *call, Question question);
/* Adds one to today's "rejections" or "fallbacks", which admins see. */
Status ai_count(Call *call, const char *what);
