/* Preloaded into a server, this makes its disk misbehave while a file of that name is in its working folder:
 * `disk-slow` delays each sync by 200 ms, `disk-stuck` holds it, `disk-full` fails it, and `disk-lies` skips it.
 * `backup-disk-full` and `backup-disk-stuck` do the same to the other kind of sync, which only backups and saved files
 * use.
 *
 * If the file `platter` is there, it stands for what of the store would outlast a power cut, and must begin as a copy
 * of it. A write reaches it when the store is synced, or at once if it was made with O_DSYNC. One in three of the
 * others reaches it early, as a real disk may take them in any order. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

typedef struct Range {
    off_t at;
    size_t size;
} Range;

/* One thread at a time writes to the store. */
static Range *unsynced;
static size_t unsynced_count, write_count;

static int is_set(const char *name)
{
    return access(name, F_OK) == 0;
}

static int is_watched_store(int fd)
{
    char link[32], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    return is_set("platter") && readlink(link, path, sizeof path - 1) > 0 && strstr(path, "/data/data.mdb");
}

static void copy_to_platter(Range range)
{
    int from = open("data/data.mdb", O_RDONLY | O_CLOEXEC), to = open("platter", O_WRONLY | O_CLOEXEC);
    char *bytes = malloc(range.size);
    if (!bytes || pread(from, bytes, range.size, range.at) != (ssize_t)range.size ||
        syscall(SYS_pwrite64, to, bytes, range.size, range.at) != (long)range.size)
        abort();
    free(bytes);
    close(from);
    close(to);
}

static ssize_t note_write(int fd, off_t at, ssize_t written)
{
    if (written <= 0 || !is_watched_store(fd))
        return written;
    Range range = {at, (size_t)written};
    if (!is_set("disk-lies") && ((fcntl(fd, F_GETFL) & O_DSYNC) || ++write_count % 3 == 0)) {
        copy_to_platter(range);
        return written;
    }
    Range *grown = realloc(unsynced, (unsynced_count + 1) * sizeof range);
    if (!grown)
        abort();
    unsynced = grown;
    unsynced[unsynced_count++] = range;
    return written;
}

ssize_t pwrite(int fd, const void *buf, size_t n, off_t offset)
{
    return note_write(fd, offset, syscall(SYS_pwrite64, fd, buf, n, offset));
}

ssize_t pwrite64(int fd, const void *buf, size_t n, off64_t offset)
{
    return pwrite(fd, buf, n, offset);
}

ssize_t writev(int fd, const struct iovec *iovec, int count)
{
    ssize_t written = syscall(SYS_writev, fd, iovec, count);
    return written > 0 && is_set("platter") ? note_write(fd, lseek(fd, 0, SEEK_CUR) - written, written) : written;
}

int fdatasync(int fildes)
{
    if (is_set("disk-slow"))
        usleep(200000);
    while (is_set("disk-stuck"))
        usleep(2000);
    if (is_set("disk-full")) {
        errno = ENOSPC;
        return -1;
    }
    if (is_set("disk-lies"))
        return 0;
    while (unsynced_count && is_watched_store(fildes))
        copy_to_platter(unsynced[--unsynced_count]);
    return (int)syscall(SYS_fdatasync, fildes);
}

int fsync(int fd)
{
    while (is_set("backup-disk-stuck"))
        usleep(2000);
    if (!is_set("backup-disk-full"))
        return (int)syscall(SYS_fsync, fd);
    errno = ENOSPC;
    return -1;
}
