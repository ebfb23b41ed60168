#include "cli/subcommands.h"
#include "kernel/version/build.h"

static Status check(Invocation *invocation)
{
    Version *version = version_read(&invocation->setup, V_NULL, V_NULL);
    Value problems = version->problems;
    EACH_ITEM (problem, problems)
        buffer_format(&invocation->text, "%s\n", problem->text);
    EACH_ITEM (warning, version->warnings)
        buffer_format(&invocation->text, "%s (a warning)\n", warning->text);
    if (!problems.count)
        buffer_format(&invocation->text, "%s/ and the %u mods in %s/ are sound: version %s.\n",
                      invocation->setup.config, version->load_order.count, invocation->setup.scripts, version->id);
    invocation->found_problem = problems.count;
    invocation->result =
        value_copy(invocation->arena,
                   V_MAP({"ok", v_bool(!problems.count)}, {"version", v_text(version->id)},
                         {"mods", version->load_order}, {"problems", problems}, {"warnings", version->warnings}));
    version_free(version);
    return OK;
}

const Subcommand CHECK = {"check", "Loads the config and scripts, and lists every problem as file:line: message.",
                          check};
