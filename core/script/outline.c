#include "script/outline.h"

#include "base/map.h"
#include "base/text.h"
#include "script/tokens.h"

typedef struct Level {
    const char *path;  /* of this table */
    const char *field; /* path of the field being read; NULL between fields */
    int items, parentheses;
    Map lines; /* of this table's keys */
} Level;

typedef struct Scanner {
    Arena *arena;
    const char *at;
    int line, depth;
    Level levels[OUTLINE_MAX_DEPTH + 1];
    Value outline, *repeats;
} Scanner;

static void skip_to(Scanner *scanner, const char *end)
{
    scanner->line += count_line_ends(scanner->at, end);
    scanner->at = end;
}

/* The key in `name =` or `["name"] =`, or NULL. */
static const char *key_at(Arena *arena, const char *at)
{
    size_t quoted = *at == '[';
    const char *start = quoted ? token_skip_blanks(at + 1) : at, *end = token_end(start);
    if (quoted ? (*start != '"' && *start != '\'') || end - start < 2 : !token_is_word(start))
        return NULL;
    const char *after = token_skip_blanks(end);
    if (quoted && *after == ']')
        after = token_skip_blanks(after + 1);
    return after[0] == '=' && after[1] != '=' ? arena_copy(arena, start + quoted, (size_t)(end - start) - 2 * quoted)
                                              : NULL;
}

static void start_field(Scanner *scanner, Level *level)
{
    Arena *arena = scanner->arena;
    const char *key = key_at(arena, scanner->at);
    level->field = key ? arena_format(arena, "%s%s%s", level->path, *level->path ? "." : "", key)
                       : arena_format(arena, "%s[%d]", level->path, ++level->items);
    value_add(arena, &scanner->outline, level->field, v_int(scanner->line));
    const int *first_line = map_get(&level->lines, level->field);
    if (first_line)
        value_push(arena, scanner->repeats,
                   value_copy(arena, V_MAP({"path", v_text(level->field)}, {"line", v_int(scanner->line)},
                                           {"first_line", v_int(*first_line)})));
    else
        map_put(&level->lines, level->field, arena_copy(arena, &scanner->line, sizeof scanner->line));
}

static void take_token(Scanner *scanner)
{
    Level *level = &scanner->levels[scanner->depth];
    char first = *scanner->at;
    if (scanner->depth && !level->field && first != '}')
        start_field(scanner, level);
    if (first == '{') {
        scanner->levels[++scanner->depth] = (Level){level->field ? level->field : ""};
    } else if (first == '}' && scanner->depth) {
        map_free(&level->lines, NULL);
        scanner->depth--;
    } else if (first == '(' || first == ')') {
        level->parentheses += first == '(' ? 1 : -1;
    } else if ((first == ',' || first == ';') && !level->parentheses) {
        level->field = NULL;
    }
}

Value outline_read(Arena *arena, const char *source, Value *repeats)
{
    *repeats = V_EMPTY_LIST;
    Scanner scanner = {.arena = arena, .at = source, .line = 1, .outline = V_EMPTY_MAP, .repeats = repeats};
    for (skip_to(&scanner, token_skip_blanks(source)); *scanner.at && scanner.depth < OUTLINE_MAX_DEPTH;) {
        take_token(&scanner);
        skip_to(&scanner, token_next(scanner.at));
    }
    for (; scanner.depth; scanner.depth--)
        map_free(&scanner.levels[scanner.depth].lines, NULL);
    return scanner.outline;
}

int outline_line(Value outline, const char *path)
{
    int line = 1;
    size_t longest = 0;
    EACH_ENTRY (entry, outline) {
        size_t size = 0;
        while (entry->key[size] && entry->key[size] == path[size])
            size++;
        if (!entry->key[size] && size >= longest && (!path[size] || strchr(".[", path[size]))) {
            longest = size;
            line = (int)entry->value.integer;
        }
    }
    return line;
}
