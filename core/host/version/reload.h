/* Puts versions in force: at start-up, on `reload`, and when a file is saved. A new version is built on a worker
 * and swapped in between two transactions, or else dropped whole. */
#pragma once

#include "host/host.h"
#include "host/version/rewrite.h"

extern const System RELOAD_SYSTEM;

/* Starts on the files; if those are broken, on the last accepted ones. */
Status reload_first(Arena *arena, Host *host);
/* Replaces every Lua state with a fresh one from the sources in force, on the worker. The stopped mod is out of
 * service meanwhile. */
void reload_mend(Host *host);
/* From a command's handler, whose reply then waits until the file is saved and in force, or refused. */
Status reload_rewrite(Call *call, Rewrite rewrite);
/* Why the files on disk are not the version in force: a list of problems, usually empty. */
Value reload_problems(const Host *host);
