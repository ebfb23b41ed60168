#include "features/backups/shelf.h"

#include "base/clock.h"
#include "base/text.h"
#include "kernel/setup.h"

#include <dirent.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define STAMP "%Y%m%dT%H%M%SZ"
#define SUFFIX ".backup"
#define PARTIAL SUFFIX ".partial-"

Shelf shelf_of(Arena *arena, const Version *version)
{
    const char *folder = value_text(version_config(version, "backup"), "folder"), *data = version->setup->data;
    size_t size = strlen(data);
    while (size && data[size - 1] == '/')
        size--;
    return (Shelf){.folder = *folder ? arena_text(arena, folder) : arena_format(arena, "%.*s-backups", (int)size, data),
                   .server = arena_text(arena, value_text(version_config(version, "server"), "id")),
                   .is_default = !*folder};
}

const char *shelf_path(Arena *arena, Shelf shelf, const char *name)
{
    return arena_format(arena, "%s/%s", shelf.folder, name);
}

const char *shelf_free_name(Arena *arena, Shelf shelf, int64_t utc_ms)
{
    for (time_t seconds = utc_ms / SECOND_MS;; seconds++) {
        char stamp[32];
        strftime(stamp, sizeof stamp, STAMP, gmtime_r(&seconds, &(struct tm){0}));
        const char *name = arena_format(arena, "%s-%s" SUFFIX, shelf.server, stamp);
        if (access(shelf_path(arena, shelf, name), F_OK) != 0)
            return name;
    }
}

static Value names_in(Arena *arena, const char *folder)
{
    struct dirent **entries = NULL;
    Value names = V_EMPTY_LIST;
    for (int i = scandir(folder, &entries, NULL, alphasort) - 1; i >= 0; free(entries[i--]))
        value_push(arena, &names, v_text(arena_text(arena, entries[i]->d_name)));
    free(entries);
    return names;
}

/* With `server` NULL, of any. */
static Value find(Arena *arena, Shelf shelf, const char *server)
{
    Value found = V_EMPTY_LIST;
    EACH_ITEM (name, names_in(arena, shelf.folder)) {
        struct tm made = {0};
        struct stat about;
        const char *dash = strrchr(name->text, '-'), *file = shelf_path(arena, shelf, name->text);
        if (!dash || !text_equal(strptime(dash + 1, STAMP, &made), SUFFIX) || stat(file, &about) != 0)
            continue;
        if (!server || text_equal(arena_copy(arena, name->text, (size_t)(dash - name->text)), server))
            value_push(arena, &found,
                       value_copy(arena, V_MAP({"name", *name}, {"file", v_text(file)},
                                               {"made_ms", v_int(timegm(&made) * SECOND_MS)},
                                               {"bytes", v_int(about.st_size)})));
    }
    return found;
}

Value shelf_list(Arena *arena, Shelf shelf)
{
    return find(arena, shelf, shelf.server);
}

Value shelf_list_all(Arena *arena, Shelf shelf)
{
    return find(arena, shelf, NULL);
}

/* What a process that was killed while it wrote `name` has left. */
static void remove_partial(Arena *arena, Shelf shelf, Value names, const char *name)
{
    EACH_ITEM (other, names)
        if (text_starts(other->text, name) && strstr(other->text, PARTIAL))
            unlink(shelf_path(arena, shelf, other->text));
}

void shelf_prune(Arena *arena, Shelf shelf, Value made, Retention retention)
{
    Value names = names_in(arena, shelf.folder);
    EACH_ITEM (entry, made) {
        const char *name = value_text(*entry, "name");
        remove_partial(arena, shelf, names, name);
        if (value_lists(names, name) && !retention_keeps(&retention, value_int(*entry, "at_ms")))
            unlink(shelf_path(arena, shelf, name));
    }
}

void shelf_set_aside(Arena *arena, Shelf shelf, const char *name)
{
    remove_partial(arena, shelf, names_in(arena, shelf.folder), name);
    rename(shelf_path(arena, shelf, name), arena_format(arena, "%s/%s-unverified" SUFFIX, shelf.folder, shelf.server));
}
