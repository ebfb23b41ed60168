/* The files that a backup holds beside the store: all of config/, scripts/ and the store's archive/, whatever their
 * type, with links followed. Only .git is left out. Everything here waits for the disk. */
#pragma once

#include "kernel/setup.h"
#include "store/archive.h"
#include "store/segment.h"

typedef struct SiteFolders {
    const char *config, *scripts, *archive;
} SiteFolders;

SiteFolders site_folders_of(Arena *arena, const Setup *setup);

/* A sorted map from each path, as in "config/models/hat.glb", to a stamp that changes when the file does. */
Value site_files_stamps(Arena *arena, SiteFolders folders);

/* Writes a frame, and gives 0 or an errno. */
typedef int (*FrameSink)(void *data, Value record);

/* Writes each file whose stamp in `now` is not the one in `before`, and the removal of those that are gone, as
 * FRAME_FILES records. One that cannot be read is named in the log and left out. Gives 0, or the sink's errno. */
int site_files_write(SiteFolders folders, Value before, Value now, int64_t at_ms, FrameSink sink, void *data);

/* Puts the parts in such a record below `into`, skipping any folder that is NULL there. A file appears once its last
 * part has. Fails with `damaged` for a path that leads elsewhere. */
Status site_files_extract(Arena *arena, SiteFolders into, Value record);
/* Removes what is left of a file whose last part never came. */
void site_files_tidy(Arena *arena, SiteFolders into);
