#include "script/internal.h"

#include <lualib.h>

#ifndef GRISTMILL_LUAJIT

const char *vm_dialect(void)
{
    return LUA_RELEASE;
}

void dialect_open_libraries(lua_State *lua)
{
    static const luaL_Reg LIBRARIES[] = {
        {"_G", luaopen_base},   {"string", luaopen_string}, {"table", luaopen_table},
        {"math", luaopen_math}, {"utf8", luaopen_utf8},
    };
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++)
        luaL_requiref(lua, LIBRARIES[i].name, LIBRARIES[i].func, true);
}

#else

#include <luajit.h>

const char *vm_dialect(void)
{
    return LUAJIT_VERSION;
}

void luaL_getsubtable(lua_State *lua, int index, const char *name)
{
    luaL_findtable(lua, index, name, 0);
}

void luaL_tolstring(lua_State *lua, int index, size_t *size)
{
    lua_getfield(lua, LUA_REGISTRYINDEX, "tostring");
    lua_pushvalue(lua, index);
    lua_call(lua, 1, 1);
    luaL_checklstring(lua, -1, size);
}

static int call_guarded(lua_State *lua)
{
    raise_if_deep(lua);
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* LuaJIT does not count nested C calls, so a function that calls back into scripts could overflow the C stack. */
static void guard(lua_State *lua, const char *library, const char *name)
{
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    ASSERT(lua_tocfunction(lua, -1));
    lua_pushcclosure(lua, call_guarded, 1);
    lua_setfield(lua, -2, name);
}

void dialect_open_libraries(lua_State *lua)
{
    static const lua_CFunction LIBRARIES[] = {luaopen_base, luaopen_string, luaopen_table, luaopen_math};
    static const char FROM_5_4[] =
        "local select = select table.unpack = unpack function table.pack(...) return { n = select('#', ...), ... } end "
        "table.foreach, table.foreachi, table.getn, table.maxn = nil";
    for (size_t i = 0; i < COUNT_OF(LIBRARIES); i++) {
        lua_pushcfunction(lua, LIBRARIES[i]);
        lua_call(lua, 0, 0);
    }
    /* Compiled code runs no hooks, so the watchdog could not interrupt it. */
    luaJIT_setmode(lua, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_OFF);
    ASSERT(luaL_dostring(lua, FROM_5_4) == 0);
    lua_getglobal(lua, "tostring");
    lua_setfield(lua, LUA_REGISTRYINDEX, "tostring");
    guard(lua, "string", "gsub");
    guard(lua, "string", "format");
    guard(lua, "table", "sort");
}

#endif
