#include "kernel/lua/callbacks.h"

#include "kernel/host.h"
#include "kernel/lua/budgets.h"
#include "kernel/lua/runaways.h"

/* A player's request is turned away before its first call into the mod, and never between two. Listeners, which have
 * a depth, are admitted as their event is delivered. */
static Status admit_request(Call *call, Mod *mod)
{
    Tally *tally = mod_tally(call, mod);
    if (!call->turn->request || !call->player || call->depth || call->mod || tally->admitted)
        return OK;
    tally->admitted = !vm_is_stopped(mod->vm) && budget_admit(call, mod);
    return tally->admitted ? OK : refusal_busy(call->arena);
}

static Status run_function(Call *call, const ScriptFunction *function, Value args, bool gives_argument, Value *result)
{
    Mod *mod = vm_owner(function->vm);
    Version *version = mod->version;
    if (!call->host) {
        Run run = {.arena = call->arena,
                   .watchdog = version->watchdog,
                   .budget_ms = version->limits.load_budget_ms,
                   .context = call,
                   .loading = true,
                   .gives_argument = gives_argument};
        return vm_call(function, &run, args, result);
    }
    Tally *tally = mod_tally(call, mod);
    int budget_ms = version->limits.call_budget_ms;
    if (tally->ms > budget_ms)
        return fail(call->arena, "script_budget", "%s: not run, since its mod has had its %d ms in this transaction",
                    function->where, budget_ms);
    /* A call from inside a script is part of that script's time. */
    bool outermost = !call->mod && !vm_is_stopped(function->vm);
    if (outermost)
        TRY(runaway_check(call, function));
    TRY(admit_request(call, mod));
    Run run = {.arena = call->arena, .watchdog = call->host->watchdog, .budget_ms = budget_ms, .context = call};
    run.gives_argument = gives_argument;
    run.work = budget_meter(call->host)->on ? &tally->work : NULL;
    Status status = vm_call(function, &run, args, result);
    version->spoiled |= vm_is_spoiled(function->vm);
    if (outermost) {
        tally->ms += run.spent_ms;
        budget_charge_call(call, function, run.spent_ms);
        runaway_note(call, function, status);
    }
    return status;
}

Status script_call(Call *call, const ScriptFunction *function, Value args, Value *result)
{
    return run_function(call, function, args, false, result);
}

Status script_call_editing(Call *call, const ScriptFunction *function, Value args, Value *result)
{
    return run_function(call, function, args, true, result);
}

Status script_attach(Call *call, const char *kind, const char *name, const ScriptFunction *function)
{
    int count = 0;
    for (const Definition *other = version_find(call->version, kind, name); other; other = other->next)
        count += other->mod == call->mod;
    if (count >= SCRIPT_MAX_ATTACHED)
        return mistake(call, "a mod may have at most %d %ss for \"%s\"; have one that loops over a list",
                       SCRIPT_MAX_ATTACHED, kind, name);
    version_append(call, kind, (Definition){name, .function = function, .data = arg(call, "options")});
    return OK;
}
