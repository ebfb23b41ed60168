#include "cli/options.h"
#include "cli/reference/formats.h"
#include "cli/subcommands.h"
#include "kernel/version/build.h"

static void write_fields(Buffer *out, const char *head, const Schema *fields, bool deep)
{
    EACH_NAMED (Schema, field, fields) {
        const Schema *inner = field;
        buffer_format(out, "%s%s\n", head, field->name);
        while (inner->of)
            inner = inner->of;
        if (deep)
            write_fields(out, arena_format(out->arena, "%s%s.", head, field->name), inner->fields, deep);
    }
}

static void write_name(Buffer *out, const char *kind, const char *name, const Schema *fields)
{
    buffer_format(out, "%s %s\n", kind, name);
    write_fields(out, arena_format(out->arena, "%s %s ", kind, name), fields, false);
}

static void write_system(Buffer *out, const System *system)
{
    if (system->config)
        write_fields(out, arena_format(out->arena, "config %s.", system->name), system->config->fields, true);
    EACH_LISTED (Function, function, system->functions)
        write_name(out, "lua", script_name(out->arena, function), NULL);
    EACH_NAMED (Class, class, system->classes)
        write_name(out, "class", class->name, class->fields);
    EACH_NAMED (Event, event, system->events)
        write_name(out, "event", event->name, event->fields);
    EACH_NAMED (Route, route, system->routes)
        write_name(out, "route", route->name, NULL);
}

Status write_names(Buffer *out, const Setup *setup)
{
    Version *version = version_read(setup, V_NULL, V_NULL);
    Status status = version->problems.count ? refusal(out->arena, "broken", "%s", version->problems.items[0].text) : OK;
    EACH_DEFINITION (definition, version, "command") {
        const Command *command = definition->spec;
        write_name(out,
                   command->step   ? "step"
                   : command->role ? command->role
                                   : "op",
                   definition->name, definition->args);
    }
    EACH_DEFINITION (screen, version, "screen")
        write_name(out, value_has(screen->data, "role") ? "staff-screen" : "screen", screen->name, NULL);
    EACH_DEFINITION (config, version, "config")
        EACH_ENTRY (setting, text_starts(config->name, "mods.") ? config->data : V_NULL)
            buffer_format(out, "config %s.%s\n", config->name, setting->key);
    EACH_SYSTEM (system, systems_with_mods(out->arena, version))
        write_system(out, system);
    version_free(version);
    write_fields(out, "flag ", COMMON_OPTIONS, false);
    EACH_NAMED (Subcommand, subcommand, subcommands_all(out->arena, setup->systems))
        write_name(out, "subcommand", subcommand->name, subcommand->options);
    return status;
}
