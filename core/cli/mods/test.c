/* Runs busted as a child. Specs ask this process, over two pipes, to do things to a real host: see spec_world.h. */
#include "base/compose.h"
#include "base/files.h"
#include "base/json.h"
#include "base/log.h"
#include "cli/spec_world.h"
#include "cli/subcommands.h"
#include "kernel/version/build.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child's ends of the pipes, as sdk/gristmill/testing/link.lua knows them. */
enum { CHILD_ASKS_FD = 40, CHILD_HEARS_FD = 41 };

static int spawn_busted(const Invocation *invocation, const char *folder, int asks, int hears, pid_t *child)
{
    Arena *arena = invocation->arena;
    const char *filter = value_text(invocation->options, "filter");
    const char *sdk = arena_format(arena, "%s/sdk", invocation->setup.shipped);
    const char *words[] = {"lua5.4",
                           arena_format(arena, "%s/run_specs.lua", sdk),
                           sdk,
                           folder,
                           filter ? arena_format(arena, "--filter=%s", filter) : NULL,
                           NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, asks, CHILD_ASKS_FD);
    posix_spawn_file_actions_adddup2(&actions, hears, CHILD_HEARS_FD);
    if (invocation->json)
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    int result = posix_spawnp(child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return result;
}

static void answer_questions(const Setup *setup, const char *mod, FILE *questions, int answers)
{
    SpecWorld *world = spec_world_new(setup, mod);
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t size; (size = getline(&line, &capacity, questions)) > 0;) {
        SCRATCH(arena);
        dprintf(answers, "%s\n", json_encode(&arena, spec_world_answer(&arena, world, line, (size_t)size)).text);
    }
    free(line);
    spec_world_free(world);
}

static Status run_specs(Invocation *invocation, const char *folder, bool *passed)
{
    int questions[2], answers[2], exit_status;
    pid_t child;
    ASSERT(pipe2(questions, O_CLOEXEC) == 0 && pipe2(answers, O_CLOEXEC) == 0);
    int result = spawn_busted(invocation, folder, questions[1], answers[0], &child);
    close(questions[1]);
    close(answers[0]);
    FILE *asked = fdopen(questions[0], "r");
    answer_questions(&invocation->setup, strrchr(folder, '/') + 1, asked, answers[1]);
    fclose(asked);
    close(answers[1]);
    if (result)
        return fail(invocation->arena, "no_busted", "cannot run lua5.4: %s; on Debian, install lua-busted and lua5.4",
                    strerror(result));
    *passed = waitpid(child, &exit_status, 0) == child && exit_status == 0;
    return OK;
}

/* The mods to test, once all of them are known to load. */
static Status choose_mods(Invocation *invocation, Value *mods)
{
    Arena *arena = invocation->arena;
    const char *name = value_text(invocation->options, "name");
    Version *version = version_read(&invocation->setup, V_NULL, V_NULL);
    Value problems = value_copy(arena, version->problems), running = value_copy(arena, version->load_order);
    version_free(version);
    if (problems.count)
        return refusal(arena, "broken", "%s", text_join(arena, problems, "\n"));
    Guess guess = {name ? name : ""};
    *mods = V_EMPTY_LIST;
    EACH_ITEM (mod, running) {
        guess_offer(&guess, mod->text);
        if ((!name || text_equal(name, mod->text)) &&
            folder_exists(arena_format(arena, "%s/%s/spec", invocation->setup.scripts, mod->text)))
            value_push(arena, mods, *mod);
    }
    if (name && !value_lists(running, name))
        return refusal(arena, "no_such_mod", "there is no mod \"%s\" in %s%s", name, invocation->setup.scripts,
                       guess_hint(arena, &guess));
    return mods->count ? OK
                       : refusal(arena, "no_specs",
                                 "there are no specs; they go in a mod's spec/ folder, named like game_spec.lua");
}

static Status mod_test(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    Value mods, failed = V_EMPTY_LIST;
    log_omit_routine();
    TRY(choose_mods(invocation, &mods));
    EACH_ITEM (mod, mods) {
        bool passed = false;
        fprintf(invocation->json ? stderr : stdout, "%s\n", mod->text);
        fflush(stdout);
        TRY(run_specs(invocation, arena_format(arena, "%s/%s", invocation->setup.scripts, mod->text), &passed));
        if (!passed)
            value_push(arena, &failed, *mod);
    }
    invocation->found_problem = failed.count;
    invocation->result = value_copy(arena, V_MAP({"ok", v_bool(!failed.count)}, {"mods", mods}, {"failed", failed}));
    buffer_format(&invocation->text, "%s: %s\n", failed.count ? "Failed" : "Passed",
                  text_join(arena, failed.count ? failed : mods, ", "));
    return OK;
}

const Subcommand MOD_TEST = {
    "mod test", "Runs mods' specs with busted, against the real core on a throwaway store.", mod_test,
    FIELDS({"name", SCHEMA_TEXT, "One mod; by default each that has specs.", .optional = true, .positional = true},
           {"filter", SCHEMA_TEXT, "Only the specs whose names match this Lua pattern.", .optional = true,
            .type_name = "PATTERN"})};
