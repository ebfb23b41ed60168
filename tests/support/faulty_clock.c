/* Preloaded into a server, this sets the system clock ahead by an hour for each byte of the file `clock-ahead` in its
 * working folder, and back to 1970 while `clock-in-1970` is there. Each byte of `clock-skipped` adds a second to the
 * monotonic one. */
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    struct stat file;
    int result = (int)syscall(SYS_clock_gettime, clock_id, tp);
    if (clock_id == CLOCK_REALTIME && stat("clock-ahead", &file) == 0)
        tp->tv_sec += file.st_size * 3600;
    if (clock_id == CLOCK_REALTIME && stat("clock-in-1970", &file) == 0)
        tp->tv_sec = 1;
    if (clock_id == CLOCK_MONOTONIC && stat("clock-skipped", &file) == 0)
        tp->tv_sec += file.st_size;
    return result;
}
