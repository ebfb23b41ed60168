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

typedef struct Skim {
    Arena *arena;
    const char *at;
    int line, depth;
    Level levels[OUTLINE_MAX_DEPTH + 1];
    Value outline, *repeats;
} Skim;

static void skip_to(Skim *skim, const char *end)
{
    skim->line += count_line_ends(skim->at, end);
    skim->at = end;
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

static void start_field(Skim *skim, Level *level)
{
    Arena *arena = skim->arena;
    const char *key = key_at(arena, skim->at);
    level->field = key ? arena_format(arena, "%s%s%s", level->path, *level->path ? "." : "", key)
                       : arena_format(arena, "%s[%d]", level->path, ++level->items);
    value_add(arena, &skim->outline, level->field, v_int(skim->line));
    const int *first_line = map_get(&level->lines, level->field);
    if (first_line)
        value_push(arena, skim->repeats,
                   value_copy(arena, V_MAP({"path", v_text(level->field)}, {"line", v_int(skim->line)},
                                           {"first_line", v_int(*first_line)})));
    else
        map_put(&level->lines, level->field, arena_copy(arena, &skim->line, sizeof skim->line));
}

static void take_token(Skim *skim)
{
    Level *level = &skim->levels[skim->depth];
    char first = *skim->at;
    if (skim->depth && !level->field && first != '}')
        start_field(skim, level);
    if (first == '{') {
        skim->levels[++skim->depth] = (Level){level->field ? level->field : ""};
    } else if (first == '}' && skim->depth) {
        map_free(&level->lines, NULL);
        skim->depth--;
    } else if (first == '(' || first == ')') {
        level->parentheses += first == '(' ? 1 : -1;
    } else if ((first == ',' || first == ';') && !level->parentheses) {
        level->field = NULL;
    }
}

Value outline_read(Arena *arena, const char *source, Value *repeats)
{
    *repeats = V_EMPTY_LIST;
    Skim skim = {.arena = arena, .at = source, .line = 1, .outline = V_EMPTY_MAP, .repeats = repeats};
    for (skip_to(&skim, token_skip_blanks(source)); *skim.at && skim.depth < OUTLINE_MAX_DEPTH;) {
        take_token(&skim);
        skip_to(&skim, token_next(skim.at));
    }
    for (; skim.depth; skim.depth--)
        map_free(&skim.levels[skim.depth].lines, NULL);
    return skim.outline;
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
