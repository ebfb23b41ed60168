/* A sandboxed Lua state with a memory cap and a time budget.
 *
 * Nothing outside this layer sees Lua: values cross as copies, every call is protected, and no Lua error ever
 * unwinds through a native function. One thread at a time may use a Vm. */
#pragma once

#include "base/status.h"
#include "script/watchdog.h"

/* What one value may hold as it leaves Lua. Its depth is limited by VALUE_MAX_DEPTH. */
enum { VM_MAX_VALUE_PARTS = 20000, VM_MAX_VALUE_BYTES = 288 * 1024, VM_MAX_PRINTED_BYTES = 1900 };

#define VM_MIXED_TABLE "a table that mixes list items with named fields"

typedef struct Vm Vm;

/* Lives as long as its Vm. Given to another Vm, it becomes a function there that calls across with copies, so
 * states that share functions must be freed together. */
typedef struct ScriptFunction {
    Vm *vm;
    int reference;
    const char *where;       /* "file:line" */
    uint64_t identity;       /* the same in each load of the same sources: see replace.c */
    int64_t calls, spent_ms; /* less the time of other functions that it led the server to run */
    struct ScriptFunction *next, *counterpart;
} ScriptFunction;

/* What a run has done, in counts that are the same on any machine. */
typedef struct Work {
    int64_t instructions; /* to within a hundred for each entry into a Vm */
    int64_t native_calls;
    int64_t values; /* parts of what those calls were given and gave */
} Work;

/* One entry into scripts. A run that starts inside another shares the outer one's budget. */
typedef struct Run {
    Arena *arena;
    Watchdog *watchdog;
    int budget_ms;
    void *context;       /* for native functions */
    bool loading;        /* only then may functions leave Lua; later, a native function gets a NULL one */
    bool gives_argument; /* the result is `{returned, argument}`: that is the first, as the function has left it */
    Work *work;          /* if set, the run adds to it, which makes it slower */
    Value *printed;      /* if set, a list that takes what this run's own state prints, in place of the log */
    /* Set by the run. */
    int spent_ms;
} Run;

typedef struct NativeCall {
    Vm *vm;
    void *context; /* the Run's */
    const void *data;
    Value args; /* a list */
    Value result;
} NativeCall;

/* A refusal reaches the script as an error object that it can catch or let through. Any other error is
 * raised as a mistake on the calling line. */
typedef Status (*NativeFunction)(NativeCall *call);

typedef struct VmOptions {
    size_t memory_bytes;
    void *owner;
    /* Reading a global that is not set is an error, as suits config. */
    bool strict_globals;
    /* Finds what `require(module)` loads; without this there is no `require`. Both results outlive the Vm. */
    Status (*find_module)(Arena *arena, void *owner, const char *module, const char **path, Value *source);
    void (*print)(void *owner, const char *text);
    /* Runs another Vm's function for this one. The call's `data` is that ScriptFunction. */
    NativeFunction call_across;
    uint32_t seed; /* of math.random */
} VmOptions;

/* Such as "Lua 5.4.4". */
const char *vm_dialect(void);

Vm *vm_new(VmOptions options);
void vm_free(Vm *vm);
/* Frees what loading has left behind. */
void vm_tidy(Vm *vm);
void *vm_owner(const Vm *vm);
size_t vm_memory_bytes(const Vm *vm);
/* True once it has had to be stopped by force, after which it runs nothing. */
bool vm_is_stopped(const Vm *vm);
/* True if it is stopped, or has run out of memory and holds on to most of that. Build a fresh one. */
bool vm_is_spoiled(const Vm *vm);

/* Replacing a spoiled state, while others that share functions with it keep theirs. Load all the same sources into
 * fresh Vms, and pair each old Vm with its fresh one. That is false if the two loads did not go alike. */
bool vm_pair(Vm *old, Vm *fresh);
/* Once all are paired, the two exchange Lua states. The old one's ScriptFunctions stay good, and the fresh Vms are fit
 * only to be freed. The `data` of native functions must outlive them. */
void vm_swap(Vm *old, Vm *fresh);

/* Adds to what `require("gristmill")` returns: "emit" or "ui.text", or "Player:give" for a method. With
 * `children_key`, the list part of an argument such as `{ title = "x", a, b }` arrives under that key, less
 * its nil and false items. The texts are static. */
void vm_define(Vm *vm, const char *name, NativeFunction function, const void *data, const char *children_key);

/* These fail with a script's own refusal, or with `script_error` or `script_budget` and a message that starts
 * with "file:line: ". `source` is bytes. `result` may be NULL, to ignore what is returned. */
Status vm_check_syntax(Vm *vm, Run *run, const char *path, Value source);
Status vm_run_file(Vm *vm, Run *run, const char *path, Value source, Value *result);
Status vm_call(const ScriptFunction *function, Run *run, Value args, Value *result);

/* Runs what a person has typed: an expression, or else statements, to which `gm` is the API. With `as_text` the result
 * is all that it returns, written out. So is one that could not otherwise leave Lua, such as a function. */
Status vm_eval(Vm *vm, Run *run, const char *code, bool as_text, Value *result);
/* The calls that led to one of those errors, innermost first: a list of texts that start with "file:line: ". */
Value error_traceback(const Error *error);

/* A profile, since the state was made or this was reset: a map from "file:line" to milliseconds, and the first of the
 * functions that have left it. Time is sampled at each tick of the watchdog. */
Value vm_line_times(Arena *arena, const Vm *vm);
const ScriptFunction *vm_functions(const Vm *vm);
void vm_reset_profile(Vm *vm);

/* "file:line" of the script that is calling the current native function. */
const char *vm_where(Arena *arena, Vm *vm);
