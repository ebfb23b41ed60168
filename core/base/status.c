#include "base/status.h"

#include "base/compose.h"
#include "base/text.h"

void status_must(Status status, const char *file, int line)
{
    if (status.error)
        assertion_failed(file, line, status.error->message);
}

const Error *error_new(Arena *arena, bool refusal, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    /* A message may quote a file name or a script's bytes, and is about to travel as JSON. */
    const char *message = text_repair(arena_vformat(arena, format, arguments));
    va_end(arguments);
    Error *error = ARENA_NEW(arena, Error);
    *error = (Error){arena_text(arena, code), message, .refusal = refusal};
    return error;
}

const Error *error_with(Arena *arena, const char *code, const char *pattern, Value details)
{
    Error *error = ARENA_NEW(arena, Error);
    *error = (Error){arena_text(arena, code), text_fill(arena, pattern, details), value_copy(arena, details), true};
    return error;
}

bool status_is(Status status, const char *code)
{
    return status.error && text_equal(status.error->code, code);
}

Status status_copy(Arena *arena, Status status)
{
    const Error *from = status.error;
    if (!from)
        return OK;
    Error *error = ARENA_NEW(arena, Error);
    *error = (Error){arena_text(arena, from->code), arena_text(arena, from->message), value_copy(arena, from->details),
                     from->refusal};
    return (Status){error};
}
