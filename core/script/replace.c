/* Gives a spoiled Vm the Lua state of a second load of the same sources.
 *
 * Pointers to its functions are everywhere: in definitions, and in the states of mods that it has given callbacks to.
 * So the ScriptFunctions stay where they are, and each takes the reference of its counterpart in the second load.
 * Order cannot say which that is, since `pairs` goes another way in each state, and nor can the line, since one line
 * in a loop makes many closures. A function is known by its line together with all that it left Lua with, such as
 * the name in `gm.command(name, handler)`. */
#include "base/map.h"
#include "base/text.h"
#include "script/internal.h"

#include <inttypes.h>

/* FNV-1a. */
static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static uint64_t hash_value(uint64_t hash, Value value)
{
    hash = hash_bytes(hash, &value.type, sizeof value.type);
    if (value.type == VALUE_TEXT)
        return hash_bytes(hash, value.text, value.count);
    if (value.type == VALUE_BOOL)
        return hash_bytes(hash, &value.boolean, sizeof value.boolean);
    if (value.type == VALUE_INT || value.type == VALUE_REAL)
        return hash_bytes(hash, &value.integer, sizeof value.integer);
    EACH_ITEM (item, value)
        hash = hash_value(hash, *item);
    EACH_ENTRY (entry, value)
        hash = hash_value(hash_bytes(hash, entry->key, strlen(entry->key)), entry->value);
    return hash;
}

static void number_functions(Value value, uint64_t *next)
{
    if (value.type == VALUE_FUNCTION && value.function)
        ((ScriptFunction *)value.function)->identity = (*next)++;
    EACH_ITEM (item, value)
        number_functions(*item, next);
    EACH_ENTRY (entry, value)
        number_functions(entry->value, next);
}

void identify_functions(Value value, Value occasion)
{
    number_functions(value, &(uint64_t){hash_value(hash_value(UINT64_C(0xcbf29ce484222325), occasion), value)});
}

/* Maps a key to each function that has no counterpart yet. Those that are alike are told apart by their order. */
static Map index_unpaired(Arena *arena, const Vm *vm, bool by_identity)
{
    Map index = {0}, counts = {0};
    for (ScriptFunction *function = vm->functions; function; function = function->next) {
        if (function->counterpart)
            continue;
        const char *name = arena_format(arena, "%s %" PRIx64, function->where, by_identity ? function->identity : 0);
        if (!map_get(&counts, name))
            map_put(&counts, name, ARENA_NEW(arena, int));
        int *count = map_get(&counts, name);
        if (by_identity || !*count)
            map_put(&index, arena_format(arena, "%s %d", name, (*count)++), function);
    }
    map_free(&counts, NULL);
    return index;
}

static void pair_alike(const Vm *old, const Vm *fresh, bool by_identity)
{
    SCRATCH(arena);
    Map olds = index_unpaired(&arena, old, by_identity), freshes = index_unpaired(&arena, fresh, by_identity);
    MAP_EACH (entry, &olds) {
        ScriptFunction *function = entry->value;
        function->counterpart = map_get(&freshes, entry->key);
        if (function->counterpart)
            function->counterpart->counterpart = function;
    }
    map_free(&olds, NULL);
    map_free(&freshes, NULL);
}

static bool all_paired(const Vm *vm)
{
    const ScriptFunction *function = vm->functions;
    while (function && function->counterpart)
        function = function->next;
    return !function;
}

bool vm_pair(Vm *old, Vm *fresh)
{
    for (ScriptFunction *function = old->functions; function; function = function->next)
        function->counterpart = NULL;
    pair_alike(old, fresh, true);
    /* What a function left with may differ, as a list that was made with `pairs` does. Its line is enough if only one
     * from there is left: a second stays unpaired. */
    pair_alike(old, fresh, false);
    return all_paired(old) && all_paired(fresh);
}

/* The fresh state's callbacks lead into the other fresh Vms, which are about to go. No frame is open, so the memory
 * cap is off and nothing here can raise. */
static void redirect_foreign_functions(lua_State *lua)
{
    push_foreign_functions(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const ScriptFunction *function = lua_touserdata(lua, -2);
        lua_pushlightuserdata(lua, function->counterpart);
        lua_setupvalue(lua, -2, 1);
        lua_pushvalue(lua, -2);
        lua_pushnil(lua);
        lua_rawset(lua, -5);
    }
    lua_pop(lua, 1);
}

void vm_swap(Vm *old, Vm *fresh)
{
    swap_states(old, fresh);
    for (ScriptFunction *function = old->functions; function; function = function->next)
        function->reference = function->counterpart->reference;
    redirect_foreign_functions(old->lua);
}
