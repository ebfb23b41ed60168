/* Where a state's time goes.
 *
 * The watchdog's timer already ticks on each few milliseconds of work. A tick that finds a script running adds its time
 * to that frame and sets a hook, which runs once, at the next instruction or return, and books the time to the line
 * that it finds. So a script pays for one hook in each tick, and this need never be off. */
#include "base/text.h"
#include "script/internal.h"

enum { MAX_LINES = 10000 };

static void book(Frame *frame, const char *where)
{
    int ms = frame->unbooked_ms;
    frame->unbooked_ms -= ms;
    Map *lines = &frame->vm->lines;
    if (frame->function)
        frame->function->spent_ms += ms;
    if (!*where || (!map_get(lines, where) && lines->count >= MAX_LINES))
        return;
    if (!map_get(lines, where))
        map_put(lines, where, NEW(int64_t));
    *(int64_t *)map_get(lines, where) += ms;
}

void profile_sample(lua_State *lua)
{
    Frame *frame = vm_of(lua)->frame;
    if (!frame || !frame->unbooked_ms || frame->run->loading)
        return;
    char where[WHERE_BYTES] = "";
    find_where(lua, where);
    sig_atomic_t in_lua = frame->in_lua;
    frame->in_lua = false;
    FENCE();
    book(frame, where);
    traceback_take_if_deep(lua, frame);
    FENCE();
    frame->in_lua = in_lua;
}

void profile_finish(Frame *frame)
{
    if (frame->function)
        frame->function->calls++;
    if (frame->unbooked_ms)
        book(frame, frame->where);
}

Value vm_line_times(Arena *arena, const Vm *vm)
{
    Value times = V_EMPTY_MAP;
    MAP_EACH (line, &vm->lines)
        value_add(arena, &times, arena_text(arena, line->key), v_int(*(const int64_t *)line->value));
    return times;
}

const ScriptFunction *vm_functions(const Vm *vm)
{
    return vm->functions;
}

void vm_reset_profile(Vm *vm)
{
    map_free(&vm->lines, free);
    for (ScriptFunction *function = vm->functions; function; function = function->next)
        function->calls = function->spent_ms = 0;
}
