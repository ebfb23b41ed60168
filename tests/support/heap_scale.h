/* Weighs the heap to the byte: the sum of the sizes that were asked for and not yet freed. The allocator's own figures
 * include slack, which drifts by more than a small leak. For one source file of a test program to include. */
#pragma once

#include <errno.h>
#include <malloc.h>
#include <stdatomic.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
#ifndef __has_feature
#define __has_feature(name) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)

size_t __sanitizer_get_current_allocated_bytes(void);
#define heap_bytes __sanitizer_get_current_allocated_bytes

#else

void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

static _Atomic size_t live_bytes;

static size_t heap_bytes(void)
{
    return live_bytes;
}

/* Each block keeps the size that was asked for in its last bytes. */
static size_t *size_of_block(void *block)
{
    return (size_t *)((char *)block + malloc_usable_size(block)) - 1;
}

void *memalign(size_t alignment, size_t size)
{
    void *block = __libc_memalign(alignment, size + sizeof(size_t));
    if (block)
        live_bytes += *size_of_block(block) = size;
    return block;
}

void free(void *block)
{
    if (block)
        live_bytes -= *size_of_block(block);
    __libc_free(block);
}

void *malloc(size_t size)
{
    return memalign(1, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}

void *calloc(size_t count, size_t size)
{
    void *block = memalign(1, count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *realloc(void *old, size_t size)
{
    void *block = memalign(1, size);
    if (block && old) {
        memcpy(block, old, size < *size_of_block(old) ? size : *size_of_block(old));
        free(old);
    }
    return block;
}

#endif
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
