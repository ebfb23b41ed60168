/* `gristmill console`: sends each thing that is typed to the admin command `eval`. */
#include "cli/subcommands.h"
#include "cli/terminal.h"
#include "kernel/subcommand/console.h"

#include <stdio.h>

static const char HELP[] = "Type Lua, with `gm` at hand. What it writes and sends is undone.\n"
                           "  :commit CODE  runs it and keeps that\n"
                           "  :mod NAME     moves to another mod\n"
                           "  :quit         as does Ctrl-D\n";

typedef struct Prompt {
    Invocation *invocation;
    const char *mod;
    bool at_terminal;
} Prompt;

static const char *read_line(const Prompt *prompt, Arena *arena, bool continues)
{
    return terminal_read_line(arena, arena_format(arena, "%s%s ", prompt->mod, continues ? ">>" : ">"));
}

static Status evaluate(const Prompt *prompt, Arena *arena, const char *mod, const char *typed)
{
    bool commit = text_starts(typed, ":commit");
    const char *code = typed + (commit ? strlen(":commit") : 0);
    Value args =
        V_MAP({"mod", v_text(mod)}, {"code", v_text(code)}, {"commit", v_bool(commit)}, {"as_text", v_bool(true)});
    Value result = V_NULL;
    Status status = console_ask(arena, prompt->invocation->setup.data, "eval", args, &result);
    EACH_ITEM (line, value_get(status.error ? status.error->details : result, "printed"))
        puts(line->text);
    if (value_text(result, "value"))
        puts(value_text(result, "value"));
    fflush(stdout);
    return status;
}

static bool is_unfinished(Status status)
{
    return status.error && status_is(status, "script_error") && !value_has(status.error->details, "traceback") &&
           (text_ends(status.error->message, "<eof>") || text_ends(status.error->message, "'<eof>'"));
}

static Status obey(Prompt *prompt, Arena *arena, const char *typed)
{
    if (text_starts(typed, ":mod ")) {
        const char *name = typed + strlen(":mod") + strspn(typed + strlen(":mod"), " ");
        TRY(evaluate(prompt, arena, name, ""));
        prompt->mod = arena_text(prompt->invocation->arena, name);
        return OK;
    }
    if (typed[0] == ':' && !text_starts(typed, ":commit ")) {
        fputs(HELP, stdout);
        return OK;
    }
    Status status = *typed ? evaluate(prompt, arena, prompt->mod, typed) : OK;
    /* An empty line gives up on it. */
    for (const char *more;
         is_unfinished(status) && (more = read_line(prompt, arena, true)) && (*more || !prompt->at_terminal);) {
        typed = arena_format(arena, "%s\n%s", typed, more);
        status = evaluate(prompt, arena, prompt->mod, typed);
    }
    return status;
}

static Status run_prompt(Invocation *invocation)
{
    Prompt prompt = {
        .invocation = invocation, .mod = value_text(invocation->options, "mod"), .at_terminal = terminal_is_there()};
    TRY(evaluate(&prompt, invocation->arena, prompt.mod, ""));
    if (prompt.at_terminal)
        fputs(HELP, stdout);
    for (;;) {
        SCRATCH(arena);
        const char *typed = read_line(&prompt, &arena, false);
        if (!typed || text_equal(typed, ":quit"))
            return OK;
        Status status = obey(&prompt, &arena, typed);
        if (status.error)
            fprintf(stderr, "%s\n", status.error->message);
        invocation->found_problem |= status.error && !prompt.at_terminal;
    }
}

const Subcommand CONSOLE = {
    .name = "console",
    .doc =
        "A Lua prompt inside a mod, on the server that is using --data. What is typed is logged, and undone unless it "
        "follows :commit.",
    .run = run_prompt,
    .options = FIELDS({"mod", SCHEMA_NAME, "The one to start in.", DEFAULT_TEXT("base"), .positional = true})};
