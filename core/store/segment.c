#include "store/segment.h"

#include "store/internal.h"
#include "store/tx.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <unistd.h>
#include <zstd.h>

#define MAGIC "gristmill log 1\n"

enum { MAGIC_BYTES = sizeof MAGIC - 1, ROW_HEADER_BYTES = 6, BATCH_HEADER_BYTES = 20, COMPRESSION_LEVEL = 1 };

/* Little-endian. Content that would not shrink is stored as it is, and then the two sizes are equal. */
typedef struct FrameHeader {
    uint32_t kind, stored_size, content_size;
    unsigned char checksum[CHECKSUM_BYTES];
} FrameHeader;

static const Table FRAME_RECORDS = {"backup", 1};

static void append_number(Buffer *buffer, uint64_t number, size_t size)
{
    number = htole64(number);
    buffer_append(buffer, &number, size);
}

static bool take_bytes(Bytes *from, uint64_t size, Bytes *taken)
{
    if (size > from->size)
        return false;
    *taken = (Bytes){from->at, size};
    *from = (Bytes){from->at + size, from->size - size};
    return true;
}

static bool take_number(Bytes *from, size_t size, uint64_t *number)
{
    Bytes taken;
    *number = 0;
    if (!take_bytes(from, size, &taken))
        return false;
    memcpy(number, taken.at, size);
    *number = le64toh(*number);
    return true;
}

void row_append(Buffer *rows, StoredRow row)
{
    append_number(rows, row.key.size, 2);
    append_number(rows, row.value.size, 4);
    buffer_append(rows, row.key.at, row.key.size);
    buffer_append(rows, row.value.at, row.value.size);
}

bool row_take(Bytes *rows, StoredRow *row)
{
    uint64_t key_size, value_size;
    return take_number(rows, 2, &key_size) && take_number(rows, 4, &value_size) && key_size &&
           key_size <= TX_MAX_KEY_BYTES && take_bytes(rows, key_size, &row->key) &&
           take_bytes(rows, value_size, &row->value);
}

size_t logged_batch_size(const Store *store)
{
    return BATCH_HEADER_BYTES + store->flying_row_bytes + ROW_HEADER_BYTES * store->flying.count;
}

void logged_batch_append(Buffer *batches, const Store *store, int64_t at_ms)
{
    size_t size = logged_batch_size(store);
    if (batches->size + size >= batches->capacity)
        buffer_reserve(batches, size);
    append_number(batches, (uint64_t)store->position.batch, 8);
    append_number(batches, (uint64_t)at_ms, 8);
    append_number(batches, size - BATCH_HEADER_BYTES, 4);
    for (size_t i = 0; i < store->flying.count; i++) {
        const Write *write = store->flying_sorted[i];
        row_append(batches, (StoredRow){{(const void *)write->key, strlen(write->key)}, {write->bytes, write->size}});
    }
}

bool logged_batch_take(Bytes *batches, LoggedBatch *batch)
{
    uint64_t number, at_ms, size;
    if (!take_number(batches, 8, &number) || !take_number(batches, 8, &at_ms) || !take_number(batches, 4, &size) ||
        number > VALUE_INT_MAX || at_ms > VALUE_INT_MAX || !take_bytes(batches, size, &batch->rows))
        return false;
    batch->number = (int64_t)number;
    batch->at_ms = (int64_t)at_ms;
    for (Bytes rows = batch->rows; rows.size;)
        if (!row_take(&rows, &(StoredRow){0}))
            return false;
    return true;
}

/* Replaces `checksum`, which is that of the frame before. */
static void chain_checksum(unsigned char checksum[CHECKSUM_BYTES], const FrameHeader *header, Bytes stored)
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, CHECKSUM_BYTES);
    crypto_generichash_update(&state, checksum, CHECKSUM_BYTES);
    crypto_generichash_update(&state, (const void *)header, offsetof(FrameHeader, checksum));
    crypto_generichash_update(&state, stored.at, stored.size);
    crypto_generichash_final(&state, checksum, CHECKSUM_BYTES);
}

static int write_all(SegmentWriter *writer, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(writer->fd, (const char *)bytes + done, size - done);
        if (written <= 0)
            return written ? errno : ENOSPC;
        done += (size_t)written;
    }
    writer->size += (int64_t)size;
    return 0;
}

int segment_write(SegmentWriter *writer, FrameKind kind, Bytes content)
{
    if (content.size > FRAME_MAX_BYTES)
        return EFBIG;
    unsigned char *frame = memory_take(sizeof(FrameHeader) + content.size);
    unsigned char *stored = frame + sizeof(FrameHeader);
    size_t size = ZSTD_compress(stored, content.size, content.at, content.size, COMPRESSION_LEVEL);
    if (ZSTD_isError(size) || size == content.size) {
        size = content.size;
        if (size)
            memcpy(stored, content.at, size);
    }
    FrameHeader header = {
        .kind = htole32(kind), .stored_size = htole32((uint32_t)size), .content_size = htole32((uint32_t)content.size)};
    chain_checksum(writer->checksum, &header, (Bytes){stored, size});
    memcpy(header.checksum, writer->checksum, CHECKSUM_BYTES);
    memcpy(frame, &header, sizeof header);
    int result = write_all(writer, frame, sizeof header + size);
    free(frame);
    return result;
}

int segment_write_record(SegmentWriter *writer, FrameKind kind, Value record)
{
    SCRATCH(arena);
    Value encoded = record_encode(&arena, &FRAME_RECORDS, record);
    return segment_write(writer, kind, (Bytes){(const void *)encoded.text, encoded.count});
}

int segment_begin(SegmentWriter *writer, int fd, const SegmentHead *head)
{
    *writer = (SegmentWriter){.fd = fd};
    int result = write_all(writer, MAGIC, MAGIC_BYTES);
    Value record = V_MAP({"batch", v_int(head->position.batch)}, {"batch_run", v_text(head->position.run)},
                         {"run", v_text(head->run)}, {"made_ms", v_int(head->made_ms)});
    return result ? result : segment_write_record(writer, FRAME_HEAD, record);
}

static Status torn(Arena *arena, const SegmentReader *reader)
{
    return fail(arena, "torn", "is cut short after byte %" PRId64, reader->offset);
}

static Status damaged(Arena *arena, const SegmentReader *reader)
{
    return fail(arena, "damaged", "is damaged after byte %" PRId64, reader->offset);
}

/* A size is not yet known to be true, so memory is taken only as the bytes come. */
static Status read_exactly(Arena *arena, SegmentReader *reader, size_t size, Buffer *into)
{
    do {
        size_t wanted = MIN(size - into->size, FRAME_BYTES), got;
        buffer_reserve(into, wanted + 1);
        TRY(reader->read(arena, reader->data, into->bytes + into->size, wanted, &got));
        if (got < wanted)
            return torn(arena, reader);
        into->size += got;
    } while (into->size < size);
    return OK;
}

Status segment_next(Arena *arena, SegmentReader *reader, Frame *frame)
{
    FrameHeader header;
    size_t got;
    *frame = (Frame){FRAME_NONE};
    TRY(reader->read(arena, reader->data, &header, sizeof header, &got));
    if (got < sizeof header)
        return got ? torn(arena, reader) : OK;
    size_t stored_size = le32toh(header.stored_size), size = le32toh(header.content_size), kind = le32toh(header.kind);
    if (stored_size > size || size > FRAME_MAX_BYTES || kind < FRAME_HEAD || kind > FRAME_END)
        return damaged(arena, reader);
    Buffer read = {arena};
    TRY(read_exactly(arena, reader, stored_size, &read));
    unsigned char *stored = (unsigned char *)read.bytes, *content = stored;
    chain_checksum(reader->checksum, &header, (Bytes){stored, stored_size});
    if (memcmp(reader->checksum, header.checksum, CHECKSUM_BYTES) != 0)
        return damaged(arena, reader);
    if (stored_size < size) {
        content = arena_alloc(arena, size);
        if (ZSTD_decompress(content, size, stored, stored_size) != size)
            return damaged(arena, reader);
    }
    reader->offset += (int64_t)(sizeof header + stored_size);
    *frame = (Frame){(FrameKind)kind, {content, size}};
    return OK;
}

Status frame_record(Arena *arena, Frame frame, Value *record)
{
    Status status = record_decode(arena, &FRAME_RECORDS, frame.content.at, frame.content.size, record);
    return status_is(status, "corrupt") ? fail(arena, "damaged", "has a damaged record") : status;
}

Status segment_open(Arena *arena, SegmentReader *reader, SegmentHead *head)
{
    char magic[MAGIC_BYTES];
    size_t got;
    Frame frame;
    Value record;
    *reader = (SegmentReader){.read = reader->read, .data = reader->data};
    TRY(reader->read(arena, reader->data, magic, MAGIC_BYTES, &got));
    if (memcmp(magic, MAGIC, got) != 0)
        return damaged(arena, reader);
    reader->offset = (int64_t)got;
    TRY(segment_next(arena, reader, &frame));
    if (frame.kind != FRAME_HEAD)
        return frame.kind ? damaged(arena, reader) : torn(arena, reader);
    TRY(frame_record(arena, frame, &record));
    const char *run = value_text(record, "run"), *batch_run = value_text(record, "batch_run");
    *head = (SegmentHead){.position.batch = value_int(record, "batch"), .made_ms = value_int(record, "made_ms")};
    if (!run || !batch_run || strlen(run) >= RUN_SIZE || strlen(batch_run) >= RUN_SIZE || head->position.batch < 0 ||
        head->position.batch > VALUE_INT_MAX)
        return damaged(arena, reader);
    TEXT_STORE(head->run, run);
    TEXT_STORE(head->position.run, batch_run);
    return OK;
}

bool segment_has_magic(const char *path)
{
    char magic[MAGIC_BYTES];
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool has = fd >= 0 && read(fd, magic, MAGIC_BYTES) == MAGIC_BYTES && memcmp(magic, MAGIC, MAGIC_BYTES) == 0;
    if (fd >= 0)
        close(fd);
    return has;
}
