/* Preloaded into a server, this moves the machine's clocks by a second for each byte of a file in its working folder:
 *
 *   clock-ahead, clock-behind   someone has set the system clock
 *   clock-slept                 time has passed with the machine suspended: the system clock and the uptime
 *   clock-skipped               time has passed with it awake: those two, and the monotonic clock
 *
 * While `clock-in-1970` is there, the system clock has not been set. */
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static time_t seconds_in(const char *name)
{
    struct stat file;
    return stat(name, &file) == 0 ? file.st_size : 0;
}

int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    int result = (int)syscall(SYS_clock_gettime, clock_id, tp);
    if (clock_id == CLOCK_REALTIME || clock_id == CLOCK_BOOTTIME || clock_id == CLOCK_MONOTONIC)
        tp->tv_sec += seconds_in("clock-skipped");
    if (clock_id == CLOCK_REALTIME || clock_id == CLOCK_BOOTTIME)
        tp->tv_sec += seconds_in("clock-slept");
    if (clock_id == CLOCK_REALTIME)
        tp->tv_sec += seconds_in("clock-ahead") - seconds_in("clock-behind");
    if (clock_id == CLOCK_REALTIME && access("clock-in-1970", F_OK) == 0)
        tp->tv_sec = 1;
    return result;
}

time_t time(time_t *timer)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (timer)
        *timer = now.tv_sec;
    return now.tv_sec;
}
