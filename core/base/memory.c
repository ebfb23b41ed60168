#include "base/memory.h"

#include <stdio.h>

void assertion_failed(const char *file, int line, const char *condition)
{
    /* Not through the log, which allocates: this may be reporting that memory has run out. */
    fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
    abort();
}

void *memory_new(size_t size)
{
    void *memory = calloc(1, MAX(size, 1));
    ASSERT(memory);
    return memory;
}

void *memory_take(size_t size)
{
    void *memory = malloc(MAX(size, 1));
    ASSERT(memory);
    return memory;
}

void *memory_resize(void *memory, size_t size)
{
    memory = realloc(memory, size);
    ASSERT(memory);
    return memory;
}

void *memory_copy(const void *bytes, size_t size)
{
    char *copy = memory_take(size + 1);
    if (size)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

char *memory_text(const char *text)
{
    return memory_copy(text, strlen(text));
}
