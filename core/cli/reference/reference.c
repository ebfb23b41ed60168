#include "cli/reference/formats.h"
#include "cli/subcommands.h"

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
        (text_equal(format, "luals") ? write_stubs : write_markdown)(&invocation->text, systems);
    invocation->result = v_text(buffer_text(&invocation->text));
    return OK;
}

const Subcommand REFERENCE = {
    "reference", "Prints documents that are made from the schemas that the server checks by.", reference,
    FIELDS({"format", SCHEMA_CHOICE,
            "markdown, config, luals for editor stubs, man, or names for all that others can script against.",
            .choices = NAMES("markdown", "config", "luals", "man", "names"), DEFAULT_TEXT("markdown")})};
