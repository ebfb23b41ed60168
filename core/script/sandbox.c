/* The globals that a script starts with: an allow-list, and safe stand-ins for a few more. */
#include "base/text.h"
#include "script/internal.h"

enum { MAX_PRINTED_LINES = 200 };

static const char *const KEPT_GLOBALS[] = {
    "_G",     "_VERSION", "assert", "error",  "getmetatable", "ipairs", "math",     "next",     "pairs", "rawequal",
    "rawget", "rawlen",   "rawset", "select", "string",       "table",  "tonumber", "tostring", "type",  "utf8",
};

/* Calls the function at `index` with what is above it, leaving what pcall returns from `index` on. */
static bool attempt(lua_State *lua, int index)
{
    Vm *vm = vm_of(lua);
    raise_if_deep(lua);
    int outcome = lua_pcall(lua, lua_gettop(lua) - index, LUA_MULTRET, 0);
    if (outcome == LUA_ERRMEM)
        note_out_of_memory(vm, vm->frame->run->watchdog);
    luaL_checkstack(lua, 2, "too many results");
    raise_if_spent(lua);
    lua_pushboolean(lua, outcome == LUA_OK);
    lua_insert(lua, index);
    return outcome == LUA_OK;
}

static int safe_pcall(lua_State *lua)
{
    luaL_checkany(lua, 1);
    attempt(lua, 1);
    return lua_gettop(lua);
}

/* Lua's own calls the handler where the watchdog's hook is off. This one calls it after unwinding. */
static int safe_xpcall(lua_State *lua)
{
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_insert(lua, 1);
    lua_remove(lua, 3);
    if (!attempt(lua, 2)) {
        lua_pushvalue(lua, 1);
        lua_insert(lua, -2);
        lua_call(lua, 1, 1);
    }
    return lua_gettop(lua) - 1;
}

/* A finalizer would run at any later time, in the middle of someone else's transaction. */
static int safe_setmetatable(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argcheck(lua, lua_istable(lua, 2) || lua_isnil(lua, 2), 2, "nil or table expected");
    if (luaL_getmetafield(lua, 1, "__metatable"))
        return luaL_error(lua, "cannot change a protected metatable");
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        lua_rawget(lua, 2);
        if (!lua_isnil(lua, -1))
            return luaL_error(lua, "__gc is not available to scripts");
    }
    lua_settop(lua, 2);
    lua_setmetatable(lua, 1);
    return 1;
}

static int print(lua_State *lua)
{
    int count = lua_gettop(lua);
    luaL_checkstack(lua, count * 2 + 4, "too many values to print");
    for (int i = 1; i <= count; i++) {
        lua_pushstring(lua, i > 1 ? " " : "");
        push_for_reading(lua, i);
    }
    lua_concat(lua, count * 2);
    Vm *vm = vm_of(lua);
    const char *text = lua_tostring(lua, -1);
    vm->frame->in_lua = false;
    Run *run = vm->frame->run;
    if (!run->printed)
        vm->options.print(vm->options.owner, text);
    else if (run->printed->count < MAX_PRINTED_LINES)
        value_push(run->arena, run->printed,
                   v_text(text_repair(arena_copy(run->arena, text, strnlen(text, VM_MAX_PRINTED_BYTES)))));
    vm->frame->in_lua = true;
    return 0;
}

/* Upvalue 1 holds what each module returned, and itself for a module that is still loading. */
static int require(lua_State *lua)
{
    const char *module = luaL_checkstring(lua, 1);
    int loaded = lua_upvalueindex(1);
    lua_getfield(lua, loaded, module);
    if (lua_rawequal(lua, -1, loaded))
        return luaL_error(lua, "\"%s\" cannot be required: it requires itself, or failed before", module);
    if (!lua_isnil(lua, -1))
        return 1;

    Vm *vm = vm_of(lua);
    const char *path = NULL;
    Value source = V_NULL;
    vm->frame->in_lua = false;
    Status found = vm->options.find_module(vm->frame->run->arena, vm->options.owner, module, &path, &source);
    vm->frame->in_lua = true;
    if (found.error)
        return raise_status(lua, found);
    lua_pushvalue(lua, loaded);
    lua_setfield(lua, loaded, module);
    load_chunk(lua, path, source);
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1))
        lua_pushboolean(lua, true);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, loaded, module);
    return 1;
}

static int unknown_global(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 2);
    return luaL_error(lua, "%s has no meaning here: write text in quotes, as \"%s\", and switches as true or false",
                      name, name);
}

static bool is_kept(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(KEPT_GLOBALS); i++)
        if (text_equal(name, KEPT_GLOBALS[i]))
            return true;
    return false;
}

void sandbox_open(lua_State *lua, const VmOptions *options)
{
    dialect_open_libraries(lua);
    lua_settop(lua, 0);
    lua_getglobal(lua, "_G");
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        if (!is_kept(lua_tostring(lua, -2))) {
            lua_pushnil(lua);
            lua_setglobal(lua, lua_tostring(lua, -3));
        }
    }
    lua_getglobal(lua, "string");
    lua_pushnil(lua);
    lua_setfield(lua, -2, "dump");

    lua_getglobal(lua, "math");
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, options->seed);
    lua_call(lua, 1, 0);

    lua_register(lua, "pcall", safe_pcall);
    lua_register(lua, "xpcall", safe_xpcall);
    lua_register(lua, "setmetatable", safe_setmetatable);
    if (options->print)
        lua_register(lua, "print", print);
    if (options->find_module) {
        lua_newtable(lua);
        push_api(lua);
        lua_setfield(lua, -2, "gristmill");
        lua_pushcclosure(lua, require, 1);
        lua_setglobal(lua, "require");
    }
    if (options->strict_globals) {
        lua_newtable(lua);
        lua_pushcfunction(lua, unknown_global);
        lua_setfield(lua, -2, "__index");
        lua_setmetatable(lua, 1);
    }
    lua_settop(lua, 0);
}
