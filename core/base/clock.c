#include "base/clock.h"

#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <time.h>

static const struct {
    const char *suffix;
    int64_t ms;
} UNITS[] = {{"w", 7 * DAY_MS}, {"d", DAY_MS}, {"h", HOUR_MS}, {"m", MINUTE_MS}, {"s", SECOND_MS}, {"ms", 1}};

static int64_t read_ms(clockid_t id)
{
    struct timespec time;
    clock_gettime(id, &time);
    return time.tv_sec * SECOND_MS + time.tv_nsec / 1000000;
}

int64_t system_clock_ms(void)
{
    return read_ms(CLOCK_REALTIME);
}

int64_t uptime_ms(void)
{
    return read_ms(CLOCK_BOOTTIME);
}

int64_t monotonic_ms(void)
{
    return read_ms(CLOCK_MONOTONIC);
}

static double read_fine_ms(clockid_t id)
{
    struct timespec time;
    clock_gettime(id, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

double monotonic_fine_ms(void)
{
    return read_fine_ms(CLOCK_MONOTONIC);
}

double processor_ms(void)
{
    return read_fine_ms(CLOCK_THREAD_CPUTIME_ID);
}

void stopwatch_start(Stopwatch *watch)
{
    watch->started_ms = monotonic_fine_ms();
    if (watch->started_ms - watch->synced_ms > 1)
        *watch = (Stopwatch){watch->started_ms, watch->started_ms, processor_ms()};
}

double stopwatch_read_ms(const Stopwatch *watch)
{
    double elapsed_ms = monotonic_fine_ms() - watch->started_ms;
    return elapsed_ms > 1 ? fmin(elapsed_ms, processor_ms() - watch->processor_at_sync_ms) : elapsed_ms;
}

int64_t duration_parse_ms(const char *text)
{
    int64_t total = 0;
    do {
        if (!isdigit((unsigned char)*text))
            return -1;
        char *suffix;
        int64_t amount = strtoll(text, &suffix, 10), unit_ms = 0;
        size_t size = strspn(suffix, "wdhms");
        for (size_t i = 0; i < COUNT_OF(UNITS); i++)
            if (strlen(UNITS[i].suffix) == size && text_starts(suffix, UNITS[i].suffix))
                unit_ms = UNITS[i].ms;
        if (!unit_ms || amount > (DURATION_MAX_MS - total) / unit_ms)
            return -1;
        total += amount * unit_ms;
        text = suffix + size + strspn(suffix + size, " ");
    } while (*text);
    return total;
}

const char *duration_format(Arena *arena, int64_t ms)
{
    size_t unit = 1;
    while (ms % UNITS[unit].ms)
        unit++;
    return arena_format(arena, "%" PRId64 "%s", ms / UNITS[unit].ms, UNITS[unit].suffix);
}

const char *duration_round(Arena *arena, int64_t ms)
{
    int64_t size_ms = llabs(ms) + SECOND_MS / 2;
    size_t unit = 1;
    while (UNITS[unit].ms > MAX(size_ms, SECOND_MS))
        unit++;
    const char *first = arena_format(arena, "%" PRId64 "%s", size_ms / UNITS[unit].ms, UNITS[unit].suffix);
    int64_t rest = UNITS[unit].ms > SECOND_MS ? size_ms % UNITS[unit].ms / UNITS[unit + 1].ms : 0;
    return rest ? arena_format(arena, "%s %" PRId64 "%s", first, rest, UNITS[unit + 1].suffix) : first;
}
