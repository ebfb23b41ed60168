#include "cli/terminal.h"

#include "base/text.h"

#include <editline/readline.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

bool terminal_is_there(void)
{
    return isatty(STDIN_FILENO);
}

const char *terminal_read_line(Arena *arena, const char *prompt)
{
    char *line = NULL;
    if (terminal_is_there()) {
        setlocale(LC_CTYPE, "C.UTF-8");
        line = readline(prompt);
        if (line && *line)
            add_history(line);
    } else if (getline(&line, &(size_t){0}, stdin) < 0) {
        free(line);
        return NULL;
    }
    const char *copy = line ? text_repair(arena_copy(arena, line, strcspn(line, "\r\n"))) : NULL;
    free(line);
    return copy;
}
