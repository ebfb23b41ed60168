/* Preloaded into a server, this sets the system clock ahead by an hour for each byte of the file `clock-ahead` in its
 * working folder. */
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
    return result;
}
