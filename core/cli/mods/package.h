/* A mod's files on their way between a folder and an archive. A package is someone else's file, so all of it is read
 * into memory, within these limits, and checked before anything is written. */
#pragma once

#include "base/status.h"

enum { PACKAGE_MAX_MIB = 64, PACKAGE_MAX_FILE_MIB = 16, PACKAGE_MAX_FILES = 1000, PACKAGE_MAX_PATH_BYTES = 240 };

typedef struct Package {
    Arena *arena;
    const char *origin; /* as it was typed, for messages */
    Value files;        /* path → bytes */
    size_t bytes;
    const char *folder; /* the name of the one that held the files, as a guess at the mod's */
} Package;

#define bad_package(package, format, ...)                                                                              \
    refusal((package)->arena, "bad_package", "%s: " format, (package)->origin, ##__VA_ARGS__)

/* For readers. Gives a name from an archive in its plain form, or NULL for one to leave out: a dot file, or what
 * a desktop adds to a zip. Refuses one that could lead outside. */
Status package_check_path(Package *package, const char *name, const char **path);
/* Counts that much more of the file at `path`, which has `size` bytes with it, against the limits. */
Status package_count(Package *package, const char *path, size_t size, size_t more);
/* `bytes` have been counted. */
Status package_add(Package *package, const char *path, Value bytes);

Status package_read_folder(Package *package, const char *folder);
/* Once it is read: keeps what is beside and below its mod.lua, in order, with paths from there. */
Status package_find_mod(Package *package);
/* `folder` less what a code host adds to it, such as "-main" or "-1.2.0". */
const char *package_guess_name(Arena *arena, const char *folder);

/* Writes files, given as path → bytes, below `folder`. With `durably`, each is on the disk before this returns. */
Status package_write_folder(Arena *arena, Value files, const char *folder, bool durably);
