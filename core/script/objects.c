/* An object that has an id is one table in each Lua state, so that it can be a key, as in `scores[player]`.
 *
 * Each class keeps its tables weakly, by id. When the server hands an object over again, the table that a script may
 * still hold is brought up to date and given in place of a copy. Fields that a script has added go when the object is
 * first handed over in a later call: they would otherwise last for as long as the collector happened to leave them. */
#include "base/text.h"
#include "script/internal.h"

/* In a class's metatable, after convert.c's slot. */
enum {
    LIVE_SLOT = 2,   /* id → table, and table → the call in which it was last handed over. Both ways are weak */
    FIELDS_SLOT = 3, /* the name of each field that the server has ever given an object of this class → true */
};

/* Places on the stack, while one object is written. */
typedef struct Places {
    int class, live, fields, object;
} Places;

static int push_slot(lua_State *lua, int class, int slot, const char *mode)
{
    lua_rawgeti(lua, class, slot);
    if (!lua_isnil(lua, -1))
        return lua_gettop(lua);
    lua_pop(lua, 1);
    lua_newtable(lua);
    if (mode) {
        lua_newtable(lua);
        lua_pushstring(lua, mode);
        lua_setfield(lua, -2, "__mode");
        lua_setmetatable(lua, -2);
    }
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, class, slot);
    return lua_gettop(lua);
}

static int push_table_of(lua_State *lua, Places at, Value object, Value id)
{
    value_write(lua, id);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, at.live);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_createtable(lua, 0, (int)object.count);
        lua_pushvalue(lua, at.class);
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, at.live);
    }
    return lua_gettop(lua);
}

/* Notes that it is handed over in this call, and says whether it had been already. */
static bool mark_handed_over(lua_State *lua, Places at)
{
    lua_Number call = (lua_Number)vm_of(lua)->calls;
    lua_pushvalue(lua, at.object);
    lua_rawget(lua, at.live);
    bool again = lua_tonumber(lua, -1) == call;
    lua_pop(lua, 1);
    lua_pushvalue(lua, at.object);
    lua_pushnumber(lua, call);
    lua_rawset(lua, at.live);
    return again;
}

/* Comparing text is cheaper than making a string of it again. */
static bool holds_already(lua_State *lua, Value value)
{
    return value.type == VALUE_TEXT && lua_type(lua, -1) == LUA_TSTRING && lua_rawlen(lua, -1) == value.count &&
           memcmp(lua_tostring(lua, -1), value.text, value.count) == 0;
}

static uint32_t index_of_field(lua_State *lua, Value object)
{
    const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : NULL;
    uint32_t index = 0;
    while (index < object.count && !text_equal(object.entries[index].key, name))
        index++;
    return index;
}

/* Returns a bit for each of the object's first entries that the table has as it should be. */
static uint64_t drop_stale_fields(lua_State *lua, Places at, Value object, bool keep_the_scripts)
{
    uint64_t current = 0;
    for (lua_pushnil(lua); lua_next(lua, at.object); lua_pop(lua, 1)) {
        uint32_t index = index_of_field(lua, object);
        if (index < object.count) {
            current |= index < 64 && holds_already(lua, object.entries[index].value) ? UINT64_C(1) << index : 0;
            continue;
        }
        lua_pushvalue(lua, -2);
        lua_rawget(lua, at.fields);
        bool is_the_servers = lua_toboolean(lua, -1);
        lua_pop(lua, 1);
        if (keep_the_scripts && !is_the_servers)
            continue;
        lua_pushvalue(lua, -2);
        lua_pushnil(lua);
        lua_rawset(lua, at.object);
    }
    return current;
}

static void write_field(lua_State *lua, Places at, const Entry *entry)
{
    lua_pushstring(lua, entry->key);
    lua_pushvalue(lua, -1);
    lua_pushboolean(lua, true);
    lua_rawset(lua, at.fields);
    value_write(lua, entry->value);
    lua_rawset(lua, at.object);
}

bool write_identified(lua_State *lua, Value object)
{
    Value id = object.class_number ? value_get(object, "id") : V_NULL;
    if (id.type != VALUE_TEXT && id.type != VALUE_INT)
        return false;
    luaL_checkstack(lua, 12, "a value is nested too deeply");
    push_class(lua, object.class_number);
    Places at = {.class = lua_gettop(lua)};
    at.live = push_slot(lua, at.class, LIVE_SLOT, "kv");
    at.fields = push_slot(lua, at.class, FIELDS_SLOT, NULL);
    at.object = push_table_of(lua, at, object, id);
    uint64_t current = drop_stale_fields(lua, at, object, mark_handed_over(lua, at));
    for (uint32_t i = 0; i < object.count; i++, current >>= 1)
        if (!(current & 1))
            write_field(lua, at, &object.entries[i]);
    lua_replace(lua, at.class);
    lua_settop(lua, at.class);
    return true;
}
