#include "base/json.h"
#include "cli/scaffold.h"
#include "cli/subcommands.h"

/* Gives editors the API's stubs, and the globals that specs have. */
static const char *editor_settings(Arena *arena, const Setup *setup)
{
    Value settings = V_MAP({"runtime.version", v_text("Lua 5.4")},
                           {"workspace.library", V_LIST(v_text(arena_format(arena, "%s/sdk", setup->shipped)))},
                           {"diagnostics.globals", V_LIST(v_text("describe"), v_text("it"), v_text("before_each"))});
    return arena_format(arena, "%s\n", json_encode_pretty(arena, settings).text);
}

static Status init(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *folder = value_text(invocation->options, "dir"), *config = arena_format(arena, "%s/config", folder),
               *scripts = arena_format(arena, "%s/scripts", folder),
               *settings = arena_format(arena, "%s/.luarc.json", folder);
    TRY(scaffold_check_new(arena, config));
    TRY(scaffold_check_new(arena, scripts));
    TRY(scaffold_copy(invocation, "config", config, NULL, NULL));
    TRY(scaffold_copy(invocation, "scripts", scripts, NULL, NULL));
    if (!scaffold_check_new(arena, settings).error)
        TRY(scaffold_write(arena, settings, editor_settings(arena, &invocation->setup)));
    invocation->result = value_copy(arena, V_MAP({"config", v_text(config)}, {"scripts", v_text(scripts)}));
    buffer_format(&invocation->text, "Wrote %s and %s. Run gristmill serve beside them to use them.\n", config,
                  scripts);
    return OK;
}

const Subcommand INIT = {"init", "Writes a config/ and a scripts/ to edit.", init,
                         FIELDS({"dir", SCHEMA_TEXT, "Where.", .min = 1, .positional = true})};
