/* A snapshot of the files that a version is built from. */
#pragma once

#include "kernel/setup.h"

enum { SOURCE_MAX_FILE_BYTES = 1 << 20, SOURCE_MAX_TOTAL_BYTES = 16 << 20 };

/* Each maps a path below its folder to the file's bytes. */
typedef struct Sources {
    Value config, scripts;
    Value shipped_config;              /* stands in for each file that `config` lacks */
    Value other_config, other_scripts; /* lists of the paths of files of other types, less backups */
} Sources;

/* These wait for the disk. What cannot be read is added to the list `problems`. */
Sources sources_read(Arena *arena, const Setup *setup, bool with_scripts, Value *problems);
/* A hash that changes when a source file in `folder` does, or another file comes or goes. */
const char *sources_stamp(Arena *arena, const char *folder);

/* Adds to `problems` each script that was whole in `before` and has been emptied or cut short, as by a failed upload.
 * Config needs no such check, since a file that has lost its end does not load. */
void sources_check_whole(Arena *arena, Sources before, Sources now, Value *problems);

/* A short hash of the content, which names a version. */
const char *sources_id(Arena *arena, Sources sources);
/* Keeps them as the last accepted ones. */
Status sources_store(Tx *tx, Sources sources);
/* Replaces `config` and `scripts` with the last accepted ones; `found` says whether there were any. */
Status sources_restore(Tx *tx, Sources *sources, bool *found);
