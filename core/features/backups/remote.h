/* A history as a bucket holds it. An object cannot be added to, so each file is there as encrypted pieces, named
 *
 *     HISTORY/FILE_FROM-TO-KEY
 *
 * with `-end` after the last of a full copy. A piece never crosses a multiple of PIECE_BYTES.
 * So no object is large, an upload goes on where it broke off, and a growing segment is sent a second at a time. Once
 * that has ended, one piece replaces its many small ones. Everything here waits for the network. */
#pragma once

#include "base/map.h"
#include "features/backups/history.h"
#include "features/backups/key.h"
#include "net/bucket.h"

#include <sys/queue.h>

enum { PIECE_BYTES = 4 << 20 };

typedef struct Piece {
    int64_t from, to;
    bool is_end;
    SLIST_ENTRY(Piece) link;
} Piece;

typedef struct RemoteFile {
    SLIST_HEAD(, Piece) pieces;
    int64_t size; /* as far as its pieces reach from 0 with no hole */
    bool has_end;
} RemoteFile;

typedef struct Remote {
    Bucket *bucket;
    BackupKey key;
    char *history;      /* that was last listed */
    Map files;          /* name → RemoteFile */
    bool has_other_key; /* some pieces there are under another key, and are not among `files` */
} Remote;

/* The arguments are bucket_open's. Call remote_close whether this succeeds or not. */
Status remote_open(Arena *arena, const char *url, int patience_ms, const atomic_bool *cancelled, Remote *remote);
void remote_close(Remote *remote);

Status remote_list(Arena *arena, Remote *remote, const char *history);
/* What was listed, with the changes made here since. A full copy counts only once it is whole. */
HistoryFiles remote_files(Arena *arena, const Remote *remote);
/* The piece that has this byte and reaches furthest, or NULL. */
const Piece *remote_piece_at(const RemoteFile *file, int64_t offset);

Status remote_put(Arena *arena, Remote *remote, const char *name, Piece piece, Value bytes);
/* Fails with `damaged` if it does not decrypt. */
Status remote_get(Arena *arena, Remote *remote, const char *name, Piece piece, Value *bytes);
/* One of that file's own. With its last piece, the file goes too. */
Status remote_delete(Arena *arena, Remote *remote, const char *name, Piece *piece);
