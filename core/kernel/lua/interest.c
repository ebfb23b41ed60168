#include "kernel/lua/interest.h"

#include "base/text.h"

const Schema INTEREST_FIELDS[] = {
    {"where", SCHEMA_MAP, "Listen only when the event's fields have these texts, numbers or booleans.", .max = 16,
     .of = OF(SCHEMA_ANY), .optional = true},
    {"fields", SCHEMA_LIST,
     "Give the listener only these, which is quicker. With `\"sale.fee\"`, `event.sale` is a plain table with that "
     "field.",
     .max = 16, .of = OF(SCHEMA_NAME), .optional = true},
    {NULL},
};

static bool is_same(Value a, Value b)
{
    if (a.type != b.type)
        return false;
    if (a.type == VALUE_TEXT)
        return text_equal(a.text, b.text);
    if (a.type == VALUE_BOOL)
        return a.boolean == b.boolean;
    return (a.type == VALUE_INT || a.type == VALUE_REAL) && value_as_number(a) == value_as_number(b);
}

const char *interest_find_hopeless(Value options)
{
    EACH_ENTRY (wanted, value_get(options, "where"))
        if (!is_same(wanted->value, wanted->value))
            return wanted->key;
    return NULL;
}

bool interest_matches(Value options, Value event)
{
    EACH_ENTRY (wanted, value_get(options, "where"))
        if (!is_same(wanted->value, value_get(event, wanted->key)))
            return false;
    return true;
}

/* Adds what `from` has at that path to `view`. */
static void pick(Arena *arena, Value *view, Value from, const char *path)
{
    const char *dot = strchr(path, '.'), *name = dot ? arena_copy(arena, path, (size_t)(dot - path)) : path;
    Value whole = value_get(from, name), part = value_get(*view, name);
    if (whole.type == VALUE_NULL || (dot && whole.type != VALUE_MAP))
        return;
    if (dot) {
        /* It may be the event's own, if another path has taken it whole. */
        part = part.type == VALUE_MAP ? part : V_EMPTY_MAP;
        part.capacity_log2 = 0;
        pick(arena, &part, whole, dot + 1);
    }
    value_set(arena, view, name, dot ? part : whole);
}

Value interest_view(Arena *arena, Value options, Value event)
{
    Value fields = value_get(options, "fields"), view = V_EMPTY_MAP;
    EACH_ITEM (path, fields)
        pick(arena, &view, event, path->text);
    return fields.type == VALUE_NULL ? event : view;
}
