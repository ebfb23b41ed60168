/* What a subcommand is given, and how it reads the store and the files without a host. */
#pragma once

#include "kernel/setup.h"
#include "kernel/version/version.h"

struct Invocation {
    Arena *arena;
    Setup setup;
    Value options;
    bool json;
    void *data; /* the subcommand's own, for its readers */
    /* Set by the subcommand. One of these is printed: `result` with --json, or else `text`. */
    Value result;
    Buffer text;
    bool found_problem; /* exit with 1 */
};

typedef Status (*StoreReader)(Invocation *invocation, Tx *tx);

/* Runs `read` on a snapshot of the store, whether a server is using it or not. */
Status invocation_read_store(Invocation *invocation, StoreReader read);
/* The same, for a store's file that nothing is writing. */
Status invocation_read_file(Invocation *invocation, const char *file, StoreReader read);
/* Those two refuse a store that has yet to be migrated. This takes such a file as it is. */
Status invocation_read_any_format(Invocation *invocation, const char *file, StoreReader read);

typedef Status (*VersionReader)(Invocation *invocation, const Version *version);

/* Runs `read` on the config and mods on disk. Refuses with `broken` if they have problems, and with `system_off`. The
 * result may borrow from the version. */
Status invocation_read_version(Invocation *invocation, const char *system, VersionReader read);
