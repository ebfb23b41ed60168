#include "base/clock.h"
#include "base/files.h"
#include "features/backups/replay.h"
#include "features/backups/retention.h"
#include "store/rebuild.h"
#include "unit.h"

#include <sys/mman.h>
#include <unistd.h>

/* 5 January 2026, 00:00 UTC. */
#define MONDAY_MS INT64_C(1767571200000)

static Status read_from(Arena *arena, void *data, void *into, size_t size, size_t *got)
{
    Bytes *rest = data;
    *got = MIN(size, rest->size);
    memcpy(into, rest->at, *got);
    *rest = (Bytes){rest->at + *got, rest->size - *got};
    return OK;
}

/* Gives how many frames came before the end or the fault. Each must be as it was written. */
static int count_good_frames(Bytes file, const Value *written, bool *failed)
{
    SCRATCH(arena);
    SegmentReader reader = {.read = read_from, .data = &file};
    Frame frame = {FRAME_HEAD};
    int count = 0;
    Status status = segment_open(&arena, &reader, &(SegmentHead){0});
    while (!status.error && !(status = segment_next(&arena, &reader, &frame)).error && frame.kind) {
        assert_int_equal(frame.content.size, written[count].count);
        assert_memory_equal(frame.content.at, written[count].text, frame.content.size);
        count++;
    }
    assert_true(!status.error || is_damage(status));
    *failed = status.error;
    return count;
}

TEST(a_file_that_is_cut_or_changed_anywhere_gives_the_frames_before_that_and_no_other)
{
    const Value written[] = {v_text("short"), v_bytes(arena_alloc(ARENA, 900), 900), v_text(id_new(ARENA))};
    size_t ends[COUNT_OF(written) + 1];
    SegmentWriter writer;
    Value file;
    assert_int_equal(segment_begin(&writer, memfd_create("segment", 0), &(SegmentHead){.run = "a"}), 0);
    ends[0] = (size_t)writer.size;
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        assert_int_equal(segment_write(&writer, FRAME_ROWS, (Bytes){(const void *)written[i].text, written[i].count}),
                         0);
        ends[i + 1] = (size_t)writer.size;
    }
    assert_ok(file_read(ARENA, path_of_descriptor(ARENA, writer.fd), 900, &file));
    close(writer.fd);
    unsigned char *bytes = (unsigned char *)file.text;
    for (size_t at = 0, whole = 0; at < file.count; at++) {
        bool failed;
        whole += at == ends[whole + 1];
        assert_int_equal(count_good_frames((Bytes){bytes, at}, written, &failed), whole);
        assert_int_equal(failed, at != ends[whole]);
        for (int bit = 0; bit < 8; bit += 7) {
            bytes[at] ^= (unsigned char)(1 << bit);
            assert_int_equal(count_good_frames((Bytes){bytes, file.count}, written, &failed), whole);
            assert_true(failed);
            bytes[at] ^= (unsigned char)(1 << bit);
        }
    }
}

TEST(a_backup_cannot_write_outside_the_folders_that_it_is_restored_to)
{
    const char *folder;
    assert_ok(folder_create_temporary(ARENA, &folder));
    SiteFolders into = {.config = arena_format(ARENA, "%s/a/config", folder)};
    for (const char *const *path = NAMES("config/../x", "config/a/../../x", "config/..", "configs/x", "config", "");
         *path; path++) {
        Value part = V_MAP({"path", v_text(*path)}, {"last", v_bool(true)}, {"bytes", v_bytes("x", 1)});
        assert_code(site_files_extract(ARENA, into, V_MAP({"parts", V_LIST(part)})), "damaged");
    }
    assert_int_equal(rmdir(folder), 0);
}

static void add_file(Arena *arena, HistoryFiles *files, FileKind kind, int64_t hour)
{
    HistoryFile file;
    int64_t at_ms = MONDAY_MS + hour * HOUR_MS + (kind == FILE_SEGMENT);
    assert_true(history_file_read(history_file_name(arena, kind, hour, at_ms, "ab"), &file));
    history_files_add(arena, files, file);
}

/* A batch and a segment each hour, a full copy every six, and now and then a crash that loses the hour before. */
TEST(thinning_keeps_every_moment_of_the_last_days_and_little_else)
{
    HistoryFiles files = {0};
    Rng rng = {1};
    bool is_lost[24 * 90 + 1] = {0};
    add_file(ARENA, &files, FILE_STARTING_COPY, 0);
    for (int64_t hour = 1; hour <= 24 * 90; hour++) {
        is_lost[hour] = hour % 6 && !rng_below(&rng, 40);
        add_file(ARENA, &files, is_lost[hour] ? FILE_STARTING_COPY : FILE_SEGMENT, hour - !is_lost[hour]);
        if (hour % 6)
            continue;
        add_file(ARENA, &files, FILE_COPY, hour);
        history_files_sort(&files);
        retention_mark(&(Retention){.latest = 4, .days = 7, .weeks = 4}, files, history_newest_copy(files)->name, true);
        HistoryFiles kept = {0};
        int64_t reached = -1, copies = 0, restorable = 0;
        EACH_FILE(file, files)
        {
            if (file->expired)
                continue;
            history_files_add(ARENA, &kept, *file);
            assert_true(hour - file->batch <= (file->kind == FILE_SEGMENT ? 24 * 8 + 2 : 24 * 28));
            copies += file->kind == FILE_COPY;
            int64_t next = file->kind != FILE_SEGMENT ? file->batch : file->batch == reached ? reached + 1 : reached;
            restorable += next > reached && next >= hour - 24 * 7;
            reached = MAX(reached, next);
        }
        assert_int_equal(restorable, MIN(hour, 24 * 7) + 1);
        assert_true(copies <= 15);
        files = kept;
    }
}

TEST(a_moment_is_read_as_people_type_it)
{
    int64_t ms;
    for (const char *const *typed =
             NAMES("2026-01-05 01:30", "2026-01-05T01:30:00Z", "2026-01-05t01:30:00.000z", " 2026-1-5 1:30 UTC\r\n",
                   "2026-01-04T22:30:00-03:00", "2026-01-05 02:30 +0100");
         *typed; typed++) {
        assert_true(moment_read(*typed, &ms));
        assert_int_equal(ms, MONDAY_MS + 90 * MINUTE_MS);
    }
    assert_true(moment_read(moment_format(ARENA, MONDAY_MS + 1234), &ms));
    assert_int_equal(ms, MONDAY_MS + 1234);
    for (const char *const *typed =
             NAMES("", "2026-01-05", "05/01/2026 01:30", "2026-02-30 01:30", "2026-01-05 1:30 PM");
         *typed; typed++)
        assert_false(moment_read(*typed, &ms));
}

TEST(a_history_begins_after_the_one_that_it_comes_from_whatever_the_clock_says)
{
    HistoryName parent, child;
    const char *name = history_name_new(ARENA, "eu:2", NULL, MONDAY_MS + 365 * DAY_MS);
    assert_true(history_name_read(ARENA, name, &parent));
    assert_true(history_name_read(ARENA, history_name_new(ARENA, "eu", name, MONDAY_MS), &child));
    assert_string_equal(child.store, parent.store);
    assert_true(child.began_ms > parent.began_ms);
}

RUN(CASE(a_history_begins_after_the_one_that_it_comes_from_whatever_the_clock_says),
    CASE(a_file_that_is_cut_or_changed_anywhere_gives_the_frames_before_that_and_no_other),
    CASE(a_backup_cannot_write_outside_the_folders_that_it_is_restored_to),
    CASE(thinning_keeps_every_moment_of_the_last_days_and_little_else), CASE(a_moment_is_read_as_people_type_it))
