#include "cli/mods/installed.h"
#include "cli/scaffold.h"
#include "cli/subcommands.h"

static Status mod_new(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const Setup *setup = &invocation->setup;
    const char *name = value_text(invocation->options, "name"),
               *folder = arena_format(arena, "%s/%s", setup->scripts, name);
    TRY(installed_check_name(invocation, name, true));
    TRY(installed_check_own_folder(invocation));
    TRY(scaffold_check_new(arena, folder));
    TRY(scaffold_copy(invocation, "sdk/my_mod", folder, "my_mod", name));
    invocation->result = value_copy(arena, V_MAP({"folder", v_text(folder)}));
    buffer_format(&invocation->text,
                  "Wrote %s; start with its init.lua. A running server loads it by itself.\n"
                  "To run its spec: gristmill mod test %s\n",
                  folder, name);
    return OK;
}

const Subcommand MOD_NEW = {"mod new", "Writes a working mod, with a spec and a README.", mod_new,
                            FIELDS({"name", SCHEMA_TEXT, "Its folder's.", .positional = true})};
