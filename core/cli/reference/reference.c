#include "cli/reference/formats.h"
#include "cli/subcommands.h"
#include "kernel/version/build.h"

/* It is the same in any folder: every system is on, and only the shipped mods that are part of one are loaded. */
static void write_api(Invocation *invocation, void (*write)(Buffer *out, const System *const *systems))
{
    Setup setup = invocation->setup;
    setup.config = arena_format(invocation->arena, "%s/config", setup.shipped);
    Version *version = version_read(&setup, V_EMPTY_MAP, V_EMPTY_LIST);
    write(&invocation->text, systems_with_mods(invocation->arena, version));
    version_free(version);
}

static Status reference(Invocation *invocation)
{
    const char *format = value_text(invocation->options, "format");
    const System *const *systems = invocation->setup.systems;
    if (text_equal(format, "names"))
        TRY(write_names(&invocation->text, &invocation->setup));
    else if (text_equal(format, "man"))
        write_manual_page(&invocation->text, systems);
    else if (text_equal(format, "config"))
        write_config_reference(&invocation->text, systems);
    else
        write_api(invocation, text_equal(format, "luals") ? write_stubs : write_markdown);
    invocation->result = v_text(buffer_text(&invocation->text));
    return OK;
}

const Subcommand REFERENCE = {
    "reference", "Prints documents that are made from the schemas that the server checks by.", reference,
    FIELDS({"format", SCHEMA_CHOICE,
            "markdown, config, luals for editor stubs, man, or names for all that others can script against.",
            .choices = NAMES("markdown", "config", "luals", "man", "names"), DEFAULT_TEXT("markdown")})};
