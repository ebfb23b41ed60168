#include "session/actions.h"

#include "base/json.h"
#include "base/log.h"
#include "session/accounts.h"
#include "store/serial.h"

enum { MAX_ARGS_LENGTH = 500 };

static const Table ACTIONS = {"admin_action", 1}; /* number → {at_ms, by, name, op, args} */

static const char *shown_args(Call *call)
{
    Value shown = V_EMPTY_MAP;
    EACH_NAMED (Schema, field, call->definition->args) {
        Value value = arg(call, field->name);
        if (value.type == VALUE_INT && field->type == SCHEMA_DURATION && !field->in_seconds && value.integer)
            value = v_text(duration_format(call->arena, value.integer));
        if (value.type != VALUE_NULL)
            value_add(call->arena, &shown, field->name, field->secret ? v_text("(secret)") : value);
    }
    return text_shorten(call->arena, json_encode(call->arena, shown).text, MAX_ARGS_LENGTH);
}

static void tell(Call *call)
{
    if (log_wants_routine())
        log_record("info", call->args, "%s ran %s %s", call->player ? arg_text(call, "name") : "the command line",
                   arg_text(call, "op"), arg_text(call, "args"));
}

Status action_record(Call *call)
{
    Account by = {NULL};
    if (call->player)
        TRY(account_load(call, call->player, &by));
    Call told = *call;
    told.args =
        value_copy(call->arena, V_MAP({"at_ms", v_int(call->now_ms)}, {"by", v_text(by.id)}, {"name", v_text(by.name)},
                                      {"op", v_text(call->definition->name)}, {"args", v_text(shown_args(call))}));
    call_on_commit(&told, tell, NULL);
    return serial_append(call->tx, &ACTIONS, told.args, &(int64_t){0});
}

static Status list(Call *call)
{
    Value actions = V_EMPTY_LIST;
    Scan scan = {&ACTIONS, .key = arg_int(call, "before") ? key_number(call->arena, arg_int(call, "before")) : NULL,
                 .reverse = true};
    while (actions.count < arg_int(call, "limit") && scan_next(call->tx, &scan)) {
        value_add(call->arena, &scan.value, "number", v_int(strtoll(scan.key, NULL, 10)));
        value_push(call->arena, &actions, scan.value);
    }
    TRY(scan.status);
    return call_add(call, "actions", actions);
}

const System ACTIONS_SYSTEM = {
    "actions",
    .commands = COMMANDS({"admin.log", "What admins and moderators have done, newest first.", list,
                          FIELDS({"before", SCHEMA_INT, "An action's `number`.", 1, .optional = true},
                                 {"limit", SCHEMA_INT, .min = 1, .max = 1000, DEFAULT_INT(50)}),
                          "`actions`", ADMIN, .transient = true}),
    .tables = TABLES(&ACTIONS),
};
