/* Preloaded into a server, this makes its disk misbehave while a file of that name is in its working folder:
 * `disk-slow` delays each sync by 200 ms, `disk-stuck` holds it, and `disk-full` fails it. `backup-disk-full` fails the
 * other kind of sync, which only backups and saved files use. */
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_set(const char *name)
{
    return access(name, F_OK) == 0;
}

int fdatasync(int fildes)
{
    if (is_set("disk-slow"))
        usleep(200000);
    while (is_set("disk-stuck"))
        usleep(2000);
    if (!is_set("disk-full"))
        return (int)syscall(SYS_fdatasync, fildes);
    errno = ENOSPC;
    return -1;
}

int fsync(int fd)
{
    if (!is_set("backup-disk-full"))
        return (int)syscall(SYS_fsync, fd);
    errno = ENOSPC;
    return -1;
}
