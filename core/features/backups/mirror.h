/* Brings a bucket up to date with a history's folder. This waits for the disk and the network. */
#pragma once

#include "features/backups/remote.h"
#include "features/backups/shelf.h"

typedef struct Mirror {
    Remote *remote;
    const char *folder, *history;
    bool lists_first; /* it does anyway, unless the remote has this history listed */
    /* This process's run, its newest segment, and how much of that is on the disk. */
    const char *run, *segment;
    int64_t segment_bytes;
    Thinning thinning; /* with no `proven`, nothing expires */

    /* What came of it. */
    bool has_caught_up; /* the bucket can restore all that the folder can */
    bool has_more;      /* older files and tidying are done a little at a time, so that new writes never wait long */
    bool is_foreign;    /* someone else has written to this history there, so nothing was changed */
} Mirror;

Status mirror_run(Arena *arena, Mirror *mirror);
