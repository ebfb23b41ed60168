#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>

/* Each block is twice the last, up to the second size. Under AddressSanitizer each allocation is a block of its own, so
 * that an overrun is caught. */
#ifdef GRISTMILL_SANITIZE
enum { FIRST_BLOCK_BYTES = 1, LARGEST_BLOCK_BYTES = 1 };
#else
enum { FIRST_BLOCK_BYTES = 1024, LARGEST_BLOCK_BYTES = 32 * 1024 };
#endif

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, size;
    alignas(max_align_t) char bytes[];
} ArenaBlock;

static ArenaBlock *add_block(Arena *arena, size_t size)
{
    size_t whole = arena->newest ? 2 * (sizeof(ArenaBlock) + arena->newest->size) : FIRST_BLOCK_BYTES;
    whole = MAX(MIN(whole, (size_t)LARGEST_BLOCK_BYTES), sizeof(ArenaBlock) + size);
    ArenaBlock *block = memory_take(whole);
    *block = (ArenaBlock){.older = arena->newest, .size = whole - sizeof *block};
    return arena->newest = block;
}

void *arena_take(Arena *arena, size_t size)
{
    size_t padded = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    ArenaBlock *block = arena->newest;
    if (!block || block->used + padded > block->size)
        block = add_block(arena, size);
    void *memory = block->bytes + block->used;
    block->used += padded;
    arena->used_bytes += padded;
    return memory;
}

void *arena_alloc(Arena *arena, size_t size)
{
    return memset(arena_take(arena, size), 0, size);
}

char *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    char *copy = arena_take(arena, size + 1);
    copy[size] = '\0';
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text));
}

/* Most formats, as those of keys, have nothing but %s, and printf is several times as slow at them. Gives the size, or
 * -1 for any other format and for a result that does not fit. */
static ptrdiff_t join_texts(char *joined, size_t room, const char *format, va_list arguments)
{
    size_t size = 0;
    for (; *format && size < room; format++) {
        if (*format != '%') {
            joined[size++] = *format;
            continue;
        }
        const char *text = *++format == 's' ? va_arg(arguments, const char *) : NULL;
        size_t more = text ? strlen(text) : 0;
        if (!text || more >= room - size)
            return -1;
        memcpy(joined + size, text, more + 1);
        size += more;
    }
    return *format ? -1 : (ptrdiff_t)size;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    ptrdiff_t joined = join_texts(small, sizeof small, format, again);
    va_end(again);
    if (joined >= 0)
        return arena_copy(arena, small, (size_t)joined);
    va_copy(again, arguments);
    int size = vsnprintf(small, sizeof small, format, arguments);
    ASSERT(size >= 0);
    char *text = arena_take(arena, (size_t)size + 1);
    if ((size_t)size < sizeof small)
        memcpy(text, small, (size_t)size + 1);
    else
        vsnprintf(text, (size_t)size + 1, format, again);
    va_end(again);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena)
{
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
    arena->used_bytes = 0;
}
