#include "features/reload/reload.h"

#include "base/compose.h"
#include "base/log.h"
#include "features/reload/reloader.h"
#include "features/reload/restart.h"
#include "kernel/lua/faults.h"
#include "kernel/version/build.h"
#include "session/deferred.h"

enum { POLL_MS = 200, SETTLE_MS = 50 };

typedef struct Reload {
    Job job;
    Host *host;
    char ticket[ID_SIZE]; /* empty when this only looks for saved files */
    bool config_only;
    const Version *in_force; /* a version is freed on this same worker, so it outlasts the job */
    Stamps stamps;
    Version *built, *config_alone;
    int64_t started_ms;
    STAILQ_ENTRY(Reload) link;
} Reload;

/* A reload that first changes a file. */
typedef struct Rewriting {
    Reload reload;
    Arena arena;
    Rewrite rewrite;
    const char *player;
    Status status;
} Rewriting;

static void set_problems(Host *host, Value problems)
{
    Reloader *reloader = reloader_of(host);
    arena_free(&reloader->arena);
    reloader->problems = value_copy(&reloader->arena, problems);
    EACH_ITEM (problem, problems)
        log_error("%s", problem->text);
}

Value reload_problems(const Host *host)
{
    return reloader_of(host)->problems;
}

static Stamps take_stamps(const Setup *setup)
{
    SCRATCH(arena);
    Stamps stamps;
    TEXT_STORE(stamps.config, sources_stamp(&arena, setup->config));
    TEXT_STORE(stamps.scripts, sources_stamp(&arena, setup->scripts));
    return stamps;
}

static bool same(const Stamps *a, const Stamps *b)
{
    return text_equal(a->config, b->config) && text_equal(a->scripts, b->scripts);
}

/* On the worker. The reloader's stamps change only between jobs. */
static void build(Job *job)
{
    Reload *reload = (Reload *)job;
    const Reloader *reloader = reloader_of(reload->host);
    const Version *old = reload->in_force;
    reload->stamps = take_stamps(old->setup);
    bool watching = !reload->ticket[0];
    /* An editor or a checkout may be part of the way through, so a change must stand still for a moment. */
    if (watching && (same(&reload->stamps, &reloader->tried) || !same(&reload->stamps, &reloader->polled)))
        return;
    reload->built = reload->config_only ? version_read_config(old) : version_read(old->setup, V_NULL, old->systems_off);
    sources_check_whole(&reload->built->arena, old->sources, reload->built->sources, &reload->built->problems);
    /* A modder's broken file must not hold up an admin's change. */
    if (watching && reload->built->problems.count && text_equal(reload->stamps.scripts, reloader->tried.scripts))
        reload->config_alone = version_read_config(old);
}

static Status answer(Call *call)
{
    const Reload *reload = call_data(call, Reload);
    const Version *version = call->version;
    if (!reload->built)
        return deferred_settle(call, reload->ticket, OK,
                               V_MAP({"version", v_text(version->id)}, {"mods", version->load_order},
                                     {"warnings", version->warnings},
                                     {"ms", v_int(monotonic_ms() - reload->started_ms)}));
    Value problems = reload->built->problems;
    Status refused = refuse_with(call, "reload_refused", "{list}\nNothing changed: version {version} stays in force.",
                                 {"list", v_text(text_join(call->arena, problems, "\n"))}, {"problems", problems},
                                 {"version", v_text(version->id)});
    return deferred_settle(call, reload->ticket, refused, V_NULL);
}

static void finish_reload(Host *host, Reload *reload)
{
    SCRATCH(arena);
    if (reloader_put_in_force(host, reload->built))
        reload->built = NULL;
    if (reload->config_alone && !reloader_put_in_force(host, reload->config_alone))
        reloader_dispose(host, reload->config_alone);
    if (!reload->config_only)
        reloader_of(host)->tried = reload->stamps;
    if (reload->built) {
        set_problems(host, reload->built->problems);
        log_error("the reload is refused, and version %s stays in force", host->version->id);
        fault_show(host, text_join(&arena, reload->built->problems, "\n"));
    } else if (!reload->config_only) {
        set_problems(host, V_EMPTY_LIST);
    }
    if (reload->ticket[0])
        host_transact(host, "reload", answer, CALL_DATA(Reload, reload));
    reloader_dispose(host, reload->built);
}

static void start_next(Host *host)
{
    Reloader *reloader = reloader_of(host);
    Reload *reload = STAILQ_FIRST(&reloader->queue);
    if (reload) {
        reload->in_force = host->version;
        reload->started_ms = monotonic_ms();
        worker_submit(reloader->worker, &reload->job);
    } else if (value_bool(version_config(host->version, "scripts"), "watch")) {
        trigger_set(reloader->poll, same(&reloader->polled, &reloader->tried) ? POLL_MS : SETTLE_MS);
    }
}

static void dequeue(Reload *reload)
{
    Host *host = reload->host;
    STAILQ_REMOVE_HEAD(&reloader_of(host)->queue, link);
    free(reload);
    start_next(host);
}

static void built(Job *job)
{
    Reload *reload = (Reload *)job;
    Host *host = reload->host;
    Reloader *reloader = reloader_of(host);
    reloader->polled = reload->stamps;
    if (reload->built)
        finish_reload(host, reload);
    dequeue(reload);
}

static void submit(Reload *reload)
{
    Reloader *reloader = reloader_of(reload->host);
    STAILQ_INSERT_TAIL(&reloader->queue, reload, link);
    if (STAILQ_FIRST(&reloader->queue) == reload)
        start_next(reload->host);
}

static void enqueue(Host *host, const char *ticket, bool config_only)
{
    Reload *reload = NEW(Reload);
    *reload = (Reload){.job = {build, built}, .host = host, .config_only = config_only};
    TEXT_STORE(reload->ticket, ticket);
    submit(reload);
}

static void rewrite_file(Job *job)
{
    Rewriting *rewriting = (Rewriting *)job;
    rewriting->status =
        rewrite_apply(&rewriting->arena, rewriting->reload.in_force, &rewriting->rewrite, &rewriting->reload.built);
}

static Status answer_rewrite(Call *call)
{
    const Rewriting *rewriting = call_data(call, Rewriting);
    Call saved = *call;
    saved.player = rewriting->player;
    saved.args = rewriting->rewrite.args;
    Status status = rewriting->status.error ? rewriting->status : call_attempt(&saved, rewriting->rewrite.saved);
    return deferred_settle(call, rewriting->reload.ticket, status, saved.result);
}

static void rewritten(Job *job)
{
    Rewriting *rewriting = (Rewriting *)job;
    Host *host = rewriting->reload.host;
    Version *version = rewriting->reload.built;
    if (version && !reloader_put_in_force(host, version)) {
        rewriting->status =
            fail(&rewriting->arena, "not_applied", "saved, but not in force: %s", version->problems.items[0].text);
        reloader_dispose(host, version);
    }
    host_transact(host, "saving a config file", answer_rewrite, CALL_DATA(Rewriting, rewriting));
    arena_free(&rewriting->arena);
    dequeue(&rewriting->reload);
}

static void enqueue_rewrite(Call *call)
{
    const Rewrite *asked = call_data(call, Rewrite);
    Rewriting *rewriting = NEW(Rewriting);
    Arena *arena = &rewriting->arena;
    rewriting->reload = (Reload){.job = {rewrite_file, rewritten}, .host = call->host};
    TEXT_STORE(rewriting->reload.ticket, call->turn->request->ticket);
    rewriting->player = call->player ? arena_text(arena, call->player) : NULL;
    rewriting->rewrite = (Rewrite){.path = arena_text(arena, asked->path),
                                   .before = value_copy(arena, asked->before),
                                   .after = value_copy(arena, asked->after),
                                   .saved = asked->saved,
                                   .args = value_copy(arena, asked->args)};
    submit(&rewriting->reload);
}

Status reload_rewrite(Call *call, Rewrite rewrite)
{
    const char *ticket;
    Rewrite *asked = ARENA_NEW(call->arena, Rewrite);
    *asked = rewrite;
    asked->args = value_copy(call->arena, rewrite.args);
    TRY(deferred_begin(call, TICKET_ENDS_WITH_PROCESS, &ticket));
    call_on_commit(call, enqueue_rewrite, CALL_DATA(Rewrite, asked));
    return OK;
}

static void poll_files(void *data)
{
    Host *host = data;
    if (!host->stopping && value_bool(version_config(host->version, "scripts"), "watch"))
        enqueue(host, "", false);
}

static void enqueue_asked(Call *call)
{
    enqueue(call->host, call_data(call, char), text_equal(arg_text(call, "only"), "config"));
}

static Status reload_command(Call *call)
{
    const char *ticket;
    TRY(deferred_begin(call, TICKET_ENDS_WITH_PROCESS, &ticket));
    call_on_commit(call, enqueue_asked, CALL_DATA(char, ticket));
    return OK;
}

/* Tries the last accepted scripts under the config on disk, then under their own. */
static Status fall_back(Arena *arena, Host *host, Sources on_disk, Sources stored, bool found)
{
    stored.assets = on_disk.assets;
    Sources attempts[] = {sources_copy(arena, on_disk, stored), stored};
    for (size_t i = on_disk.config.count ? 0 : 1; found && i < COUNT_OF(attempts); i++) {
        Version *version = version_build(host->setup, attempts[i], V_NULL);
        if (reloader_put_in_force(host, version)) {
            log_error("THE FILES ARE BROKEN: running on the last accepted %s until they are fixed and reloaded",
                      i ? "scripts and config" : "scripts");
            return OK;
        }
        version_free(version);
    }
    return refusal(arena, "broken", "cannot start until the problems above are fixed");
}

/* Starts on the files; if those are broken, on the last accepted ones. */
static Status load_first(Arena *arena, Host *host)
{
    Reloader *reloader = reloader_of(host);
    reloader->tried = reloader->polled = take_stamps(host->setup);
    Sources stored = {0};
    bool found = false;
    SCRATCH(scratch); /* `arena` lasts as long as the server */
    Tx tx = tx_begin(host->store, &scratch);
    Status unreadable = sources_restore(&tx, &stored, &found);
    tx_abort(&tx);
    Version *version = version_read(host->setup, V_NULL, V_NULL);
    stored.shipped_config = version->sources.shipped_config;
    sources_check_whole(&version->arena, stored, version->sources, &version->problems);
    if (!reloader_put_in_force(host, version)) {
        set_problems(host, version->problems);
        Status status = unreadable.error ? unreadable : fall_back(&scratch, host, version->sources, stored, found);
        version_free(version);
        TRY(status_copy(arena, status));
    }
    start_next(host);
    return OK;
}

static void start(Host *host)
{
    Reloader *reloader = reloader_of(host);
    STAILQ_INIT(&reloader->queue);
    reloader->problems = V_EMPTY_LIST;
    reloader->worker = worker_new();
    reloader->finished = trigger_worker(host->loop, reloader->worker);
    reloader->poll = trigger_timer(host->loop, poll_files, host);
}

static void drain(Host *host)
{
    worker_drain(reloader_of(host)->worker);
}

static void stop(Host *host)
{
    Reloader *reloader = reloader_of(host);
    trigger_free(reloader->finished);
    worker_free(reloader->worker);
    trigger_free(reloader->poll);
    arena_free(&reloader->arena);
}

const System RELOAD_SYSTEM = {
    "reload",
    .commands =
        COMMANDS({"reload", "Loads the config and scripts afresh: all of them, or on any problem none.", reload_command,
                  FIELDS({"only", SCHEMA_CHOICE, "Keeps the scripts in force, and reads only the config.",
                          .choices = NAMES("config"), .optional = true}),
                  "`version`, `mods`, `warnings`, `ms`", ADMIN, "/reload only"}),
    .events = EVENTS({"server.loaded",
                      "This mod has a fresh Lua state: at start-up, after a reload, or after it was stopped by force.",
                      FIELDS({"version", SCHEMA_TEXT, "Its id."})}),
    .state_size = sizeof(Reloader),
    .start = start,
    .load = load_first,
    .mend = restart_spoiled_mods,
    .drain = drain,
    .stop = stop,
};
