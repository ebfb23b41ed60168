#include "kernel/subcommand/console.h"

#include "base/json.h"
#include "net/local.h"

Status console_ask(Arena *arena, const char *data, const char *op, Value args, Value *result)
{
    Value request = json_encode(arena, V_MAP({"op", v_text(op)}, {"args", args})), answer, reply;
    TRY(local_ask(arena, data, request.text, &answer));
    TRY(json_decode(arena, answer.text, answer.count, VALUE_MAX_DEPTH + 4, &reply));
    *result = value_get(reply, "result");
    if (value_bool(reply, "ok"))
        return OK;
    Value refused = value_get(reply, "error");
    Error *error = ARENA_NEW(arena, Error);
    *error = (Error){value_text(refused, "code"), value_text(refused, "message"), value_get(refused, "details"), true};
    return status_of(error);
}
