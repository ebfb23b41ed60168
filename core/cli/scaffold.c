#include "cli/scaffold.h"

#include "base/files.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

Status scaffold_check_new(Arena *arena, const char *path)
{
    return access(path, F_OK) == 0 ? refusal(arena, "exists", "%s is there already, and is left as it is", path) : OK;
}

Status scaffold_write(Arena *arena, const char *path, const char *text)
{
    TRY(folder_create(arena, arena_copy(arena, path, (size_t)(strrchr(path, '/') - path)), 0755));
    FILE *file = fopen(path, "wxe");
    bool written = file && fputs(text, file) >= 0;
    if (file && fclose(file) != 0)
        written = false;
    return written ? OK : fail(arena, "io", "%s: cannot be written: %s", path, strerror(errno));
}

static const char *replace(Arena *arena, const char *text, const char *word, const char *replacement)
{
    Buffer replaced = {arena};
    for (const char *found; (found = strstr(text, word)); text = found + strlen(word))
        buffer_format(&replaced, "%.*s%s", (int)(found - text), text, replacement);
    buffer_format(&replaced, "%s", text);
    return buffer_text(&replaced);
}

Status scaffold_copy(Invocation *invocation, const char *from, const char *to, const char *word,
                     const char *replacement)
{
    Arena *arena = invocation->arena;
    Value files;
    TRY(files_read(arena, arena_format(arena, "%s/%s", invocation->setup.shipped, from),
                   (FileFilter){NULL, 1 << 24, 1 << 28}, &files));
    EACH_ENTRY (file, files)
        TRY(scaffold_write(arena, arena_format(arena, "%s/%s", to, replace(arena, file->key, word, replacement)),
                           replace(arena, file->value.text, word, replacement)));
    return OK;
}
