/* An input is read as a file. No mutation gets past a checksum, so it is also sealed, as the content of each kind of
 * frame, and replayed into a real store. */
#include "segments.h"

#include "base/files.h"
#include "features/backups/replay.h"
#include "store/rebuild.h"

#include <sys/mman.h>
#include <unistd.h>

static const SegmentHead HEAD = {.position = {.run = "a", .batch = 0}, .run = "a"};

static Status take_rows(Arena *arena, Replay *replay, Bytes rows, bool of_copy)
{
    return (of_copy ? rebuild_append : rebuild_apply)(arena, replay->data, rows);
}

/* As a full copy, and as a segment. Whatever it refuses, it must not crash. */
static void read_both_ways(Call *call, int fd)
{
    Arena *arena = call->arena;
    const char *files = arena_format(arena, "%s/fuzzed", call->host->setup->data),
               *path = path_of_descriptor(arena, fd);
    int store = memfd_create("store", MFD_CLOEXEC);
    Source source;
    Rebuild *rebuild;
    SegmentReader reader;
    SegmentHead head;
    MUST(source_open(arena, ".", &source));
    MUST(rebuild_begin(arena, store, 0, &rebuild));
    Replay replay = {
        .source = &source, .until_ms = INT64_MAX, .take_rows = take_rows, .into.config = files, .data = rebuild};
    ASSERT(!status_is(replay_copy(arena, &replay, path), "corrupt"));
    if (!source_read(arena, &source, NULL, path, &reader, &head).error)
        ASSERT(!status_is(replay_frames(arena, &replay, &reader, &head), "corrupt"));
    rebuild_free(rebuild);
    source_close(&source);
    folder_remove(files);
    close(store);
    close(fd);
}

static int sealed_as(FrameKind kind, Value content)
{
    SegmentWriter writer;
    ASSERT(segment_begin(&writer, memfd_create("segment", MFD_CLOEXEC), &HEAD) == 0);
    ASSERT(segment_write(&writer, kind, (Bytes){(const void *)content.text, content.count}) == 0);
    return writer.fd;
}

Status run_segment(Call *call)
{
    int raw = memfd_create("segment", MFD_CLOEXEC);
    ASSERT(write(raw, call->args.text, call->args.count) == call->args.count);
    read_both_ways(call, raw);
    for (FrameKind kind = FRAME_ROWS; kind <= FRAME_FILES; kind++)
        read_both_ways(call, sealed_as(kind, call->args));
    return OK;
}

Status sow_segments(Call *call)
{
    static const char BATCH[] = "\1\0\0\0\0\0\0\0"
                                "\5\0\0\0\0\0\0\0"
                                "\x0f\0\0\0"
                                "\1\0\1\0\0\0kv"
                                "\1\0\0\0\0\0z";
    Arena *arena = call->arena;
    Value batch = v_bytes(BATCH, sizeof BATCH - 1), rows = v_bytes(BATCH + 20, 8), file;
    Value part = V_MAP({"path", v_text("config/a/b")}, {"offset", v_int(0)}, {"last", v_bool(true)}, {"bytes", rows});
    Value files =
        record_encode(arena, &META_TABLE, V_MAP({"parts", V_LIST(part, V_MAP({"path", v_text("config/a/b")}))}));
    int fd = sealed_as(FRAME_BATCHES, batch);
    Status status = file_read(arena, path_of_descriptor(arena, fd), 1 << 20, &file);
    close(fd);
    return status.error ? status : call_return(call, V_LIST(batch, rows, files, file));
}
