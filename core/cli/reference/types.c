#include "cli/reference/formats.h"

static const char *record_type(Arena *arena, const Schema *record)
{
    Buffer type = {arena};
    EACH_NAMED (Schema, field, record->fields)
        buffer_format(&type, "%s%s%s: %s", type.size ? ", " : "", field->name, field->optional ? "?" : "",
                      luals_type(arena, field));
    return arena_format(arena, "{ %s }", buffer_text(&type));
}

static const char *choice_type(Arena *arena, const Schema *schema)
{
    Buffer type = {arena};
    for (const char *const *choice = schema->choices; *choice; choice++)
        buffer_format(&type, "%s\"%s\"", type.size ? "|" : "", *choice);
    return buffer_text(&type);
}

const char *luals_type(Arena *arena, const Schema *schema)
{
    static const char *const PLAIN[] = {
        [SCHEMA_ANY] = "any",           [SCHEMA_BOOL] = "boolean",      [SCHEMA_INT] = "integer",
        [SCHEMA_NUMBER] = "number",     [SCHEMA_TEXT] = "string",       [SCHEMA_LINE] = "string",
        [SCHEMA_NAME] = "string",       [SCHEMA_WORDS] = "Words",       [SCHEMA_COLOR] = "string",
        [SCHEMA_DURATION] = "Duration", [SCHEMA_FUNCTION] = "function",
    };
    if (schema->type_name)
        return schema->type_name;
    if (schema->type == SCHEMA_CHOICE)
        return choice_type(arena, schema);
    if (schema->type == SCHEMA_RECORD)
        return record_type(arena, schema);
    if (schema->type == SCHEMA_MAP)
        return arena_format(arena, "table<string, %s>", luals_type(arena, schema->of));
    return schema->type == SCHEMA_LIST ? arena_format(arena, "%s[]", luals_type(arena, schema->of))
                                       : PLAIN[schema->type];
}

const char *script_name(Arena *arena, const Function *function)
{
    return arena_format(arena, "%s%s", strchr(function->name, ':') ? "" : "gm.", function->name);
}

const Schema *script_params(const Function *function)
{
    return strchr(function->name, ':') ? function->params + 1 : function->params;
}

/* The first schema at or below this one that is a record or a choice with a name of its own, or NULL. */
static const Schema *named_type(const Schema *schema)
{
    while (schema->of)
        schema = schema->of;
    return schema->type_name && (schema->fields || schema->choices) ? schema : NULL;
}

void each_named_type(Buffer *out, const Schema *fields, Value *seen, void (*visit)(Buffer *out, const Schema *type))
{
    EACH_NAMED (Schema, field, fields) {
        const Schema *type = named_type(field);
        if (!type || value_lists(*seen, type->type_name))
            continue;
        value_push(out->arena, seen, v_text(type->type_name));
        visit(out, type);
        each_named_type(out, type->fields, seen, visit);
    }
}
