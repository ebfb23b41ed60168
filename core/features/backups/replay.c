#include "features/backups/replay.h"

#include <inttypes.h>

bool is_damage(Status status)
{
    return status_is(status, "damaged") || status_is(status, "torn");
}

static Status take_copy_frame(Arena *arena, Replay *replay, SegmentReader *reader)
{
    Frame frame;
    Value record;
    TRY(segment_next(arena, reader, &frame));
    switch (frame.kind) {
    case FRAME_ROWS:
        return replay->take_rows(arena, replay, frame.content, true);
    case FRAME_FILES:
        TRY(frame_record(arena, frame, &record));
        return site_files_extract(arena, replay->into, record);
    case FRAME_END:
        replay->has_enough = true;
        return OK;
    case FRAME_NONE:
        return fail(arena, "torn", "is cut short after byte %" PRId64, reader->offset);
    default:
        return fail(arena, "damaged", "is not a full copy; give the folder that it is in");
    }
}

Status replay_copy(Arena *arena, Replay *replay, const char *name)
{
    SegmentReader reader;
    SegmentHead head;
    TRY(source_read(arena, replay->source, replay->history, name, &reader, &head));
    replay->position = head.position;
    replay->at_ms = head.made_ms;
    for (replay->has_enough = !replay->take_rows; !replay->has_enough;) {
        SCRATCH(scratch);
        TRY(status_copy(arena, take_copy_frame(&scratch, replay, &reader)));
    }
    replay->has_enough = false;
    return OK;
}

/* `*passed` is the number of the segment's last batch so far. */
static Status take_batches(Arena *arena, Replay *replay, const SegmentHead *head, Bytes batches, int64_t *passed)
{
    for (LoggedBatch batch; batches.size;) {
        if (!logged_batch_take(&batches, &batch) || batch.number != ++*passed)
            return fail(arena, "damaged", "has a malformed batch");
        if (batch.number <= replay->position.batch)
            continue;
        replay->has_enough = batch.at_ms > replay->until_ms;
        if (replay->has_enough)
            return OK;
        if (replay->take_rows)
            TRY(replay->take_rows(arena, replay, batch.rows, false));
        replay->position.batch = batch.number;
        TEXT_STORE(replay->position.run, head->run);
        replay->at_ms = batch.at_ms;
        replay->batches++;
    }
    return OK;
}

static Status take_segment_frame(Arena *arena, Replay *replay, const SegmentHead *head, Frame frame, int64_t *passed)
{
    Value record;
    if (frame.kind == FRAME_BATCHES)
        return take_batches(arena, replay, head, frame.content, passed);
    if (frame.kind != FRAME_FILES)
        return fail(arena, "damaged", "is not a segment");
    if (*passed < replay->position.batch)
        return OK;
    TRY(frame_record(arena, frame, &record));
    /* Files are dated when they were read, which may be after batches that follow them. */
    return value_int(record, "at_ms") > replay->until_ms ? OK : site_files_extract(arena, replay->into, record);
}

Status replay_frames(Arena *arena, Replay *replay, SegmentReader *reader, const SegmentHead *head)
{
    for (int64_t passed = head->position.batch; !replay->has_enough;) {
        SCRATCH(scratch);
        Frame frame;
        TRY(status_copy(arena, segment_next(&scratch, reader, &frame)));
        if (frame.kind == FRAME_NONE)
            break;
        TRY(status_copy(arena, take_segment_frame(&scratch, replay, head, frame, &passed)));
    }
    return OK;
}

/* Within one run, batches follow each other in one line. */
static bool leads_on(const SegmentHead *head, Position reached)
{
    return head->position.batch == reached.batch ? text_equal(head->position.run, reached.run)
                                                 : text_equal(head->run, reached.run);
}

static Status replay_segment(Arena *arena, Replay *replay, const char *name)
{
    SegmentReader reader;
    SegmentHead head;
    TRY(source_read(arena, replay->source, replay->history, name, &reader, &head));
    return leads_on(&head, replay->position) ? replay_frames(arena, replay, &reader, &head) : OK;
}

/* The batch that the segment which reaches `position` starts from. */
static int64_t first_needed(HistoryFiles files, Position position)
{
    EACH_FILE_NEWEST_FIRST(file, files)
    if (file->kind == FILE_SEGMENT && file->batch <= position.batch)
        return file->batch;
    return position.batch;
}

Status replay_segments(Arena *arena, Replay *replay, HistoryFiles files)
{
    int64_t first = first_needed(files, replay->position);
    Status last = OK;
    const char *fault = NULL;
    EACH_FILE(file, files)
    {
        if (file->kind != FILE_SEGMENT || file->batch < first)
            continue;
        if (file->batch > replay->position.batch) {
            replay->broken = fault ? fault
                                   : arena_format(arena, "batches %" PRId64 " to %" PRId64 " are missing before %s",
                                                  replay->position.batch + 1, file->batch, file->name);
            return OK;
        }
        last = replay_segment(arena, replay, file->name);
        if (replay->has_enough || (last.error && !is_damage(last)))
            return last;
        fault = last.error ? arena_format(arena, "%s %s", file->name, last.error->message) : NULL;
    }
    *(status_is(last, "torn") ? &replay->torn : &replay->broken) = fault;
    return OK;
}
