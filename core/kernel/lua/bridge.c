#include "kernel/lua/bridge.h"

#include "base/log.h"
#include "kernel/host.h"
#include "kernel/lua/callbacks.h"

static const Rate LOG_LINES = {10, 200};

/* The caller may catch an error with pcall, and must not leave the other mod's work half done. */
static Status call_across(NativeCall *native)
{
    Call call = *(const Call *)native->context;
    call.mod = vm_owner(native->vm);
    Savepoint savepoint = call.tx ? tx_savepoint(call.tx) : NULL;
    Status status = script_call(&call, native->data, native->args, &native->result);
    if (status.error && call.tx)
        tx_rollback_to(call.tx, savepoint);
    return status;
}

static const char *shown_name(Call *call, const Function *function)
{
    return arena_format(call->arena, "%s%s", strchr(function->name, ':') ? "" : "gm.", function->name);
}

static Status check_phase(Call *call, const Function *function)
{
    const System *off =
        call->version->systems_off.count ? version_find(call->version, "function", function->name)->off : NULL;
    const char *complaint = NULL;
    if (off)
        complaint = arena_format(call->arena, "needs the %s system, which is off", off->name);
    else if (function->phase == PHASE_LOAD && call->host)
        complaint = "defines something, so call it at the top of a file and not inside a handler";
    else if (function->phase >= PHASE_READ && !call->host)
        complaint = "cannot be used while the mod is loading; call it inside a command, listener or timer";
    else if (function->phase == PHASE_WRITE && call->tx->read_only)
        complaint = "changes something, and a screen may only read; do it in a command";
    else if (function->phase == PHASE_WRITE && mod_tally(call, call->mod)->written_bytes > SCRIPT_MAX_WRITTEN_BYTES)
        complaint = "is refused: a mod may write at most 4 MiB in one transaction";
    else if (!call->host && call->version->arena.used_bytes > SCRIPT_MAX_DEFINED_BYTES)
        complaint = "is refused: too much has been defined";
    return complaint ? mistake(call, "%s %s", shown_name(call, function), complaint) : OK;
}

static bool precedes_function(const Schema *param)
{
    EACH_NAMED (Schema, later, param + 1)
        if (later->type == SCHEMA_FUNCTION)
            return true;
    return false;
}

static Status name_arguments(Call *call, const Function *function, Value given)
{
    uint32_t used = 0;
    call->args = V_EMPTY_MAP;
    EACH_NAMED (Schema, param, function->params) {
        Value value = value_at(given, used);
        /* Options that come before a function may be left out. */
        if (value.type == VALUE_FUNCTION && precedes_function(param) && !schema_is_required(param))
            value = V_NULL;
        else
            used++;
        Status status = schema_check(call->arena, param, param->name, &value);
        if (status.error && text_equal(param->name, "self"))
            return mistake(call, "call %s with a colon, on a %s", function->name, param->type_name);
        if (status.error)
            return mistake(call, "%s: %s", shown_name(call, function), status.error->message);
        value_add(call->arena, &call->args, param->name, value);
    }
    for (uint32_t extra = used; extra < given.count; extra++)
        if (given.items[extra].type != VALUE_NULL)
            return mistake(call, "%s takes %u arguments, not %u", shown_name(call, function), used, given.count);
    return OK;
}

static Status run_in_transaction(Call *call, const Function *function)
{
    size_t before = call->tx->written_bytes;
    TRY(call_attempt(call, function->run));
    mod_tally(call, call->mod)->written_bytes += call->tx->written_bytes - before;
    return OK;
}

static Status call_function(NativeCall *native)
{
    const Function *function = native->data;
    Call call = *(const Call *)native->context;
    call.mod = vm_owner(native->vm);
    call.data = function->data;
    call.result = V_NULL;
    TRY(check_phase(&call, function));
    TRY(name_arguments(&call, function, native->args));
    TRY(call.tx ? run_in_transaction(&call, function) : function->run(&call));
    native->result = call.result;
    return OK;
}

static Status find_module(Arena *arena, void *owner, const char *module, const char **path, Value *source)
{
    const Mod *mod = owner;
    char *stem =
        arena_text(arena, text_shorten(arena, text_repair(arena_copy(arena, module, strnlen(module, 400))), 200));
    for (char *dot = stem; (dot = strchr(dot, '.'));)
        *dot = '/';
    const char *candidates[] = {arena_format(arena, "%s.lua", stem), arena_format(arena, "%s/init.lua", stem)};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        *source = mod_file(arena, mod, candidates[i]);
        *path = arena_format(arena, "scripts/%s/%s", mod->name, candidates[i]);
        if (source->type != VALUE_NULL)
            return OK;
    }
    return fail(arena, "script_error", "there is no scripts/%s/%s%s", mod->name, candidates[0],
                map_get(&mod->version->mods, module) ? "; for another mod, use gm.import" : "");
}

void script_log(Mod *mod, const char *level, const char *text)
{
    if (!bucket_take(&mod->log_rate, LOG_LINES, monotonic_ms()))
        return;
    SCRATCH(arena);
    bool last = bucket_left(&mod->log_rate, LOG_LINES, monotonic_ms()) < 1;
    log_record(level, V_MAP({"mod", v_text(mod->name)}), "[%s] %s%s", mod->name,
               text_repair(arena_copy(&arena, text, strnlen(text, 2000))),
               last ? " (this mod logs too much, so lines are being dropped)" : "");
}

static void print(void *mod, const char *text)
{
    script_log(mod, "info", text);
}

static void define(Vm *vm, const Function *function)
{
    vm_define(vm, function->name, call_function, function, function->takes_children ? "children" : NULL);
}

void bridge_open(Mod *mod)
{
    const Version *version = mod->version;
    Chance chance = version->setup->seed ? chance_seeded(version->setup->seed) : chance_new();
    mod->vm = vm_new((VmOptions){.memory_bytes = version->limits.memory_bytes,
                                 .owner = mod,
                                 .find_module = find_module,
                                 .print = print,
                                 .call_across = call_across,
                                 .seed = (uint32_t)chance_next(&chance)});
    EACH_DEFINITION (definition, version, "function")
        define(mod->vm, definition->spec);
}

void bridge_share(const Version *version, const Function *method)
{
    MAP_EACH (entry, &version->mods) {
        const Mod *mod = entry->value;
        if (mod->vm && !vm_is_stopped(mod->vm))
            define(mod->vm, method);
    }
}

void bridge_reattach(Mod *mod)
{
    EACH_DEFINITION (definition, mod->version, "function")
        if (definition->mod)
            define(mod->vm, definition->spec);
}
