/* Calls from Lua into C. */
#include "script/internal.h"

/* What native functions may allocate for one handler, which lasts until that handler ends. */
enum { MAX_SCRATCH_BYTES = 128 << 20, MAX_ARGUMENTS = 32 };

typedef struct Native {
    NativeFunction function;
    const void *data;
    const char *children_key;
} Native;

int raise_status(lua_State *lua, Status status)
{
    const Error *error = status.error;
    if (error->refusal) {
        Value object =
            V_MAP({"code", v_text(error->code)}, {"message", v_text(error->message)}, {"details", error->details});
        object.class_number = class_number("Refusal");
        value_write(lua, object);
    } else {
        char where[WHERE_BYTES] = "";
        find_where(lua, where);
        lua_pushfstring(lua, "%s%s%s", where, where[0] ? ": " : "", error->message);
    }
    return lua_error(lua);
}

static int64_t count_parts(Value value)
{
    int64_t count = 1;
    EACH_ITEM (item, value)
        count += count_parts(*item);
    EACH_ENTRY (entry, value)
        count += count_parts(entry->value);
    return count;
}

static Status call_native(lua_State *lua, Vm *vm, const Native *native, Value *result)
{
    Run *run = vm->frame->run;
    if (run->arena->used_bytes - run->watchdog->scratch_base > MAX_SCRATCH_BYTES || lua_gettop(lua) > MAX_ARGUMENTS)
        return fail(run->arena, "script_error", "too much data was passed to or from the server in one call");
    NativeCall call = {.vm = vm, .context = run->context, .data = native->data, .args = V_EMPTY_LIST};
    Reading reading = {
        .run = run, .children_key = native->children_key, .for_native = native->function != vm->options.call_across};
    for (int i = 1; i <= lua_gettop(lua); i++) {
        Value arg;
        Status read = value_read(lua, i, &reading, &arg);
        if (read.error)
            return fail(run->arena, "script_error", "cannot pass %s", read.error->message);
        value_push(run->arena, &call.args, arg);
    }
    if (run->loading)
        identify_functions(call.args, V_NULL);
    Status status = native->function(&call);
    *result = call.result;
    if (run->work) {
        run->work->native_calls++;
        run->work->values += (int64_t)reading.parts + count_parts(call.result);
    }
    return status;
}

static int call_from_lua(lua_State *lua, const Native *native)
{
    Vm *vm = vm_of(lua);
    Frame *frame = vm->frame;
    raise_if_spent(lua);
    raise_if_deep(lua);
    /* Enough to read any value, since growing the stack later could raise through native code. */
    luaL_checkstack(lua, 4 * VALUE_MAX_DEPTH, "calls are nested too deeply");
    Value result = V_NULL;
    frame->in_lua = false;
    FENCE();
    Status status = call_native(lua, vm, native, &result);
    /* A hook that the native function ran may have got this same state abandoned. */
    if (vm->abandoned)
        siglongjmp(frame->escape, 1);
    profile_sample(lua);
    FENCE();
    frame->in_lua = true;
    if (status.error) {
        frame->native_error = status.error;
        raise_if_spent(lua);
        return raise_status(lua, status);
    }
    value_write(lua, result);
    return 1;
}

static int native_trampoline(lua_State *lua)
{
    return call_from_lua(lua, lua_touserdata(lua, lua_upvalueindex(1)));
}

static int foreign_trampoline(lua_State *lua)
{
    return call_from_lua(lua, &(Native){vm_of(lua)->options.call_across, lua_touserdata(lua, lua_upvalueindex(1))});
}

void push_foreign_functions(lua_State *lua)
{
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "foreign functions");
}

void push_foreign_function(lua_State *lua, const ScriptFunction *function)
{
    push_foreign_functions(lua);
    lua_pushlightuserdata(lua, (void *)function);
    lua_rawget(lua, -2);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushlightuserdata(lua, (void *)function);
        lua_pushcclosure(lua, foreign_trampoline, 1);
        lua_pushlightuserdata(lua, (void *)function);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_remove(lua, -2);
}

void push_api(lua_State *lua)
{
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "gristmill");
}

void vm_define(Vm *vm, const char *name, NativeFunction function, const void *data, const char *children_key)
{
    lua_State *lua = vm->lua;
    int top = lua_gettop(lua);
    const char *split = strpbrk(name, ".:");
    const char *group = split ? arena_copy(&vm->arena, name, (size_t)(split - name)) : NULL;
    if (split && *split == ':') {
        push_class(lua, class_number(group));
        lua_getfield(lua, -1, "__index");
    } else {
        push_api(lua);
        if (group)
            luaL_getsubtable(lua, -1, group);
    }
    Native *native = lua_newuserdata(lua, sizeof *native);
    *native = (Native){.function = function, .data = data, .children_key = children_key};
    lua_pushcclosure(lua, native_trampoline, 1);
    lua_setfield(lua, -2, split ? split + 1 : name);
    lua_settop(lua, top);
}
