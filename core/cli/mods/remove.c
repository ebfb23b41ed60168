#include "base/compose.h"
#include "cli/mods/installed.h"
#include "cli/mods/trial.h"
#include "cli/subcommands.h"
#include "kernel/version/build.h"

/* A site that is broken already must be able to lose a mod, so only new problems count. */
static Status check_without(const Invocation *invocation, const char *name)
{
    Arena *arena = invocation->arena;
    Version *without = NULL;
    TRY(trial_version(arena, &invocation->setup, name, V_NULL, &without));
    Version *with = version_read(&invocation->setup, V_NULL, V_NULL);
    Value problems = V_EMPTY_LIST;
    EACH_ITEM (problem, without->problems)
        if (!value_lists(with->problems, problem->text))
            value_push(arena, &problems, value_copy(arena, *problem));
    version_free(with);
    version_free(without);
    if (!problems.count)
        return OK;
    return refusal_with(
        arena, "needed", "{list}\nWithout {mod}, this site would not load. Nothing changed.",
        V_MAP({"list", v_text(text_join(arena, problems, "\n"))}, {"mod", v_text(name)}, {"problems", problems}));
}

static Status remove_mod(Invocation *invocation)
{
    const char *name = value_text(invocation->options, "name"), *folder = NULL, *kept = NULL;
    TRY(installed_check_own_folder(invocation));
    TRY(installed_find(invocation, name, &folder));
    TRY(check_without(invocation, name));
    TRY(installed_set_aside(invocation, name, &kept));
    invocation->result = value_copy(invocation->arena, V_MAP({"name", v_text(name)}, {"kept", v_text(kept)}));
    buffer_format(&invocation->text,
                  "Removed %s. Its stores, vaults, timers, items and config stay as they are.\n"
                  "To bring it back: gristmill mod install %s\n",
                  name, kept);
    return OK;
}

const Subcommand MOD_REMOVE = {.name = "mod remove",
                               .doc = "Moves a mod out of the way, unless another needs it. No data is lost.",
                               .run = remove_mod,
                               .options = FIELDS({"name", SCHEMA_TEXT, "Its folder's.", .positional = true})};
