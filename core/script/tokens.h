/* Cuts Lua source into words, strings and single marks, which is enough to find things in it without compiling it.
 * The source ends in NUL. */
#pragma once

#include <stdbool.h>

/* Past white space and comments. */
const char *token_skip_blanks(const char *at);
/* The end of the token that starts at `at`. */
const char *token_end(const char *at);
/* The start of the token after that one. */
const char *token_next(const char *at);
bool token_is_word(const char *at);
/* Counts LF, CR LF and CR alone. */
int count_line_ends(const char *from, const char *to);
