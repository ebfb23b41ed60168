#include "cli/mods/archive.h"

#include "base/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <sys/stat.h>

/* Folders, and files that are left out, cost time too. */
enum { CHUNK_BYTES = 64 * 1024, MAX_ENTRIES = 10 * PACKAGE_MAX_FILES };

/* libarchive gives and takes names in the locale's encoding. */
static void use_utf8(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
}

static Status damaged(Package *package, struct archive *reader)
{
    const char *cause = archive_error_string(reader);
    return bad_package(package, "it is damaged or cut short (%s); fetch it again", cause ? cause : "it ends too soon");
}

/* The size that an entry claims is not believed: what counts is what comes out. */
static Status inflate_entry(Package *package, struct archive *reader, const char *name, Value *bytes)
{
    SCRATCH(scratch);
    Buffer content = {&scratch};
    char chunk[CHUNK_BYTES];
    for (la_ssize_t size; (size = archive_read_data(reader, chunk, sizeof chunk));) {
        if (size < 0)
            return damaged(package, reader);
        TRY(package_count(package, name, content.size + (size_t)size, (size_t)size));
        buffer_append(&content, chunk, (size_t)size);
    }
    *bytes = v_bytes(arena_copy(package->arena, buffer_text(&content), content.size), content.size);
    return OK;
}

static Status read_entry(Package *package, struct archive *reader, struct archive_entry *entry)
{
    const char *name = archive_entry_pathname(entry), *path = NULL;
    mode_t type = archive_entry_filetype(entry);
    TRY(package_check_path(package, name ? name : "", &path));
    bool is_link = type == AE_IFLNK || archive_entry_hardlink(entry);
    if (is_link || (type != AE_IFREG && type != AE_IFDIR))
        return bad_package(package, "%s is %s, and a mod may hold only files and folders", name,
                           is_link ? "a link" : "a device or a pipe");
    if (archive_entry_is_encrypted(entry))
        return bad_package(package, "it needs a password; unpack it, and install the folder");
    Value bytes = V_NULL;
    if (type == AE_IFREG || archive_entry_size(entry))
        TRY(inflate_entry(package, reader, name, &bytes));
    return path && type == AE_IFREG ? package_add(package, path, bytes) : OK;
}

static Status read_entries(Package *package, struct archive *reader, const char *file)
{
    if (archive_read_open_filename(reader, file, CHUNK_BYTES) != ARCHIVE_OK)
        return bad_package(package, "it is not a whole zip or tar.gz; if it should be, fetch it again");
    struct archive_entry *entry;
    for (int count = 0, result; (result = archive_read_next_header(reader, &entry)) != ARCHIVE_EOF; count++) {
        if (result != ARCHIVE_OK)
            return damaged(package, reader);
        if (count == MAX_ENTRIES)
            return bad_package(package, "it has more than the limit of %d files", PACKAGE_MAX_FILES);
        TRY(read_entry(package, reader, entry));
    }
    return OK;
}

Status archive_to_package(Package *package, const char *file)
{
    struct stat info;
    if (stat(file, &info) != 0)
        return bad_package(package, "it cannot be read: %s", strerror(errno));
    if (!S_ISREG(info.st_mode) || !info.st_size)
        return bad_package(package, "it is %s", S_ISREG(info.st_mode) ? "empty; fetch it again" : "not a file");
    if (info.st_size > (PACKAGE_MAX_MIB + 1) << 20)
        return bad_package(package, "it is larger than the limit of %d MiB", PACKAGE_MAX_MIB);
    use_utf8();
    struct archive *reader = archive_read_new();
    ASSERT(reader);
    /* A zip is read by the list at its end, so one that has lost that is refused and not taken for a smaller mod. */
    archive_read_support_format_zip_seekable(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_filter_gzip(reader);
    Status status = read_entries(package, reader, file);
    archive_read_free(reader);
    return status;
}

static la_ssize_t append(struct archive *writer, void *zip, const void *bytes, size_t size)
{
    buffer_append(zip, bytes, size);
    return (la_ssize_t)size;
}

static bool write_entry(struct archive *writer, const char *path, Value bytes)
{
    struct archive_entry *entry = archive_entry_new();
    ASSERT(entry);
    archive_entry_set_pathname(entry, path);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, bytes.count);
    bool written = archive_write_header(writer, entry) == ARCHIVE_OK &&
                   archive_write_data(writer, bytes.text, bytes.count) == (la_ssize_t)bytes.count;
    archive_entry_free(entry);
    return written;
}

Status archive_from_package(const Package *package, const char *name, Value *zip)
{
    Buffer out = {package->arena};
    use_utf8();
    struct archive *writer = archive_write_new();
    ASSERT(writer);
    archive_write_set_format_zip(writer);
    archive_write_set_bytes_per_block(writer, 0);
    bool written = archive_write_open(writer, &out, NULL, append, NULL) == ARCHIVE_OK;
    EACH_ENTRY (file, package->files)
        written = written && write_entry(writer, arena_format(package->arena, "%s/%s", name, file->key), file->value);
    written = written && archive_write_close(writer) == ARCHIVE_OK;
    Status status = written ? OK : bad_package(package, "it cannot be zipped: %s", archive_error_string(writer));
    archive_write_free(writer);
    *zip = v_bytes(out.bytes, out.size);
    return status;
}
