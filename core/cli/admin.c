#include "base/display.h"
#include "base/json.h"
#include "cli/subcommands.h"
#include "host/wire/request.h"
#include "net/local.h"

static Status admin(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    Value typed = value_get(invocation->options, "args"), args, answer, reply;
    Status status = json_decode(arena, typed.text, typed.count, REQUEST_MAX_DEPTH - 1, &args);
    if (status.error)
        return refusal(arena, "usage", "%s; put the JSON in single quotes, as in '{\"player\": \"Ada\"}'",
                       status.error->message);
    Value request = json_encode(arena, V_MAP({"op", value_get(invocation->options, "op")}, {"args", args}));
    TRY(local_ask(arena, invocation->setup.data, request.text, &answer));
    TRY(json_decode(arena, answer.text, answer.count, VALUE_MAX_DEPTH + 4, &reply));
    if (!value_bool(reply, "ok")) {
        Value refused = value_get(reply, "error");
        Error *error = ARENA_NEW(arena, Error);
        *error =
            (Error){value_text(refused, "code"), value_text(refused, "message"), value_get(refused, "details"), true};
        return status_of(error);
    }
    invocation->result = value_get(reply, "result");
    display(&invocation->text, invocation->result);
    return OK;
}

const Subcommand ADMIN_COMMAND = {
    "admin", "Runs an admin command on the server that is using --data.", admin,
    FIELDS({"op", SCHEMA_NAME, "Such as reload or grant; help lists them all.", .positional = true},
           {"args", SCHEMA_TEXT, "Its arguments.", DEFAULT_TEXT("{}"), .type_name = "JSON", .positional = true})};
