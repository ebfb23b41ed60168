#include "features/declarations/declarations.h"

#include "kernel/host.h"
#include "kernel/lua/bridge.h"
#include "kernel/lua/callbacks.h"
#include "session/types.h"

static const char *keep(Call *call, const char *text)
{
    return text ? arena_text(&call->version->arena, text) : NULL;
}

/* An event and a class are each a name, a doc and fields. */
static Status declare_record(Call *call)
{
    const Schema *record;
    Value options = arg(call, "options");
    TRY(types_record(call, value_get(options, "fields"), &record));
    return version_define(
        call, call_data(call, char),
        (Definition){.name = arg_text(call, "name"), .args = record->fields, .data = value_get(options, "doc")});
}

static Status run_method(Call *call)
{
    Value args = V_EMPTY_LIST;
    EACH_ENTRY (each, call->args)
        value_push(call->arena, &args, each->value);
    return script_call(call, call_data(call, ScriptFunction), args, &call->result);
}

static Status read_params(Call *call, const char *class, Value given, const Schema **params)
{
    Schema *next = ARENA_ARRAY(&call->version->arena, Schema, given.count + 2);
    *params = next;
    *next++ = (Schema)SELF(class);
    EACH_ITEM (param, given) {
        const Schema *record;
        TRY(types_record(call, *param, &record));
        *next++ = record->fields[0];
    }
    return OK;
}

static Status check_class(Call *call, const char *class)
{
    Guess guess = {class};
    EACH_SYSTEM (system, call->version->setup->systems) {
        EACH_NAMED (Class, known, system->classes) {
            if (text_equal(known->name, class))
                return OK;
            guess_offer(&guess, known->name);
        }
    }
    return mistake(call, "the server has no class \"%s\"%s", class, guess_hint(call->arena, &guess));
}

static Status lua_method(Call *call)
{
    Value options = arg(call, "options");
    const char *class = keep(call, arg_text(call, "class"));
    Function *function = ARENA_NEW(&call->version->arena, Function);
    *function = (Function){.name = arena_format(&call->version->arena, "%s:%s", class, arg_text(call, "name")),
                           .doc = keep(call, value_text(options, "doc")),
                           .run = run_method,
                           .phase = value_bool(options, "writes") ? PHASE_WRITE : PHASE_READ,
                           .returns = keep(call, value_text(options, "returns")),
                           .data = CALL_DATA(ScriptFunction, arg(call, "method").function)};
    TRY(check_class(call, class));
    TRY(read_params(call, class, value_get(options, "params"), &function->params));
    TRY(version_define(call, "function", (Definition){.name = function->name, .run = run_method, .spec = function}));
    bridge_share(call->version, function);
    return OK;
}

#define DOC                                                                                                            \
    {                                                                                                                  \
        "doc", SCHEMA_TEXT, "What it is, for other modders.", .min = 1, .max = 500                                     \
    }

static const Schema RECORD_PARAMS[] = {
    {"name", SCHEMA_NAME},
    {"options", SCHEMA_RECORD, .type_name = "Declaration",
     .fields = FIELDS(DOC, {"fields", TYPE_FIELDS, .doc = "Names and their types.", DEFAULT_EMPTY})},
    {NULL},
};

static const Schema METHOD_OPTIONS[] = {
    DOC,
    {"params", SCHEMA_LIST, "In order, as in `{ { count = gm.integer() } }`.", .max = 16, DEFAULT_EMPTY,
     .of = OF(TYPE_FIELDS, .min = 1, .max = 1)},
    {"returns", SCHEMA_LINE, "Its type, as LuaLS writes it.", .max = 200, .optional = true},
    {"writes", SCHEMA_BOOL, "It changes something, so screens cannot call it.", .optional = true},
    {NULL},
};

const System DECLARATIONS_SYSTEM = {
    .name = "declarations",
    .doc = "A mod can offer other mods an API like the server's own. The quarry's is made this way.",
    .functions =
        FUNCTIONS({.name = "event",
                   .doc = "Declares an event. Only this mod can then emit it, its data is checked, and a listener that "
                          "misspells it is warned.",
                   .run = declare_record,
                   .phase = PHASE_LOAD,
                   .params = RECORD_PARAMS,
                   .data = FUNCTION_DATA(char, "event")},
                  {.name = "class",
                   .doc = "Describes a kind of table that this mod's methods return.",
                   .run = declare_record,
                   .phase = PHASE_LOAD,
                   .params = RECORD_PARAMS,
                   .data = FUNCTION_DATA(char, "class")},
                  {.name = "method",
                   .doc = "Adds a method to one of the server's classes, for every mod. It runs in this mod's state "
                          "and the caller's "
                          "transaction, with checked copies of its arguments.",
                   .run = lua_method,
                   .phase = PHASE_LOAD,
                   .params = FIELDS({"class", SCHEMA_NAME, "Such as `\"Player\"`."},
                                    {"name", SCHEMA_NAME, "By custom, it starts with your mod's."},
                                    {"options", SCHEMA_RECORD, .type_name = "MethodOptions", .fields = METHOD_OPTIONS},
                                    CALLBACK("method", "fun(self: any, ...: any): any", NULL))}),
};
