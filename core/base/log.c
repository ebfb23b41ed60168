#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

enum { MESSAGE_BYTES = 2048 };

/* Like stderr itself, this belongs to the process. */
static bool omitting_routine;

void log_omit_routine(void)
{
    omitting_routine = true;
}

bool log_wants_routine(void)
{
    return !omitting_routine;
}

void log_write(const char *level, const char *format, ...)
{
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    char escaped[MESSAGE_BYTES * 4];
    char *out = escaped;
    for (const unsigned char *in = (const unsigned char *)message; *in; in++) {
        if (*in < ' ' || *in == 0x7f)
            out += snprintf(out, 5, "\\x%02x", *in);
        else
            *out++ = (char)*in;
    }
    *out = '\0';

    char stamp[32];
    struct tm utc;
    time_t now = time(NULL);
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &utc));
    fprintf(stderr, "%s %-5s %s\n", stamp, level, escaped);
}
