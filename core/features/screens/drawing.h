/* One run of a screen's function, and what it read on the way. */
#pragma once

#include "kernel/host.h"

enum { SCREEN_MAX_READS = 5000 };

typedef struct Drawing {
    const char *name;
    Value args, view;
    Buffer reads;   /* a uint64_t for each key: its hash, for readers.h. None comes twice */
    uint64_t *seen; /* the same hashes, as a table that is at most half full */
    size_t seen_size;
    int64_t due_ms; /* when it goes out of date by itself, or 0 */
} Drawing;

/* For `call->player`. `drawing` has its `name` and `args`. If this fails, it still has what was read by then. */
Status drawing_run(Call *call, Drawing *drawing);

static inline size_t drawing_read_count(const Drawing *drawing)
{
    return drawing->reads.size / sizeof(uint64_t);
}

static inline uint64_t *drawing_reads(const Drawing *drawing)
{
    return (uint64_t *)(void *)drawing->reads.bytes;
}

/* The screen that is being drawn, if one is, goes out of date at that time. */
void screen_redraw_at(Call *call, int64_t at_ms);
