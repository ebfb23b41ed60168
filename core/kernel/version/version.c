#include "kernel/version/version.h"

#include "kernel/version/mods.h"

enum { MAX_MESSAGES = 200 };

static void free_kind(void *definitions)
{
    map_free(definitions, NULL);
}

static void free_mod(void *mod)
{
    vm_free(((Mod *)mod)->vm);
}

void version_free(Version *version)
{
    if (!version)
        return;
    map_free(&version->kinds, free_kind);
    map_free(&version->mods, free_mod);
    arena_free(&version->arena);
    free(version);
}

bool version_has_system(const Version *version, const char *name)
{
    return !value_lists(version->systems_off, name);
}

Value version_config(const Version *version, const char *name)
{
    const Definition *config = version_find(version, "config", name);
    return config ? config->data : V_NULL;
}

const Map *version_all(const Version *version, const char *kind)
{
    static const Map NONE;
    const Map *definitions = map_get(&version->kinds, kind);
    return definitions ? definitions : &NONE;
}

const Definition *version_find(const Version *version, const char *kind, const char *name)
{
    return map_get(version_all(version, kind), name);
}

const char *version_hint(Arena *arena, const Version *version, const char *kind, const char *typo)
{
    Guess guess = {typo};
    MAP_EACH (entry, version_all(version, kind))
        guess_offer(&guess, entry->key);
    return guess_hint(arena, &guess);
}

static Definition kept(Call *call, Definition definition)
{
    Arena *arena = &call->version->arena;
    definition.name = arena_text(arena, definition.name);
    definition.data = value_copy(arena, definition.data);
    definition.mod = call->mod;
    if (definition.where)
        definition.where = arena_text(arena, definition.where);
    else if (call->mod)
        definition.where = vm_where(arena, call->mod->vm);
    return definition;
}

void version_append(Call *call, const char *kind, Definition definition)
{
    Version *version = call->version;
    Map *definitions = map_get(&version->kinds, kind);
    if (!definitions) {
        definitions = ARENA_NEW(&version->arena, Map);
        map_put(&version->kinds, kind, definitions);
    }
    Definition *added = ARENA_NEW(&version->arena, Definition), *first = map_get(definitions, definition.name);
    *added = kept(call, definition);
    if (first)
        first->last = first->last->next = added;
    else
        map_put(definitions, added->name, added->last = added);
}

Status version_define(Call *call, const char *kind, Definition definition)
{
    Version *version = call->version;
    Definition *taken = map_get(version_all(version, kind), definition.name);
    if (!taken) {
        version_append(call, kind, definition);
        return OK;
    }
    if (!version->redefining && !(taken->yields && call->mod))
        return mistake(call, "the %s \"%s\" is already defined, at %s", kind, definition.name, taken->where);
    definition = kept(call, definition);
    if (!version->redefining)
        version_warn(version, "%s: this takes the place of the \"%s\" at %s; if that is meant, use gm.replace",
                     definition.where, definition.name, taken->where);
    /* A unique item stays one, whatever else a mod says of it. */
    definition.spec = definition.spec ? definition.spec : taken->spec;
    definition.next = taken->next;
    definition.last = taken->last;
    *taken = definition;
    return OK;
}

__attribute__((format(printf, 3, 0))) static void note(Version *version, Value *list, const char *format,
                                                       va_list arguments)
{
    char *message = text_repair(arena_vformat(&version->arena, format, arguments));
    /* It may quote a stranger's mod, and is about to be written to a terminal. */
    for (char *at = message; *at; at++)
        if ((unsigned char)*at < ' ' && !strchr("\t\n", *at))
            *at = '?';
    if (list->count < MAX_MESSAGES && !value_lists(*list, message))
        value_push(&version->arena, list, v_text(message));
}

void version_problem(Version *version, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    note(version, &version->problems, format, arguments);
    va_end(arguments);
}

void version_warn(Version *version, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    note(version, &version->warnings, format, arguments);
    va_end(arguments);
}
