#include "base/files.h"
#include "cli/reference/formats.h"
#include "cli/subcommands.h"
#include "kernel/version/build.h"

#include <errno.h>

static Status save_pages(Invocation *invocation, const Api *api, const char *folder)
{
    Arena *arena = invocation->arena;
    Value files = reference_files(arena, api);
    TRY(folder_create(arena, arena_format(arena, "%s/reference", folder), 0755));
    EACH_ENTRY (file, files) {
        const char *path = arena_format(arena, "%s/%s", folder, file->key);
        if (!file_replace(arena, path, file->value))
            return refusal(arena, "cannot_write", "cannot write %s: %s", path, strerror(errno));
        buffer_format(&invocation->text, "%s\n", path);
    }
    return OK;
}

/* It is the same in any folder: every system is on, and only the shipped mods that are part of one are loaded. */
static Status write_api(Invocation *invocation, const char *format, const char *folder)
{
    Api api;
    Setup setup = invocation->setup;
    TRY(read_examples(invocation->arena, &setup, &api.examples));
    setup.config = arena_format(invocation->arena, "%s/config", setup.shipped);
    Version *version = version_read(&setup, V_EMPTY_MAP, V_EMPTY_LIST);
    api.systems = systems_with_mods(invocation->arena, version);
    Status status = OK;
    if (folder)
        status = save_pages(invocation, &api, folder);
    else if (text_equal(format, "luals"))
        write_stubs(&invocation->text, &api);
    else
        write_markdown(&invocation->text, &api);
    version_free(version);
    return status;
}

static Status reference(Invocation *invocation)
{
    const char *format = value_text(invocation->options, "format");
    const System *const *systems = invocation->setup.systems;
    const char *folder = value_has(invocation->options, "to") ? value_text(invocation->options, "to") : NULL;
    if (folder && !text_equal(format, "markdown"))
        return refusal(invocation->arena, "usage", "--to is only for --format markdown");
    if (text_equal(format, "names"))
        TRY(write_names(&invocation->text, &invocation->setup));
    else if (text_equal(format, "man"))
        write_manual_page(&invocation->text, systems);
    else if (text_equal(format, "config"))
        write_config_reference(&invocation->text, systems);
    else
        TRY(write_api(invocation, format, folder));
    invocation->result = v_text(buffer_text(&invocation->text));
    return OK;
}

const Subcommand REFERENCE = {
    "reference", "Prints documents that are made from the schemas that the server checks by.", reference,
    FIELDS({"format", SCHEMA_CHOICE,
            "markdown, config, luals for editor stubs, man, or names for all that others can script against.",
            .choices = NAMES("markdown", "config", "luals", "man", "names"), DEFAULT_TEXT("markdown")},
           {"to", SCHEMA_LINE,
            "Saves the Markdown in this folder, as reference.md and a page for each topic in reference/. It replaces "
            "files of those names.",
            .optional = true, .type_name = "DIR"})};
