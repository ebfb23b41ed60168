/* Reads a full copy, and then follows the segments that lead on from it.
 *
 * A position names one state of one store, so a segment is applied only if it starts from the position that has been
 * reached, or passes through it. Nothing is ever skipped: at a gap the replay stops, and says so. */
#pragma once

#include "features/backups/site_files.h"
#include "features/backups/source.h"

typedef struct Replay {
    Source *source;
    const char *history;
    int64_t until_ms; /* nothing that was written later is applied */
    /* Each may be NULL. `take_rows` may set `has_enough` to end the reading of a copy. */
    Status (*take_rows)(Arena *arena, struct Replay *replay, Bytes rows, bool of_copy);
    SiteFolders into;
    void *data;
    bool has_enough;

    /* How far it has come. */
    Position position;
    int64_t at_ms, batches;
    /* What kept it from the later segments, or from the rest of one. */
    const char *broken;
    /* The last segment ends within a frame, as it does while one is being written or after a crash. */
    const char *torn;
} Replay;

/* Whether a reader's failure is with the file itself, so that nothing is gained by trying again. */
bool is_damage(Status status);

/* With no `take_rows`, this reads only where the copy stands. */
Status replay_copy(Arena *arena, Replay *replay, const char *name);
/* Damage is no failure here, but sets `broken` or `torn`. */
Status replay_segments(Arena *arena, Replay *replay, HistoryFiles files);
/* The rest of one that is open. For a fuzzer. */
Status replay_frames(Arena *arena, Replay *replay, SegmentReader *reader, const SegmentHead *head);
