/* One line per record on stderr. Control characters are escaped, so no text can forge a record. */
#pragma once

#include "base/memory.h"

void log_write(const char *level, const char *format, ...) PRINTF_LIKE(2);

#define log_info(...) log_write("info", __VA_ARGS__)
#define log_warn(...) log_write("warn", __VA_ARGS__)
#define log_error(...) log_write("error", __VA_ARGS__)
