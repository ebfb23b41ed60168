#include "base/compose.h"
#include "base/files.h"
#include "base/json.h"
#include "cli/copies.h"
#include "cli/scaffold.h"
#include "cli/subcommands.h"

#include <unistd.h>

/* Gives editors the stubs of the API and of specs, and tells them that nothing follows a refusal. */
static const char *editor_settings(Arena *arena, const Setup *setup)
{
    Value settings =
        V_MAP({"runtime.version", v_text("Lua 5.4")}, {"runtime.special", V_MAP({"gm.refuse", v_text("error")})},
              {"workspace.library", V_LIST(v_text(arena_format(arena, "%s/sdk", setup->shipped)))},
              {"workspace.ignoreDir", V_LIST(v_text("scripts/.removed"))});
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
    unlink(arena_format(arena, "%s/" COPIES_MANIFEST, folder));
    TRY(copies_update(arena, &invocation->setup, folder, value_text(invocation->options, "example"),
                      &(CopyChanges){0}));
    if (!scaffold_check_new(arena, settings).error)
        TRY(scaffold_write(arena, settings, editor_settings(arena, &invocation->setup)));
    invocation->result = value_copy(arena, V_MAP({"config", v_text(config)}, {"scripts", v_text(scripts)}));
    buffer_format(&invocation->text, "Wrote %s and %s. Run gristmill serve beside them to use them.\n", config,
                  scripts);
    return OK;
}

static Status upgrade(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *folder = value_text(invocation->options, "dir");
    CopyChanges changes;
    if (!folder_exists(arena_format(arena, "%s/config", folder)) &&
        !folder_exists(arena_format(arena, "%s/scripts", folder)))
        return init(invocation);
    if (access(arena_format(arena, "%s/" COPIES_MANIFEST, folder), F_OK) != 0) {
        invocation->result = value_copy(arena, V_MAP({"updated", V_EMPTY_LIST}, {"kept", V_EMPTY_LIST}));
        buffer_format(&invocation->text,
                      "%s has no " COPIES_MANIFEST " from gristmill init, so all its files count as your own.\n",
                      folder);
        return OK;
    }
    TRY(copies_update(arena, &invocation->setup, folder, NULL, &changes));
    invocation->result = value_copy(arena, V_MAP({"updated", changes.updated}, {"kept", changes.kept}));
    buffer_format(&invocation->text, "Files brought up to this release: %u.\n", changes.updated.count);
    EACH_ITEM (path, changes.kept)
        buffer_format(&invocation->text, "Kept your %s. This release's, if it still has one, is beside it as .new.\n",
                      path->text);
    if (changes.held.count) {
        value_add(arena, &invocation->result, "held", changes.held);
        buffer_format(
            &invocation->text,
            "Left these mods as they were, so that everything still loads: %s\nUpgrading them would give: %s\n"
            "Bring your edits in line with the .new files, then run gristmill upgrade again.\n",
            text_join(arena, changes.held, " "), changes.misfit);
    } else if (changes.kept.count)
        buffer_format(&invocation->text, "Run gristmill check to see that your edits still fit.\n");
    return OK;
}

const Subcommand UPGRADE = {
    "upgrade",
    "Brings the config and scripts that you have not edited up to this release. Where there are none, it does as init.",
    upgrade, FIELDS({"dir", SCHEMA_TEXT, "As given to init.", .min = 1, DEFAULT_TEXT("."), .positional = true})};

const Subcommand INIT = {
    "init", "Writes a config/ and a scripts/ to edit.", init,
    FIELDS({"dir", SCHEMA_TEXT, "Where.", .min = 1, .positional = true},
           {"example", SCHEMA_NAME,
            "A mod from the examples to start with. With `crypt`, the server has that game and no other.",
            .optional = true})};
