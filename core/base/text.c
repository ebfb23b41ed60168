#include "base/text.h"

#include <ctype.h>
#include <utf8proc.h>

enum { NAME_BYTES = 64 };

bool text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends(const char *text, const char *suffix)
{
    size_t size = strlen(text), tail = strlen(suffix);
    return size >= tail && text_equal(text + size - tail, suffix);
}

void text_store(char *field, size_t size, const char *text)
{
    ASSERT(strlen(text) < size);
    strncpy(field, text, size - 1);
    field[size - 1] = '\0';
}

size_t text_valid_bytes(const char *bytes, size_t size)
{
    size_t at = 0;
    while (at < size && (int8_t)bytes[at] > 0)
        at++;
    while (at < size) {
        utf8proc_int32_t point = (uint8_t)bytes[at];
        utf8proc_ssize_t step =
            point < 0x80 ? 1 : utf8proc_iterate((const uint8_t *)bytes + at, (utf8proc_ssize_t)(size - at), &point);
        if (step < 0 || point == 0)
            break;
        at += (size_t)step;
    }
    return at;
}

char *text_repair(char *text)
{
    size_t size = strlen(text);
    for (size_t at = text_valid_bytes(text, size); at < size; at += text_valid_bytes(text + at, size - at))
        text[at] = '?';
    return text;
}

static bool starts_point(char byte)
{
    return (byte & 0xc0) != 0x80;
}

size_t text_length(const char *text)
{
    size_t length = 0;
    for (; *text; text++)
        length += starts_point(*text);
    return length;
}

const char *text_shorten(Arena *arena, const char *text, size_t length)
{
    for (const char *at = text; *at; at++)
        if (starts_point(*at) && length-- == 0)
            return arena_format(arena, "%.*s…", (int)(at - text), text);
    return text;
}

bool text_is_line(const char *text)
{
    bool shows = false;
    while (*text) {
        utf8proc_int32_t point;
        utf8proc_ssize_t step = utf8proc_iterate((const uint8_t *)text, -1, &point);
        if (step < 0)
            return false;
        text += step;
        const utf8proc_property_t *property = utf8proc_get_property(point);
        bool turns_text = (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
        if (turns_text || property->category == UTF8PROC_CATEGORY_CC || property->category == UTF8PROC_CATEGORY_ZL ||
            property->category == UTF8PROC_CATEGORY_ZP)
            return false;
        shows |= property->category != UTF8PROC_CATEGORY_ZS && !property->ignorable;
    }
    return shows;
}

bool text_is_name(const char *text)
{
    size_t size = 0;
    while (isalnum((unsigned char)text[size]) || text[size] == '_' || text[size] == '.' || text[size] == '-')
        size++;
    return size >= 1 && size <= NAME_BYTES && !text[size];
}

const char *text_of_number(Arena *arena, uint64_t number, int least_digits)
{
    char digits[20], *end = digits + sizeof digits, *at = end;
    ASSERT(least_digits <= (int)sizeof digits);
    do
        *--at = (char)('0' + number % 10);
    while ((number /= 10) || end - at < least_digits);
    return arena_copy(arena, at, (size_t)(end - at));
}

void buffer_reserve(Buffer *buffer, size_t size)
{
    buffer->capacity = MAX((buffer->size + size) * 2, 256);
    char *grown = arena_take(buffer->arena, buffer->capacity);
    buffer->bytes = buffer->bytes ? memcpy(grown, buffer->bytes, buffer->size) : grown;
    buffer->bytes[buffer->size] = '\0';
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(buffer->arena, format, arguments);
    va_end(arguments);
    buffer_append(buffer, text, strlen(text));
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

/* Levenshtein distance, blind to case. Both are at most NAME_BYTES long. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t row[NAME_BYTES + 1], width = strlen(b);
    for (size_t j = 0; j <= width; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replaced = diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[width];
}

void guess_offer(Guess *guess, const char *name)
{
    if (strlen(name) > NAME_BYTES || strlen(guess->typo) > NAME_BYTES)
        return;
    size_t distance = edit_distance(guess->typo, name);
    size_t near = MIN(MAX(strlen(name) / 3, 2), strlen(name) - 1);
    if (distance <= near && (!guess->best || distance < guess->distance)) {
        guess->best = name;
        guess->distance = distance;
    }
}

const char *guess_hint(Arena *arena, const Guess *guess)
{
    return guess->best ? arena_format(arena, "; did you mean \"%s\"?", guess->best) : "";
}
