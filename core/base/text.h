/* UTF-8 text: checking, building and suggesting. */
#pragma once

#include "base/arena.h"

/* NULL equals only NULL. */
static inline bool text_equal(const char *a, const char *b)
{
    return a && b ? *a == *b && strcmp(a, b) == 0 : a == b;
}

bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);
/* Copies into a fixed field, which must be large enough, and zeroes the rest of it. */
void text_store(char *field, size_t size, const char *text);
#define TEXT_STORE(field, text) text_store(field, sizeof(field), text)

/* How many leading bytes are UTF-8 without a NUL: `size` when all are. */
size_t text_valid_bytes(const char *bytes, size_t size);
/* Replaces, in place, each byte that is not UTF-8 with '?'. */
char *text_repair(char *text);
/* In code points. */
size_t text_length(const char *text);
const char *text_shorten(Arena *arena, const char *text, size_t length);
/* True when `text` shows something and holds no control character, line break or direction override. */
bool text_is_line(const char *text);
/* 1 to 64 of A-Z a-z 0-9 _ . - : safe in keys, paths and logs. */
bool text_is_name(const char *text);

/* In decimal, with zeroes in front up to `least_digits`, which is at most 20. It is much quicker than printf. */
const char *text_of_number(Arena *arena, uint64_t number, int least_digits);

/* Text that grows in an arena. Start with `Buffer buffer = {arena}`. */
typedef struct Buffer {
    Arena *arena;
    char *bytes;
    size_t size, capacity;
} Buffer;

/* Makes room for that much more. */
void buffer_reserve(Buffer *buffer, size_t size);

static inline void buffer_append(Buffer *buffer, const void *bytes, size_t size)
{
    if (!size)
        return;
    if (!buffer->bytes || buffer->size + size >= buffer->capacity)
        buffer_reserve(buffer, size);
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
}

void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
const char *buffer_text(const Buffer *buffer);

/* Finds the known name nearest to a typo: start with `Guess guess = {typo}` and offer each name. */
typedef struct Guess {
    const char *typo, *best;
    size_t distance;
} Guess;

void guess_offer(Guess *guess, const char *name);
/* `; did you mean "x"?`, or "" when nothing was near. */
const char *guess_hint(Arena *arena, const Guess *guess);
