#include "script/proofread.h"

#include "base/map.h"
#include "base/text.h"
#include "script/tokens.h"

#include <ctype.h>
#include <limits.h>

static const char CURLY_QUOTE[] = "this line has a curly quote, as a word processor writes; type a straight one, \"";

static const struct {
    const char *characters, *cause;
} TYPOGRAPHY[] = {
    {"\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb", CURLY_QUOTE},
    {"\u2010\u2011\u2012\u2013\u2014\u2212",
     "this line has a dash, as a word processor writes; type - for minus, or -- to start a comment"},
    {"\u00a0\u2002\u2003\u2007\u2009\u202f\u3000",
     "this line has a no-break or other special space, as a word processor or web page writes; type plain spaces"},
    {"\u00ad\u200b\u200c\u200d\u200e\u200f\u2028\u2029\u2060\ufeff",
     "this line has an invisible character, as pasted text may; type the line again"},
    {"\u2026", "this line has an ellipsis, as a word processor writes; type three dots"},
};

/* `at` is in UTF-8 text. */
static const char *typography_at(const char *at)
{
    size_t size = 1;
    while ((at[size] & 0xc0) == 0x80)
        size++;
    for (size_t i = 0; i < COUNT_OF(TYPOGRAPHY) && size > 1 && (*at & 0xc0) == 0xc0; i++)
        if (memmem(TYPOGRAPHY[i].characters, strlen(TYPOGRAPHY[i].characters), at, size))
            return TYPOGRAPHY[i].cause;
    return NULL;
}

static bool has_curly_quote(const char *source, int line)
{
    for (const char *at = source; *at && line > 0; at++) {
        if (line == 1 && typography_at(at) == CURLY_QUOTE)
            return true;
        line -= count_line_ends(at, at + 1);
    }
    return false;
}

/* Past the compiler's own error the tokens may be cut wrongly, so nothing there is blamed. LuaJIT takes any character
 * beyond ASCII as part of a name, which is why source that compiles is searched too. */
Slip proofread_syntax(const char *source, const char *error)
{
    const char *place = error ? strstr(error, ".lua:") : NULL;
    int error_line = place ? (int)strtol(place + strlen(".lua:"), NULL, 10) : INT_MAX;
    for (const char *at = token_skip_blanks(source); *at; at = token_next(at)) {
        const char *cause = *at & 0x80 ? typography_at(at) : NULL;
        if (place && iscntrl((unsigned char)*at))
            cause = "this line has a control character, as text copied from a terminal may; type the line again";
        if (!cause && !(*at & 0x80 && place))
            continue;
        int line = 1 + count_line_ends(source, at);
        if (line > error_line)
            break;
        return (Slip){line, cause ? cause : "this line has an accented letter or a symbol outside quotes"};
    }
    if (place && strstr(error, "unfinished string") && has_curly_quote(source, error_line))
        return (Slip){error_line, CURLY_QUOTE};
    return (Slip){0};
}

static bool token_is(const char *at, const char *word)
{
    return at && text_starts(at, word) && token_end(at) == at + strlen(word);
}

/* As in `name =` or `name.field.field =`. */
static bool is_assigned(const char *name)
{
    const char *at = token_next(name);
    while (*at == '.' && token_is_word(token_next(at)))
        at = token_next(token_next(at));
    return at[0] == '=' && at[1] != '=';
}

static bool is_field(const char *source, const char *previous)
{
    return previous && (*previous == ':' || (*previous == '.' && (previous == source || previous[-1] != '.')));
}

/* Scopes are ignored, so a name that is read anywhere counts as read. Inside braces, `name =` is a key. */
Value proofread_unused(Arena *arena, const char *source)
{
    Map set = {0}, read = {0}; /* name → its first token */
    int braces = 0;
    for (const char *at = token_skip_blanks(source), *previous = NULL; *at; previous = at, at = token_next(at)) {
        braces += (*at == '{') - (*at == '}');
        if (!token_is_word(at) || is_field(source, previous) || token_is(at, "function") || token_is(at, "_"))
            continue;
        const char *name = arena_copy(arena, at, (size_t)(token_end(at) - at));
        if (token_is(previous, "for") || (!token_is(previous, "local") && !is_assigned(at)))
            map_put(&read, name, (void *)at);
        else if (!braces && !map_get(&set, name))
            map_put(&set, name, (void *)at);
    }
    Value unused = V_EMPTY_MAP;
    const char *counted = source;
    int line = 1;
    MAP_EACH (entry, &set) {
        line += count_line_ends(counted, entry->value);
        counted = entry->value;
        if (!map_get(&read, entry->key))
            value_add(arena, &unused, arena_text(arena, entry->key), v_int(line));
    }
    map_free(&set, NULL);
    map_free(&read, NULL);
    return unused;
}
