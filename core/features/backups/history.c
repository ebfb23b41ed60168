#include "features/backups/history.h"

#include "base/clock.h"
#include "base/rng.h"
#include "base/text.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>

#define STAMP "%Y%m%dT%H%M%S"
#define HEX "0123456789abcdef"

enum { STORE_ID_LENGTH = 8, BATCH_DIGITS = 16, STAMP_LENGTH = sizeof "20270104T060000.000Z" - 1 };

static const char *const SUFFIXES[] = {
    [FILE_SEGMENT] = ".segment", [FILE_COPY] = ".backup", [FILE_STARTING_COPY] = ".start.backup"};

static const char *format_time(Arena *arena, int64_t utc_ms, bool for_name)
{
    char text[64] = "";
    struct tm parts = {0};
    gmtime_r(&(time_t){utc_ms / SECOND_MS}, &parts);
    strftime(text, sizeof text, for_name ? STAMP : "%FT%T", &parts);
    return arena_format(arena, "%s.%03dZ", text, (int)(utc_ms % SECOND_MS));
}

const char *moment_format(Arena *arena, int64_t utc_ms)
{
    return format_time(arena, utc_ms, false);
}

/* Moves past a point and its digits, if `*text` starts with them. */
static int64_t take_fraction_ms(const char **text)
{
    int64_t ms = 0;
    if (**text != '.' && **text != ',')
        return 0;
    int64_t worth = 100;
    for (++*text; isdigit((unsigned char)**text); ++*text, worth /= 10)
        ms += (**text - '0') * worth;
    return ms;
}

bool moment_read(const char *text, int64_t *utc_ms)
{
    struct tm parts = {0};
    const char *rest = strptime(text, " %Y-%m-%d", &parts);
    rest = rest && *rest && strchr("Tt ", *rest) ? strptime(rest + 1, "%H:%M", &parts) : NULL;
    if (rest && *rest == ':')
        rest = strptime(rest, ":%S", &parts);
    if (!rest)
        return false;
    int64_t ms = take_fraction_ms(&rest);
    rest += strspn(rest, " ");
    if (strncasecmp(rest, "UTC", 3) == 0)
        rest += 3;
    else if (*rest)
        rest = *rest == 'z' ? rest + 1 : strptime(rest, "%z", &parts);
    int day = parts.tm_mday;
    long offset = parts.tm_gmtoff;
    *utc_ms = (timegm(&parts) - offset) * SECOND_MS + ms;
    return rest && !rest[strspn(rest, " \r\n")] && parts.tm_mday == day;
}

static bool read_stamp(const char *text, int64_t *utc_ms)
{
    struct tm parts = {0};
    const char *rest = strptime(text, STAMP, &parts);
    if (!rest)
        return false;
    *utc_ms = timegm(&parts) * SECOND_MS + take_fraction_ms(&rest);
    return rest == text + STAMP_LENGTH - 1 && text_starts(rest, "Z-");
}

const char *history_name_new(Arena *arena, const char *server, const char *parent, int64_t utc_ms)
{
    HistoryName parts;
    bool has_parent = parent && history_name_read(arena, parent, &parts);
    const char *store = has_parent ? parts.store : id_new(arena);
    /* A restore takes the last to have begun, so that must hold even if the clock was wrong. */
    utc_ms = has_parent ? MAX(utc_ms, parts.began_ms + 1) : utc_ms;
    char *name = arena_format(arena, "%s-%s-%.*s", server, format_time(arena, utc_ms, true), STORE_ID_LENGTH, store);
    /* A server's id may have characters that not every bucket or file system takes. */
    for (char *letter = name; *letter; letter++)
        if (*letter == ':' || (*letter == '.' && letter == name))
            *letter = '_';
    return name;
}

bool history_name_read(Arena *arena, const char *name, HistoryName *parts)
{
    size_t length = strlen(name), tail = 1 + STAMP_LENGTH + 1 + STORE_ID_LENGTH;
    if (length <= tail)
        return false;
    const char *dash = name + length - tail;
    parts->server = arena_copy(arena, name, length - tail);
    parts->store = name + length - STORE_ID_LENGTH;
    return *dash == '-' && text_is_name(parts->server) && read_stamp(dash + 1, &parts->began_ms) &&
           !parts->store[strspn(parts->store, HEX)];
}

const char *history_file_name(Arena *arena, FileKind kind, int64_t batch, int64_t utc_ms, const char *run)
{
    return arena_format(arena, "%0*" PRId64 "-%s-%s%s", BATCH_DIGITS, batch, format_time(arena, utc_ms, true), run,
                        SUFFIXES[kind]);
}

bool history_file_read(const char *name, HistoryFile *file)
{
    *file = (HistoryFile){.name = name, .batch = strtoll(name, NULL, 10)};
    if (strspn(name, "0123456789") != BATCH_DIGITS || name[BATCH_DIGITS] != '-' ||
        !read_stamp(name + BATCH_DIGITS + 1, &file->made_ms))
        return false;
    const char *run = name + BATCH_DIGITS + 1 + STAMP_LENGTH + 1;
    for (file->kind = FILE_SEGMENT; file->kind <= FILE_STARTING_COPY; file->kind++)
        if (text_equal(run + strspn(run, HEX), SUFFIXES[file->kind]))
            return true;
    return false;
}

void history_files_add(Arena *arena, HistoryFiles *files, HistoryFile file)
{
    if (files->count == files->capacity) {
        files->capacity = MAX(16, 2 * files->capacity);
        HistoryFile *grown = ARENA_ARRAY(arena, HistoryFile, files->capacity);
        if (files->count)
            memcpy(grown, files->items, files->count * sizeof file);
        files->items = grown;
    }
    files->items[files->count++] = file;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const HistoryFile *)a)->name, ((const HistoryFile *)b)->name);
}

void history_files_sort(HistoryFiles *files)
{
    if (files->count)
        qsort(files->items, files->count, sizeof(HistoryFile), by_name);
}

HistoryFile *history_files_find(HistoryFiles files, const char *name)
{
    return files.count ? bsearch(&(HistoryFile){.name = name}, files.items, files.count, sizeof(HistoryFile), by_name)
                       : NULL;
}

HistoryFile *history_newest_copy(HistoryFiles files)
{
    EACH_FILE_NEWEST_FIRST(file, files)
    if (file->kind != FILE_SEGMENT)
        return file;
    return NULL;
}

Value folder_names(Arena *arena, const char *folder)
{
    struct dirent **entries = NULL;
    Value names = V_EMPTY_LIST;
    for (int i = 0, count = scandir(folder, &entries, NULL, alphasort); i < count; free(entries[i++]))
        value_push(arena, &names, v_text(arena_text(arena, entries[i]->d_name)));
    free(entries);
    return names;
}

Status history_list(Arena *arena, const char *folder, HistoryFiles *files)
{
    *files = (HistoryFiles){0};
    DIR *listing = opendir(folder);
    if (!listing)
        return fail(arena, "io", "cannot read %s: %s", folder, strerror(errno));
    for (const struct dirent *entry; (entry = readdir(listing));) {
        HistoryFile file;
        struct stat about;
        if (!history_file_read(arena_text(arena, entry->d_name), &file) ||
            fstatat(dirfd(listing), file.name, &about, 0) != 0)
            continue;
        file.bytes = about.st_size;
        history_files_add(arena, files, file);
    }
    closedir(listing);
    history_files_sort(files);
    return OK;
}
