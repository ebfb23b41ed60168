/* One line per record on stderr. Control characters are escaped, so no text can forge a record. */
#pragma once

#include "base/memory.h"

void log_write(const char *level, const char *format, ...) PRINTF_LIKE(2);

/* From now on, log_info writes nothing. Call it before any thread starts. */
void log_omit_routine(void);
bool log_wants_routine(void);

#define log_info(...) (log_wants_routine() ? log_write("info", __VA_ARGS__) : (void)0)
#define log_warn(...) log_write("warn", __VA_ARGS__)
#define log_error(...) log_write("error", __VA_ARGS__)
