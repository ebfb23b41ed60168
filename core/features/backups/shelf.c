#include "features/backups/shelf.h"

#include "base/clock.h"
#include "base/text.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { CLOCK_SLACK_SECONDS = 60 };

#define STAMP "%Y%m%dT%H%M%SZ"
#define SUFFIX ".backup"

Shelf shelf_of(Arena *arena, const char *folder, const char *data, const char *server)
{
    size_t size = strlen(data);
    while (size && data[size - 1] == '/')
        size--;
    return (Shelf){*folder ? arena_text(arena, folder) : arena_format(arena, "%.*s-backups", (int)size, data),
                   arena_text(arena, server)};
}

const char *shelf_path(Arena *arena, Shelf shelf, int64_t made_ms)
{
    char stamp[32];
    strftime(stamp, sizeof stamp, STAMP, gmtime_r(&(time_t){made_ms / SECOND_MS}, &(struct tm){0}));
    return arena_format(arena, "%s/%s-%s" SUFFIX, shelf.folder, shelf.server, stamp);
}

/* Those whose names go on with `ending`, newest first. */
static Value find(Arena *arena, Shelf shelf, const char *ending, bool and_more)
{
    struct dirent **names = NULL;
    const char *prefix = arena_format(arena, "%s-", shelf.server);
    Value found = V_EMPTY_LIST;
    for (int i = scandir(shelf.folder, &names, NULL, alphasort) - 1; i >= 0; free(names[i--])) {
        struct tm made = {0};
        struct stat about;
        const char *name = names[i]->d_name, *file = arena_format(arena, "%s/%s", shelf.folder, name);
        const char *rest = text_starts(name, prefix) ? strptime(name + strlen(prefix), STAMP, &made) : NULL;
        bool is_past = rest && timegm(&made) <= time(NULL) + CLOCK_SLACK_SECONDS;
        if (is_past && (and_more ? text_starts(rest, ending) : text_equal(rest, ending)) && stat(file, &about) == 0)
            value_push(arena, &found,
                       value_copy(arena, V_MAP({"file", v_text(file)}, {"made_ms", v_int(timegm(&made) * SECOND_MS)},
                                               {"bytes", v_int(about.st_size)})));
    }
    free(names);
    return found;
}

Value shelf_list(Arena *arena, Shelf shelf)
{
    return find(arena, shelf, SUFFIX, false);
}

static void remove_partial(Arena *arena, Shelf shelf)
{
    EACH_ITEM (partial, find(arena, shelf, SUFFIX ".partial-", true))
        unlink(value_text(*partial, "file"));
}

void shelf_prune(Arena *arena, Shelf shelf, Retention retention)
{
    remove_partial(arena, shelf);
    EACH_ITEM (backup, shelf_list(arena, shelf))
        if (!retention_keeps(&retention, value_int(*backup, "made_ms")))
            unlink(value_text(*backup, "file"));
}

void shelf_set_aside(Arena *arena, Shelf shelf, const char *file)
{
    remove_partial(arena, shelf);
    rename(file, arena_format(arena, "%s/%s-unverified" SUFFIX, shelf.folder, shelf.server));
}
