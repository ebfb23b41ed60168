/* A snapshot of the files that a version is built from. */
#pragma once

#include "kernel/setup.h"

enum { SOURCE_MAX_FILE_BYTES = 1 << 20, SOURCE_MAX_TOTAL_BYTES = 16 << 20 };
enum { DATA_MAX_FILE_MIB = 4, ASSET_MAX_FILE_MIB = 8, ASSET_MAX_TOTAL_MIB = 128 };

/* What a file in a mod is, by the end of its name. */
typedef enum FileRole { FILE_OTHER, FILE_LUA, FILE_DATA, FILE_ASSET } FileRole;
FileRole file_role(const char *path);
/* What an editor or an upgrade has left beside a file. */
bool file_is_backup(const char *path);

/* Each maps a path below its folder to the file's bytes. */
typedef struct Sources {
    Value config;
    Value scripts;        /* the mods' Lua and data */
    Value assets;         /* their models, images and sounds, which are too large to keep in the store */
    Value asset_hashes;   /* path → the hash of its bytes, which is stored */
    Value unusable;       /* path → why that data or asset was not read; "" → why none was */
    Value stand_ins;      /* a list of the paths in `scripts` that are shipped ones, which are never stored */
    bool restored;        /* `scripts` came from the store, so the assets that they name may be gone */
    Value shipped_config; /* stands in for each file that `config` lacks */
    Value other_config, other_scripts; /* lists of the paths of files of other types, less backups */
} Sources;

/* These wait for the disk. What cannot be read is added to the list `problems`. */
Sources sources_read(Arena *arena, const Setup *setup, bool with_scripts, Value *problems);
/* A hash that changes when a source file or asset in `folder` does, or another file comes or goes. */
const char *sources_stamp(Arena *arena, const char *folder);

/* A copy of `mods`, with the config of `config`. */
Sources sources_copy(Arena *arena, Sources config, Sources mods);

/* Adds to `problems` each script that was whole in `before` and has been emptied or cut short, as by a failed upload.
 * Config needs no such check, since a file that has lost its end does not load. */
void sources_check_whole(Arena *arena, Sources before, Sources now, Value *problems);

/* A short hash of the content, which names a version. */
const char *sources_id(Arena *arena, Sources sources);
/* Keeps them as the last accepted ones. */
Status sources_store(Tx *tx, Sources sources);
/* Replaces `config`, `scripts` and `asset_hashes` with the last accepted ones; `found` says whether there were any. */
Status sources_restore(Tx *tx, Sources *sources, bool *found);
