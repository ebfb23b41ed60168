#include "cli/reference/formats.h"
#include "cli/subcommands.h"

static Status reference(Invocation *invocation)
{
    bool stubs = text_equal(value_text(invocation->options, "format"), "luals");
    (stubs ? write_stubs : write_markdown)(&invocation->text, invocation->setup.systems);
    invocation->result = v_text(buffer_text(&invocation->text));
    return OK;
}

const Subcommand REFERENCE = {
    "reference", "Prints the reference, or the editor stubs, from the schemas that the server checks by.", reference,
    FIELDS({"format", SCHEMA_CHOICE, "markdown or luals.", .choices = NAMES("markdown", "luals"),
            DEFAULT_TEXT("markdown")})};
