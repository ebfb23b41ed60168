/* The one error convention: whatever can fail returns a Status, which the compiler will not let you drop. */
#pragma once

#include "base/value.h"

/* Lives in the arena that it was made in. */
typedef struct Error {
    const char *code; /* stable and snake_case: clients switch on it */
    const char *message;
    Value details;
    /* A refusal is an answer, meant for whoever asked. Any other error is a fault, meant for the log. */
    bool refusal;
} Error;

#ifdef __clang__
#define MUST_USE __attribute__((warn_unused_result))
#else
#define MUST_USE [[nodiscard]]
#endif

typedef struct MUST_USE Status {
    const Error *error; /* NULL on success */
} Status;

#define OK ((Status){NULL})

#define TRY(expression)                                                                                                \
    do {                                                                                                               \
        Status tried = (expression);                                                                                   \
        if (__builtin_expect(tried.error != NULL, 0))                                                                  \
            return tried;                                                                                              \
    } while (0)

/* For a step that only a programmer's mistake can fail. */
#define MUST(expression) status_must(expression, __FILE__, __LINE__)
void status_must(Status status, const char *file, int line);

const Error *error_new(Arena *arena, bool refusal, const char *code, const char *format, ...)
    PRINTF_LIKE(4) SELDOM_CALLED;
const Error *error_with(Arena *arena, const char *code, const char *pattern, Value details) SELDOM_CALLED;

/* Static analysis sees through this that an error is never success. */
static inline Status status_of(const Error *error)
{
    ASSERT(error);
    return (Status){error};
}

#define fail(arena, code, ...) status_of(error_new(arena, false, code, __VA_ARGS__))
#define refusal(arena, code, ...) status_of(error_new(arena, true, code, __VA_ARGS__))
/* A refusal whose "{name}" slots are filled from a map of details, so that it can be translated. */
#define refusal_with(arena, code, pattern, ...) status_of(error_with(arena, code, pattern, __VA_ARGS__))

bool status_is(Status status, const char *code);
/* For an error that must outlive its arena. */
Status status_copy(Arena *arena, Status status);
