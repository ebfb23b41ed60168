/* Writes values straight into a buffer. A library's tree and its printing of numbers were over half the cost of a
 * player's arrival. Hashes of these bytes are stored, so they must stay as they are. */
#include "base/json.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>

enum { COMPACT = -1 };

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

static void write_real(Buffer *buffer, double real)
{
    double size = fabs(real), thousandths = round(size * 1000);
    if (size < 1e11 && thousandths / 1000 == size && size != floor(size)) {
        write_thousandths(buffer, (int64_t)size, (int)((int64_t)thousandths % 1000), real < 0);
        return;
    }
    ASSERT(isfinite(real));
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", real);
    const char *exponent = strchr(digits, 'e');
    if (exponent)
        buffer_format(buffer, "%.*se%ld", (int)(exponent - digits), digits, strtol(exponent + 1, NULL, 10));
    else
        buffer_format(buffer, "%s%s", digits, strchr(digits, '.') ? "" : ".0");
}

static void write_escape(Buffer *buffer, char byte)
{
    static const char BYTES[] = "\"\\\b\f\n\r\t", LETTERS[] = "\"\\bfnrt";
    const char *known = memchr(BYTES, byte, sizeof BYTES - 1);
    if (known)
        buffer_append(buffer, (char[]){'\\', LETTERS[known - BYTES]}, 2);
    else
        buffer_format(buffer, "\\u%04X", (unsigned)byte);
}

static void write_text(Buffer *buffer, Value text)
{
    const char *plain = text.text, *end = text.text + text.count;
    buffer_append(buffer, "\"", 1);
    for (const char *at = plain; at < end; at++) {
        if ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\')
            continue;
        buffer_append(buffer, plain, (size_t)(at - plain));
        write_escape(buffer, *at);
        plain = at + 1;
    }
    buffer_append(buffer, plain, (size_t)(end - plain));
    buffer_append(buffer, "\"", 1);
}

static void write_any(Buffer *buffer, Value value, int indent);

static void break_line(Buffer *buffer, int indent)
{
    if (indent != COMPACT)
        buffer_format(buffer, "\n%*s", indent, "");
}

static void write_container(Buffer *buffer, Value value, int indent)
{
    bool is_map = value.type == VALUE_MAP;
    int inner = indent == COMPACT ? COMPACT : indent + 2;
    buffer_append(buffer, is_map ? "{" : "[", 1);
    for (uint32_t i = 0; i < value.count; i++) {
        if (i)
            buffer_append(buffer, ",", 1);
        break_line(buffer, inner);
        if (is_map) {
            write_text(buffer, v_text(value.entries[i].key));
            buffer_append(buffer, ":", 1);
        }
        if (is_map && indent != COMPACT)
            buffer_append(buffer, " ", 1);
        write_any(buffer, is_map ? value.entries[i].value : value.items[i], inner);
    }
    if (value.count)
        break_line(buffer, indent);
    buffer_append(buffer, is_map ? "}" : "]", 1);
}

static void write_any(Buffer *buffer, Value value, int indent)
{
    ASSERT(value.type != VALUE_BYTES && value.type != VALUE_FUNCTION);
    if (value.type == VALUE_INT)
        write_thousandths(buffer, value.integer, 0, value.integer < 0);
    else if (value.type == VALUE_REAL)
        write_real(buffer, value.real);
    else if (value.type == VALUE_TEXT)
        write_text(buffer, value);
    else if (value.type == VALUE_JSON)
        buffer_append(buffer, value.text, value.count);
    else if (value.type == VALUE_BOOL)
        buffer_append(buffer, value.boolean ? "true" : "false", value.boolean ? 4 : 5);
    else if (value.type == VALUE_NULL)
        buffer_append(buffer, "null", 4);
    else
        write_container(buffer, value, indent);
}

static Value encode(Arena *arena, Value value, int indent)
{
    Buffer buffer = {arena};
    write_any(&buffer, value, indent);
    return (Value){VALUE_TEXT, .count = (uint32_t)buffer.size, .text = buffer.bytes};
}

Value json_encode(Arena *arena, Value value)
{
    return encode(arena, value, COMPACT);
}

Value json_encode_pretty(Arena *arena, Value value)
{
    return encode(arena, value, 0);
}

Value json_ready(Arena *arena, Value value)
{
    Value json = json_encode(arena, value);
    json.type = VALUE_JSON;
    return json;
}
