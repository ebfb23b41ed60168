/* Builds values as YAJL reads, with no tree in between. */
#include "base/json.h"

#include "base/text.h"

#include <math.h>
#include <yajl/yajl_parse.h>

/* Past this it does not read on to find the levels above. */
enum { MAX_SKIPPED_LEVELS = 2048 };
enum { MAX_EXACT_DIGITS = 15 };

/* A list or a map that has not ended yet. */
typedef struct Level {
    Value value;
    const char *key; /* of the entry that is being read */
    struct Level *outer;
} Level;

typedef struct Reader {
    Arena *arena;
    Level *level;    /* the outermost is a list that takes the whole document */
    int levels_left; /* below 0 inside what is too deep */
    bool too_deep;
    const char *complaint;
    yajl_handle parser;
    size_t end; /* of the document */
} Reader;

static int complain(Reader *reader, const char *complaint)
{
    reader->complaint = complaint;
    return false;
}

static int add(Reader *reader, Value value)
{
    Level *level = reader->level;
    if (reader->levels_left < 0)
        return true;
    if (!level->outer)
        reader->end = yajl_get_bytes_consumed(reader->parser);
    if (level->value.type == VALUE_LIST)
        value_push(reader->arena, &level->value, value);
    else
        value_add(reader->arena, &level->value, level->key, value);
    return true;
}

static int read_null(void *reader)
{
    return add(reader, V_NULL);
}

static int read_boolean(void *reader, int boolean)
{
    return add(reader, v_bool(boolean));
}

/* Up to 15 digits and their power of ten are exact as doubles, so one division gives just what strtod would. */
static double number_of(Arena *arena, const char *text, size_t size)
{
    bool negative = *text == '-';
    int64_t digits = 0, scale = 0;
    for (size_t i = negative; i < size; i++) {
        if (size > MAX_EXACT_DIGITS || text[i] == 'e' || text[i] == 'E')
            return strtod(arena_copy(arena, text, size), NULL);
        scale = text[i] == '.' ? 1 : scale * 10;
        digits = text[i] == '.' ? digits : digits * 10 + (text[i] - '0');
    }
    return (double)(negative ? -digits : digits) / (double)MAX(scale, 1);
}

/* As a real, a number too large for an integer reaches its schema, which names the field. */
static int read_number(void *data, const char *digits, size_t size)
{
    Reader *reader = data;
    double number = number_of(reader->arena, digits, size);
    return isfinite(number) ? add(reader, v_number(number)) : complain(reader, "a number is too large");
}

static int copy_text(Reader *reader, const unsigned char *bytes, size_t size, const char **text)
{
    *text = arena_copy(reader->arena, bytes, size);
    size_t valid = text_valid_bytes(*text, size);
    return valid == size || complain(reader, bytes[valid] ? "text is not UTF-8" : "text may not hold \\u0000");
}

static int read_text(void *reader, const unsigned char *bytes, size_t size)
{
    Value text = {VALUE_TEXT, .count = (uint32_t)size};
    return copy_text(reader, bytes, size, &text.text) && add(reader, text);
}

static int read_key(void *data, const unsigned char *bytes, size_t size)
{
    Reader *reader = data;
    return reader->levels_left < 0 || copy_text(reader, bytes, size, &reader->level->key);
}

static int open_level(Reader *reader, Value empty)
{
    if (--reader->levels_left < 0) {
        reader->too_deep = true;
        return reader->levels_left > -MAX_SKIPPED_LEVELS;
    }
    Level *level = ARENA_NEW(reader->arena, Level);
    *level = (Level){.value = empty, .outer = reader->level};
    reader->level = level;
    return true;
}

static int open_map(void *reader)
{
    return open_level(reader, V_EMPTY_MAP);
}

static int open_list(void *reader)
{
    return open_level(reader, V_EMPTY_LIST);
}

static int close_level(void *data)
{
    Reader *reader = data;
    if (reader->levels_left++ < 0)
        return add(reader, V_NULL);
    Value value = reader->level->value;
    reader->level = reader->level->outer;
    if (value.type == VALUE_MAP)
        value_sort(&value);
    for (uint32_t i = 1; value.type == VALUE_MAP && i < value.count; i++)
        if (text_equal(value.entries[i - 1].key, value.entries[i].key))
            return complain(reader, arena_format(reader->arena, "the key \"%s\" comes twice",
                                                 text_shorten(reader->arena, value.entries[i].key, 64)));
    return add(reader, value);
}

static bool escapes_between(const char *at, const char *end, long least, long most)
{
    if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
        return false;
    long unit = strtol((char[]){at[2], at[3], at[4], at[5], '\0'}, NULL, 16);
    return unit >= least && unit <= most;
}

/* YAJL would turn the first half of a surrogate pair, without its second, into some other character. */
static const char *find_half_character(const char *at, const char *end)
{
    for (; at < end && (at = memchr(at, '\\', (size_t)(end - at))); at += 2)
        if (escapes_between(at, end, 0xd800, 0xdbff) && !escapes_between(at + 6, end, 0xdc00, 0xdfff))
            return at;
    return NULL;
}

static Status refuse_at(Arena *arena, const char *complaint, const char *bytes, size_t offset)
{
    size_t line = 1, column = 0;
    for (const char *at = bytes; at < bytes + offset; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 0 : column + ((*at & 0xc0) != 0x80);
    }
    return refusal(arena, "bad_json", "not valid JSON: %s (line %zu, column %zu)", complaint, line, column);
}

/* Its messages are as in "lexical error: invalid char in json text.\n". */
static const char *complaint_of(Arena *arena, yajl_handle parser)
{
    unsigned char *message = yajl_get_error(parser, false, NULL, 0);
    const char *colon = strchr((char *)message, ':'), *words = colon ? colon + 2 : (char *)message;
    const char *complaint = arena_copy(arena, words, strcspn(words, ".\n"));
    yajl_free_error(parser, message);
    return complaint;
}

static Status parse(Reader *reader, const char *bytes, size_t size)
{
    static const yajl_callbacks CALLBACKS = {.yajl_null = read_null,
                                             .yajl_boolean = read_boolean,
                                             .yajl_number = read_number,
                                             .yajl_string = read_text,
                                             .yajl_start_map = open_map,
                                             .yajl_map_key = read_key,
                                             .yajl_end_map = close_level,
                                             .yajl_start_array = open_list,
                                             .yajl_end_array = close_level};
    yajl_handle parser = reader->parser = yajl_alloc(&CALLBACKS, NULL, reader);
    ASSERT(parser);
    yajl_config(parser, yajl_dont_validate_strings, true); /* copy_text is stricter */
    bool whole = yajl_parse(parser, (const unsigned char *)bytes, size) == yajl_status_ok;
    size_t offset = MIN(yajl_get_bytes_consumed(parser), size);
    /* YAJL would overlook a token after the document, if that were cut short. */
    for (size_t at = reader->end; whole && reader->end && at < size; at++)
        whole = strchr(" \t\r\n", bytes[at]) || complain(reader, "trailing garbage");
    whole = whole && yajl_complete_parse(parser) == yajl_status_ok;
    const char *complaint = whole || reader->complaint ? reader->complaint : complaint_of(reader->arena, parser);
    yajl_free(parser);
    return whole ? OK : refuse_at(reader->arena, complaint, bytes, offset);
}

Status json_decode(Arena *arena, const char *bytes, size_t size, int max_depth, Value *out)
{
    *out = V_NULL;
    bytes = size ? bytes : "";
    const char *half = find_half_character(bytes, bytes + size);
    if (half)
        return refuse_at(arena, "a \\u escape is half of a character", bytes, (size_t)(half + 1 - bytes));
    for (const char *blank = "\f\v", *at; *blank; blank++)
        if ((at = memchr(bytes, *blank, size)))
            return refuse_at(arena, "a control character is not allowed", bytes, (size_t)(at + 1 - bytes));
    Level document = {.value = V_EMPTY_LIST};
    Reader reader = {.arena = arena, .level = &document, .levels_left = max_depth};
    Status status = parse(&reader, bytes, size);
    if (!status.error)
        *out = value_at(document.value, 0);
    if (reader.too_deep && (!status.error || reader.levels_left <= -MAX_SKIPPED_LEVELS))
        return refusal(arena, "too_deep", "JSON may nest at most %d levels deep", max_depth);
    return status;
}
