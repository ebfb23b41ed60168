#include "session/types.h"

#include "session/icons.h"

#include <inttypes.h>

/* Types can share parts, so a few lines could otherwise describe one that takes for ever to check. */
enum { MAX_PARTS = 200, DEFAULT_TEXT_MAX = 200, DEFAULT_LIST_MAX = 100 };

static int count_parts(const Schema *schema)
{
    int parts = 1 + (schema->of ? count_parts(schema->of) : 0);
    EACH_NAMED (Schema, field, schema->fields)
        parts += count_parts(field);
    return parts;
}

static Status resolve(Call *call, Value handle, const Schema **schema)
{
    const char *id = value_text(handle, "id");
    const Definition *type = id ? version_find(call->version, "type", id) : NULL;
    if (!type)
        return mistake(call, "this type has been altered; make a new one");
    *schema = type->args;
    return OK;
}

Status types_record(Call *call, Value fields, const Schema **record)
{
    Arena *arena = &call->version->arena;
    Schema *made = ARENA_NEW(arena, Schema), *list = ARENA_ARRAY(arena, Schema, fields.count + 1);
    *made = (Schema){.type = SCHEMA_RECORD, .fields = list};
    EACH_ENTRY (entry, fields) {
        const Schema *field = NULL;
        TRY(resolve(call, entry->value, &field));
        *list = *field;
        list++->name = arena_text(arena, entry->key);
    }
    *record = made;
    return count_parts(made) > MAX_PARTS ? mistake(call, "a type may have at most %d parts", MAX_PARTS) : OK;
}

static Status make(Call *call, Schema schema)
{
    Arena *arena = &call->version->arena;
    Value options = arg(call, "options"), fallback = value_get(options, "default");
    schema.optional = value_bool(options, "optional");
    schema.doc = value_has(options, "doc") ? arena_text(arena, value_text(options, "doc")) : NULL;
    if (fallback.type != VALUE_NULL)
        schema.fallback = value_copy(arena, fallback);
    if (schema.min > schema.max)
        return mistake(call, "the least, %.16g, is more than the most, %.16g", schema.min, schema.max);
    if (count_parts(&schema) > MAX_PARTS)
        return mistake(call, "a type may have at most %d parts", MAX_PARTS);
    Status fits = fallback.type == VALUE_NULL ? OK : schema_check(call->arena, &schema, "the default", &fallback);
    if (fits.error)
        return mistake(call, "%s", fits.error->message);

    Schema *kept = ARENA_NEW(arena, Schema);
    *kept = schema;
    const char *id = arena_format(call->arena, "%zu", version_all(call->version, "type")->count);
    version_append(call, "type", (Definition){.name = id, .args = kept});
    call->result = value_object(call->arena, "Type", V_MAP({"id", v_text(id)}));
    return OK;
}

/* The function's data is the schema to start from. */
static Status plain_type(Call *call)
{
    return make(call, *call_data(call, Schema));
}

static Status bounded_type(Call *call)
{
    Schema schema = *call_data(call, Schema);
    schema.bounded = true;
    schema.min = value_has(call->args, "min") ? arg_number(call, "min") : schema.min;
    schema.max = value_has(call->args, "max") ? arg_number(call, "max") : schema.max;
    if (value_has(call->args, "of"))
        TRY(resolve(call, arg(call, "of"), &schema.of));
    return make(call, schema);
}

static Status choice_type(Call *call)
{
    Arena *arena = &call->version->arena;
    Value given = arg(call, "choices");
    const char **choices = ARENA_ARRAY(arena, const char *, given.count + 1);
    for (uint32_t i = 0; i < given.count; i++)
        choices[i] = arena_text(arena, given.items[i].text);
    return make(call, (Schema){.type = SCHEMA_CHOICE, .choices = choices});
}

static Status item_type(Call *call)
{
    return make(call, (Schema){.type = SCHEMA_NAME, .known = version_all(call->version, "item")});
}

static Status object_type(Call *call)
{
    return make(
        call, (Schema){.type = SCHEMA_OBJECT, .type_name = arena_text(&call->version->arena, arg_text(call, "class"))});
}

static Status record_type(Call *call)
{
    const Schema *record;
    TRY(types_record(call, arg(call, "fields"), &record));
    return make(call, *record);
}

static Status find_problem(Call *call)
{
    const Schema *schema = NULL;
    Value value = arg(call, "value");
    TRY(resolve(call, arg(call, "self"), &schema));
    Status status = schema_check(call->arena, schema, arg_text(call, "name"), &value);
    call->result = v_text(status.error ? status.error->message : NULL);
    return OK;
}

static const Schema OPTION_FIELDS[] = {
    {"optional", SCHEMA_BOOL, "It may be left out.", .optional = true},
    {"default", SCHEMA_ANY, "Stands in when it is left out.", .optional = true},
    {"doc", SCHEMA_TEXT, "What it is for.", .max = 500, .optional = true},
    {NULL},
};

// clang-format off
#define OPTIONS {"options", SCHEMA_RECORD, .fields = OPTION_FIELDS, .type_name = "TypeOptions", .optional = true}
#define BOUND(name, type, doc) {name, type, doc, .optional = true}
#define LENGTH(doc, most) {"max", SCHEMA_INT, doc, .min = 1, .max = most, .optional = true}
#define ANY_NUMBER .min = -(double)VALUE_INT_MAX, .max = (double)VALUE_INT_MAX
// clang-format on

const System TYPES_SYSTEM = {
    .name = "types",
    .doc = "Types describe the arguments of commands and screens, and a mod's config. Whatever does not fit is refused "
           "before "
           "your code runs.",
    .classes = CLASSES({"Type", "What `gm.integer` and its like return."}),
    .functions = FUNCTIONS(
        {.name = "integer",
         .doc = "A whole number.",
         .run = bounded_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(BOUND("min", SCHEMA_INT, "The least."), BOUND("max", SCHEMA_INT, "The most."), OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(SCHEMA_INT, ANY_NUMBER))},
        {.name = "number",
         .doc = "Any finite number.",
         .run = bounded_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(BOUND("min", SCHEMA_NUMBER, "The least."), BOUND("max", SCHEMA_NUMBER, "The most."), OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(SCHEMA_NUMBER, ANY_NUMBER))},
        {.name = "text",
         .doc = "One line of visible text, such as a player types.",
         .run = bounded_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(LENGTH("The most characters; by default 200.", 16000), OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(SCHEMA_LINE, .min = 1, .max = DEFAULT_TEXT_MAX))},
        {.name = "paragraph",
         .doc = "Any text, which may be empty or have line breaks.",
         .run = bounded_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(LENGTH("The most characters; by default 2000.", 16000), OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(SCHEMA_TEXT, .max = 2000))},
        {.name = "id",
         .doc = "An id or a key: up to 64 letters, digits, `_`, `.` and `-`.",
         .run = plain_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(SCHEMA_NAME))},
        {.name = "item_id",
         .doc = "`\"cash\"`, or the id of an item that is defined.",
         .run = item_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(OPTIONS),
         .returns = "Type"},
        {.name = "boolean",
         .doc = "True or false.",
         .run = plain_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(SCHEMA_BOOL))},
        {.name = "duration",
         .doc = "Seconds, or text such as `\"1h30m\"`. Your code gets seconds.",
         .run = plain_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(SCHEMA_DURATION, .in_seconds = true))},
        {.name = "choice",
         .doc = "One of some texts.",
         .run = choice_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(
             {"choices", SCHEMA_LIST, "What is allowed.", .min = 1, .max = 200, .of = OF(SCHEMA_LINE, .max = 64)},
             OPTIONS),
         .returns = "Type"},
        {.name = "list",
         .doc = "A list of one type.",
         .run = bounded_type,
         .phase = PHASE_LOAD,
         .params =
             FIELDS(OBJECT("of", "Type", "Each item."), LENGTH("The most items; by default 100.", 10000), OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(SCHEMA_LIST, .max = DEFAULT_LIST_MAX))},
        {.name = "map",
         .doc = "A table from ids to one type.",
         .run = bounded_type,
         .phase = PHASE_LOAD,
         .params =
             FIELDS(OBJECT("of", "Type", "Each value."), LENGTH("The most entries; by default 100.", 10000), OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(SCHEMA_MAP, .max = DEFAULT_LIST_MAX))},
        {.name = "record",
         .doc = "A table with these fields and no others.",
         .run = record_type,
         .phase = PHASE_LOAD,
         .params = FIELDS({"fields", TYPE_FIELDS, .doc = "Names and their types."}, OPTIONS),
         .returns = "Type"},
        {.name = "object",
         .doc = "One of the server's objects, as an event or a method may have. No client can send one.",
         .run = object_type,
         .phase = PHASE_LOAD,
         .params = FIELDS({"class", SCHEMA_NAME, "Such as `\"Player\"`."}, OPTIONS),
         .returns = "Type"},
        {.name = "words",
         .doc = "Something for a player to read: text, or the result of `gm.t`.",
         .run = plain_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(SCHEMA_WORDS, .max = 500))},
        {.name = "icon",
         .doc = "The name of an icon.",
         .run = plain_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(ICON))},
        {.name = "any",
         .doc = "Any data.",
         .run = plain_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(SCHEMA_ANY))},
        {.name = "callback",
         .doc = "A function, as one mod may pass to another while they load.",
         .run = plain_type,
         .phase = PHASE_LOAD,
         .params = FIELDS(OPTIONS),
         .returns = "Type",
         .data = FUNCTION_DATA(Schema, OF(SCHEMA_FUNCTION))},
        {.name = "Type:problem",
         .doc = "Why a value does not fit, or `nil` if it does: for checking what another mod passes in.",
         .run = find_problem,
         .phase = PHASE_ANY,
         .params = FIELDS(SELF("Type"), {"value", SCHEMA_ANY, .optional = true, .unchecked = true},
                          {"name", SCHEMA_LINE, "What to call the value.", .max = 100, DEFAULT_TEXT("the value")}),
         .returns = "string?"}),
};
