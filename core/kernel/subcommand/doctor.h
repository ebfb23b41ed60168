/* What a system's `examine` hook is given by `gristmill doctor`. There is no host and no transaction, a server may be
 * running on the same folder, and the hook may block: it gives whatever it waits for a deadline. */
#pragma once

#include "kernel/subcommand/invocation.h"

typedef enum Finding { FINDING_FINE, FINDING_WARNING, FINDING_PROBLEM } Finding;

struct Doctor {
    Arena *arena;
    Invocation *invocation;
    const Version *version; /* the config and mods on disk */
    bool may_post;          /* the admin has asked for test messages that people will see */
};

/* One line of the report. `subject` is what was tried, such as "backups". `found` is what happened, with the service's
 * own reason and no secret. `advice` is what to change, or NULL. A problem makes the doctor exit with 1. */
void doctor_report(Doctor *doctor, Finding finding, const char *subject, const char *found, const char *advice);
