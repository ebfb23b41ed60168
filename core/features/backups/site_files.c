#include "features/backups/site_files.h"

#include "base/files.h"
#include "base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT ".restoring"
#define PART_NAMES NAMES("config", "scripts", ARCHIVE_FOLDER)

SiteFolders site_folders_of(Arena *arena, const Setup *setup)
{
    return (SiteFolders){.config = arena_text(arena, setup->config),
                         .scripts = arena_text(arena, setup->scripts),
                         .archive = arena_format(arena, "%s/" ARCHIVE_FOLDER, setup->data)};
}

/* For a path that starts with one of PART_NAMES. */
static const char *folder_for(SiteFolders folders, const char *path)
{
    return text_starts(path, "config")    ? folders.config
           : text_starts(path, "scripts") ? folders.scripts
                                          : folders.archive;
}

static void add_stamps(Arena *arena, const char *part, const char *folder, Value *stamps)
{
    char *root = arena_format(arena, "%s/.", folder);
    FTS *walk = folder_exists(folder) ? fts_open((char *[]){root, NULL}, FTS_LOGICAL, NULL) : NULL;
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        const struct stat *about = entry->fts_statp;
        const char *path = arena_format(arena, "%s%s", part, entry->fts_path + strlen(root));
        bool is_text = text_valid_bytes(path, strlen(path)) == strlen(path);
        if (entry->fts_info == FTS_D && text_equal(entry->fts_name, ".git"))
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || (entry->fts_info == FTS_F && !is_text))
            log_warn("%s is left out of backups: %s", text_repair(arena_text(arena, entry->fts_path)),
                     is_text ? strerror(entry->fts_errno) : "its name is not UTF-8");
        else if (entry->fts_info == FTS_F)
            value_add(arena, stamps, path,
                      v_text(arena_format(arena, "%lu %ld %ld.%ld", about->st_ino, about->st_size,
                                          about->st_ctim.tv_sec, about->st_ctim.tv_nsec)));
    }
    if (walk)
        fts_close(walk);
}

Value site_files_stamps(Arena *arena, SiteFolders folders)
{
    Value stamps = V_EMPTY_MAP;
    for (const char *const *part = PART_NAMES; *part; part++)
        add_stamps(arena, *part, folder_for(folders, *part), &stamps);
    value_sort(&stamps);
    return stamps;
}

/* Gathers parts of files into frames. */
typedef struct Packer {
    Arena arena;
    Value parts;
    size_t bytes;
    int64_t at_ms;
    FrameSink sink;
    void *data;
    int result;
} Packer;

static void flush_parts(Packer *packer)
{
    if (packer->parts.count && !packer->result)
        packer->result = packer->sink(packer->data, V_MAP({"at_ms", v_int(packer->at_ms)}, {"parts", packer->parts}));
    arena_free(&packer->arena);
    packer->parts = V_EMPTY_LIST;
    packer->bytes = 0;
}

/* Gives 0, or the errno of reading it. */
static int pack_file(Packer *packer, const char *path, int fd)
{
    struct stat about;
    if (fd < 0 || fstat(fd, &about) != 0)
        return errno;
    for (off_t offset = 0; !packer->result;) {
        size_t size = (size_t)MIN(about.st_size - offset, FRAME_BYTES);
        char *bytes = arena_alloc(&packer->arena, size + 1);
        ssize_t got = read(fd, bytes, size);
        if (got < 0)
            return errno;
        bool is_last = !got || offset + got == about.st_size;
        Value part = V_MAP({"path", v_text(path)}, {"offset", v_int(offset)}, {"last", v_bool(is_last)},
                           {"mode", v_int(about.st_mode & ACCESSPERMS)});
        value_add(&packer->arena, &part, "bytes", v_bytes(bytes, (size_t)got));
        value_push(&packer->arena, &packer->parts, part);
        offset += got;
        packer->bytes += (size_t)got + strlen(path);
        if (packer->bytes >= FRAME_BYTES)
            flush_parts(packer);
        if (is_last)
            break;
    }
    return 0;
}

static void pack_path(Packer *packer, SiteFolders folders, const char *path)
{
    SCRATCH(arena);
    const char *file = arena_format(&arena, "%s%s", folder_for(folders, path), strchr(path, '/'));
    int fd = open(file, O_RDONLY | O_CLOEXEC | O_NONBLOCK), cause = pack_file(packer, path, fd);
    if (cause && cause != ENOENT)
        log_warn("%s is left out of backups: %s", file, strerror(cause));
    if (fd >= 0)
        close(fd);
}

static int by_key(const void *key, const void *entry)
{
    return strcmp(key, ((const Entry *)entry)->key);
}

static const char *stamp_in(Value stamps, const char *path)
{
    const Entry *found =
        entry_first(stamps) ? bsearch(path, stamps.entries, stamps.count, sizeof(Entry), by_key) : NULL;
    return found ? value_as_text(found->value) : NULL;
}

int site_files_write(SiteFolders folders, Value before, Value now, int64_t at_ms, FrameSink sink, void *data)
{
    Packer packer = {.parts = V_EMPTY_LIST, .at_ms = at_ms, .sink = sink, .data = data};
    EACH_ENTRY (file, before)
        if (!stamp_in(now, file->key))
            value_push(&packer.arena, &packer.parts, value_copy(&packer.arena, V_MAP({"path", v_text(file->key)})));
    EACH_ENTRY (file, now)
        if (!packer.result && !text_equal(stamp_in(before, file->key), file->value.text))
            pack_path(&packer, folders, file->key);
    flush_parts(&packer);
    return packer.result;
}

static bool is_site_path(Arena *arena, const char *path)
{
    const char *closed = path ? arena_format(arena, "%s/", path) : "";
    if (strstr(closed, "/../") || strstr(closed, "/./") || strstr(closed, "//"))
        return false;
    for (const char *const *part = PART_NAMES; path && *part; part++)
        if (text_starts(path, arena_format(arena, "%s/", *part)))
            return true;
    return false;
}

/* And the folders that this leaves empty, below `root`: an empty one in scripts/ would count as a broken mod. */
static void remove_file(const char *root, char *file)
{
    unlink(file);
    for (char *folder = dirname(file); strlen(folder) > strlen(root) && rmdir(folder) == 0;)
        folder = dirname(folder);
}

static Status extract_part(Arena *arena, const char *root, char *file, Value part)
{
    const char *draft = arena_format(arena, "%s/" DRAFT, root);
    Value bytes = value_get(part, "bytes");
    int64_t offset = value_int(part, "offset");
    TRY(folder_create(arena, root, 0755));
    int fd = open(draft, O_WRONLY | O_CREAT | O_CLOEXEC | (offset ? 0 : O_TRUNC), 0600);
    if (fd >= 0 && lseek(fd, 0, SEEK_END) != offset) {
        close(fd);
        return fail(arena, "damaged", "has parts of a file out of order");
    }
    errno = ENOSPC;
    bool done = fd >= 0 && write(fd, bytes.text, bytes.count) == bytes.count;
    if (done && value_bool(part, "last"))
        done = fchmod(fd, ((mode_t)value_int(part, "mode") & ACCESSPERMS) | S_IRUSR | S_IWUSR) == 0 &&
               !folder_create(arena, dirname(arena_text(arena, file)), 0755).error && rename(draft, file) == 0;
    Status status = done ? OK : fail(arena, "io", "cannot write %s: %s", file, strerror(errno));
    if (fd >= 0)
        close(fd);
    return status;
}

Status site_files_extract(Arena *arena, SiteFolders into, Value record)
{
    EACH_ITEM (part, value_get(record, "parts")) {
        const char *path = value_text(*part, "path");
        if (!is_site_path(arena, path))
            return fail(arena, "damaged", "has a file outside config/ and scripts/");
        const char *root = folder_for(into, path);
        if (!root)
            continue;
        char *file = arena_format(arena, "%s%s", root, strchr(path, '/'));
        if (value_get(*part, "bytes").type == VALUE_BYTES)
            TRY(extract_part(arena, root, file, *part));
        else
            remove_file(root, file);
    }
    return OK;
}

void site_files_tidy(Arena *arena, SiteFolders into)
{
    for (const char *const *part = PART_NAMES; *part; part++)
        if (folder_for(into, *part))
            unlink(arena_format(arena, "%s/" DRAFT, folder_for(into, *part)));
}
