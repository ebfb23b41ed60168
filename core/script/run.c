/* Calls from C into Lua, and what becomes of their errors. */
#include "base/text.h"
#include "script/internal.h"

#include <stdio.h>

enum { INSTRUCTIONS_PER_COUNT = 100, MAX_SHOWN_BYTES = 32 * 1024 };

#define TYPED_PATH "typed.lua"

/* A call to `function`, or else a file to compile and perhaps run. */
typedef struct Task {
    const ScriptFunction *function;
    Value args;
    const char *path;
    Value source;
    bool compile_only;
    bool typed, as_text; /* for vm_eval */
} Task;

void find_where(lua_State *lua, char where[WHERE_BYTES])
{
    lua_Debug level;
    for (int depth = 0; depth < 50 && lua_getstack(lua, depth, &level); depth++) {
        if (lua_getinfo(lua, "Sl", &level) && level.currentline > 0) {
            snprintf(where, WHERE_BYTES, "%s:%d", level.source + 1, level.currentline);
            return;
        }
    }
}

const char *vm_where(Arena *arena, Vm *vm)
{
    char where[WHERE_BYTES] = "";
    find_where(vm->lua, where);
    return arena_text(arena, where);
}

void raise_if_spent(lua_State *lua)
{
    Frame *frame = vm_of(lua)->frame;
    const Watchdog *watchdog = frame->run->watchdog;
    if (!watchdog_expired(watchdog) && !watchdog->exceeded_bytes)
        return;
    if (!frame->where[0])
        find_where(lua, frame->where);
    lua_pushnil(lua);
    lua_error(lua);
}

void note_out_of_memory(Vm *vm, Watchdog *watchdog)
{
    vm->ran_out = true;
    watchdog->exceeded_bytes = vm->options.memory_bytes;
}

void raise_if_deep(lua_State *lua)
{
    if (vm_of(lua)->frame->run->watchdog->stack_base - (uintptr_t)__builtin_frame_address(0) > MAX_C_STACK_BYTES)
        luaL_error(lua, "C stack overflow");
}

static int note_where(lua_State *lua)
{
    Frame *frame = vm_of(lua)->frame;
    if (!frame->where[0])
        find_where(lua, frame->where);
    if (text_equal(class_of(lua, 1), "Refusal"))
        return 1;
    frame->in_lua = false;
    FENCE();
    traceback_take(lua, frame);
    FENCE();
    frame->in_lua = true;
    return 1;
}

static bool can_leave(lua_State *lua, int index)
{
    Frame *frame = vm_of(lua)->frame;
    luaL_checkstack(lua, 4 * VALUE_MAX_DEPTH, "too many results");
    frame->in_lua = false;
    FENCE();
    bool readable = !value_read(lua, index, &(Reading){frame->run}, &(Value){0}).error;
    FENCE();
    frame->in_lua = true;
    return readable;
}

/* Calls the chunk that is at index 2, and leaves one result. */
static int run_typed(lua_State *lua, bool as_text)
{
    push_api(lua);
    lua_call(lua, 1, LUA_MULTRET);
    int count = lua_gettop(lua) - 1;
    if (!count || (count == 1 && !as_text && can_leave(lua, 2)))
        return count;
    luaL_checkstack(lua, 2 * count, "too many results");
    for (int i = 0; i < count; i++) {
        char text[MAX_SHOWN_BYTES];
        inspect(lua, 2 + i, text, sizeof text);
        lua_pushstring(lua, i ? ", " : "");
        lua_pushstring(lua, text);
    }
    lua_concat(lua, 2 * count);
    return 1;
}

int run_task(lua_State *lua)
{
    const Task *task = lua_touserdata(lua, 1);
    if (task->function)
        lua_rawgeti(lua, LUA_REGISTRYINDEX, task->function->reference);
    else
        load_chunk(lua, task->path, task->source);
    if (task->compile_only)
        return 0;
    if (task->typed)
        return run_typed(lua, task->as_text);
    luaL_checkstack(lua, (int)task->args.count, "too many arguments");
    EACH_ITEM (arg, task->args)
        value_write(lua, *arg);
    bool gives_argument = vm_of(lua)->frame->run->gives_argument;
    if (gives_argument) {
        luaL_checkstack(lua, 2, "too many arguments");
        lua_newtable(lua);
        lua_pushvalue(lua, -(int)task->args.count - 1);
        lua_setfield(lua, -2, "argument");
        lua_insert(lua, -(int)task->args.count - 2);
    }
    lua_call(lua, (int)task->args.count, 1);
    if (gives_argument)
        lua_setfield(lua, -2, "returned");
    return 1;
}

static bool starts_with_place(const char *message)
{
    const char *suffix = strstr(message, ".lua:");
    return suffix && (size_t)(suffix - message) <= strcspn(message, ":") && suffix[5] >= '0' && suffix[5] <= '9';
}

static Status describe_error(Frame *frame, const char *where)
{
    lua_State *lua = frame->vm->lua;
    Arena *arena = frame->run->arena;
    if (lua_type(lua, -1) == LUA_TSTRING) {
        const char *message = lua_tostring(lua, -1);
        if (starts_with_place(message))
            return fail(arena, "script_error", "%.1000s", message);
        return fail(arena, "script_error", "%s: %.1000s", where, message);
    }
    Value raised = V_NULL;
    bool readable = !value_read(lua, -1, &(Reading){frame->run}, &raised).error;
    const char *code = value_text(raised, "code"), *message = value_text(raised, "message");
    if (!readable || !value_is(raised, "Refusal") || !code || !message)
        return fail(arena, "script_error", "%s: raised %s as an error", where, value_describe(arena, raised));
    if (!text_is_name(code) || text_equal(code, "pending") || text_starts(code, "script_"))
        return fail(arena, "script_error", "%s: a refusal cannot have the code \"%.64s\"; choose another", where, code);
    Error *error = ARENA_NEW(arena, Error);
    *error = (Error){code, message, value_get(raised, "details"), true};
    return status_of(error);
}

/* The result or the error is on top of the stack, unless the state was abandoned. */
static Status read_outcome(Frame *frame, int outcome, const char *start, Value *result)
{
    Run *run = frame->run;
    Vm *vm = frame->vm;
    Watchdog *watchdog = run->watchdog;
    const char *where = frame->where[0] ? frame->where : start;
    if (outcome == LUA_ERRMEM)
        note_out_of_memory(vm, watchdog);
    if (vm->abandoned)
        return fail(run->arena, "script_budget",
                    "%s: this ran for more than %d ms, and was stopped inside a library call such as a string pattern "
                    "or a sort",
                    start, watchdog->budget_ms);
    if (watchdog->exceeded_bytes)
        return fail(run->arena, "script_budget", "%s: used more than the limit of %zu MiB of memory", where,
                    watchdog->exceeded_bytes >> 20);
    Status read = outcome == LUA_OK && result ? value_read(vm->lua, -1, &(Reading){run}, result) : OK;
    if ((outcome != LUA_OK || read.error) && watchdog_expired(watchdog))
        return fail(run->arena, "script_budget", "%s: ran for more than the limit of %d ms", where,
                    watchdog->budget_ms);
    if (outcome != LUA_OK)
        return describe_error(frame, where);
    return read.error ? fail(run->arena, "script_error", "%s: cannot return %s", start, read.error->message) : OK;
}

static void count_instructions(lua_State *lua, lua_Debug *position)
{
    vm_of(lua)->frame->run->work->instructions += INSTRUCTIONS_PER_COUNT;
}

/* The watchdog replaces this hook with its own once the time is up, and again at each tick after that. */
static void reset_hook(lua_State *lua, const Frame *frame)
{
    bool counts = frame && frame->run->work;
    lua_sethook(lua, counts ? count_instructions : NULL, counts ? LUA_MASKCOUNT : 0, INSTRUCTIONS_PER_COUNT);
}

static int call_protected(Frame *frame)
{
    lua_State *lua = frame->vm->lua;
    if (sigsetjmp(frame->escape, 0)) {
        frame->vm->abandoned = frame->vm->spoiled = true;
        return LUA_ERRRUN;
    }
    frame->in_lua = true;
    int outcome = lua_pcall(lua, 1, 1, -3);
    frame->in_lua = false;
    return outcome;
}

static void clean_up(Vm *vm, int top)
{
    reset_hook(vm->lua, NULL);
    lua_settop(vm->lua, top);
    size_t half = vm->options.memory_bytes / 2;
    if (vm->ran_out && vm->used_bytes > half) {
        lua_gc(vm->lua, LUA_GCCOLLECT, 0);
        vm->spoiled |= vm->used_bytes > half;
    }
    vm->ran_out = false;
}

/* Every way into Lua. Calls nest when a native function runs a script, even one in the same Vm, so each has a Frame,
 * and the watchdog sees only the innermost. The budgets belong to the outermost: a mod gains no time by calling
 * through another. The watchdog may jump straight back into call_protected, after which the state is never touched
 * again, not even to clear its stack. */
static Status enter(Vm *vm, Run *run, Task *task, Value *result)
{
    const char *start = task->function ? task->function->where : arena_format(run->arena, "%s:1", task->path);
    if (result)
        *result = V_NULL;
    if (vm->abandoned)
        return fail(run->arena, "script_budget", "%s: not run, since its mod had to be stopped", start);
    Watchdog *watchdog = run->watchdog;
    Frame frame = {.vm = vm, .run = run, .outer = watchdog->top, .function = (ScriptFunction *)task->function},
          *reentered = vm->frame;
    if (!frame.outer) {
        watchdog->spent_ms = watchdog->grace_spent_ms = 0;
        watchdog->budget_ms = run->budget_ms;
        watchdog->exceeded_bytes = 0;
        watchdog->work = run->work;
        watchdog->scratch_base = run->arena->used_bytes;
        watchdog->stack_base = (uintptr_t)__builtin_frame_address(0);
    }
    run->work = watchdog->work;
    vm->calls += !reentered;
    int top = lua_gettop(vm->lua);
    /* Without a frame the memory cap is off, so neither these pushes nor reading the result can raise. */
    vm->frame = NULL;
    lua_pushcfunction(vm->lua, note_where);
    lua_pushcfunction(vm->lua, run_task);
    lua_pushlightuserdata(vm->lua, task);
    if (run->work)
        reset_hook(vm->lua, &frame);
    vm->frame = watchdog->top = &frame;
    int outcome = call_protected(&frame);
    vm->frame = NULL;
    Status status = with_traceback(run->arena, read_outcome(&frame, outcome, start, result), frame.traceback);
    if (run->loading && result && !status.error)
        identify_functions(*result, task->args);
    watchdog->top = frame.outer;
    if (!run->loading)
        profile_finish(&frame);
    if (!vm->abandoned)
        clean_up(vm, top);
    if (reentered && run->work && !vm->abandoned)
        reset_hook(vm->lua, reentered);
    vm->frame = reentered;
    run->spent_ms = watchdog->spent_ms;
    return status;
}

Status vm_check_syntax(Vm *vm, Run *run, const char *path, Value source)
{
    if (has_compiled(path, source))
        return OK;
    return enter(vm, run, &(Task){.path = path, .source = source, .compile_only = true}, NULL);
}

Status vm_run_file(Vm *vm, Run *run, const char *path, Value source, Value *result)
{
    return enter(vm, run, &(Task){.path = path, .source = source}, result);
}

Status vm_call(const ScriptFunction *function, Run *run, Value args, Value *result)
{
    return enter(function->vm, run, &(Task){function, args}, result);
}

Status vm_eval(Vm *vm, Run *run, const char *code, bool as_text, Value *result)
{
    Value source = v_text(arena_format(run->arena, "local gm = ... return %s", code));
    if (vm_check_syntax(vm, run, TYPED_PATH, source).error)
        source = v_text(arena_format(run->arena, "local gm = ...; %s", code));
    return enter(vm, run, &(Task){.path = TYPED_PATH, .source = source, .typed = true, .as_text = as_text}, result);
}
