/* What differs between Lua 5.4 and LuaJIT. The rest of this layer is written against 5.4's C API. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

/* The base library and those that scripts may have, before the sandbox prunes them. May raise. */
void dialect_open_libraries(lua_State *lua);

#ifdef GRISTMILL_LUAJIT
#define lua_rawlen lua_objlen
#define lua_dump(lua, writer, data, strip) lua_dump(lua, writer, data)
void luaL_getsubtable(lua_State *lua, int index, const char *name);
void luaL_tolstring(lua_State *lua, int index, size_t *size);
#endif
