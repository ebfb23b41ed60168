#include "features/backups/backups.h"

#include "base/files.h"
#include "base/log.h"
#include "features/backups/shelf.h"
#include "features/metrics/metrics.h"
#include "session/deferred.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { NICENESS = 10, MAX_TROUBLE_LENGTH = 600 };
/* After a start with no backup yet, and after a failure. */
#define PATIENCE_MS (10 * MINUTE_MS)

static const Table BACKUP_NEWS = {"backup_news", 1}; /* has no rows */

/* What one job on the worker does: wait for the child if there is one, then look at the shelf. */
typedef struct Attempt {
    Job job;
    Arena arena;
    Host *host;
    Shelf shelf;
    Retention retention;
    pid_t child;
    int output;
    const char *file, *ticket, *trouble;
    Value files;
} Attempt;

typedef struct Backups {
    Worker *worker;
    Trigger *finished, *alarm;
    Attempt *running, *latest;
    int64_t tried_ms;
    int64_t failures;
} Backups;

static Backups *backups_of(const Host *host)
{
    return host_state(host, &BACKUPS_SYSTEM);
}

static int64_t wall_ms(void)
{
    return time(NULL) * SECOND_MS;
}

static int64_t newest_ms(const Backups *backups)
{
    return backups->latest ? value_int(value_at(backups->latest->files, 0), "made_ms") : 0;
}

/* It stays a zombie until the loop reaps it, so its id is safe to signal. */
static const char *await_child(Attempt *attempt)
{
    Buffer printed = {&attempt->arena};
    char bytes[4096];
    for (ssize_t got; (got = read(attempt->output, bytes, sizeof bytes)) > 0;)
        buffer_append(&printed, bytes, (size_t)got);
    siginfo_t end = {0};
    waitid(P_PID, (id_t)attempt->child, &end, WEXITED | WNOWAIT);
    if (end.si_code == CLD_EXITED && !end.si_status)
        return NULL;
    return printed.size ? text_shorten(&attempt->arena, text_repair(printed.bytes), MAX_TROUBLE_LENGTH)
                        : "it was interrupted";
}

static void work(Job *job)
{
    Attempt *attempt = (Attempt *)job;
    if (attempt->child)
        attempt->trouble = await_child(attempt);
    if (attempt->child && attempt->trouble)
        shelf_set_aside(&attempt->arena, attempt->shelf, attempt->file);
    else if (attempt->child)
        shelf_prune(&attempt->arena, attempt->shelf, attempt->retention);
    attempt->files = shelf_list(&attempt->arena, attempt->shelf);
}

static Status conclude(Call *call)
{
    const Attempt *attempt = call->data;
    call_note_change(call, &BACKUP_NEWS, "");
    Status status = attempt->trouble ? refusal(call->arena, "backup_failed", "%s", attempt->trouble) : OK;
    return attempt->ticket ? deferred_settle(call, attempt->ticket, status, V_MAP({"file", v_text(attempt->file)}))
                           : OK;
}

static void attempt_free(Attempt *attempt)
{
    if (attempt)
        arena_free(&attempt->arena);
    free(attempt);
}

static void done(Job *job)
{
    Attempt *attempt = (Attempt *)job;
    Backups *backups = backups_of(attempt->host);
    if (attempt->child) {
        waitpid(attempt->child, NULL, 0);
        close(attempt->output);
    }
    if (attempt->trouble)
        log_error("the backup failed: %s", attempt->trouble);
    else if (attempt->child)
        log_info("backed up to %s, and verified it", attempt->file);
    backups->failures += attempt->trouble != NULL;
    attempt_free(backups->latest);
    backups->latest = attempt;
    backups->running = NULL;
    host_transact(attempt->host, "a backup", conclude, attempt);
}

static Attempt *attempt_new(Host *host)
{
    Value config = version_config(host->version, "backup");
    Attempt *attempt = backups_of(host)->running = NEW(Attempt);
    *attempt = (Attempt){{work, done}, .host = host};
    attempt->shelf = shelf_of(&attempt->arena, value_text(config, "folder"), host->setup->data,
                              value_text(version_config(host->version, "server"), "id"));
    attempt->retention =
        (Retention){value_int(config, "keep_latest"), value_int(config, "keep_days"), value_int(config, "keep_weeks")};
    return attempt;
}

static int spawn(Attempt *attempt)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    const char *const words[] = {"gristmill", "backup", attempt->file, "--data", attempt->host->setup->data, NULL};
    int result = posix_spawn(&attempt->child, "/proc/self/exe", &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    attempt->output = ends[0];
    if (result)
        close(ends[0]);
    else
        setpriority(PRIO_PROCESS, (id_t)attempt->child, NICENESS);
    return result;
}

static void back_up(Host *host, const char *ticket)
{
    Backups *backups = backups_of(host);
    Attempt *attempt = attempt_new(host);
    backups->tried_ms = wall_ms();
    attempt->ticket = ticket ? arena_text(&attempt->arena, ticket) : NULL;
    /* Names are to the second. */
    attempt->file = shelf_path(&attempt->arena, attempt->shelf, MAX(wall_ms(), newest_ms(backups) + SECOND_MS));
    Status status = folder_create(&attempt->arena, attempt->shelf.folder, 0700);
    int result = status.error ? 0 : spawn(attempt);
    attempt->trouble = status.error ? status.error->message
                       : result     ? arena_text(&attempt->arena, strerror(result))
                                    : NULL;
    worker_submit(backups->worker, &attempt->job);
}

static void ring(void *data)
{
    Host *host = data;
    Backups *backups = backups_of(host);
    int64_t every_ms = value_int(version_config(host->version, "backup"), "every");
    if (host->stopping)
        return;
    if (every_ms && !backups->running &&
        wall_ms() >= MAX(newest_ms(backups) + every_ms, backups->tried_ms + MIN(every_ms, PATIENCE_MS)))
        back_up(host, NULL);
    trigger_set(backups->alarm, SECOND_MS);
}

static void begin_schedule(Host *host)
{
    Backups *backups = backups_of(host);
    backups->tried_ms = wall_ms();
    worker_submit(backups->worker, &attempt_new(host)->job);
    worker_drain(backups->worker);
    ring(host);
}

static void back_up_as_asked(Call *call)
{
    back_up(call->host, call->data);
}

static Status back_up_now(Call *call)
{
    const char *ticket;
    if (backups_of(call->host)->running)
        return refuse(call, "backup_under_way", "A backup is being made already.");
    TRY(deferred_begin(call, TICKET_ENDS_WITH_PROCESS, &ticket));
    call_on_commit(call, back_up_as_asked, ticket);
    return OK;
}

static Status list(Call *call)
{
    const Attempt *latest = backups_of(call->host)->latest;
    tx_note_read(call->tx, &BACKUP_NEWS, "");
    return call_return(call, V_MAP({"backups", latest ? latest->files : V_EMPTY_LIST},
                                   {"trouble", v_text(latest ? latest->trouble : NULL)}));
}

static Status metrics(Call *call)
{
    const Backups *backups = backups_of(call->host);
    metric_gauge(call, "backup_timestamp_seconds", "When the newest verified backup was made, or 0.",
                 (double)newest_ms(backups) / SECOND_MS);
    metric_counter(call, "backup_failures_total", "Backups that could not be made or verified.",
                   (double)backups->failures);
    return OK;
}

static void start(Host *host)
{
    Backups *backups = backups_of(host);
    backups->worker = worker_new();
    backups->finished = trigger_worker(host->loop, backups->worker);
    backups->alarm = trigger_timer(host->loop, ring, host);
}

static void drain(Host *host)
{
    const Backups *backups = backups_of(host);
    if (backups->running && backups->running->child)
        kill(backups->running->child, SIGKILL);
    worker_drain(backups->worker);
}

static void stop(Host *host)
{
    Backups *backups = backups_of(host);
    trigger_free(backups->finished);
    trigger_free(backups->alarm);
    worker_free(backups->worker);
    attempt_free(backups->latest);
}

const System BACKUPS_SYSTEM = {
    "backup",
    .commands = COMMANDS(
        {"backup.now", "Makes and verifies a backup, as the schedule does.", back_up_now, NULL, "`file`", ADMIN},
        {"backup.list", "The scheduled backups, newest first.", list, NULL,
         "`backups`, and the latest one's `trouble` if it failed", ADMIN, .transient = true}),
    .config =
        OF(SCHEMA_RECORD,
           .fields = FIELDS({"every", SCHEMA_DURATION, "Between backups. With 0 there are none.", DEFAULT_TEXT("6h")},
                            {"folder", SCHEMA_TEXT, "Where. Empty is the store's folder with `-backups` added.",
                             .max = 1000, DEFAULT_TEXT("")},
                            {"keep_latest", SCHEMA_INT, "How many of the newest to keep.", 1, 1000, DEFAULT_INT(4)},
                            {"keep_days", SCHEMA_INT, "And the last one of this many days.", 0, 1000, DEFAULT_INT(7)},
                            {"keep_weeks", SCHEMA_INT, "And of this many weeks.", 0, 1000, DEFAULT_INT(4)})),
    .state_size = sizeof(Backups),
    .start = start,
    .serving = begin_schedule,
    .drain = drain,
    .stop = stop,
    .metrics = metrics,
};
