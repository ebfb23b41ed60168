#include "base/compose.h"
#include "base/files.h"
#include "cli/subcommands.h"
#include "kernel/version/build.h"
#include "kernel/version/mods.h"

static Value describe(const Invocation *invocation, const Mod *mod)
{
    Arena *arena = invocation->arena;
    const char *state = mod->state == MOD_RUNNING ? "on" : mod->state == MOD_SKIPPED ? "off" : "broken";
    bool shipped = folder_exists(arena_format(arena, "%s/scripts/%s", invocation->setup.shipped, mod->name));
    Value line = V_MAP({"name", v_text(mod->name)}, {"state", v_text(state)}, {"shipped", v_bool(shipped)});
    EACH_ENTRY (field, mod->manifest)
        if (!text_equal(field->key, "name"))
            value_add(arena, &line, field->key, field->value);
    return value_copy(arena, line);
}

static Status list(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    Version *version = version_read(&invocation->setup, V_NULL, V_NULL);
    Value mods = V_EMPTY_LIST, problems = value_copy(arena, version->problems);
    int width = 0;
    MAP_EACH (entry, &version->mods) {
        value_push(arena, &mods, describe(invocation, entry->value));
        width = MAX(width, (int)strlen(entry->key));
    }
    version_free(version);
    if (!mods.count && problems.count)
        return refusal(arena, "broken", "%s", text_join(arena, problems, "\n"));
    EACH_ITEM (mod, mods) {
        const char *number = value_text(*mod, "version"), *about = value_text(*mod, "description");
        buffer_format(&invocation->text, "%-*s  %-8s  %-6s  %-7s  %s\n", width, value_text(*mod, "name"),
                      number ? number : "?", value_text(*mod, "state"),
                      value_bool(*mod, "shipped") ? "shipped" : "added", about ? about : "");
    }
    if (problems.count)
        buffer_format(&invocation->text, "These files do not load; gristmill check says why.\n");
    invocation->result = value_copy(arena, V_MAP({"mods", mods}));
    return OK;
}

const Subcommand MOD_LIST = {
    .name = "mod list", .doc = "Lists the mods in scripts/, and whether each loads.", .run = list};
