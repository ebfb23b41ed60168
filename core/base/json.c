#include "base/json.h"

#include "base/text.h"

#include <jansson.h>
#include <math.h>

static Value from_json(Arena *arena, json_t *json, int levels_left, bool *too_deep)
{
    if (json_is_string(json))
        return v_text(arena_text(arena, json_string_value(json)));
    if (json_is_number(json))
        return v_number(json_number_value(json));
    if (json_is_boolean(json))
        return v_bool(json_is_true(json));
    if (json_is_null(json))
        return V_NULL;
    if (levels_left == 0) {
        *too_deep = true;
        return V_NULL;
    }
    if (json_is_array(json)) {
        Value list = V_EMPTY_LIST;
        for (size_t i = 0; i < json_array_size(json); i++)
            value_push(arena, &list, from_json(arena, json_array_get(json, i), levels_left - 1, too_deep));
        return list;
    }
    Value map = V_EMPTY_MAP;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        value_add(arena, &map, arena_text(arena, json_object_iter_key(at)),
                  from_json(arena, json_object_iter_value(at), levels_left - 1, too_deep));
    value_sort(&map);
    return map;
}

Status json_decode(Arena *arena, const char *bytes, size_t size, int max_depth, Value *out)
{
    *out = V_NULL;
    json_error_t error;
    /* As reals, a number too large for an integer reaches its schema, which names the field. */
    json_t *json =
        json_loadb(size ? bytes : "", size, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    bool too_deep = !json && json_error_code(&error) == json_error_stack_overflow;
    if (json)
        *out = from_json(arena, json, max_depth, &too_deep);
    json_decref(json);
    if (too_deep)
        return refusal(arena, "too_deep", "JSON may nest at most %d levels deep", max_depth);
    if (!json && json_error_code(&error) == json_error_null_character)
        return refusal(arena, "bad_json", "text in JSON may not hold \\u0000");
    if (!json)
        return refusal(arena, "bad_json", "not valid JSON: %s (line %d, column %d)", error.text, error.line,
                       error.column);
    return OK;
}

static json_t *to_json(Value value)
{
    json_t *json = NULL;
    switch (value.type) {
    case VALUE_NULL:
        return json_null();
    case VALUE_BOOL:
        return json_boolean(value.boolean);
    case VALUE_INT:
        return json_integer(value.integer);
    case VALUE_REAL:
        return json_real(value.real);
    case VALUE_TEXT:
        return json_stringn_nocheck(value.text, value.count);
    case VALUE_LIST:
        json = json_array();
        EACH_ITEM (item, value)
            ASSERT(json_array_append_new(json, to_json(*item)) == 0);
        break;
    case VALUE_MAP:
        json = json_object();
        EACH_ENTRY (entry, value)
            ASSERT(json_object_set_new_nocheck(json, entry->key, to_json(entry->value)) == 0);
        break;
    case VALUE_BYTES:
    case VALUE_FUNCTION:
        break;
    }
    return json;
}

static int append(const char *bytes, size_t size, void *buffer)
{
    buffer_append(buffer, bytes, size);
    return 0;
}

static void dump(Buffer *buffer, Value value, size_t flags)
{
    json_t *json = to_json(value);
    ASSERT(json && json_dump_callback(json, append, buffer, flags | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) == 0);
    json_decref(json);
}

/* With up to three decimals, and no zeroes after the last. */
static void write_thousandths(Buffer *buffer, int64_t whole, int thousandths, bool negative)
{
    char digits[32], *end = digits + sizeof digits, *at = end;
    for (int place = 0; place < 3; place++, thousandths /= 10)
        if (at < end || thousandths % 10)
            *--at = (char)('0' + thousandths % 10);
    if (at < end)
        *--at = '.';
    do
        *--at = (char)('0' + llabs(whole % 10));
    while (whole /= 10);
    if (negative)
        *--at = '-';
    buffer_append(buffer, at, (size_t)(end - at));
}

static void write_real(Buffer *buffer, Value value)
{
    double size = fabs(value.real), thousandths = round(size * 1000);
    if (size < 1e11 && thousandths / 1000 == size && size != floor(size))
        write_thousandths(buffer, (int64_t)size, (int)((int64_t)thousandths % 1000), value.real < 0);
    else
        dump(buffer, value, 0);
}

static void write_text(Buffer *buffer, Value text)
{
    for (const char *at = text.text; at < text.text + text.count; at++) {
        if ((unsigned char)*at < ' ' || *at == '"' || *at == '\\') {
            dump(buffer, text, 0);
            return;
        }
    }
    buffer_append(buffer, "\"", 1);
    buffer_append(buffer, text.text, text.count);
    buffer_append(buffer, "\"", 1);
}

/* Building jansson's tree and printing its numbers was over half the cost of a player's arrival. So it gets only the
 * parts that need care: text with escapes, and numbers with many decimals. The bytes are the same. */
static void write_compact(Buffer *buffer, Value value)
{
    if (value.type == VALUE_INT) {
        write_thousandths(buffer, value.integer, 0, value.integer < 0);
    } else if (value.type == VALUE_REAL) {
        write_real(buffer, value);
    } else if (value.type == VALUE_TEXT) {
        write_text(buffer, value);
    } else if (value.type == VALUE_BOOL) {
        buffer_append(buffer, value.boolean ? "true" : "false", value.boolean ? 4 : 5);
    } else if (value.type == VALUE_LIST) {
        buffer_append(buffer, "[", 1);
        EACH_ITEM (item, value) {
            if (item != value.items)
                buffer_append(buffer, ",", 1);
            write_compact(buffer, *item);
        }
        buffer_append(buffer, "]", 1);
    } else if (value.type == VALUE_MAP) {
        buffer_append(buffer, "{", 1);
        EACH_ENTRY (entry, value) {
            if (entry != value.entries)
                buffer_append(buffer, ",", 1);
            write_text(buffer, v_text(entry->key));
            buffer_append(buffer, ":", 1);
            write_compact(buffer, entry->value);
        }
        buffer_append(buffer, "}", 1);
    } else {
        dump(buffer, value, 0);
    }
}

Value json_encode(Arena *arena, Value value)
{
    Buffer buffer = {arena};
    write_compact(&buffer, value);
    return (Value){VALUE_TEXT, (uint32_t)buffer.size, .text = buffer.bytes};
}

Value json_encode_pretty(Arena *arena, Value value)
{
    Buffer buffer = {arena};
    dump(&buffer, value, JSON_INDENT(2));
    return (Value){VALUE_TEXT, (uint32_t)buffer.size, .text = buffer.bytes};
}
