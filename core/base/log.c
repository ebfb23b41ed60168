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

static void write_escaped(Buffer *out, const char *text)
{
    for (const unsigned char *in = (const unsigned char *)text; *in; in++)
        if (*in < ' ' || *in == 0x7f)
            buffer_format(out, "\\x%02x", *in);
        else
            buffer_append(out, in, 1);
}

static void write_text(const char *stamp, const char *level, const char *message, Value traceback)
{
    SCRATCH(arena);
    Buffer out = {&arena};
    buffer_format(&out, "%s %-5s ", stamp, level);
    write_escaped(&out, message);
    EACH_ITEM (line, traceback) {
        buffer_format(&out, "\n    ");
        write_escaped(&out, line->text);
    }
    fprintf(stderr, "%s\n", buffer_text(&out));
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
        write_text(stamp, level, message, value_get(fields, "traceback"));
}
