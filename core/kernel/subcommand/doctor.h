/* What a system's `examine` hook is given by `gristmill doctor`. There is no host, a server may be
 * running on the same folder, and the hook may block: it gives whatever it waits for a deadline. */
#pragma once

#include "kernel/subcommand/invocation.h"
#include "net/fetch.h"

typedef enum Finding { FINDING_FINE, FINDING_WARNING, FINDING_PROBLEM } Finding;

struct Doctor {
    Arena *arena;
    Invocation *invocation;
    const Version *version; /* the config and mods on disk */
    Tx *store;              /* a snapshot to read, or NULL if there is no store that this program can read */
    bool may_post;          /* the admin has asked for test messages that people will see */
    bool may_pay;           /* the admin has asked for calls that cost money */
    int timeout_ms;         /* the deadline for any one thing that a hook waits for */
};

/* One line of the report. `subject` is what was tried, such as "backups". `found` is what happened, with the service's
 * own reason and no secret. `advice` is what to change, or NULL. A problem makes the doctor exit with 1. */
void doctor_report(Doctor *doctor, Finding finding, const char *subject, const char *found, const char *advice);

/* Makes an HTTP call with the server's own client, and waits. A request with no `timeout_ms` gets the doctor's. Pass
 * what the service says through fetch_quote before reporting it. */
FetchResponse doctor_fetch(Doctor *doctor, FetchRequest request);
