/* What the files of this layer share. */
#pragma once

#include "base/map.h"
#include "script/dialect.h"
#include "script/vm.h"

#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

enum { WHERE_BYTES = 320, MAX_C_STACK_BYTES = 1 << 20 };

/* Keeps the compiler from moving work across a change of `in_lua`. */
#define FENCE() atomic_signal_fence(memory_order_seq_cst)

/* Every block that Lua holds is on a ring, so that a state can be freed without being entered. */
typedef struct Block {
    struct Block *previous, *next;
} Block;

/* One protected call into a Vm. */
typedef struct Frame {
    Vm *vm;
    Run *run;
    struct Frame *outer;
    sigjmp_buf escape;
    volatile sig_atomic_t in_lua; /* the watchdog may jump to `escape` */
    char where[WHERE_BYTES];      /* of the error */
    Value traceback;
    const Error *native_error;         /* the latest that a native function has failed with */
    ScriptFunction *function;          /* what was called, unless that is a file */
    volatile sig_atomic_t unbooked_ms; /* see profile.c */
} Frame;

struct Watchdog {
    timer_t timer;
    Frame *volatile top;
    /* Of the outermost run. */
    volatile sig_atomic_t spent_ms, budget_ms, grace_spent_ms;
    Work *work;
    size_t exceeded_bytes; /* the memory cap that it has met, or 0 */
    size_t scratch_base;   /* what its arena held as it began */
    uintptr_t stack_base;
};

struct Vm {
    lua_State *lua;
    VmOptions options;
    Arena arena;
    Arena code; /* of the latest file that was loaded */
    Block blocks;
    ScriptFunction *functions; /* all that have left it, newest first */
    size_t used_bytes;
    Map lines; /* "file:line" → its milliseconds, an int64_t */
    Frame *frame;
    uint64_t calls; /* how often it has been entered from outside */
    bool ran_out, spoiled, abandoned;
};

Vm *vm_of(lua_State *lua);
/* Describes the innermost line of script that is running. Leaves `where` alone if there is none. */
void find_where(lua_State *lua, char where[WHERE_BYTES]);
/* Raises if the run has spent its time or memory, so that catching such an error gains nothing. */
void raise_if_spent(lua_State *lua);
void note_out_of_memory(Vm *vm, Watchdog *watchdog);
/* Raises if the run has gone too deep into the C stack. */
void raise_if_deep(lua_State *lua);
bool watchdog_expired(const Watchdog *watchdog);

/* vm.c. Exchanges the states, and the memory that they hold. */
void swap_states(Vm *a, Vm *b);

/* run.c. The outermost function of each frame. */
int run_task(lua_State *lua);

/* traceback.c. These list the frame's calls, outside Lua's time. The first is for the handler of the error at index 1.
 */
void traceback_take(lua_State *lua, Frame *frame);
void traceback_take_if_deep(lua_State *lua, Frame *frame);
Status with_traceback(Arena *arena, Status status, Value lines);

/* profile.c. These book the frame's time: to the line that is running, and as it ends. */
void profile_sample(lua_State *lua);
void profile_finish(Frame *frame);

/* inspect.c. These may raise. `index` is positive. */
void inspect(lua_State *lua, int index, char *out, size_t room);
/* Pushes what `print` shows of a value. */
void push_for_reading(lua_State *lua, int index);

/* compiler.c */
bool has_compiled(const char *path, Value source);
/* Compiles text, never bytecode, onto the stack, or raises. */
void load_chunk(lua_State *lua, const char *path, Value source);

/* replace.c. Identifies the functions in `value`, which has just left Lua, by all of it and by `occasion`. */
void identify_functions(Value value, Value occasion);

/* sandbox.c. May raise. */
void sandbox_open(lua_State *lua, const VmOptions *options);

/* convert.c */
typedef struct Reading {
    Run *run;
    const char *children_key;
    bool for_native; /* which can say better than this layer what is wrong with a function */
    size_t parts, bytes;
} Reading;

/* Runs no script and no metamethod. The frame must not be `in_lua`, since this allocates. */
Status value_read(lua_State *lua, int index, Reading *reading, Value *out);
/* Of one of the server's objects, or else NULL. */
const char *class_of(lua_State *lua, int index);
/* These may raise. */
void value_write(lua_State *lua, Value value);
void push_class(lua_State *lua, uint16_t number);

/* objects.c. Pushes the state's one table for an object that has an id, and is false for any other map. May raise. */
bool write_identified(lua_State *lua, Value object);

/* native.c. These may raise. */
void push_api(lua_State *lua);
/* A table from the ScriptFunctions of other Vms to the closures that call them, whose one upvalue is that pointer. */
void push_foreign_functions(lua_State *lua);
void push_foreign_function(lua_State *lua, const ScriptFunction *function);
int raise_status(lua_State *lua, Status status);
