/* A Lua file that returns plain data: config, a manifest or a locale. Its problems are reported by line. */
#pragma once

#include "kernel/version/version.h"

typedef struct DataFile {
    const char *path;
    Value value; /* in the call's arena */
    Value outline;
    Value overridden; /* path → where what replaced it was set */
} DataFile;

/* Runs it in a state of its own. Returns false after reporting a problem. Null `source` reads as an empty table. */
bool datafile_read(Call *call, const char *path, Value source, DataFile *file);
/* Brings the value to its normal form, or reports every problem with it. */
bool datafile_check(Call *call, DataFile *file, const Schema *schema);
/* "file:line" of a key such as "buildings.house.cost". */
const char *datafile_where(Arena *arena, const DataFile *file, const char *key);
