#include "kernel/version/build.h"

#include "base/json.h"
#include "kernel/version/config.h"
#include "kernel/version/mods.h"
#include "kernel/version/unread.h"

static void check_switchable(Call *call, const char *name, const char *where)
{
    Guess guess = {name};
    EACH_SYSTEM (system, call->version->setup->game_systems) {
        if (text_equal(system->name, name))
            return;
        guess_offer(&guess, system->name);
    }
    version_problem(call->version, "%s: \"%s\" is not a system that can be switched off%s", where, name,
                    guess_hint(call->arena, &guess));
}

static void choose_systems(Call *call, Value running_off)
{
    Version *version = call->version;
    Arena *arena = &version->arena;
    const char *where = config_where(call, "server", "systems_off");
    Value listed = value_get(version_config(version, "server"), "systems_off");
    EACH_ITEM (name, listed)
        check_switchable(call, name->text, where);
    EACH_SYSTEM (system, version->setup->game_systems) {
        bool off = value_lists(listed, system->name);
        for (const char *const *need = system->needs; need && *need && !off; need++) {
            off = !version_has_system(version, *need);
            if (off)
                version_warn(version, "%s: %s is off, because it needs %s, which is off", where, system->name, *need);
        }
        if (off)
            value_push(arena, &version->systems_off, v_text(system->name));
    }
    if (running_off.type == VALUE_NULL)
        return;
    if (!text_equal(json_encode(call->arena, running_off).text, json_encode(call->arena, version->systems_off).text))
        version_warn(version, "%s: systems_off takes effect at the next restart", where);
    version->systems_off = value_copy(arena, running_off);
}

static void declare(Call *call, const System *system, const char *kind, Definition definition)
{
    definition.where = arena_format(call->arena, "the %s system", system->name);
    definition.off = version_has_system(call->version, system->name) ? NULL : system;
    if (!text_equal(kind, "listener"))
        MUST(version_define(call, kind, definition));
    else if (!definition.off)
        version_append(call, kind, definition);
}

static void add_to_command(Call *call, const System *system, const Command *addition)
{
    if (!version_has_system(call->version, system->name))
        return;
    Definition *command = (Definition *)version_find(call->version, "command", addition->name);
    command->args = schema_join(&call->version->arena, command->args, addition->args);
    version_append(call, "addition", (Definition){addition->name, addition->run, .where = system->name});
}

static void declare_system(Call *call, const System *system)
{
    EACH_LISTED (Command, command, system->commands)
        if (command->adds)
            add_to_command(call, system, command);
        else
            declare(call, system, "command",
                    (Definition){command->name, command->run, .args = command->args, .spec = command,
                                 .data = v_text(command->doc)});
    EACH_NAMED (Event, event, system->events)
        declare(call, system, "event", (Definition){event->name, .args = event->fields});
    EACH_NAMED (Listener, listener, system->listeners)
        declare(call, system, "listener", (Definition){listener->name, listener->run});
    EACH_NAMED (Timer, timer, system->timers)
        declare(call, system, "timer", (Definition){timer->name, timer->run, .spec = timer});
    EACH_LISTED (Function, function, system->functions)
        declare(call, system, "function", (Definition){function->name, function->run, .spec = function});
}

static void run_hook(Call *call, const System *system, Handler hook)
{
    if (!hook || !version_has_system(call->version, system->name))
        return;
    call->args = version_config(call->version, system->name);
    Status status = hook(call);
    if (status.error)
        version_problem(call->version, "config/%s.lua:1: %s", system->name, status.error->message);
}

static void load(Call *call, Value running_off)
{
    Version *version = call->version;
    Value broken = V_EMPTY_LIST;
    EACH_SYSTEM (system, version->setup->systems)
        if (system->config && !config_load(call, system->name, system->config))
            value_push(call->arena, &broken, v_text(system->name));
    choose_systems(call, running_off);

    Value limits = version_config(version, "scripts");
    version->limits = (ScriptLimits){.memory_bytes = (size_t)value_int(limits, "memory_mib") << 20,
                                     .call_budget_ms = (int)value_int(limits, "call_budget"),
                                     .load_budget_ms = (int)value_int(limits, "load_budget"),
                                     .ms_per_second = (int)value_int(limits, "time_per_second"),
                                     .storage_bytes = value_int(limits, "storage_mib") << 20};
    version->requests_per_second = value_number(version_config(version, "server"), "requests_per_second");
    EACH_SYSTEM (system, version->setup->systems) {
        declare_system(call, system);
        if (!value_lists(broken, system->name))
            run_hook(call, system, system->configure);
    }
    mods_load(call);
    EACH_SYSTEM (system, version->setup->systems)
        run_hook(call, system, system->link);
    config_check_unused(call);
    unread_check_scripts(call);
}

static Version *version_new(const Setup *setup)
{
    Version *version = NEW(Version);
    version->setup = setup;
    version->systems_off = version->load_order = version->problems = version->warnings = V_EMPTY_LIST;
    return version;
}

static Version *finish(Version *version, Value systems_off)
{
    SCRATCH(scratch);
    version->id = sources_id(&version->arena, version->sources);
    version->watchdog = watchdog_new();
    /* With files missing, whatever else might be said would mislead. */
    if (!version->problems.count)
        load(&(Call){.version = version, .arena = &scratch}, systems_off);
    watchdog_free(version->watchdog);
    version->watchdog = NULL;
    return version;
}

Version *version_build(const Setup *setup, Sources sources, Value systems_off)
{
    Version *version = version_new(setup);
    version->sources = sources_copy(&version->arena, sources, sources);
    return finish(version, systems_off);
}

Version *version_read(const Setup *setup, Value scripts, Value systems_off)
{
    Version *version = version_new(setup);
    version->sources = sources_read(&version->arena, setup, scripts.type == VALUE_NULL, &version->problems);
    if (scripts.type != VALUE_NULL)
        version->sources.scripts = value_copy(&version->arena, scripts);
    return finish(version, systems_off);
}

Version *version_read_config(const Version *old)
{
    SCRATCH(scratch);
    Version *version = version_new(old->setup);
    Value problems = V_EMPTY_LIST;
    version->sources =
        sources_copy(&version->arena, sources_read(&scratch, old->setup, false, &problems), old->sources);
    version->problems = value_copy(&version->arena, problems);
    return finish(version, old->systems_off);
}
