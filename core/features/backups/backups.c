#include "features/backups/backups.h"

#include "base/files.h"
#include "base/log.h"
#include "features/backups/checks.h"
#include "features/backups/child.h"
#include "features/backups/register.h"
#include "features/backups/shelf.h"
#include "features/metrics/metrics.h"
#include "session/deferred.h"

#include <signal.h>

enum { LOOK_EVERY_MS = 250 };
/* After a start, and after a failure. */
#define PATIENCE_MS (10 * MINUTE_MS)

static const Table BACKUP_NEWS = {"backup_news", 1}; /* has no rows */

/* One backup. Its job on the worker waits for the child, prunes, and lists what is left. */
typedef struct Attempt {
    Job job;
    Arena arena;
    Host *host;
    Shelf shelf;
    Retention retention;
    BackupChild child;
    const char *name, *ticket, *warning;
    Value made; /* the register, with this one in it */
    Status status;
    Value files;
} Attempt;

typedef struct Backups {
    Worker *worker;
    Trigger *finished, *alarm;
    Attempt *running;
    Arena arena;   /* of `listing` */
    Value listing; /* what `backup.list` gives */
    /* In the register's time. `newest_ms` is 0 while the store has no backup of its own. */
    int64_t started_ms, tried_ms, newest_ms;
    int64_t failures;
} Backups;

static Backups *backups_of(const Host *host)
{
    return host_state(host, &BACKUPS_SYSTEM);
}

static void push_listed(Arena *arena, Value *list, Value file, bool own)
{
    value_push(arena, list,
               value_copy(arena, V_MAP({"file", value_get(file, "file")}, {"made_ms", value_get(file, "made_ms")},
                                       {"bytes", value_get(file, "bytes")}, {"own", v_bool(own)})));
}

/* The store's own come first, in the order of its register. */
static Status update_listing(Call *call, Value files, const char *trouble, const char *warning)
{
    Backups *backups = backups_of(call->host);
    Value made, listed = V_EMPTY_LIST, own_names = V_EMPTY_LIST;
    TRY(register_read(call->tx, &made));
    backups->newest_ms = 0;
    EACH_ITEM (entry, made)
        EACH_ITEM (file, files) {
            if (!text_equal(value_text(*file, "name"), value_text(*entry, "name")))
                continue;
            backups->newest_ms = MAX(backups->newest_ms, value_int(*entry, "at_ms"));
            value_push(call->arena, &own_names, value_get(*file, "name"));
            push_listed(call->arena, &listed, *file, true);
        }
    const char *prefix = arena_format(call->arena, "%s-", shelf_of(call->arena, call->version).server);
    EACH_ITEM (file, files)
        if (text_starts(value_text(*file, "name"), prefix) && !value_lists(own_names, value_text(*file, "name")))
            push_listed(call->arena, &listed, *file, false);
    arena_free(&backups->arena);
    backups->listing = value_copy(
        &backups->arena, V_MAP({"backups", listed}, {"trouble", v_text(trouble)}, {"warning", v_text(warning)}));
    call_note_change(call, &BACKUP_NEWS, "");
    return OK;
}

static void work(Job *job)
{
    Attempt *attempt = (Attempt *)job;
    if (attempt->child.pid)
        attempt->status = backup_child_await(&attempt->arena, &attempt->child, &attempt->warning);
    if (attempt->status.error)
        shelf_set_aside(&attempt->arena, attempt->shelf, attempt->name);
    else
        shelf_prune(&attempt->arena, attempt->shelf, attempt->made, attempt->retention);
    attempt->files = shelf_list_all(&attempt->arena, attempt->shelf);
}

static Status conclude(Call *call)
{
    const Attempt *attempt = backups_of(call->host)->running;
    const char *trouble = attempt->status.error ? attempt->status.error->message : NULL;
    /* After a failure the folder may be out of reach, and then seems empty. */
    if (!trouble)
        TRY(register_drop_missing(call->tx, attempt->files));
    TRY(update_listing(call, attempt->files, trouble, attempt->warning));
    if (!attempt->ticket)
        return OK;
    return deferred_settle(call, attempt->ticket, trouble ? refusal(call->arena, "backup_failed", "%s", trouble) : OK,
                           V_MAP({"file", v_text(shelf_path(call->arena, attempt->shelf, attempt->name))},
                                 {"warning", v_text(attempt->warning)}));
}

static void attempt_free(void *data)
{
    Attempt *attempt = data;
    backups_of(attempt->host)->running = NULL;
    arena_free(&attempt->arena);
    free(attempt);
}

static void done(Job *job)
{
    Attempt *attempt = (Attempt *)job;
    const char *file = shelf_path(&attempt->arena, attempt->shelf, attempt->name);
    if (attempt->child.pid)
        backup_child_reap(&attempt->child);
    if (attempt->status.error)
        log_error("the backup failed: %s", attempt->status.error->message);
    else if (attempt->warning)
        log_warn("backed up to %s, and verified it, but %s", file, attempt->warning);
    else
        log_info("backed up to %s, and verified it", file);
    backups_of(attempt->host)->failures += attempt->status.error != NULL;
    host_transact(attempt->host, "a backup", conclude, NO_CALL_DATA);
    attempt_free(attempt);
}

static void start_child(void *data)
{
    Attempt *attempt = data;
    Arena *arena = &attempt->arena;
    attempt->status = folder_create(arena, attempt->shelf.folder, 0700);
    if (!attempt->status.error)
        attempt->status = backup_child_start(arena, attempt->host->setup->data,
                                             shelf_path(arena, attempt->shelf, attempt->name), &attempt->child);
    worker_submit(backups_of(attempt->host)->worker, &attempt->job);
}

static Status back_up(Call *call)
{
    Host *host = call->host;
    Value config = version_config(call->version, "backup"), made;
    Attempt *attempt = backups_of(host)->running = NEW(Attempt);
    *attempt = (Attempt){.job = {work, done}, .host = host};
    tx_on_rollback(call->tx, attempt_free, attempt);
    attempt->shelf = shelf_of(&attempt->arena, call->version);
    attempt->retention = (Retention){.latest = value_int(config, "keep_latest"),
                                     .days = value_int(config, "keep_days"),
                                     .weeks = value_int(config, "keep_weeks")};
    attempt->name = shelf_free_name(&attempt->arena, attempt->shelf, clock_utc_ms(&host->clock));
    backups_of(host)->tried_ms = register_now_ms(&host->clock);
    TRY(register_add(call->tx, attempt->name, backups_of(host)->tried_ms));
    TRY(register_read(call->tx, &made));
    attempt->made = value_copy(&attempt->arena, made);
    tx_on_commit(call->tx, start_child, attempt);
    return OK;
}

static void ring(void *data)
{
    Host *host = data;
    Backups *backups = backups_of(host);
    int64_t every_ms = value_int(version_config(host->version, "backup"), "every");
    if (host->stopping)
        return;
    clock_now_ms(&host->clock);
    if (every_ms && !backups->running &&
        register_now_ms(&host->clock) >=
            MAX(backups->newest_ms + every_ms, backups->tried_ms + MIN(every_ms, PATIENCE_MS)))
        host_transact(host, "a backup", back_up, NO_CALL_DATA);
    trigger_set(backups->alarm, LOOK_EVERY_MS);
}

static Status look_at_shelf(Call *call)
{
    Shelf shelf = shelf_of(call->arena, call->version);
    TRY(register_begin(call, shelf_list(call->arena, shelf)));
    return update_listing(call, shelf_list_all(call->arena, shelf), NULL, NULL);
}

static void begin_schedule(Host *host)
{
    Backups *backups = backups_of(host);
    host_transact(host, "listing the backups", look_at_shelf, NO_CALL_DATA);
    backups->started_ms = backups->tried_ms = register_now_ms(&host->clock);
    ring(host);
}

static Status back_up_now(Call *call)
{
    const char *ticket;
    if (backups_of(call->host)->running)
        return refuse(call, "backup_under_way", "A backup is being made already.");
    TRY(deferred_begin(call, TICKET_ENDS_WITH_PROCESS, &ticket));
    TRY(back_up(call));
    Attempt *attempt = backups_of(call->host)->running;
    attempt->ticket = arena_text(&attempt->arena, ticket);
    return OK;
}

static Status list(Call *call)
{
    Value listing = backups_of(call->host)->listing;
    tx_note_read(call->tx, &BACKUP_NEWS, "");
    return call_return(call, listing.type == VALUE_NULL ? V_MAP({"backups", V_EMPTY_LIST}) : listing);
}

static Status metrics(Call *call)
{
    const Backups *backups = backups_of(call->host);
    const Clock *clock = &call->host->clock;
    int64_t age_ms = register_now_ms(clock) - (backups->newest_ms ? backups->newest_ms : backups->started_ms);
    metric_gauge(call, "backup_age_seconds", "Of the newest verified backup, or with none, of this run.",
                 (double)age_ms / SECOND_MS);
    metric_gauge(call, "backup_timestamp_seconds", "When the newest verified backup was made, or 0.",
                 backups->newest_ms ? (double)(clock_utc_ms(clock) - age_ms) / SECOND_MS : 0);
    metric_counter(call, "backup_failures_total", "Backups that could not be made or verified.",
                   (double)backups->failures);
    return OK;
}

static Status adopt(Call *call)
{
    return backups_of(call->host)->started_ms ? OK : backups_check_store_is_there(call);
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
    if (backups->running && backups->running->child.pid)
        kill(backups->running->child.pid, SIGKILL);
    worker_drain(backups->worker);
}

static void stop(Host *host)
{
    Backups *backups = backups_of(host);
    trigger_free(backups->finished);
    trigger_free(backups->alarm);
    worker_free(backups->worker);
    arena_free(&backups->arena);
}

const System BACKUPS_SYSTEM = {
    "backup",
    .commands = COMMANDS(
        {"backup.now", "Makes and verifies a backup, as the schedule does.", back_up_now, NULL, "`file`", ADMIN},
        {"backup.list", "The scheduled backups, newest first.", list, NULL,
         "`backups`, each `own` if this store made it, and the latest one's `trouble` if it failed or `warning` if it "
         "could not check everything",
         ADMIN, .transient = true}),
    .config =
        OF(SCHEMA_RECORD,
           .fields = FIELDS({"every", SCHEMA_DURATION, "Between backups. With 0 there are none.", DEFAULT_TEXT("6h")},
                            {"folder", SCHEMA_TEXT, "Where. Empty is the store's folder with `-backups` added.",
                             .max = 1000, DEFAULT_TEXT("")},
                            {"keep_latest", SCHEMA_INT, "How many of the newest to keep.", 1, 1000, DEFAULT_INT(4)},
                            {"keep_days", SCHEMA_INT, "And the last one of this many days.", 0, 1000, DEFAULT_INT(7)},
                            {"keep_weeks", SCHEMA_INT, "And of this many weeks.", 0, 1000, DEFAULT_INT(4)})),
    .tables = TABLES(&BACKUP_REGISTER),
    .adopt = adopt,
    .state_size = sizeof(Backups),
    .start = start,
    .serving = begin_schedule,
    .drain = drain,
    .stop = stop,
    .metrics = metrics,
    .examine = backups_examine,
};
