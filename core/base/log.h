/* One line per record on stderr, as text or as JSON. Control characters are escaped, so no text can forge a record. */
#pragma once

#include "base/value.h"

/* `fields` is a map or null. Only JSON shows it, so the message must make sense alone. The exception is
 * `traceback`, a list of texts, which follows a line of text as indented lines. */
void log_record(const char *level, Value fields, const char *format, ...) PRINTF_LIKE(3);

/* Call these two before any thread starts. After the first, log_info writes nothing. */
void log_omit_routine(void);
void log_as_json(void);
bool log_wants_routine(void);

#define log_info(...) (log_wants_routine() ? log_record("info", V_NULL, __VA_ARGS__) : (void)0)
#define log_warn(...) log_record("warn", V_NULL, __VA_ARGS__)
#define log_error(...) log_record("error", V_NULL, __VA_ARGS__)
