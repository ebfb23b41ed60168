/* Puts versions in force: at start-up, on `reload`, and when a file is saved. A new version is built on a worker
 * and swapped in between two transactions, or else dropped whole. */
#pragma once

#include "features/reload/rewrite.h"
#include "kernel/host.h"

extern const System RELOAD_SYSTEM;

/* From a command's handler, whose reply then waits until the file is saved and in force, or refused. */
Status reload_rewrite(Call *call, Rewrite rewrite);
/* Why the files on disk are not the version in force: a list of problems, usually empty. */
Value reload_problems(const Host *host);
