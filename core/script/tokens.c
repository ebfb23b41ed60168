#include "script/tokens.h"

#include "base/text.h"

#include <ctype.h>

/* The end of the [[long bracket]] that starts at `at`, or NULL if none does. */
static const char *long_bracket_end(const char *at)
{
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[1 + level] != '[')
        return NULL;
    for (const char *end = strchr(at, ']'); end; end = strchr(end + 1, ']'))
        if (strspn(end + 1, "=") == level && end[1 + level] == ']')
            return end + level + 2;
    return at + strlen(at);
}

const char *token_skip_blanks(const char *at)
{
    for (at += strspn(at, " \t\r\n\f\v"); text_starts(at, "--"); at += strspn(at, " \t\r\n\f\v")) {
        const char *end = long_bracket_end(at + 2);
        at = end ? end : at + strcspn(at, "\r\n");
    }
    return at;
}

bool token_is_word(const char *at)
{
    return isalnum((unsigned char)*at) || *at == '_';
}

const char *token_end(const char *at)
{
    const char *end = long_bracket_end(at);
    if (end || !*at)
        return end ? end : at;
    end = at + 1;
    if (*at == '"' || *at == '\'') {
        while (*end && *end != *at)
            end += *end == '\\' && end[1] ? 2 : 1;
        return *end ? end + 1 : end;
    }
    while (token_is_word(at) && token_is_word(end))
        end++;
    return end;
}

const char *token_next(const char *at)
{
    return token_skip_blanks(token_end(at));
}

int count_line_ends(const char *from, const char *to)
{
    int count = 0;
    for (const char *at = from; at < to; at++)
        count += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return count;
}
