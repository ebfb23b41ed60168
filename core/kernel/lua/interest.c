#include "kernel/lua/interest.h"

#include "base/text.h"

const Schema INTEREST_FIELDS[] = {
    {"where", SCHEMA_MAP,
     "Listen only when the event's fields have these texts, numbers or booleans. A field that is left out matches "
     "nothing, not even `false`. `[\"sale.fee\"]` looks inside `sale`.",
     .max = 16, .of = OF(SCHEMA_ANY), .optional = true},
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

/* The length of the field of `from` that a path begins with. A field's own name may have a dot. */
static size_t first_step(Value from, const char *path)
{
    size_t size = strcspn(path, ".");
    return path[size] && value_has(from, path) ? strlen(path) : size;
}

static Value follow(Value from, const char *path)
{
    size_t size = first_step(from, path);
    if (!path[size])
        return value_get(from, path);
    SCRATCH(arena);
    return follow(value_get(from, arena_copy(&arena, path, size)), path + size + 1);
}

bool interest_matches(Value options, Value event)
{
    EACH_ENTRY (wanted, value_get(options, "where"))
        if (!is_same(wanted->value, follow(event, wanted->key)))
            return false;
    return true;
}

const char *interest_find_unknown(Arena *arena, Value options, const Schema *fields, const char **hint)
{
    EACH_ENTRY (wanted, value_get(options, "where")) {
        Guess guess = {arena_copy(arena, wanted->key, strcspn(wanted->key, "."))};
        bool known = false;
        EACH_NAMED (Schema, field, fields) {
            known |= text_equal(field->name, guess.typo);
            guess_offer(&guess, field->name);
        }
        *hint = guess_hint(arena, &guess);
        if (!known)
            return guess.typo;
    }
    return NULL;
}

/* Adds what `from` has at that path to `view`. */
static void pick(Arena *arena, Value *view, Value from, const char *path)
{
    size_t size = first_step(from, path);
    const char *dot = path[size] ? path + size : NULL, *name = dot ? arena_copy(arena, path, size) : path;
    Value whole = value_get(from, name), part = value_get(*view, name);
    if (whole.type == VALUE_NULL || (dot && whole.type != VALUE_MAP))
        return;
    if (dot) {
        /* It may be the event's own, if another path has taken it whole. */
        part = part.type == VALUE_MAP ? value_borrowed(part) : V_EMPTY_MAP;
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
