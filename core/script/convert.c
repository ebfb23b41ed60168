/* Copies values out of Lua, checking every part, and into it. */
#include "base/schema.h"
#include "base/text.h"
#include "script/internal.h"

#include <math.h>

/* In a class's metatable, which scripts cannot reach, this slot holds its number. */
enum { CLASS_NUMBER_SLOT = 1 };

typedef struct Reader {
    lua_State *lua;
    Reading *reading;
    Arena *arena;
    const void *open_tables[VALUE_MAX_DEPTH];
    int depth;
} Reader;

/* Completes "cannot pass …" or "cannot return …". */
#define unfit(reader, ...) fail((reader)->arena, "script_error", __VA_ARGS__)

static Status read_any(Reader *reader, int index, Value *out);

static Status read_number(Reader *reader, int index, Value *out)
{
    double number = lua_tonumber(reader->lua, index);
    if (!isfinite(number))
        return unfit(reader, "%s: it is not a finite number", isnan(number) ? "NaN" : "infinity");
    if (fabs(number) > (double)VALUE_INT_MAX)
        return unfit(reader, "%.0f: numbers go up to 2^53 - 1", number);
    *out = v_number(number);
    return OK;
}

static Status read_text(Reader *reader, int index, Value *out)
{
    size_t size;
    const char *text = lua_tolstring(reader->lua, index, &size);
    reader->reading->bytes += size;
    if (reader->reading->bytes > VM_MAX_VALUE_BYTES)
        return unfit(reader, "more than %d KiB of text at once", VM_MAX_VALUE_BYTES >> 10);
    size_t valid = text_valid_bytes(text, size);
    if (valid < size)
        return unfit(reader, "a string that is not UTF-8 text (byte %zu is \\%d)", valid + 1,
                     (unsigned char)text[valid]);
    *out = (Value){VALUE_TEXT, .count = (uint32_t)size, .text = arena_copy(reader->arena, text, size)};
    return OK;
}

static Status read_function(Reader *reader, int index, Value *out)
{
    lua_State *lua = reader->lua;
    Vm *vm = vm_of(lua);
    *out = (Value){VALUE_FUNCTION};
    if (!reader->reading->run->loading)
        return reader->reading->for_native
                   ? OK
                   : unfit(reader, "a function, except while mods load; to call an import, use a dot and not a colon");
    lua_Debug about;
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">S", &about);
    ScriptFunction *function = ARENA_NEW(&vm->arena, ScriptFunction);
    *function = (ScriptFunction){.vm = vm, .next = vm->functions};
    vm->functions = function;
    function->where = about.linedefined >= 0 ? arena_format(&vm->arena, "%s:%d", about.source + 1, about.linedefined)
                                             : vm_where(&vm->arena, vm);
    /* Without a frame the memory cap is off, so this cannot raise. */
    Frame *frame = vm->frame;
    vm->frame = NULL;
    lua_pushvalue(lua, index);
    function->reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    vm->frame = frame;
    *out = (Value){VALUE_FUNCTION, .function = function};
    return OK;
}

static uint16_t class_number_of(lua_State *lua, int index)
{
    if (!lua_getmetatable(lua, index))
        return 0;
    /* No script can get hold of a userdata. */
    lua_rawgeti(lua, -1, CLASS_NUMBER_SLOT);
    const uint16_t *number = lua_type(lua, -1) == LUA_TUSERDATA ? lua_touserdata(lua, -1) : NULL;
    lua_pop(lua, 2);
    return number ? *number : 0;
}

const char *class_of(lua_State *lua, int index)
{
    return value_class((Value){.class_number = class_number_of(lua, index)});
}

/* Reads the named fields, and finds how many numbered ones there are and how far they go. */
static Status read_fields(Reader *reader, int table, Value *map, int *count, int *last)
{
    lua_State *lua = reader->lua;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            Value key, value;
            TRY(read_text(reader, -2, &key));
            TRY(read_any(reader, lua_gettop(lua), &value));
            value_add(reader->arena, map, key.text, value);
            continue;
        }
        double key = lua_type(lua, -2) == LUA_TNUMBER ? lua_tonumber(lua, -2) : 0;
        if (key > VM_MAX_VALUE_PARTS && lua_rawlen(lua, table) > VM_MAX_VALUE_PARTS)
            return unfit(reader, "more than %d values at once", VM_MAX_VALUE_PARTS);
        if (key < 1 || key > VM_MAX_VALUE_PARTS || key != floor(key))
            return unfit(reader, "a table whose keys are neither strings nor 1, 2, 3 and so on; use tostring on them");
        ++*count;
        *last = MAX(*last, (int)key);
    }
    value_sort(map);
    return OK;
}

static Status read_table(Reader *reader, int table, Value *out)
{
    lua_State *lua = reader->lua;
    Value map = V_EMPTY_MAP, list = V_EMPTY_LIST;
    map.class_number = class_number_of(lua, table);
    const char *children_key = reader->depth == 1 && !map.class_number ? reader->reading->children_key : NULL;
    int count = 0, last = 0;
    TRY(read_fields(reader, table, &map, &count, &last));
    if (!children_key && count && map.count)
        return unfit(reader, VM_MIXED_TABLE);
    if (!children_key && count < last)
        return unfit(reader, "a list with gaps; fill them, or use strings as keys");
    for (int i = 1; i <= last; i++) {
        Value item = V_NULL;
        lua_rawgeti(lua, table, i);
        if (!children_key || lua_toboolean(lua, -1)) {
            TRY(read_any(reader, lua_gettop(lua), &item));
            value_push(reader->arena, &list, item);
        }
        lua_pop(lua, 1);
    }
    if (children_key && list.count)
        value_set(reader->arena, &map, children_key, list);
    *out = map.count ? map : list;
    return OK;
}

static Status read_nested(Reader *reader, int index, Value *out)
{
    const void *table = lua_topointer(reader->lua, index);
    for (int i = 0; i < reader->depth; i++)
        if (reader->open_tables[i] == table)
            return unfit(reader, "a table that holds itself");
    if (reader->depth == VALUE_MAX_DEPTH || !lua_checkstack(reader->lua, 6))
        return unfit(reader, "tables nested more than %d deep", VALUE_MAX_DEPTH);
    reader->open_tables[reader->depth++] = table;
    TRY(read_table(reader, index, out));
    reader->depth--;
    return OK;
}

static Status read_any(Reader *reader, int index, Value *out)
{
    *out = V_NULL;
    if (watchdog_expired(reader->reading->run->watchdog))
        return unfit(reader, "this much in the time that a call has");
    if (++reader->reading->parts > VM_MAX_VALUE_PARTS)
        return unfit(reader, "more than %d values at once", VM_MAX_VALUE_PARTS);
    switch (lua_type(reader->lua, index)) {
    case LUA_TNIL:
        return OK;
    case LUA_TBOOLEAN:
        *out = v_bool(lua_toboolean(reader->lua, index));
        return OK;
    case LUA_TNUMBER:
        return read_number(reader, index, out);
    case LUA_TSTRING:
        return read_text(reader, index, out);
    case LUA_TTABLE:
        return read_nested(reader, index, out);
    case LUA_TFUNCTION:
        return read_function(reader, index, out);
    default:
        return unfit(reader, "a %s", luaL_typename(reader->lua, index));
    }
}

Status value_read(lua_State *lua, int index, Reading *reading, Value *out)
{
    int top = lua_gettop(lua);
    Status status = read_any(&(Reader){lua, reading, reading->run->arena}, index < 0 ? top + 1 + index : index, out);
    lua_settop(lua, top);
    return status;
}

/* An object also equals a plain table with its id, which is what a store gives back for all but a player. */
static int objects_equal(lua_State *lua)
{
    lua_getfield(lua, 1, "id");
    lua_getfield(lua, 2, "id");
    lua_pushboolean(lua, !lua_isnil(lua, -1) && lua_rawequal(lua, -1, -2));
    return 1;
}

static int refuse_joining(lua_State *lua)
{
    return luaL_error(
        lua, "this cannot be joined into a string; give it to gm.t as a slot, or use player:translate or its name");
}

static int object_to_string(lua_State *lua)
{
    lua_getfield(lua, 1, WORDS_KEY);
    if (!lua_isnil(lua, -1))
        return refuse_joining(lua);
    lua_getfield(lua, 1, "message");
    if (!lua_isstring(lua, -1))
        lua_getfield(lua, 1, "name");
    if (!lua_isstring(lua, -1))
        lua_pushstring(lua, class_of(lua, 1));
    return 1;
}

void push_class(lua_State *lua, uint16_t number)
{
    /* Its name is at one address for ever, so it serves as a key with no string to be made. */
    const char *name = value_class((Value){.class_number = number});
    lua_pushlightuserdata(lua, (void *)name);
    lua_rawget(lua, LUA_REGISTRYINDEX);
    if (!lua_isnil(lua, -1))
        return;
    lua_pop(lua, 1);
    lua_newtable(lua);
    luaL_setfuncs(lua,
                  (const luaL_Reg[]){
                      {"__eq", objects_equal}, {"__tostring", object_to_string}, {"__concat", refuse_joining}, {NULL}},
                  0);
    lua_newtable(lua);
    lua_setfield(lua, -2, "__index");
    *(uint16_t *)lua_newuserdata(lua, sizeof number) = number;
    lua_rawseti(lua, -2, CLASS_NUMBER_SLOT);
    for (const char *const *field = NAMES("__metatable", "__name"); *field; field++) {
        lua_pushstring(lua, name);
        lua_setfield(lua, -2, *field);
    }
    lua_pushlightuserdata(lua, (void *)name);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, LUA_REGISTRYINDEX);
}

static void write_map(lua_State *lua, Value map)
{
    if (write_identified(lua, map))
        return;
    lua_createtable(lua, 0, (int)map.count);
    EACH_ENTRY (entry, map) {
        value_write(lua, entry->value);
        lua_setfield(lua, -2, entry->key);
    }
    if (map.class_number) {
        push_class(lua, map.class_number);
        lua_setmetatable(lua, -2);
    }
}

void value_write(lua_State *lua, Value value)
{
    luaL_checkstack(lua, 6, "a value is nested too deeply");
    switch (value.type) {
    case VALUE_NULL:
        lua_pushnil(lua);
        break;
    case VALUE_BOOL:
        lua_pushboolean(lua, value.boolean);
        break;
    case VALUE_INT:
        lua_pushinteger(lua, value.integer);
        break;
    case VALUE_REAL:
        lua_pushnumber(lua, value.real);
        break;
    case VALUE_TEXT:
    case VALUE_BYTES:
    case VALUE_JSON:
        lua_pushlstring(lua, value.text, value.count);
        break;
    case VALUE_LIST:
        lua_createtable(lua, (int)value.count, 0);
        for (uint32_t i = 0; i < value.count; i++) {
            value_write(lua, value.items[i]);
            lua_rawseti(lua, -2, (int)i + 1);
        }
        break;
    case VALUE_MAP:
        write_map(lua, value);
        break;
    case VALUE_FUNCTION:
        if (!value.function)
            lua_pushnil(lua);
        else if (value.function->vm == vm_of(lua))
            lua_rawgeti(lua, LUA_REGISTRYINDEX, value.function->reference);
        else
            push_foreign_function(lua, value.function);
    }
}
