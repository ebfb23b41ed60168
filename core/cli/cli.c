#include "cli/cli.h"

#include "base/json.h"
#include "cli/options.h"
#include "cli/subcommands.h"
#include "cli/systems.h"
#include "script/vm.h"

#include <signal.h>
#include <sodium.h>
#include <stdio.h>

enum { EXIT_PROBLEM = 1, EXIT_WRONG_CALL = 2 };

static void list_subcommands(FILE *out, const Subcommand *all, const char *prefix)
{
    fprintf(out, "usage: gristmill SUBCOMMAND [OPTIONS]\n\n");
    EACH_NAMED (Subcommand, subcommand, all)
        if (text_starts(subcommand->name, prefix))
            fprintf(out, "  %-16s %s\n", subcommand->name, subcommand->doc);
    fprintf(out, "\nEach explains itself with --help.\n");
}

static void list_options(Arena *arena, const Schema *options)
{
    EACH_NAMED (Schema, option, options)
        printf("  %-20s %s\n", option_spelling(arena, option), option_doc(arena, option));
}

static void explain(Arena *arena, const Subcommand *subcommand)
{
    printf("usage: %s\n\n%s\n\n", options_usage(arena, subcommand), subcommand->doc);
    list_options(arena, subcommand->options);
    list_options(arena, COMMON_OPTIONS);
}

static bool has_word(char **words, const char *wanted)
{
    for (; *words; words++)
        if (text_equal(*words, wanted))
            return true;
    return false;
}

static bool wants_help(char **words)
{
    return has_word(words, "--help") || has_word(words, "-h");
}

static Status check_encoding(Arena *arena, char **words)
{
    for (; *words; words++)
        if (text_valid_bytes(*words, strlen(*words)) < strlen(*words))
            return refusal(arena, "usage", "%s is not UTF-8 text", text_repair(*words));
    return OK;
}

static int report_failure(Arena *arena, const Subcommand *subcommand, Status status, bool json)
{
    const Error *error = status.error;
    Value shown =
        V_MAP({"code", v_text(error->code)}, {"message", v_text(text_repair(arena_text(arena, error->message)))});
    if (error->details.count)
        value_add(arena, &shown, "details", error->details);
    if (json)
        puts(json_encode(arena, V_MAP({"ok", v_bool(false)}, {"error", shown})).text);
    fprintf(stderr, "%s\n", error->message);
    if (!status_is(status, "usage"))
        return EXIT_PROBLEM;
    fprintf(stderr, "usage: %s\n", options_usage(arena, subcommand));
    return EXIT_WRONG_CALL;
}

static int invoke(Arena *arena, Setup setup, const Subcommand *subcommand, char **words)
{
    if (wants_help(words)) {
        explain(arena, subcommand);
        return 0;
    }
    Invocation invocation = {arena, setup, .text = {arena}};
    Status status = check_encoding(arena, words);
    if (!status.error)
        status = options_read(&invocation, subcommand, words);
    if (!status.error)
        status = subcommand->run(&invocation);
    if (status.error)
        return report_failure(arena, subcommand, status, has_word(words, "--json"));
    if (!invocation.json)
        fputs(buffer_text(&invocation.text), stdout);
    else if (invocation.result.type != VALUE_NULL)
        puts(json_encode(arena, invocation.result).text);
    return invocation.found_problem ? EXIT_PROBLEM : 0;
}

/* `words` names no subcommand, though its first may start some. */
static int offer_subcommands(Arena *arena, const Subcommand *all, char **words)
{
    const char *prefix = words[0] ? arena_format(arena, "%s ", words[0]) : "";
    bool is_group = false, asked = wants_help(words) || text_equal(words[0], "help");
    Guess guess = {words[0] ? words[0] : ""};
    EACH_NAMED (Subcommand, subcommand, all) {
        is_group |= text_starts(subcommand->name, prefix);
        guess_offer(&guess, subcommand->name);
    }
    if (!is_group && !asked)
        fprintf(stderr, "there is no subcommand \"%s\"%s\n", words[0], guess_hint(arena, &guess));
    list_subcommands(asked ? stdout : stderr, all, is_group ? prefix : "");
    return asked ? 0 : EXIT_WRONG_CALL;
}

int cli_main(int argc, char **argv, const System *const *game)
{
    ASSERT(argc > 0 && sodium_init() >= 0);
    /* A peer that has gone and a file that is too large are errors to handle, not reasons to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    SCRATCH(arena);
    char **words = argv + 1;
    if (text_equal(words[0], "--version")) {
        printf("gristmill " GRISTMILL_VERSION " (%s)\n", vm_dialect());
        return 0;
    }
    Setup setup = setup_with_systems(&arena, game);
    const Subcommand *all = subcommands_all(&arena, setup.systems);
    const char *two_words = argc > 2 ? arena_format(&arena, "%s %s", words[0], words[1]) : NULL;
    EACH_NAMED (Subcommand, subcommand, all) {
        if (text_equal(subcommand->name, words[0]))
            return invoke(&arena, setup, subcommand, words + 1);
        if (text_equal(subcommand->name, two_words))
            return invoke(&arena, setup, subcommand, words + 2);
    }
    return offer_subcommands(&arena, all, words);
}
