#include "store/archive.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "store/tx.h"

#include <dirent.h>
#include <errno.h>
#include <zstd.h>

#define SUFFIX ".jsonl.zst"

enum { COMPRESSION_LEVEL = 9, MAX_FILE_BYTES = 64 << 20 };

static Value compress(Arena *arena, const Buffer *lines)
{
    size_t capacity = ZSTD_compressBound(lines->size);
    char *bytes = arena_alloc(arena, capacity);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ASSERT(context);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t size = ZSTD_compress2(context, bytes, capacity, lines->bytes, lines->size);
    ZSTD_freeCCtx(context);
    ASSERT(!ZSTD_isError(size));
    return v_bytes(bytes, size);
}

Status archive_write(Arena *arena, const char *data, const char *kind, int64_t first, Value rows)
{
    const char *root = arena_format(arena, "%s/" ARCHIVE_FOLDER, data),
               *folder = arena_format(arena, "%s/%s", root, kind);
    const char *path = arena_format(arena, "%s/%s" SUFFIX, folder, key_number(arena, first));
    Buffer lines = {arena};
    EACH_ITEM (row, rows)
        buffer_format(&lines, "%s\n", json_encode(arena, *row).text);
    TRY(folder_create(arena, folder, 0700));
    int result = file_replace(arena, path, compress(arena, &lines)) ? sync_folder(root) : errno;
    if (!result)
        result = sync_folder(data);
    return result ? fail(arena, "io", "cannot write %s: %s", path, strerror(result)) : OK;
}

Value archive_files(Arena *arena, const char *data, const char *kind)
{
    const char *folder = arena_format(arena, "%s/" ARCHIVE_FOLDER "/%s", data, kind);
    struct dirent **entries = NULL;
    Value paths = V_EMPTY_LIST;
    for (int i = scandir(folder, &entries, NULL, alphasort) - 1; i >= 0; free(entries[i--]))
        if (text_ends(entries[i]->d_name, SUFFIX))
            value_push(arena, &paths, v_text(arena_format(arena, "%s/%s", folder, entries[i]->d_name)));
    free(entries);
    return paths;
}

Status archive_read(Arena *arena, const char *path, const char *having, Value *rows)
{
    Value bytes, row;
    TRY(file_read(arena, path, MAX_FILE_BYTES, &bytes));
    unsigned long long size = ZSTD_getFrameContentSize(bytes.text, bytes.count);
    char *text = size <= MAX_FILE_BYTES ? arena_alloc(arena, size + 1) : NULL, *rest = NULL;
    if (!text || ZSTD_decompress(text, size, bytes.text, bytes.count) != size)
        return fail(arena, "corrupt", "%s is damaged; a backup has it too", path);
    *rows = V_EMPTY_LIST;
    for (const char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (having && !strstr(line, having))
            continue;
        TRY(json_decode(arena, line, strlen(line), VALUE_MAX_DEPTH, &row));
        value_push(arena, rows, row);
    }
    return OK;
}
