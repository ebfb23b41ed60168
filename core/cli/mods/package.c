#include "cli/mods/package.h"

#include "base/compose.h"
#include "base/files.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <regex.h>
#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>

/* An archive may wrap a mod in a few folders, and the server's own limit is checked when the mod is tried. */
enum { MAX_DEPTH = 2 * FILES_MAX_DEPTH };

Status package_check_path(Package *package, const char *name, const char **path)
{
    Arena *arena = package->arena;
    size_t size = strlen(name);
    if (text_valid_bytes(name, size) < size || !text_is_line(name))
        return bad_package(package, "a file's name is not plain UTF-8 text; rename it");
    if (size > PACKAGE_MAX_PATH_BYTES)
        return bad_package(package, "%s is a longer path than the limit of %d bytes", text_shorten(arena, name, 60),
                           PACKAGE_MAX_PATH_BYTES);
    bool outside = name[0] == '/' || name[0] == '\\' || name[1] == ':', left_out = false;
    Value parts = V_EMPTY_LIST;
    char *rest = arena_text(arena, name);
    for (const char *part; (part = strsep(&rest, "/\\"));) {
        outside |= text_equal(part, "..");
        if (!*part || text_equal(part, "."))
            continue;
        left_out |= part[0] == '.' || text_equal(part, "__MACOSX") || strcasecmp(part, "Thumbs.db") == 0;
        value_push(arena, &parts, v_text(part));
    }
    if (outside)
        return bad_package(package, "the path %s leads outside the mod's folder", name);
    if (parts.count > MAX_DEPTH)
        return bad_package(package, "%s is nested deeper than the limit of %d folders", name, FILES_MAX_DEPTH);
    *path = left_out || !parts.count ? NULL : text_join(arena, parts, "/");
    return OK;
}

Status package_count(Package *package, const char *path, size_t size, size_t more)
{
    package->bytes += more;
    if (size > PACKAGE_MAX_FILE_MIB << 20)
        return bad_package(package, "%s is larger than the limit of %d MiB for one file", path, PACKAGE_MAX_FILE_MIB);
    if (package->bytes > PACKAGE_MAX_MIB << 20)
        return bad_package(package, "unpacked, it is larger than the limit of %d MiB", PACKAGE_MAX_MIB);
    return OK;
}

/* On some disks names that differ only in case are one file, and nothing can be both a file and a folder. */
static bool clash(const char *a, const char *b)
{
    size_t size = MIN(strlen(a), strlen(b));
    return strncasecmp(a, b, size) == 0 && strchr("/", a[size]) && strchr("/", b[size]);
}

Status package_add(Package *package, const char *path, Value bytes)
{
    if (package->files.count == PACKAGE_MAX_FILES)
        return bad_package(package, "it has more than the limit of %d files", PACKAGE_MAX_FILES);
    EACH_ENTRY (file, package->files)
        if (clash(file->key, path))
            return bad_package(package, "it has both %s and %s, which would take the same place", file->key, path);
    value_add(package->arena, &package->files, path, bytes);
    return OK;
}

static Status read_below(Package *package, const char *root, const char *below);

static Status read_entry(Package *package, const char *root, const char *name)
{
    const char *path = NULL, *full = arena_format(package->arena, "%s/%s", root, name);
    struct stat info;
    TRY(package_check_path(package, name, &path));
    if (!path)
        return OK;
    if (lstat(full, &info) != 0)
        return bad_package(package, "%s cannot be read: %s", path, strerror(errno));
    if (S_ISDIR(info.st_mode))
        return read_below(package, root, arena_format(package->arena, "%s/", name));
    if (!S_ISREG(info.st_mode))
        return bad_package(package, "%s is %s, and a mod may hold only files and folders", path,
                           S_ISLNK(info.st_mode) ? "a link" : "a device or a pipe");
    Value bytes;
    TRY(package_count(package, path, (size_t)info.st_size, (size_t)info.st_size));
    TRY(file_read(package->arena, full, (size_t)info.st_size, &bytes));
    return package_add(package, path, bytes);
}

/* `below` is "" or ends in a slash. */
static Status read_below(Package *package, const char *root, const char *below)
{
    DIR *listing = opendir(arena_format(package->arena, "%s/%s", root, below));
    if (!listing)
        return bad_package(package, "%s cannot be read: %s", *below ? below : "it", strerror(errno));
    Status status = OK;
    for (struct dirent *entry; !status.error && (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            status = read_entry(package, root, arena_format(package->arena, "%s%s", below, entry->d_name));
    closedir(listing);
    return status;
}

Status package_read_folder(Package *package, const char *folder)
{
    char real[PATH_MAX];
    package->folder = basename(arena_text(package->arena, realpath(folder, real) ? real : folder));
    return read_below(package, folder, "");
}

static int depth_of(const char *path)
{
    int depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

Status package_find_mod(Package *package)
{
    Arena *arena = package->arena;
    Value outermost = V_EMPTY_LIST, kept = V_EMPTY_MAP;
    value_sort(&package->files);
    for (int depth = 0; depth < MAX_DEPTH && !outermost.count; depth++)
        EACH_ENTRY (file, package->files)
            if (depth_of(file->key) == depth && text_ends(arena_format(arena, "/%s", file->key), "/mod.lua"))
                value_push(arena, &outermost, v_text(file->key));
    if (!outermost.count)
        return bad_package(package, "it is not a mod, since it has no mod.lua");
    if (outermost.count > 1)
        return bad_package(package, "it holds several mods: %s; unpack it, and install each folder",
                           text_shorten(arena, text_join(arena, outermost, ", "), 300));
    char *root = arena_copy(arena, outermost.items[0].text, outermost.items[0].count - strlen("mod.lua"));
    EACH_ENTRY (file, package->files)
        if (text_starts(file->key, root))
            value_add(arena, &kept, file->key + strlen(root), file->value);
    package->files = kept;
    if (*root)
        package->folder = basename(root);
    return OK;
}

const char *package_guess_name(Arena *arena, const char *folder)
{
    regex_t ending;
    regmatch_t match;
    ASSERT(regcomp(&ending, "-(main|master|develop|v[0-9]+|v?[0-9]+(\\.[0-9]+)+(-[a-z0-9.]+)?|[0-9a-f]{40})$",
                   REG_EXTENDED) == 0);
    bool found = regexec(&ending, folder, 1, &match, 0) == 0 && match.rm_so > 0;
    regfree(&ending);
    return found ? arena_copy(arena, folder, (size_t)match.rm_so) : folder;
}

static bool write_quickly(const char *path, Value bytes)
{
    FILE *file = fopen(path, "wxe");
    if (!file)
        return false;
    bool written = fwrite(bytes.text, 1, bytes.count, file) == bytes.count;
    return fclose(file) == 0 && written;
}

Status package_write_folder(Arena *arena, Value files, const char *folder, bool durably)
{
    EACH_ENTRY (file, files) {
        const char *path = arena_format(arena, "%s/%s", folder, file->key);
        TRY(folder_create(arena, dirname(arena_text(arena, path)), 0755));
        if (durably ? !file_replace(arena, path, file->value) : !write_quickly(path, file->value))
            return fail(arena, "io", "%s: cannot be written: %s", path, strerror(errno));
    }
    return OK;
}
