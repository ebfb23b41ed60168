/* Reads the examples in sdk/api_examples. Each runs from a line that names its functions to the next such line. */
#include "base/files.h"
#include "cli/reference/formats.h"

#define MARK "\n-- Example of "

enum { MAX_BYTES = 1 << 20 };

/* `start` is just after a mark. A long list of functions goes on over the comment lines that follow a comma. */
static void add_example(Arena *arena, const char *start, Value *examples)
{
    Value names = V_EMPTY_LIST;
    for (;; start += strspn(start, ", \n-")) {
        size_t size = strcspn(start, ",\n");
        value_push(arena, &names, v_text(arena_copy(arena, start, size)));
        start += size;
        if (*start != ',')
            break;
    }
    start += strspn(start, "\n");
    const char *next = strstr(start, MARK);
    const char *code = arena_copy(arena, start, next ? (size_t)(next - start) : strlen(start));
    Value example = value_copy(arena, V_MAP({"code", v_text(code)}, {"under", names.items[0]}));
    EACH_ITEM (name, names)
        value_add(arena, examples, name->text, example);
}

Status read_examples(Arena *arena, const Setup *setup, Value *examples)
{
    Value files;
    FileFilter filter = {.suffixes = NAMES(".lua"), .max_file_bytes = MAX_BYTES, .max_total_bytes = MAX_BYTES};
    TRY(files_read(arena, arena_format(arena, "%s/sdk/api_examples", setup->shipped), filter, &files));
    *examples = V_EMPTY_MAP;
    EACH_ENTRY (file, files)
        for (const char *mark = file->value.text; (mark = strstr(mark, MARK)); mark++)
            add_example(arena, mark + strlen(MARK), examples);
    return OK;
}
