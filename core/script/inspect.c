/* Writes any Lua value out for a person to read, much as it would be typed. It runs no script and allocates nothing,
 * so the watchdog may stop it anywhere. */
#include "base/text.h"
#include "script/internal.h"

#include <ctype.h>
#include <stdio.h>

enum { MAX_DEPTH = 8, MAX_NAMES = 200, MAX_SORTED = 1000 };

#define ELLIPSIS "..."

typedef struct Inspector {
    lua_State *lua;
    char *out;
    size_t size, room;
    const void *open_tables[MAX_DEPTH];
    int depth;
} Inspector;

static bool is_full(const Inspector *inspector)
{
    return inspector->size + 1 >= inspector->room;
}

PRINTF_LIKE(2) static void put(Inspector *inspector, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(inspector->out + inspector->size, inspector->room - inspector->size, format, arguments);
    va_end(arguments);
    inspector->size = MIN(inspector->size + (size_t)size, inspector->room - 1);
}

static void put_quoted(Inspector *inspector, const char *text, size_t size)
{
    put(inspector, "\"");
    for (size_t i = 0; i < size && !is_full(inspector); i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte == '\n')
            put(inspector, "\\n");
        else if (byte < ' ' || byte == 0x7f)
            put(inspector, "\\%03d", byte);
        else
            put(inspector, "%s%c", byte == '"' || byte == '\\' ? "\\" : "", byte);
    }
    put(inspector, "\"");
}

static void put_value(Inspector *inspector, int index);

/* The value is on top of the stack, and its key below that. */
static void put_field(Inspector *inspector, int *count)
{
    lua_State *lua = inspector->lua;
    size_t size = 0, plain = 0;
    const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tolstring(lua, -2, &size) : "";
    while (name[plain] == '_' || isalpha((unsigned char)name[plain]) || (plain && isdigit((unsigned char)name[plain])))
        plain++;
    put(inspector, (*count)++ ? ", " : " ");
    if (size && plain == size) {
        put(inspector, "%s = ", name);
    } else {
        put(inspector, "[");
        put_value(inspector, lua_gettop(lua) - 1);
        put(inspector, "] = ");
    }
    put_value(inspector, lua_gettop(lua));
}

/* Names come in order, so that a table reads the same each time. Each pass finds the least that is left, of the
 * first thousand. */
static void put_named(Inspector *inspector, int table, int *count)
{
    lua_State *lua = inspector->lua;
    const char *latest = NULL;
    for (int names = 0; !is_full(inspector); names++) {
        const char *least = NULL;
        lua_pushnil(lua);
        int least_at = lua_gettop(lua), seen = 0;
        for (lua_pushnil(lua); seen < MAX_SORTED && lua_next(lua, table); lua_pop(lua, 1)) {
            const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : NULL;
            seen += name != NULL;
            if (name && (!latest || strcmp(name, latest) > 0) && (!least || strcmp(name, least) < 0)) {
                least = name;
                lua_pushvalue(lua, -2);
                lua_replace(lua, least_at);
            }
        }
        lua_settop(lua, least_at);
        lua_pushvalue(lua, least_at);
        lua_rawget(lua, table);
        if (least && names < MAX_NAMES)
            put_field(inspector, count);
        lua_pop(lua, 2);
        if (least && names == MAX_NAMES)
            put(inspector, ", " ELLIPSIS);
        if (!least || names == MAX_NAMES)
            return;
        latest = least;
    }
}

/* Returns how far the list goes. */
static int put_list(Inspector *inspector, int table)
{
    lua_State *lua = inspector->lua;
    int count = 0;
    for (lua_rawgeti(lua, table, 1); !lua_isnil(lua, -1) && !is_full(inspector); lua_rawgeti(lua, table, count + 1)) {
        put(inspector, count++ ? ", " : " ");
        put_value(inspector, lua_gettop(lua));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return count;
}

static void put_table(Inspector *inspector, int table)
{
    lua_State *lua = inspector->lua;
    const char *class_name = class_of(lua, table);
    bool is_open = false;
    for (int i = 0; i < inspector->depth; i++)
        is_open |= inspector->open_tables[i] == lua_topointer(lua, table);
    if (is_open || inspector->depth == MAX_DEPTH) {
        put(inspector, is_open ? "<cycle>" : "{ " ELLIPSIS " }");
        return;
    }
    inspector->open_tables[inspector->depth++] = lua_topointer(lua, table);
    put(inspector, "%s{", class_name ? class_name : "");
    int listed = put_list(inspector, table), count = listed, top = lua_gettop(lua);
    put_named(inspector, table, &count);
    for (lua_pushnil(lua); !is_full(inspector) && lua_next(lua, table); lua_pop(lua, 1)) {
        double key = lua_type(lua, -2) == LUA_TNUMBER ? lua_tonumber(lua, -2) : 0;
        if (lua_type(lua, -2) != LUA_TSTRING && !(key >= 1 && key <= listed && key == (int)key))
            put_field(inspector, &count);
    }
    lua_settop(lua, top);
    put(inspector, count ? " }" : "}");
    inspector->depth--;
}

static void put_value(Inspector *inspector, int index)
{
    lua_State *lua = inspector->lua;
    size_t size;
    lua_Debug about;
    if (lua_istable(lua, index)) {
        put_table(inspector, index);
    } else if (lua_type(lua, index) == LUA_TSTRING) {
        const char *text = lua_tolstring(lua, index, &size);
        put_quoted(inspector, text, size);
    } else if (lua_type(lua, index) == LUA_TNUMBER) {
        double number = lua_tonumber(lua, index);
        put(inspector, v_number(number).type == VALUE_INT ? "%.0f" : "%.14g", number);
    } else if (lua_isboolean(lua, index)) {
        put(inspector, lua_toboolean(lua, index) ? "true" : "false");
    } else if (lua_isfunction(lua, index) && !lua_iscfunction(lua, index)) {
        lua_pushvalue(lua, index);
        lua_getinfo(lua, ">S", &about);
        put(inspector, "<function at %s:%d>", about.source + 1, about.linedefined);
    } else {
        put(inspector, lua_isnil(lua, index) ? "%s" : "<%s>", luaL_typename(lua, index));
    }
}

void inspect(lua_State *lua, int index, char *out, size_t room)
{
    luaL_checkstack(lua, 8 * MAX_DEPTH, "calls are nested too deeply");
    Inspector inspector = {.lua = lua, .out = out, .room = room - strlen(ELLIPSIS)};
    put_value(&inspector, index);
    if (is_full(&inspector))
        memcpy(out + inspector.size, ELLIPSIS, sizeof ELLIPSIS);
    text_repair(out);
}

void push_for_reading(lua_State *lua, int index)
{
    raise_if_deep(lua);
    bool plain = !lua_istable(lua, index);
    if (!plain && luaL_getmetafield(lua, index, "__tostring")) {
        /* Of the server's objects, only these two read better as a word. */
        const char *class_name = class_of(lua, index);
        plain = !class_name || text_equal(class_name, "Player") || text_equal(class_name, "Refusal");
        lua_pop(lua, 1);
    }
    if (plain) {
        luaL_tolstring(lua, index, NULL);
        return;
    }
    char text[VM_MAX_PRINTED_BYTES];
    inspect(lua, index, text, sizeof text);
    lua_pushstring(lua, text);
}
