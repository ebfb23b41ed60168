#include "features/backups/backups.h"

#include "base/log.h"
#include "features/backups/checks.h"
#include "features/backups/deletions.h"
#include "features/backups/key_commands.h"
#include "features/backups/register.h"
#include "features/backups/report.h"
#include "features/backups/round.h"
#include "kernel/time/time.h"
#include "kernel/version/config.h"
#include "session/deferred.h"

/* Before a round, after a start and after a failure. */
#define PATIENCE_MS (10 * MINUTE_MS)
/* The loop's timers stand still while the machine is suspended. */
#define MAX_SLEEP_MS MINUTE_MS
#define MAX_STOP_MS (5 * SECOND_MS)

/* Gives how long until it is worth trying again. */
static int64_t close_gap(Backups *backups)
{
    const LogQueueState *state = log_queue_state(backups->queue);
    if (background_is_busy(&backups->copier->background) || !state->is_open || !state->needs_copy)
        return MAX_SLEEP_MS;
    int64_t wait_ms = trouble_wait_ms(&backups->copying);
    if (!wait_ms)
        copier_copy(backups->copier, state->history, FILE_STARTING_COPY);
    return wait_ms ? wait_ms : MAX_SLEEP_MS;
}

/* Gives how long until the next. */
static int64_t begin_round_if_due(Host *host)
{
    const Backups *backups = backups_of(host);
    int64_t every_ms = value_int(version_config(host->version, "backup"), "every");
    clock_now_ms(&host->clock);
    int64_t wait_ms = MAX(backups->proven_ms + every_ms, backups->tried_ms + MIN(every_ms, PATIENCE_MS)) -
                      register_now_ms(&host->clock);
    if (!every_ms || backups->round.step != ROUND_NONE)
        return MAX_SLEEP_MS;
    if (wait_ms <= 0)
        round_begin(host, NULL);
    return wait_ms > 0 ? wait_ms : MAX_SLEEP_MS;
}

/* Runs whenever anything has happened, and starts whatever is next. */
static void advance(void *data)
{
    Host *host = data;
    Backups *backups = backups_of(host);
    if (host->stopping)
        return;
    int64_t retry_ms = close_gap(backups);
    round_advance(host);
    if (!backups->has_looked && !background_is_busy(&backups->copier->background))
        copier_look(backups->copier, log_queue_state(backups->queue)->history);
    uploader_wake(backups->uploader, false);
    report_troubles(host);
    int64_t due_ms = begin_round_if_due(host);
    trigger_set(backups->alarm, MIN(MIN(retry_ms, due_ms), MAX_SLEEP_MS));
}

static void copier_finished(void *data)
{
    Host *host = data;
    Backups *backups = backups_of(host);
    const Copier *copier = backups->copier;
    bool is_of_round = backups->round.step == ROUND_COPYING || backups->round.step == ROUND_THINNING;
    if (copier->task == TASK_COPY && !copier->status.error)
        log_queue_note_copy(backups->queue, copier->history, copier->copy.head.position.batch);
    if (copier->task == TASK_COPY && (!copier->status.error || (!is_of_round && !host->stopping)))
        trouble_note(&backups->copying, "the full copy", copier->status);
    /* A write shows whether the history's folder is still there. */
    if (copier->task == TASK_COPY && copier->status.error)
        log_queue_note_files(backups->queue);
    if (host->stopping)
        return;
    backups->has_looked = true;
    report_contents(host);
    if (is_of_round)
        round_note_job(host);
    advance(host);
}

static void begin_asked_round(Call *call)
{
    round_begin(call->host, call_data(call, char));
}

static Status back_up_now(Call *call)
{
    const Backups *backups = backups_of(call->host);
    const char *ticket;
    if (!backups->started_ms)
        return refusal(call->arena, "backup_failed", "only a running server makes backups");
    if (backups->round.step != ROUND_NONE)
        return refuse(call, "backup_under_way", "A backup is being made already.");
    TRY(deferred_begin(call, TICKET_ENDS_WITH_PROCESS, &ticket));
    call_on_commit(call, begin_asked_round, CALL_DATA(char, arena_text(call->arena, ticket)));
    return OK;
}

void backups_note_files(Host *host)
{
    if (backups_of(host)->queue)
        log_queue_note_files(backups_of(host)->queue);
}

static Status adopt(Call *call)
{
    Backups *backups = backups_of(call->host);
    if (!backups->queue)
        return OK;
    if (backups->started_ms)
        return log_queue_adopt(call, backups->queue);
    BackupRecord record;
    TRY(backups_check_store_is_there(call));
    if (time_is_first_run(call->host))
        TRY(register_begin(call, V_EMPTY_LIST));
    TRY(log_queue_adopt(call, backups->queue));
    TRY(backup_record_load(call->tx, &record));
    backups->proven_ms = record.proven_ms;
    backups->bucket_proven_ms = record.bucket_proven_ms;
    return deletions_resume(call);
}

static void start(Host *host)
{
    Backups *backups = backups_of(host);
    /* Specs and previews run on a store that is thrown away. */
    if (host->clock.frozen)
        return;
    backups->queue = log_queue_new(host, advance, host);
    backups->copier = copier_new(host, copier_finished, host);
    backups->uploader = uploader_new(host, backups->queue, advance, host);
    backups->alarm = trigger_timer(host->loop, advance, host);
}

static void serving(Host *host)
{
    Backups *backups = backups_of(host);
    backups->started_ms = backups->tried_ms = register_now_ms(&host->clock);
    log_queue_begin(backups->queue);
    uploader_wake(backups->uploader, false);
    if (!background_is_busy(log_queue_background(backups->queue)))
        advance(host);
}

static void await_idle(Background *background, int64_t deadline_ms)
{
    while (background_is_busy(background) && monotonic_ms() < deadline_ms)
        background_await(background, deadline_ms - monotonic_ms());
}

/* Gives the last batches a few seconds to reach the folder and the bucket. Other systems write as they drain, so this
 * cannot be done then. */
static void finish_writing(Host *host)
{
    Backups *backups = backups_of(host);
    Background *copying = &backups->copier->background, *uploading = uploader_background(backups->uploader);
    int64_t deadline_ms = monotonic_ms() + MAX_STOP_MS;
    if (value_int(version_config(host->version, "backup"), "every"))
        log_queue_flush(backups->queue);
    await_idle(log_queue_background(backups->queue), deadline_ms);
    await_idle(copying, deadline_ms);
    close_gap(backups);
    await_idle(copying, deadline_ms);
    if (!uploader_trouble(backups->uploader)->message) {
        await_idle(uploading, deadline_ms);
        uploader_wake(backups->uploader, true);
        while (background_is_busy(uploading) && uploader_behind_since_ms(backups->uploader) &&
               monotonic_ms() < deadline_ms)
            background_await(uploading, deadline_ms - monotonic_ms());
    }
    if (log_queue_behind_since_ms(backups->queue) || uploader_behind_since_ms(backups->uploader))
        log_warn("the backup lacks the last writes until the server runs again");
    copier_give_up(backups->copier);
    uploader_cancel(backups->uploader);
    deadline_ms = monotonic_ms() + 2 * SECOND_MS;
    await_idle(copying, deadline_ms);
    await_idle(uploading, deadline_ms);
}

static void stop(Host *host)
{
    Backups *backups = backups_of(host);
    if (!backups->queue)
        return;
    if (backups->started_ms)
        finish_writing(host);
    trigger_free(backups->alarm);
    uploader_free(backups->uploader);
    copier_free(backups->copier);
    log_queue_free(backups->queue);
    arena_free(&backups->listing_arena);
    free(backups->copying.message);
    free(backups->round_trouble);
    free(backups->round_warning);
    free(backups->shown_trouble);
}

static Status configure(Call *call)
{
    const char *bucket = value_text(version_config(call->version, "backup"), "bucket");
    Status status = *bucket ? bucket_check_url(call->arena, bucket) : OK;
    if (status.error)
        version_problem(call->version, "%s: %s", config_where(call, "backup", "bucket"), status.error->message);
    return OK;
}

const System BACKUPS_SYSTEM = {
    .name = "backup",
    .commands = COMMANDS(
        {.name = "backup.now",
         .doc = "Makes and verifies a full copy, and deletes what has expired.",
         .run = back_up_now,
         .returns = "`file`",
         .role = ADMIN},
        {.name = "backup.list",
         .doc = "How the backup stands, and its full copies, newest first.",
         .run = report_list,
         .returns =
             "`backups`, each `own` if this store made it; whether it is `continuous` and `off_disk`; its `lag_ms`; "
             "`kept_ms`, how far back any moment can be restored; `proven_ms_ago`; any `trouble` or `warning`; and for "
             "a "
             "`bucket`, its `lag_ms`, `proven_ms_ago` and `key_unconfirmed`",
         .role = ADMIN,
         .transient = true},
        {.name = "backup.confirm_key",
         .doc = "Checks the copy of the bucket's key that you have saved.",
         .run = key_confirm,
         .args = FIELDS({"key", SCHEMA_TEXT, "As you saved it.", .max = 200, .secret = true}),
         .role = ADMIN}),
    .subcommands = SUBCOMMANDS({.name = "bucket key",
                                .doc = "Prints a new key to encrypt the backups in a bucket with.",
                                .run = key_print_new}),
    .timers = TIMERS({.name = DELETIONS_TIMER, .run = deletions_delete_again}),
    .config = &BACKUP_CONFIG,
    .tables = TABLES(&BACKUP_REGISTER),
    .configure = configure,
    .adopt = adopt,
    .state_size = sizeof(Backups),
    .start = start,
    .serving = serving,
    .drain = round_cancel,
    .stop = stop,
    .metrics = report_metrics,
    .examine = backups_examine,
};
