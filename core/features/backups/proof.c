#include "features/backups/proof.h"

#include "base/compose.h"
#include "base/json.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NICENESS = 10, MAX_QUOTED_LENGTH = 600 };

struct Proof {
    Arena arena;
    pid_t pid;
    int output;
    Buffer printed;
    Trigger *readable;
    ProofDone done;
    void *data;
};

static void proof_free(Proof *proof)
{
    waitpid(proof->pid, NULL, 0);
    trigger_free(proof->readable);
    close(proof->output);
    arena_free(&proof->arena);
    free(proof);
}

static const char *quote(Arena *arena, Value texts)
{
    return texts.count ? text_shorten(arena, text_join(arena, texts, "; "), MAX_QUOTED_LENGTH) : NULL;
}

static Status judge(Arena *arena, Value result)
{
    Value error = value_get(result, "error");
    if (value_bool(result, "ok"))
        return OK;
    if (value_get(result, "problems").count)
        return fail(arena, "unsound", "%s", quote(arena, value_get(result, "problems")));
    if (!value_text(error, "message"))
        return fail(arena, "interrupted", "its audit was interrupted");
    return fail(arena, text_equal(value_text(error, "code"), "bad_backup") ? "unsound" : "untried", "%s",
                value_text(error, "message"));
}

static void read_output(void *data)
{
    Proof *proof = data;
    char bytes[4096];
    ssize_t got = read(proof->output, bytes, sizeof bytes);
    if (got > 0) {
        buffer_append(&proof->printed, bytes, (size_t)got);
        return;
    }
    Value result;
    if (json_decode(&proof->arena, buffer_text(&proof->printed), proof->printed.size, VALUE_MAX_DEPTH, &result).error)
        result = V_NULL;
    proof->done(proof->data, judge(&proof->arena, result), quote(&proof->arena, value_get(result, "warnings")));
    proof_free(proof);
}

Status proof_start(Arena *arena, Loop *loop, const BackupSettings *settings, const char *backup, ProofDone done,
                   void *data, Proof **proof)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail(arena, "io", "%s", strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    const char *const *words = NAMES("gristmill", "verify", backup, "--json", "--scratch", settings->shelf.folder,
                                     "--spare", arena_format(arena, "%" PRId64, settings->spare_bytes >> 20));
    pid_t pid;
    int result = posix_spawn(&pid, "/proc/self/exe", &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (result) {
        close(ends[0]);
        return fail(arena, "io", "%s", strerror(result));
    }
    setpriority(PRIO_PROCESS, (id_t)pid, NICENESS);
    Proof *started = *proof = NEW(Proof);
    *started = (Proof){.pid = pid,
                       .output = ends[0],
                       .printed = {&started->arena},
                       .readable = trigger_readable(loop, ends[0], read_output, started),
                       .done = done,
                       .data = data};
    return OK;
}

void proof_cancel(Proof *proof)
{
    if (!proof)
        return;
    kill(proof->pid, SIGKILL);
    proof_free(proof);
}
