/* Reports what went wrong in a handler. A fault that keeps coming is logged once, and then as a count. */
#pragma once

#include "kernel/host.h"

extern const System FAULTS_SYSTEM;

/* `what` is the command, timer or screen. Safe inside a transaction, and not undone with it. */
void fault_report(Host *host, const char *what, Status status);
/* For what works, but not as its modder would expect. It is logged and shown once for each "file:line". */
void fault_warn(Host *host, const char *where, const char *advice);
/* With --dev, puts a message in front of the developers who are connected. */
void fault_show(Host *host, const char *message);
/* `{what, mod, message, count, traceback}` for each place that has failed under the version in force. */
Value faults_list(Arena *arena, const Host *host);
/* Since the server started. */
int64_t faults_total(const Host *host);
