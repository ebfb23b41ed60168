/* One generation of config and scripts, with everything that they and the systems define. It is built whole, on
 * any thread, checked, and only then put in force. */
#pragma once

#include "base/map.h"
#include "kernel/call.h"
#include "kernel/version/sources.h"
#include "script/vm.h"

/* A command, a listener, a screen, an item: anything with a kind and a name. Each kind uses the fields it needs. */
struct Definition {
    const char *name;
    Handler run;
    const ScriptFunction *function;
    const Schema *args;
    const void *spec; /* a struct of the kind's own, which lives as long as the version */
    Value data;       /* of a command, its doc */

    const char *where; /* "file:line", or a system */
    Mod *mod;
    bool yields;       /* a mod that defines this name takes it over, with a warning, as it may have had it first */
    const System *off; /* its system, if that is switched off */
    Definition *next, *last;
};

typedef struct ScriptLimits {
    size_t memory_bytes;
    int call_budget_ms, load_budget_ms, ms_per_second;
    int64_t storage_bytes;
} ScriptLimits;

struct Version {
    Arena arena;
    const Setup *setup;
    Sources sources;
    const char *id;
    Value systems_off; /* a list of names */
    ScriptLimits limits;
    double requests_per_second; /* from one connection */
    Map kinds;
    Map mods;                 /* name → Mod */
    Value load_order;         /* the names of those that are running */
    Value problems, warnings; /* lists of "file:line: message" */
    Watchdog *watchdog;       /* while it is being built */
    bool redefining;          /* within gm.change or gm.replace */
    bool spoiled;             /* a Lua state needs replacing */
};

void version_free(Version *version);

bool version_has_system(const Version *version, const char *name);
/* The checked config/NAME.lua. */
Value version_config(const Version *version, const char *name);

/* NULL if there is none. Where a name has several, as listeners do, `next` leads through them in order. */
const Definition *version_find(const Version *version, const char *kind, const char *name);
/* `; did you mean "x"?`, or "". */
const char *version_hint(Arena *arena, const Version *version, const char *kind, const char *typo);
const Map *version_all(const Version *version, const char *kind);
/* In the order in which they were defined. */
#define EACH_DEFINITION(definition, version, kind)                                                                     \
    for (const MapEntry *definition##_at = version_all(version, kind)->oldest; definition##_at;                        \
         definition##_at = definition##_at->newer)                                                                     \
        for (const Definition *definition = definition##_at->value; definition; definition = definition->next)

/* While a version is built. These copy `name`, `data` and `where`, which is by default the calling script's line.
 * The first fails if the name is taken, unless that is being overridden or `yields`: then this takes its place. */
Status version_define(Call *call, const char *kind, Definition definition);
void version_append(Call *call, const char *kind, Definition definition);

void version_problem(Version *version, const char *format, ...) PRINTF_LIKE(2);
void version_warn(Version *version, const char *format, ...) PRINTF_LIKE(2);
