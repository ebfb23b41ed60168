#include "base/schema.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"

enum { MAX_PROBLEMS = 100, MAX_PARTS = 100000, MAX_WORDS_BYTES = 4096 };

/* Paths are only spelled out when there is a problem. */
typedef struct Path {
    const struct Path *parent;
    const char *key; /* NULL in a list */
    size_t index;
} Path;

/* What is wrong with a value, in terms from which a client can advise whoever typed it. docs/protocol.md lists them. */
typedef struct Diagnosis {
    const char *problem;
    Value limit;
} Diagnosis;

typedef struct Checker {
    Arena *arena;
    const char *root;
    Value *problems;
    size_t *parts; /* defaults can make a small value large */
} Checker;

static const char *spell(Arena *arena, const Path *path)
{
    if (!path)
        return "";
    const char *parent = spell(arena, path->parent);
    if (!path->key)
        return arena_format(arena, "%s[%zu]", parent, path->index + 1);
    return arena_format(arena, "%s%s%s", parent, *parent ? "." : "", text_shorten(arena, path->key, 64));
}

static void report_diagnosed(const Checker *checker, const Path *path, const char *complaint, Diagnosis diagnosis)
{
    if (checker->problems->count >= MAX_PROBLEMS)
        return;
    Arena *arena = checker->arena;
    const char *spelled = spell(arena, path);
    const char *root = *spelled && *spelled != '[' ? "" : checker->root;
    const char *message = arena_format(arena, "%s%s %s", root, spelled, complaint);
    value_push(arena, checker->problems,
               value_copy(arena, V_MAP({"path", v_text(spelled)}, {"message", v_text(message)},
                                       {"problem", v_text(diagnosis.problem)}, {"limit", diagnosis.limit})));
}

/* For a programmer's mistake, about which there is nothing to tell a player. */
static void report(const Checker *checker, const Path *path, const char *complaint)
{
    report_diagnosed(checker, path, complaint, (Diagnosis){NULL});
}

static bool has_min(const Schema *schema)
{
    return schema->bounded || schema->min != 0 || schema->max != 0;
}

static bool has_max(const Schema *schema)
{
    return schema->bounded || schema->max != 0;
}

static bool within(const Schema *schema, double amount)
{
    return (!has_min(schema) || amount >= schema->min) && (!has_max(schema) || amount <= schema->max);
}

static bool is_color(const char *text)
{
    return text && text[0] == '#' && strlen(text) == 7 && strspn(text + 1, "0123456789abcdefABCDEF") == 6;
}

static bool is_choice(const Schema *schema, const char *text)
{
    for (const char *const *choice = schema->choices; *choice; choice++)
        if (text_equal(*choice, text))
            return true;
    return schema->or_dotted && text && text_is_name(text) && strchr(text, '.');
}

static bool read_duration(const Schema *schema, Value *value)
{
    double ms = value_as_number(*value) * 1000;
    if (value->type == VALUE_TEXT)
        ms = (double)duration_parse_ms(value->text);
    else if (value->type != VALUE_INT && value->type != VALUE_REAL)
        return false;
    if (ms < 0 || ms > (double)DURATION_MAX_MS || !within(schema, ms))
        return false;
    *value = schema->in_seconds ? v_number(ms / 1000) : v_int((int64_t)(ms + 0.5));
    return true;
}

static bool is_data(Value value)
{
    EACH_ITEM (item, value)
        if (!is_data(*item))
            return false;
    EACH_ENTRY (entry, value)
        if (!is_data(entry->value))
            return false;
    return value.type != VALUE_FUNCTION;
}

/* Looks at the value itself and not at what it holds. Lua cannot tell an empty list from an empty map. */
static bool fits(const Schema *schema, Value *value)
{
    const char *text = value_as_text(*value);
    bool empty = (value->type == VALUE_LIST || value->type == VALUE_MAP) && value->count == 0;
    if (empty && schema->type == SCHEMA_LIST)
        *value = V_EMPTY_LIST;
    if (empty && (schema->type == SCHEMA_MAP || schema->type == SCHEMA_RECORD))
        *value = V_EMPTY_MAP;
    switch (schema->type) {
    case SCHEMA_BOOL:
        return value->type == VALUE_BOOL;
    case SCHEMA_INT:
        return value->type == VALUE_INT && within(schema, (double)value->integer);
    case SCHEMA_NUMBER:
        return (value->type == VALUE_INT || value->type == VALUE_REAL) && within(schema, value_as_number(*value));
    case SCHEMA_TEXT:
        return text && within(schema, (double)text_length(text));
    case SCHEMA_LINE:
        return text && within(schema, (double)text_length(text)) && text_is_line(text);
    case SCHEMA_NAME:
        return text && text_is_name(text);
    case SCHEMA_WORDS:
        if (text)
            return within(schema, (double)text_length(text));
        return value->type == VALUE_INT || value->type == VALUE_REAL ||
               (value_text(*value, WORDS_KEY) && is_data(*value) && value_weight(*value) <= MAX_WORDS_BYTES);
    case SCHEMA_COLOR:
        return is_color(text);
    case SCHEMA_DURATION:
        return read_duration(schema, value);
    case SCHEMA_CHOICE:
        return is_choice(schema, text);
    case SCHEMA_LIST:
        return value->type == VALUE_LIST && within(schema, value->count);
    case SCHEMA_MAP:
        return value->type == VALUE_MAP && within(schema, value->count);
    case SCHEMA_RECORD:
        return value->type == VALUE_MAP;
    case SCHEMA_OBJECT:
        return value->type == VALUE_MAP && value_is(*value, schema->type_name);
    case SCHEMA_FUNCTION:
        return value->type == VALUE_FUNCTION;
    case SCHEMA_ANY:
        break;
    }
    return schema->unchecked || is_data(*value);
}

static Diagnosis diagnose_number(const Schema *schema, double number)
{
    double most = has_max(schema) ? schema->max : (double)VALUE_INT_MAX;
    double least = has_min(schema) ? schema->min : -(double)VALUE_INT_MAX;
    if (number > most)
        return (Diagnosis){.problem = "too_big", .limit = v_number(most)};
    if (number < least)
        return (Diagnosis){.problem = "too_small", .limit = v_number(least)};
    return (Diagnosis){.problem = "not_whole"};
}

static Diagnosis diagnose_text(const Schema *schema, const char *text)
{
    double length = (double)text_length(text);
    if (!text[strspn(text, " ")])
        return (Diagnosis){.problem = "missing"};
    if (within(schema, length))
        return (Diagnosis){.problem = "unusable"};
    return length < schema->min ? (Diagnosis){.problem = "too_short", .limit = v_number(schema->min)}
                                : (Diagnosis){.problem = "too_long", .limit = v_number(schema->max)};
}

static Diagnosis diagnose_duration(Arena *arena, const Schema *schema, const char *text)
{
    int64_t ms = duration_parse_ms(text), most = has_max(schema) ? (int64_t)schema->max : DURATION_MAX_MS;
    if (ms < 0)
        return (Diagnosis){.problem = "not_a_duration"};
    if (ms > most)
        return (Diagnosis){.problem = "too_big", .limit = v_text(duration_format(arena, most))};
    return (Diagnosis){.problem = "too_small", .limit = v_text(duration_format(arena, (int64_t)schema->min))};
}

/* Of a value that does not fit. One of the wrong type has no diagnosis, unless a player could type it in chat. */
static Diagnosis diagnose(Arena *arena, const Schema *schema, Value value)
{
    SchemaType type = schema->type;
    const char *text = value_as_text(value);
    if ((type == SCHEMA_INT || type == SCHEMA_NUMBER) && (value.type == VALUE_INT || value.type == VALUE_REAL))
        return diagnose_number(schema, value_as_number(value));
    if (text && (type == SCHEMA_TEXT || type == SCHEMA_LINE || type == SCHEMA_WORDS))
        return diagnose_text(schema, text);
    if (text && type == SCHEMA_DURATION)
        return diagnose_duration(arena, schema, text);
    if (text && type == SCHEMA_NAME)
        return (Diagnosis){.problem = "not_a_name"};
    if (text && type == SCHEMA_INT)
        return (Diagnosis){.problem = "not_whole"};
    if (text && (type == SCHEMA_CHOICE || type == SCHEMA_COLOR || type == SCHEMA_NUMBER || type == SCHEMA_BOOL))
        return (Diagnosis){.problem = "unusable"};
    if (type == SCHEMA_LIST && value.type == VALUE_LIST && has_max(schema) && value.count > schema->max)
        return (Diagnosis){.problem = "too_many", .limit = v_number(schema->max)};
    return (Diagnosis){NULL};
}

static Value check(const Checker *checker, const Schema *schema, const Path *path, Value value);

static Value check_record(const Checker *checker, const Schema *schema, const Path *path, Value record)
{
    EACH_ENTRY (entry, record) {
        if (schema_field(schema->fields, entry->key) || checker->problems->count >= MAX_PROBLEMS)
            continue;
        Guess guess = {entry->key};
        EACH_NAMED (Schema, field, schema->fields)
            guess_offer(&guess, field->name);
        report(checker, &(Path){.parent = path, .key = entry->key},
               arena_format(checker->arena, "is not a known name%s", guess_hint(checker->arena, &guess)));
    }
    Value checked = V_EMPTY_MAP;
    EACH_NAMED (Schema, field, schema->fields) {
        Value value =
            check(checker, field, &(Path){.parent = path, .key = field->name}, value_get(record, field->name));
        if (value.type != VALUE_NULL)
            value_add(checker->arena, &checked, field->name, value);
    }
    return checked;
}

static void report_unknown(const Checker *checker, const Schema *schema, const Path *path, const char *name)
{
    Guess guess = {name};
    MAP_EACH (entry, schema->known)
        guess_offer(&guess, entry->key);
    report_diagnosed(checker, path,
                     arena_format(checker->arena, "\"%s\" does not exist%s", name, guess_hint(checker->arena, &guess)),
                     (Diagnosis){.problem = "unknown"});
}

static Value check_map(const Checker *checker, const Schema *schema, const Path *path, Value map)
{
    Value checked = V_EMPTY_MAP;
    EACH_ENTRY (entry, map) {
        Path inner = {.parent = path, .key = entry->key};
        if (!text_is_name(entry->key))
            report(checker, &inner, "is not a usable name: use up to 64 letters, digits, _ . and -");
        value_add(checker->arena, &checked, entry->key, check(checker, schema->of, &inner, entry->value));
    }
    return checked;
}

static Value check(const Checker *checker, const Schema *schema, const Path *path, Value value)
{
    Arena *arena = checker->arena;
    if (++*checker->parts == MAX_PARTS)
        report(checker, NULL, arena_format(arena, "would have more than %d parts, with its defaults", MAX_PARTS));
    if (*checker->parts >= MAX_PARTS)
        return V_NULL;
    if (value.type == VALUE_NULL)
        value = schema->fallback;
    if (value.type == VALUE_NULL) {
        if (!schema->optional)
            report_diagnosed(checker, path,
                             arena_format(arena, "is missing; it must be %s", schema_describe(arena, schema)),
                             (Diagnosis){.problem = "missing"});
        return value;
    }
    if (schema->numbered && value.type == VALUE_INT)
        value = v_text(value_describe(arena, value));
    if (!fits(schema, &value)) {
        const char *complaint =
            arena_format(arena, "must be %s, not %s", schema_describe(arena, schema), value_describe(arena, value));
        report_diagnosed(checker, path, complaint, diagnose(arena, schema, value));
        return V_NULL;
    }
    if (schema->known && !map_get(schema->known, value.text))
        report_unknown(checker, schema, path, value.text);
    if (schema->type == SCHEMA_RECORD)
        return check_record(checker, schema, path, value);
    if (schema->type == SCHEMA_MAP)
        return check_map(checker, schema, path, value);
    if (schema->type != SCHEMA_LIST)
        return value;
    Value checked = V_EMPTY_LIST;
    for (size_t i = 0; i < value.count; i++)
        value_push(arena, &checked, check(checker, schema->of, &(Path){.parent = path, .index = i}, value.items[i]));
    return checked;
}

void schema_check_all(Arena *arena, const Schema *schema, const char *root, Value *value, Value *problems)
{
    Checker checker = {.arena = arena, .root = root, .problems = problems, .parts = &(size_t){0}};
    *value = check(&checker, schema, NULL, *value);
}

Status schema_check(Arena *arena, const Schema *schema, const char *root, Value *value)
{
    Value problems = V_EMPTY_LIST;
    schema_check_all(arena, schema, root, value, &problems);
    if (!problems.count)
        return OK;
    Value first = problems.items[0];
    Error *error = ARENA_NEW(arena, Error);
    *error = (Error){.code = "invalid_args", .message = value_text(first, "message"), .refusal = true};
    if (value_has(first, "problem"))
        error->details =
            value_copy(arena, V_MAP({"field", value_get(first, "path")}, {"problem", value_get(first, "problem")}));
    if (value_has(first, "limit"))
        value_add(arena, &error->details, "limit", value_get(first, "limit"));
    return status_of(error);
}

Status schema_check_fields(Arena *arena, const Schema *fields, const char *root, Value *value)
{
    return schema_check(arena, OF(SCHEMA_RECORD, .fields = fields, DEFAULT_EMPTY), root, value);
}

static const char *bounded(Arena *arena, const Schema *schema, const char *what, const char *unit)
{
    if (has_max(schema) && schema->min == schema->max)
        return arena_format(arena, "%s of exactly %.16g%s", what, schema->max, unit);
    if (has_max(schema) && *unit && schema->min == 0)
        return arena_format(arena, "%s of at most %.16g%s", what, schema->max, unit);
    if (has_max(schema))
        return arena_format(arena, "%s %s %.16g to %.16g%s", what, *unit ? "of" : "from", schema->min, schema->max,
                            unit);
    return has_min(schema) ? arena_format(arena, "%s of at least %.16g%s", what, schema->min, unit) : what;
}

static const char *describe_choices(Arena *arena, const Schema *schema)
{
    Buffer text = {arena};
    for (const char *const *choice = schema->choices; *choice; choice++)
        buffer_format(&text, "%s\"%s\"", choice == schema->choices ? "one of " : ", ", *choice);
    return buffer_text(&text);
}

static const char *describe_duration(Arena *arena, const Schema *schema)
{
    const char *least = schema->min > 0 ? duration_format(arena, (int64_t)schema->min) : "0s";
    const char *most = duration_format(arena, has_max(schema) ? (int64_t)schema->max : DURATION_MAX_MS);
    return arena_format(arena, "a duration from \"%s\" to \"%s\"", least, most);
}

const char *schema_describe(Arena *arena, const Schema *schema)
{
    switch (schema->type) {
    case SCHEMA_BOOL:
        return "true or false";
    case SCHEMA_INT:
        return bounded(arena, schema, "a whole number", "");
    case SCHEMA_NUMBER:
        return bounded(arena, schema, "a number", "");
    case SCHEMA_TEXT:
    case SCHEMA_WORDS:
        return bounded(arena, schema, "text", " characters");
    case SCHEMA_LINE:
        return bounded(arena, schema, "one line of visible text", " characters");
    case SCHEMA_NAME:
        return "a name of up to 64 letters, digits, _ . and -";
    case SCHEMA_COLOR:
        return "a colour such as \"#ffcc00\"";
    case SCHEMA_DURATION:
        return describe_duration(arena, schema);
    case SCHEMA_CHOICE:
        return describe_choices(arena, schema);
    case SCHEMA_LIST:
        return bounded(arena, schema, "a list", " items");
    case SCHEMA_MAP:
        return bounded(arena, schema, "a table", " named entries");
    case SCHEMA_RECORD:
        return "a table of named fields";
    case SCHEMA_OBJECT:
        return arena_format(arena, "a %s", schema->type_name);
    case SCHEMA_FUNCTION:
        return "a function";
    case SCHEMA_ANY:
        break;
    }
    return "data";
}

const Schema *schema_field(const Schema *fields, const char *name)
{
    EACH_NAMED (Schema, field, fields)
        if (text_equal(field->name, name))
            return field;
    return NULL;
}

const Schema *schema_join(Arena *arena, const Schema *fields, const Schema *more)
{
    size_t count = 0;
    EACH_NAMED (Schema, field, fields)
        count++;
    EACH_NAMED (Schema, field, more)
        count++;
    Schema *joined = ARENA_ARRAY(arena, Schema, count + 1), *next = joined;
    EACH_NAMED (Schema, field, fields)
        *next++ = *field;
    EACH_NAMED (Schema, field, more)
        if (!schema_field(fields, field->name))
            *next++ = *field;
    return joined;
}

bool schema_is_required(const Schema *schema)
{
    return !schema->optional && schema->fallback.type == VALUE_NULL;
}

Value schema_read(Arena *arena, const Schema *schema, const char *typed)
{
    bool textual = schema->type == SCHEMA_TEXT || schema->type == SCHEMA_LINE || schema->type == SCHEMA_NAME ||
                   schema->type == SCHEMA_CHOICE || schema->type == SCHEMA_WORDS;
    Value value = V_EMPTY_LIST;
    if (schema->type == SCHEMA_LIST && typed[0] != '[') {
        for (size_t size; *typed; typed += size + (typed[size] == ',')) {
            size = strcspn(typed, ",");
            value_push(arena, &value, schema_read(arena, schema->of, arena_copy(arena, typed, size)));
        }
        return value;
    }
    if (textual || json_decode(arena, typed, strlen(typed), VALUE_MAX_DEPTH, &value).error)
        return v_text(typed);
    return value;
}
