/* Scratch memory that is freed all at once, so that an early return or a Lua error leaks nothing. */
#pragma once

#include "base/memory.h"

#include <stdarg.h>

/* A zeroed Arena is empty and ready. One thread at a time may use it. */
typedef struct Arena {
    struct ArenaBlock *newest;
    size_t used_bytes;
} Arena;

/* Zeroed and aligned for any type. Valid until arena_free. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
/* The same, but not zeroed. */
void *arena_take(Arena *arena, size_t size) __attribute__((returns_nonnull));
/* Copies `size` bytes and adds a final NUL. */
char *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_text(Arena *arena, const char *text);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vformat(Arena *arena, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));
/* Frees everything and leaves the arena ready for more. */
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))
/* Declares an arena that frees itself at the end of the block. Never where a Lua error can unwind. */
#define SCRATCH(name) __attribute__((cleanup(arena_free))) Arena name = {0}
