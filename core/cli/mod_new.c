#include "cli/scaffold.h"
#include "cli/subcommands.h"
#include "kernel/version/manifest.h"

static Status mod_new(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const Setup *setup = &invocation->setup;
    const char *name = value_text(invocation->options, "name"),
               *folder = arena_format(arena, "%s/%s", setup->scripts, name);
    if (!mod_name_is_valid(name))
        return refusal(arena, "usage", "a mod's name is up to %d letters, digits, _ and -, and not \"server\"",
                       MOD_MAX_NAME);
    EACH_SYSTEM (system, setup->systems)
        if (text_equal(system->name, name))
            return refusal(arena, "exists", "\"%s\" is the name of a part of the server; choose another", name);
    if (text_equal(setup->scripts, arena_format(arena, "%s/scripts", setup->shipped)))
        return refusal(arena, "no_scripts", "there is no scripts/ here; make one with: gristmill init .");
    TRY(scaffold_check_new(arena, folder));
    TRY(scaffold_copy(invocation, "sdk/my_mod", folder, "my_mod", name));
    invocation->result = value_copy(arena, V_MAP({"folder", v_text(folder)}));
    buffer_format(&invocation->text,
                  "Wrote %s; start with its init.lua. A running server loads it by itself.\n"
                  "To run its spec: gristmill mod test %s\n",
                  folder, name);
    return OK;
}

const Subcommand MOD_NEW = {"mod new", "Writes a working mod, with a spec.", mod_new,
                            FIELDS({"name", SCHEMA_TEXT, "Its folder's.", .positional = true})};
