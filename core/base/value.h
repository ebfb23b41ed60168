/* The one shape of data that crosses every border: the wire, the store, Lua and config.
 *
 * A Value is passed by copy and owns nothing. V_MAP and V_LIST point into the enclosing block, so pass them
 * down freely but return or keep only a value_copy. Text is UTF-8, ends in NUL and holds no other. */
#pragma once

#include "base/arena.h"

/* The largest whole number that JavaScript and LuaJIT hold exactly. */
#define VALUE_INT_MAX INT64_C(9007199254740991)
enum { VALUE_MAX_DEPTH = 48 };

typedef enum __attribute__((packed)) ValueType {
    VALUE_NULL,
    VALUE_BOOL,
    VALUE_INT,
    VALUE_REAL,
    VALUE_TEXT,
    VALUE_BYTES, /* in stored records only */
    VALUE_JSON,  /* on its way to json_encode only, which passes its text on as it is */
    VALUE_LIST,
    VALUE_MAP,
    VALUE_FUNCTION, /* from a script, while it loads */
} ValueType;

typedef struct Entry Entry;

/* A zeroed Value is null. It is 16 bytes, so that it is passed and returned in registers. */
typedef struct Value {
    ValueType type;
    uint8_t capacity_log2; /* nonzero once value_push or value_set has its own array */
    uint16_t class_number; /* gives a map its methods in Lua, as for a "Player" */
    uint32_t count;        /* of bytes, items or entries */
    union {
        bool boolean;
        int64_t integer;
        double real;
        const char *text;
        const struct Value *items;
        const Entry *entries;
        const struct ScriptFunction *function;
    };
} Value;

struct Entry {
    const char *key;
    Value value;
};

#define V_NULL ((Value){VALUE_NULL})
#define V_EMPTY_LIST ((Value){VALUE_LIST})
#define V_EMPTY_MAP ((Value){VALUE_MAP})
#define V_LIST(...)                                                                                                    \
    ((Value){VALUE_LIST, .count = sizeof((Value[]){__VA_ARGS__}) / sizeof(Value), .items = (Value[]){__VA_ARGS__}})
#define V_MAP(...)                                                                                                     \
    ((Value){VALUE_MAP, .count = sizeof((Entry[]){__VA_ARGS__}) / sizeof(Entry), .entries = (Entry[]){__VA_ARGS__}})

static inline Value v_bool(bool boolean)
{
    return (Value){VALUE_BOOL, .boolean = boolean};
}

static inline Value v_int(int64_t integer)
{
    return (Value){VALUE_INT, .integer = integer};
}

/* A whole number within VALUE_INT_MAX becomes an integer, so 5.0 and 5 are one value everywhere. */
Value v_number(double number);

/* Borrows `text`. NULL gives null. */
static inline Value v_text(const char *text)
{
    return text ? (Value){VALUE_TEXT, .count = (uint32_t)strlen(text), .text = text} : V_NULL;
}

static inline Value v_bytes(const void *bytes, size_t size)
{
    return (Value){VALUE_BYTES, .count = (uint32_t)size, .text = bytes};
}

/* These evaluate their second argument once, and walk nothing if it is of another type. */
#define EACH_ITEM(item, list)                                                                                          \
    for (const Value item##_of = (list), *item = value_first(item##_of); item; item = value_next(item##_of, item))
#define EACH_ENTRY(entry, map)                                                                                         \
    for (const Entry entry##_of = {NULL, (map)}, *entry = entry_first(entry##_of.value); entry;                        \
         entry = entry_next(entry##_of.value, entry))

static inline const Value *value_first(Value list)
{
    return list.type == VALUE_LIST && list.count ? list.items : NULL;
}

static inline const Value *value_next(Value list, const Value *item)
{
    return item + 1 < list.items + list.count ? item + 1 : NULL;
}

static inline const Entry *entry_first(Value map)
{
    return map.type == VALUE_MAP && map.count ? map.entries : NULL;
}

static inline const Entry *entry_next(Value map, const Entry *entry)
{
    return entry + 1 < map.entries + map.count ? entry + 1 : NULL;
}

/* Reading never fails: a missing key or another type gives null, 0, false or NULL. */
Value value_get(Value map, const char *key);
Value value_at(Value list, size_t index);
bool value_has(Value map, const char *key);
bool value_bool(Value map, const char *key);
int64_t value_int(Value map, const char *key);
double value_number(Value map, const char *key);
const char *value_text(Value map, const char *key);
bool value_lists(Value list, const char *text);

static inline int64_t value_as_int(Value value)
{
    return value.type == VALUE_INT ? value.integer : 0;
}

static inline double value_as_number(Value value)
{
    return value.type == VALUE_REAL ? value.real : (double)value_as_int(value);
}

static inline const char *value_as_text(Value value)
{
    return value.type == VALUE_TEXT ? value.text : NULL;
}

/* These borrow the key and the value, and move a borrowed array into `arena` before changing it. */
void value_push(Arena *arena, Value *list, Value item);
void value_set(Arena *arena, Value *map, const char *key, Value value);
/* As value_set, for a key known to be new: no search. */
void value_add(Arena *arena, Value *map, const char *key, Value value);
/* As value_add, for each entry of `more`. */
void value_add_all(Arena *arena, Value *map, Value more);
/* Orders a map that value_add built by key, which makes its encodings canonical. */
void value_sort(Value *map);

/* 0 for NULL. It holds only in this process. */
uint16_t class_number(const char *name);
/* The name of its class, which lasts for ever, or NULL. */
const char *value_class(Value value);
bool value_is(Value value, const char *class_name);
/* A copy of `map` that has the methods of a Lua class. */
Value value_object(Arena *arena, const char *class_name, Value map);
Value value_copy(Arena *arena, Value value);
/* Moves a V_MAP or a V_LIST into the arena. What it holds is borrowed still, so another inside it needs this too. */
Value value_keep(Arena *arena, Value container);

/* The same list or map, but the first change to it is made to a copy, so others who have it see none. */
static inline Value value_borrowed(Value container)
{
    container.capacity_log2 = 0;
    return container;
}

/* Whether its lists and maps are no more than that many levels deep. */
bool value_nests_within(Value value, int levels);
/* Roughly the bytes that it takes to store or send. */
size_t value_weight(Value value);
/* A few words for an error message: `"abc"`, `12`, `a list`. */
const char *value_describe(Arena *arena, Value value);
