#include "base/files.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Walk {
    Arena *arena;
    const char *root;
    FileFilter filter;
    Value *files;
    size_t total_bytes;
} Walk;

static Status unreadable(Arena *arena, const char *path)
{
    return fail(arena, "io", "%s: cannot be read: %s", path, strerror(errno));
}

static bool is_wanted(const FileFilter *filter, const char *name)
{
    for (const char *const *suffix = filter->suffixes; suffix && *suffix; suffix++)
        if (text_ends(name, *suffix))
            return true;
    return !filter->suffixes;
}

static Status read_file(Arena *arena, const char *path, size_t size, Value *out)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return unreadable(arena, path);
    char *bytes = arena_alloc(arena, size + 1);
    *out = v_bytes(bytes, fread(bytes, 1, size, file));
    Status status = ferror(file) ? unreadable(arena, path) : OK;
    fclose(file);
    return status;
}

static Status too_large(Arena *arena, const char *path, size_t max_bytes)
{
    return fail(arena, "io", "%s: is larger than the limit of %zu KiB", path, max_bytes >> 10);
}

Status file_read(Arena *arena, const char *path, size_t max_bytes, Value *bytes)
{
    /* Only a pipe has no size to go by. */
    struct stat info;
    bool has_size = stat(path, &info) == 0 && S_ISREG(info.st_mode);
    TRY(read_file(arena, path, (has_size ? MIN((size_t)info.st_size, max_bytes) : max_bytes) + 1, bytes));
    return bytes->count > max_bytes ? too_large(arena, path, max_bytes) : OK;
}

static Status take_file(Walk *walk, const char *path, const struct stat *info)
{
    Arena *arena = walk->arena;
    size_t size = (size_t)info->st_size;
    walk->total_bytes += size;
    if (text_valid_bytes(path, strlen(path)) < strlen(path))
        return fail(arena, "io", "%s: the file's name is not UTF-8; rename it", path);
    if (size > walk->filter.max_file_bytes)
        return too_large(arena, path, walk->filter.max_file_bytes);
    if (walk->total_bytes > walk->filter.max_total_bytes || walk->files->count >= FILES_MAX_COUNT)
        return fail(arena, "io", "%s: holds more than the limit of %d files or %zu MiB", walk->root, FILES_MAX_COUNT,
                    walk->filter.max_total_bytes >> 20);
    Value content = V_NULL;
    if (walk->filter.stamps_only)
        content = v_text(arena_format(arena, "%zu %ld.%ld", size, info->st_ctim.tv_sec, info->st_ctim.tv_nsec));
    else
        TRY(read_file(arena, path, size, &content));
    value_add(arena, walk->files, path + strlen(walk->root) + 1, content);
    return OK;
}

static Status walk_folder(Walk *walk, const char *folder, int depth)
{
    if (depth > FILES_MAX_DEPTH)
        return fail(walk->arena, "io", "%s: folders may nest at most %d deep", folder, FILES_MAX_DEPTH);
    DIR *listing = opendir(folder);
    if (!listing)
        return unreadable(walk->arena, folder);
    Status status = OK;
    for (struct dirent *entry = readdir(listing); entry && !status.error; entry = readdir(listing)) {
        if (entry->d_name[0] == '.')
            continue;
        const char *path = arena_format(walk->arena, "%s/%s", folder, entry->d_name);
        bool wanted = is_wanted(&walk->filter, entry->d_name);
        struct stat info;
        if (stat(path, &info) != 0)
            status = wanted ? unreadable(walk->arena, path) : OK;
        else if (S_ISDIR(info.st_mode))
            status = walk_folder(walk, path, depth + 1);
        else if (S_ISREG(info.st_mode) && wanted)
            status = take_file(walk, path, &info);
    }
    closedir(listing);
    return status;
}

Status files_read(Arena *arena, const char *folder, FileFilter filter, Value *files)
{
    *files = V_EMPTY_MAP;
    TRY(walk_folder(&(Walk){arena, folder, filter, files}, folder, 0));
    value_sort(files);
    return OK;
}

Status folder_create(Arena *arena, const char *path, unsigned mode)
{
    if (folder_exists(path))
        return OK;
    size_t parent = strlen(path);
    while (parent && path[parent - 1] == '/')
        parent--;
    while (parent && path[parent - 1] != '/')
        parent--;
    if (parent)
        TRY(folder_create(arena, arena_copy(arena, path, parent), 0755));
    if (mkdir(path, mode) != 0 && !(errno == EEXIST && folder_exists(path)))
        return fail(arena, "io", "%s: cannot make this folder: %s", path, strerror(errno));
    return OK;
}

bool folder_exists(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

Status folder_create_temporary(Arena *arena, const char **path)
{
    const char *parent = getenv("TMPDIR");
    *path = mkdtemp(arena_format(arena, "%s/gristmill-XXXXXX", parent ? parent : P_tmpdir));
    return *path ? OK : fail(arena, "io", "cannot make a temporary folder: %s", strerror(errno));
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place)
{
    return remove(path);
}

void folder_remove(const char *path)
{
    nftw(path, remove_entry, 2, FTW_DEPTH | FTW_PHYS);
}

static bool fill(int fd, mode_t mode, Value bytes)
{
    FILE *file = fdopen(fd, "wb");
    ASSERT(file);
    bool written = fchmod(fd, mode) == 0 && fwrite(bytes.text, 1, bytes.count, file) == bytes.count &&
                   fflush(file) == 0 && fsync(fd) == 0;
    return fclose(file) == 0 && written;
}

/* The draft's name starts with a dot, so files_read never sees it. */
bool file_replace(Arena *arena, const char *path, Value bytes)
{
    char resolved[PATH_MAX];
    struct stat info = {.st_mode = 0644};
    const char *real = realpath(path, resolved) ? resolved : path;
    if (stat(real, &info) == 0 && access(real, W_OK) != 0)
        return false;
    const char *folder = dirname(arena_text(arena, real));
    char *draft = arena_format(arena, "%s/.saving-XXXXXX", folder);
    int fd = mkostemp(draft, O_CLOEXEC);
    if (fd < 0)
        return false;
    if (!fill(fd, info.st_mode & ALLPERMS, bytes) || rename(draft, real) != 0) {
        int cause = errno;
        unlink(draft);
        errno = cause;
        return false;
    }
    int listing = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (listing >= 0) {
        fsync(listing);
        close(listing);
    }
    return true;
}
