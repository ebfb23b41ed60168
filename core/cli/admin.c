#include "base/display.h"
#include "base/json.h"
#include "cli/subcommands.h"
#include "kernel/subcommand/console.h"
#include "session/request.h"

static Status admin(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    Value typed = value_get(invocation->options, "args"), args;
    Status status = json_decode(arena, typed.text, typed.count, REQUEST_MAX_DEPTH - 1, &args);
    if (status.error)
        return refusal(arena, "usage", "%s; put the JSON in single quotes, as in '{\"player\": \"Ada\"}'",
                       status.error->message);
    TRY(console_ask(arena, invocation->setup.data, value_text(invocation->options, "op"), args, &invocation->result));
    display(&invocation->text, invocation->result);
    return OK;
}

const Subcommand ADMIN_COMMAND = {
    "admin", "Runs an admin command on the server that is using --data.", admin,
    FIELDS({"op", SCHEMA_NAME, "Such as reload or grant; help lists them all.", .positional = true},
           {"args", SCHEMA_TEXT, "Its arguments.", DEFAULT_TEXT("{}"), .type_name = "JSON", .positional = true})};
