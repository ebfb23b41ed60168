#include "kernel/lua/budgets.h"

#include "kernel/lua/backlog.h"
#include "kernel/lua/draws.h"
#include "kernel/lua/faults.h"

#include <stdio.h>

typedef struct Budgets {
    Limiter players, mods;
    Meter meter;
} Budgets;

static const Table USAGE = {"mod_usage", 1}; /* mod → {bytes, timers} */

/* In milliseconds. */
static Rate share(const Host *host)
{
    double per_second = host->version->limits.ms_per_second;
    return (Rate){.per_second = per_second, .burst = per_second * 8};
}

static bool has_time(Host *host, const Limiter *limiter, const char *name)
{
    Bucket *bucket = map_get(&limiter->buckets, name);
    return !bucket || bucket_left(bucket, share(host), clock_steady_ms(&host->clock)) > 0;
}

static Budgets *budgets_of(const Host *host)
{
    return host_state(host, &SCRIPTS_SYSTEM);
}

void budget_charge(Host *host, const char *mod, const char *player, double ms)
{
    /* Under a frozen clock no share would ever refill. */
    if ((!mod && !player) || host->clock.frozen)
        return;
    int64_t now_ms = clock_steady_ms(&host->clock);
    Budgets *budgets = budgets_of(host);
    Bucket *bucket = limiter_bucket(mod ? &budgets->mods : &budgets->players, mod ? mod : player, share(host), now_ms);
    bucket_left(bucket, share(host), now_ms);
    bucket->spent += ms;
    /* A reply takes several passes of the loop to become durable, and must not meet a slow timer in each. */
    Mod *slow = mod && ms * 2 >= host->version->limits.call_budget_ms ? map_get(&host->version->mods, mod) : NULL;
    if (slow)
        slow->pauses_until_ms = now_ms + (int64_t)ms;
}

Status budget_check_player(Call *call)
{
    if (!call->player || has_time(call->host, &budgets_of(call->host)->players, call->player))
        return OK;
    return refusal_busy(call->arena);
}

bool budget_mod_may_run(Host *host, const Mod *mod)
{
    return !mod || (!vm_is_stopped(mod->vm) && clock_steady_ms(&host->clock) >= mod->pauses_until_ms &&
                    has_time(host, &budgets_of(host)->mods, mod->name));
}

/* A mod's commands, hooks and listeners run as guests in transactions that others pay for, so a crowd who each stay
 * within their own share could still give one slow mod the whole loop. That time has a bucket of its own. It holds
 * only one call's worth, since a crowd's requests arrive in one pass of the loop and bystanders wait for all that it
 * lets through. Calls in a row for one player count once: that player's own share already holds them back, and they
 * must not be able to close a mod to the rest. */
static Rate guest_share(const Version *version)
{
    return (Rate){.per_second = version->limits.ms_per_second, .burst = version->limits.call_budget_ms};
}

Meter *budget_meter(const Host *host)
{
    return &budgets_of(host)->meter;
}

double work_estimate_ms(Work work)
{
    return ((double)work.instructions * 20 + (double)work.native_calls * 5000 + (double)work.values * 500) / 1e6;
}

static void note_work(Call *call, Mod *mod, const ScriptFunction *function)
{
    Meter *meter = budget_meter(call->host);
    Work work = mod_tally(call, mod)->work;
    if (!meter->on || work_estimate_ms(work) <= work_estimate_ms(meter->heaviest))
        return;
    meter->heaviest = work;
    snprintf(meter->where, sizeof meter->where, "%s", function->where);
}

void budget_charge_call(Call *call, const ScriptFunction *function, int ms)
{
    Mod *mod = vm_owner(function->vm);
    mod->spent_ms += ms;
    note_work(call, mod, function);
    if (!ms || call->turn->payer == mod || call->host->clock.frozen)
        return;
    if (ms >= mod->slowest_ms) {
        mod->slowest_ms = ms;
        mod->slowest = function->where;
    }
    if (text_equal(mod->last_player, call->player))
        return;
    TEXT_STORE(mod->last_player, call->player ? call->player : "");
    Rate rate = guest_share(call->version);
    /* As of when the call began, since the share refills while it runs. */
    bucket_left(&mod->guest_time, rate, MAX(mod->guest_time.at_ms, clock_steady_ms(&call->host->clock) - ms));
    mod->latest_ms = MIN(ms, call->version->limits.call_budget_ms);
    mod->guest_time.spent += mod->latest_ms;
}

bool budget_admit(Call *call, Mod *mod)
{
    Rate rate = guest_share(call->version);
    /* An event loses nothing by waiting, so it does so unless half of another such call would fit. */
    int needed_ms = call->depth ? mod->latest_ms / 2 : 0;
    if (call->turn->payer == mod ||
        bucket_left(&mod->guest_time, rate, clock_steady_ms(&call->host->clock)) >= needed_ms)
        return true;
    mod->throttled++;
    fault_warn(call->host, mod->slowest,
               arena_format(call->arena,
                            "this has taken %d ms, and the mod %s is over its share of %d ms a second, so its events "
                            "wait and its commands are refused as busy",
                            mod->slowest_ms, mod->name, call->version->limits.ms_per_second));
    return false;
}

Status budget_describe(Call *call, const Mod *mod, Value *fields)
{
    int64_t waiting;
    TRY(backlog_count(call, mod, &waiting));
    value_add(call->arena, fields, "throttled", v_int(mod->throttled));
    value_add(call->arena, fields, "slowest", v_text(mod->throttled ? mod->slowest : NULL));
    value_add(call->arena, fields, "waiting_events", v_int(waiting));
    return OK;
}

Status budget_storage_used(Call *call, const char *mod, Value *used)
{
    return tx_get(call->tx, &USAGE, mod, used);
}

Status budget_charge_storage(Call *call, const char *mod, int64_t bytes, int timers)
{
    if (!mod || (!bytes && !timers))
        return OK;
    Value used;
    TRY(budget_storage_used(call, mod, &used));
    int64_t total_bytes = value_int(used, "bytes") + bytes, total_timers = value_int(used, "timers") + timers;
    if (call->mod && bytes > 0 && total_bytes > call->version->limits.storage_bytes)
        return mistake(call, "%s has filled its %d MiB of storage; delete something, or raise scripts.storage_mib", mod,
                       (int)(call->version->limits.storage_bytes >> 20));
    if (call->mod && timers > 0 && total_timers > MOD_MAX_TIMERS)
        return mistake(call, "a mod may have at most %d timers and HTTP requests waiting", MOD_MAX_TIMERS);
    return tx_put(call->tx, &USAGE, mod, V_MAP({"bytes", v_int(total_bytes)}, {"timers", v_int(total_timers)}));
}

static void stop(Host *host)
{
    limiter_free(&budgets_of(host)->players);
    limiter_free(&budgets_of(host)->mods);
}

const System SCRIPTS_SYSTEM = {
    "scripts",
    .timers = TIMERS({.name = BACKLOG_TIMER, .run = backlog_deliver}),
    .tables = TABLES(&USAGE, &BACKLOGS, &HELD_DRAWS),
    .config = OF(
        SCHEMA_RECORD,
        .fields = FIELDS(
            {"watch", SCHEMA_BOOL, "Reload when a script or config file is saved.", DEFAULT_BOOL(true)},
            {"memory_mib", SCHEMA_INT, "The memory that each mod may use.", 1, 4096, DEFAULT_INT(64)},
            {"storage_mib", SCHEMA_INT, "What each mod may keep in the store.", 1, 262144, DEFAULT_INT(1024)},
            {"call_budget", SCHEMA_DURATION, "Processor time for one call into a mod.", 5, 5000, DEFAULT_TEXT("50ms")},
            {"load_budget", SCHEMA_DURATION, "Processor time for one mod to load.", 5, 30000, DEFAULT_TEXT("500ms")},
            {"time_per_second", SCHEMA_DURATION,
             "Processor time a second for each player's requests, for each mod's timers and screen updates, and for "
             "each "
             "mod's commands, hooks and listeners, whoever sets them off.",
             1, 1000, DEFAULT_TEXT("250ms")},
            {"http_hosts", SCHEMA_LIST,
             "Where mods may send HTTP requests: `\"host\"`, or `\"host:port\"` for an unusual port.",
             .of = OF(SCHEMA_LINE, .max = 260), DEFAULT_EMPTY})),
    .state_size = sizeof(Budgets),
    .stop = stop,
    .forget_player = draws_forget_player,
};
