#include "base/log.h"

#include "base/json.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum { MESSAGE_BYTES = 2048 };

/* Like stderr itself, these belong to the process. */
static bool omitting_routine, as_json;

void log_as_json(void)
{
    as_json = true;
}

void log_omit_routine(void)
{
    omitting_routine = true;
}

bool log_wants_routine(void)
{
    return !omitting_routine;
}

static void write_text(const char *stamp, const char *level, const char *message)
{
    char escaped[MESSAGE_BYTES * 4];
    char *out = escaped;
    for (const unsigned char *in = (const unsigned char *)message; *in; in++) {
        if (*in < ' ' || *in == 0x7f)
            out += snprintf(out, 5, "\\x%02x", *in);
        else
            *out++ = (char)*in;
    }
    *out = '\0';
    fprintf(stderr, "%s %-5s %s\n", stamp, level, escaped);
}

static void write_json(const char *stamp, const char *level, const char *message, Value fields)
{
    SCRATCH(arena);
    Value record = V_MAP({"time", v_text(stamp)}, {"level", v_text(level)}, {"message", v_text(message)});
    value_add_all(&arena, &record, fields);
    fprintf(stderr, "%s\n", json_encode(&arena, record).text);
}

void log_record(const char *level, Value fields, const char *format, ...)
{
    char message[MESSAGE_BYTES], stamp[32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    if (as_json)
        write_json(stamp, level, text_repair(message), fields);
    else
        write_text(stamp, level, message);
}
