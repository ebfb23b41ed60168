/* A change that the server itself makes to one config file, such as an admin's from a screen. */
#pragma once

#include "kernel/version/version.h"

typedef struct Rewrite {
    const char *path;    /* below config/ */
    Value before, after; /* its bytes */
    /* Runs for the same player once the change is in force, with `args`. What it returns is the reply's result. */
    Handler saved;
    Value args;
} Rewrite;

/* Waits for the disk. Builds the version in force again with that one file changed, and if that is sound replaces the
 * file in one step. Refuses with `file_changed` unless the file is `before`, on disk and in force, and with `bad_edit`
 * after any problem. The caller frees `*built`, which is NULL after a failure. */
Status rewrite_apply(Arena *arena, const Version *in_force, const Rewrite *rewrite, Version **built);
/* `file_changed`, for a caller that can tell sooner. */
Status rewrite_refuse_stale(Arena *arena, const char *path);
