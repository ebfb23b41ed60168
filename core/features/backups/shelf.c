#include "features/backups/shelf.h"

#include "base/clock.h"
#include "base/text.h"
#include "kernel/setup.h"

#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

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

Value shelf_loose_files(Arena *arena, const char *folder, const char *server)
{
    Value found = V_EMPTY_LIST, names = folder_names(arena, folder);
    for (uint32_t i = names.count; i--;) {
        struct tm made = {0};
        struct stat about;
        const char *name = names.items[i].text, *dash = strrchr(name, '-');
        const char *file = arena_format(arena, "%s/%s", folder, name);
        if (!dash || !text_equal(strptime(dash + 1, "%Y%m%dT%H%M%SZ", &made), ".backup") || stat(file, &about) != 0)
            continue;
        const char *maker = arena_copy(arena, name, (size_t)(dash - name));
        if (!server || text_equal(maker, server))
            value_push(arena, &found,
                       value_copy(arena, V_MAP({"name", v_text(name)}, {"file", v_text(file)},
                                               {"server", v_text(maker)}, {"made_ms", v_int(timegm(&made) * SECOND_MS)},
                                               {"bytes", v_int(about.st_size)})));
    }
    return found;
}

Value shelf_copies(Arena *arena, const char *folder, const char *server, const char *own_history)
{
    Value found = V_EMPTY_LIST, names = folder_names(arena, folder);
    HistoryName ours = {0}, parts;
    if (server)
        history_name_read(arena, history_name_new(arena, server, NULL, 0), &ours);
    for (uint32_t i = names.count; i--;) {
        HistoryFiles files;
        const char *history = names.items[i].text, *path = arena_format(arena, "%s/%s", folder, history);
        if (!history_name_read(arena, history, &parts) ||
            (server && !text_equal(parts.server, ours.server) && !text_equal(history, own_history)) ||
            history_list(arena, path, &files).error)
            continue;
        EACH_FILE_NEWEST_FIRST(file, files)
        if (file->kind != FILE_SEGMENT)
            value_push(arena, &found,
                       value_copy(arena, V_MAP({"history", v_text(history)},
                                               {"file", v_text(arena_format(arena, "%s/%s", path, file->name))},
                                               {"made_ms", v_int(file->made_ms)}, {"bytes", v_int(file->bytes)})));
    }
    return found;
}

bool shelf_is_apart(const char *folder, const char *data)
{
    struct stat shelf, store;
    return stat(folder, &shelf) == 0 && stat(data, &store) == 0 && shelf.st_dev != store.st_dev;
}

void shelf_thin(Arena *arena, Shelf shelf, const char *history, Thinning thinning, Value registered)
{
    HistoryFiles files;
    const char *folder = arena_format(arena, "%s/%s", shelf.folder, history);
    if (history_list(arena, folder, &files).error || !history_files_find(files, thinning.proven))
        return;
    retention_mark(&thinning.retention, files, thinning.proven, thinning.is_logging);
    EACH_FILE(file, files)
    if (file->expired)
        unlink(arena_format(arena, "%s/%s", folder, file->name));
    EACH_ITEM (entry, registered) {
        const char *file = arena_format(arena, "%s/%s", shelf.folder, value_text(*entry, "name"));
        if (access(file, F_OK) == 0 && !retention_keeps(&thinning.retention, value_int(*entry, "at_ms")))
            unlink(file);
    }
}

void shelf_set_aside(Arena *arena, Shelf shelf, const char *file)
{
    rename(file, arena_format(arena, "%s/%s-unverified.backup", shelf.folder, shelf.server));
}
