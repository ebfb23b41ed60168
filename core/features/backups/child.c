#include "features/backups/child.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NICENESS = 10, MAX_QUOTED_LENGTH = 600 };

#define WARNING "Warning: "

Status backup_child_start(Arena *arena, const char *data, const char *file, BackupChild *child)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail(arena, "io", "%s", strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    const char *const words[] = {"gristmill", "backup", file, "--data", data, NULL};
    pid_t pid;
    int result = posix_spawn(&pid, "/proc/self/exe", &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (result) {
        close(ends[0]);
        return fail(arena, "io", "%s", strerror(result));
    }
    setpriority(PRIO_PROCESS, (id_t)pid, NICENESS);
    *child = (BackupChild){.pid = pid, .output = ends[0]};
    return OK;
}

Status backup_child_await(Arena *arena, const BackupChild *child, const char **warning)
{
    Buffer printed = {arena};
    char bytes[4096];
    for (ssize_t got; (got = read(child->output, bytes, sizeof bytes)) > 0;)
        buffer_append(&printed, bytes, (size_t)got);
    siginfo_t end = {0};
    waitid(P_PID, (id_t)child->pid, &end, WEXITED | WNOWAIT);
    const char *text = text_repair(arena_text(arena, buffer_text(&printed))), *warned = strstr(text, WARNING);
    if (end.si_code != CLD_EXITED || end.si_status)
        return refusal(arena, "backup_failed", "%s",
                       *text ? text_shorten(arena, text, MAX_QUOTED_LENGTH) : "it was interrupted");
    warned = warned ? warned + strlen(WARNING) : NULL;
    *warning = warned ? text_shorten(arena, arena_copy(arena, warned, strcspn(warned, "\n")), MAX_QUOTED_LENGTH) : NULL;
    return OK;
}

void backup_child_reap(const BackupChild *child)
{
    waitpid(child->pid, NULL, 0);
    close(child->output);
}
