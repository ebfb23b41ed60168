/* One declaration of a value's shape gives its checks, its error messages, the editor stubs and the reference.
 *
 *     FIELDS({"kind", SCHEMA_NAME, "What to build."}, {"x", SCHEMA_INT, "Column.", .max = 63})
 */
#pragma once

#include "base/map.h"
#include "base/status.h"

#define WORDS_KEY "$t"

typedef enum SchemaType {
    SCHEMA_ANY,
    SCHEMA_BOOL,
    SCHEMA_INT,
    SCHEMA_NUMBER,
    SCHEMA_TEXT,
    SCHEMA_LINE,     /* text that passes text_is_line */
    SCHEMA_NAME,     /* text that passes text_is_name */
    SCHEMA_WORDS,    /* something to show a player: text, a number, or a map with WORDS_KEY to translate */
    SCHEMA_COLOR,    /* "#rrggbb" */
    SCHEMA_DURATION, /* seconds, or text such as "1h30m"; comes out in milliseconds */
    SCHEMA_CHOICE,   /* one of `choices` */
    SCHEMA_LIST,     /* of `of` */
    SCHEMA_MAP,      /* from names to `of` */
    SCHEMA_RECORD,   /* with `fields` and nothing else */
    SCHEMA_OBJECT,   /* a map of the class `type_name` */
    SCHEMA_FUNCTION,
} SchemaType;

typedef struct Schema {
    const char *name; /* as a field; NULL ends a list of fields */
    SchemaType type;
    const char *doc;
    /* Bounds of a number or duration, or of the length of a text, list or map. A `max` of 0 is no bound, and
     * both at 0 admit any number, negative ones too. `bounded` makes zeros count. */
    double min, max;
    bool bounded;
    bool optional;
    bool in_seconds; /* a duration comes out in seconds, as scripts count time */
    bool numbered;   /* a name may be given as a whole number, and comes out as text */
    bool secret;     /* left out of the admins' log */
    bool or_dotted;  /* a choice may also be any name with a dot in it, which its user looks up */
    bool unchecked;  /* SCHEMA_ANY may hold functions too */
    Value fallback;  /* stands in for a missing value; checked like a given one */
    const struct Schema *fields, *of;
    const char *const *choices;
    const Map *known;      /* if set, a name must be one of its keys */
    const char *type_name; /* what the editor stubs call this type */
    bool positional;       /* on a command line, given without its --name */
} Schema;

#define FIELDS(...) ((const Schema[]){__VA_ARGS__, {NULL}})
#define OF(...) (&(const Schema){NULL, __VA_ARGS__})
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define DEFAULT_BOOL(value) .fallback = {VALUE_BOOL, .boolean = (value)}
#define DEFAULT_INT(value) .fallback = {VALUE_INT, .integer = (value)}
#define DEFAULT_REAL(value) .fallback = {VALUE_REAL, .real = (value)}
#define DEFAULT_TEXT(value) .fallback = {VALUE_TEXT, .count = sizeof(value) - 1, .text = (value)}
#define DEFAULT_EMPTY .fallback = {VALUE_LIST}

/* Walks an array that ends in an element without a name, or NULL. */
#define EACH_NAMED(Type, item, array) for (const Type *item = (array); item && item->name; item++)

/* Checks `*value` and replaces it with its normal form: defaults filled in, fields in the schema's order.
 * Appends `{path, message}` to the list `problems` for each fault. `path` is as in "buildings.house.look[2]",
 * and the message starts with it; `root` is what to call the value itself. */
void schema_check_all(Arena *arena, const Schema *schema, const char *root, Value *value, Value *problems);
/* The same, refusing with `invalid_args` and the first problem. If a player could have typed the value, its details are
 * `{field, problem, limit}`. */
Status schema_check(Arena *arena, const Schema *schema, const char *root, Value *value);
/* For a record with these fields, which may be NULL. A null value counts as an empty record. */
Status schema_check_fields(Arena *arena, const Schema *fields, const char *root, Value *value);

/* "a whole number from 1 to 10" */
const char *schema_describe(Arena *arena, const Schema *schema);
const Schema *schema_field(const Schema *fields, const char *name);
/* Both lists of fields as one. Of two with the same name, the first stands. */
const Schema *schema_join(Arena *arena, const Schema *fields, const Schema *more);
bool schema_is_required(const Schema *schema);
/* Reads what a person typed for this schema: text as it stands, a list with commas, and anything else as JSON.
 * Not yet checked. */
Value schema_read(Arena *arena, const Schema *schema, const char *typed);
