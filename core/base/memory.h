/* Heap allocation that cannot fail, and assertions that stay on in release builds. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
/* A way that leads to such a function is laid out apart, so the usual ways fill fewer of the processor's cache lines.
 */
#define SELDOM_CALLED __attribute__((cold))

/* For a programmer's mistake, never for bad input. Stopping is safe: what was acknowledged is on disk. */
#define ASSERT(condition) ((condition) ? (void)0 : assertion_failed(__FILE__, __LINE__, #condition))
_Noreturn void assertion_failed(const char *file, int line, const char *condition) SELDOM_CALLED;

/* All of these abort when memory runs out, and are released with free(). memory_new zeroes. */
void *memory_new(size_t size) __attribute__((returns_nonnull));
/* Not zeroed. To zero a large block, the allocator hands its pages back to the kernel, which is slow. */
void *memory_take(size_t size) __attribute__((returns_nonnull));
void *memory_copy(const void *bytes, size_t size) __attribute__((returns_nonnull)); /* adds a final NUL */
char *memory_text(const char *text) __attribute__((returns_nonnull));
/* As realloc, for a size that is not 0. */
void *memory_resize(void *memory, size_t size) __attribute__((returns_nonnull));

#define NEW(Type) ((Type *)memory_new(sizeof(Type)))
