#include "base/json.h"
#include "cli/options.h"
#include "cli/reference/formats.h"
#include "cli/subcommands.h"

#include <ctype.h>

/* A line for the field, and more beneath it for the fields of a record that has no name of its own. */
static void write_field(Buffer *out, const Schema *field, int indent)
{
    Arena *arena = out->arena;
    const Schema *inner = field;
    while (inner->of)
        inner = inner->of;
    bool is_named = inner->type_name;
    const char *described = field->type == SCHEMA_NAME ? "a name" : schema_describe(arena, field);
    buffer_format(out, "%*s- `%s%s`: ", indent, "", field->name, field->optional ? "?" : "");
    buffer_format(out, is_named ? "`%s`" : "%s", is_named ? luals_type(arena, field) : described);
    if (field->fallback.type != VALUE_NULL && field->fallback.type != VALUE_LIST)
        buffer_format(out, ", by default `%s`", json_encode(arena, field->fallback).text);
    buffer_format(out, ".%s%s\n", field->doc ? " " : "", field->doc ? field->doc : "");
    EACH_NAMED (Schema, part, is_named ? NULL : inner->fields)
        write_field(out, part, indent + 4);
}

static void write_fields(Buffer *out, const Schema *fields)
{
    if (fields && fields->name)
        buffer_format(out, "\n");
    /* Every widget ends with the same fields, which their section explains once. */
    for (const Schema *field = fields; field && field->name && !text_equal(field->name, "tooltip"); field++)
        write_field(out, field, 0);
}

static void write_named_type(Buffer *out, const Schema *type)
{
    buffer_format(out, "\n`%s` is %s\n", type->type_name,
                  type->fields ? "a table of:" : arena_format(out->arena, "%s.", schema_describe(out->arena, type)));
    write_fields(out, type->fields);
}

/* An example that shows several functions is printed under the first, and the others link to it. */
static void write_example(Buffer *out, const char *name, Value example)
{
    const char *under = value_text(example, "under");
    if (text_equal(under, name)) {
        buffer_format(out, "\n```lua\n%s```\n", value_text(example, "code"));
        return;
    }
    buffer_format(out, "\nSee the example under [`%s`](#", under);
    for (const char *letter = under; *letter; letter++)
        if (*letter != '.' && *letter != ':')
            buffer_format(out, "%c", tolower((unsigned char)*letter));
    buffer_format(out, ").\n");
}

static void write_function(Buffer *out, const Api *api, const Function *function, Value *seen)
{
    static const char *const PHASES[] = {
        [PHASE_ANY] = "", [PHASE_LOAD] = "*load* ", [PHASE_READ] = "*read* ", [PHASE_WRITE] = "*write* "};
    Buffer names = {out->arena};
    EACH_NAMED (Schema, param, script_params(function))
        buffer_format(&names, "%s%s%s", names.size ? ", " : "", param->name, schema_is_required(param) ? "" : "?");
    const char *name = script_name(out->arena, function);
    buffer_format(out, "\n### `%s`\n\n`%s(%s)`", name, name, buffer_text(&names));
    if (function->returns)
        buffer_format(out, " → `%s`", function->returns);
    buffer_format(out, "\n\n%s%s\n", PHASES[function->phase], function->doc);
    write_fields(out, script_params(function));
    if (value_has(api->examples, name))
        write_example(out, name, value_get(api->examples, name));
    each_named_type(out, function->params, seen, write_named_type);
}

static void write_api(Buffer *out, const Api *api, const System *system, Value *seen)
{
    if (!system->functions)
        return;
    buffer_format(out, "\n## %s\n", system_title(out->arena, system));
    if (system->doc)
        buffer_format(out, "\n%s\n", system->doc);
    EACH_LISTED (Function, function, system->functions)
        write_function(out, api, function, seen);
    EACH_NAMED (Class, class, system->classes) {
        buffer_format(out, "\n### `%s`\n\n%s\n", class->name, class->doc);
        write_fields(out, class->fields);
    }
}

static void write_events(Buffer *out, const System *system)
{
    EACH_NAMED (Event, event, system->events) {
        buffer_format(out, "\n### `%s`\n\n%s\n", event->name, event->doc);
        write_fields(out, event->fields);
    }
}

static void write_commands(Buffer *out, const System *system, bool for_admins)
{
    EACH_LISTED (Command, command, system->commands) {
        if ((command->role != NULL) != for_admins)
            continue;
        buffer_format(out, "\n### `%s`%s\n\n%s", command->name,
                      command->adds ? arena_format(out->arena, ", with %s", system->name) : "",
                      command->adds ? "It takes these arguments too." : command->doc);
        if (command->returns)
            buffer_format(out, " Result: %s.", command->returns);
        if (text_equal(command->role, MODERATOR))
            buffer_format(out, " For moderators too.");
        if (command->chat)
            buffer_format(out, " In chat: `%s`.", command->chat);
        buffer_format(out, "%s\n", command->transient ? command->role ? " Only reads." : " Takes no hooks." : "");
        write_fields(out, command->args);
    }
}

/* Leaves out one that is empty. */
static void write_section(Buffer *out, const char *title, Buffer *body)
{
    if (body->size)
        buffer_format(out, "\n## %s\n%s", title, buffer_text(body));
}

void write_topic(Buffer *out, const Api *api, const Topic *topic)
{
    Value seen = V_EMPTY_LIST;
    Buffer events = {out->arena}, commands = {out->arena};
    buffer_format(out, "# %s\n\n", topic->title);
    if (topic->guide)
        buffer_format(out, "%s For the ideas behind it, read: %s.\n", topic->about, topic->guide);
    buffer_format(out, "This page is generated, and [the index](reference.md#how-to-read-it) explains its marks.\n");
    for (const char *const *name = topic->systems; *name; name++) {
        EACH_SYSTEM (system, api->systems) {
            if (!text_equal(system->name, *name))
                continue;
            write_api(out, api, system, &seen);
            write_events(&events, system);
            write_commands(&commands, system, false);
        }
    }
    write_section(out, "Events to listen for", &events);
    write_section(out, "Commands that clients send", &commands);
}

void write_admin_commands(Buffer *out, const System *const *systems)
{
    buffer_format(out, "# Admin commands\n\nFor `gristmill admin OP JSON`, and for players with the `admin` role. "
                       "This page is generated.\n");
    EACH_SYSTEM (system, systems) {
        Buffer commands = {out->arena};
        write_commands(&commands, system, true);
        write_section(out, system_title(out->arena, system), &commands);
    }
}

static void write_config(Buffer *out, const System *system)
{
    if (!system->config)
        return;
    buffer_format(out, "\n## `config/%s.lua`\n", system->name);
    if (system->config->doc)
        buffer_format(out, "\n%s\n", system->config->doc);
    write_fields(out, system->config->fields);
}

static void write_options(Buffer *out, const Schema *options)
{
    if (options)
        buffer_format(out, "\n");
    EACH_NAMED (Schema, option, options)
        buffer_format(out, "- `%s`: %s\n", option_spelling(out->arena, option), option_doc(out->arena, option));
}

void write_command_line(Buffer *out, const System *const *systems)
{
    buffer_format(out, "# Command line\n\nThis page is generated. Exit 0 is success, 1 a refusal or a problem found, "
                       "and 2 a wrong call. Every subcommand takes:\n");
    write_options(out, COMMON_OPTIONS);
    EACH_NAMED (Subcommand, subcommand, subcommands_all(out->arena, systems)) {
        buffer_format(out, "\n## `%s`\n\n%s\n", options_usage(out->arena, subcommand), subcommand->doc);
        write_options(out, subcommand->options);
    }
}

void write_config_reference(Buffer *out, const System *const *systems)
{
    buffer_format(
        out,
        "# Config\n\nGenerated by `gristmill reference --format config` from the schemas that the server checks by. "
        "A file that is missing is read from the config that came with the program. "
        "[Running a server](running.md#config) says how to change one value.\n");
    EACH_SYSTEM (system, systems)
        write_config(out, system);
}
