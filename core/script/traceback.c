/* The calls that led to an error. */
#include "base/text.h"
#include "script/internal.h"

/* Endless recursion leaves a hundred thousand levels, of which only the two ends tell anything. */
enum { FIRST_LEVELS = 60, LAST_LEVELS = 12, SUSPECT_DEPTH = 1000, ENDLESS_DEPTH = 20000 };

static int deepest_level(lua_State *lua)
{
    lua_Debug level;
    int known = 0, beyond = 1;
    for (; lua_getstack(lua, beyond, &level); beyond *= 2)
        known = beyond;
    while (beyond - known > 1) {
        int middle = known + (beyond - known) / 2;
        *(lua_getstack(lua, middle, &level) ? &known : &beyond) = middle;
    }
    return known;
}

static const char *describe_level(Arena *arena, const lua_Debug *level)
{
    const char *place = arena_format(arena, "%s:%d", level->source + 1, level->currentline);
    if (text_equal(level->what, "main"))
        return arena_format(arena, "%s: at the top of the file", place);
    if (level->name)
        return text_repair(arena_format(arena, "%s: in function '%.100s'", place, level->name));
    return arena_format(arena, "%s: in the function at line %d", place, level->linedefined);
}

/* What has come through a native function, from a script that it ran, is raised here as text. */
static bool is_passed_on(lua_State *lua, const Frame *frame)
{
    if (!frame->native_error)
        return false;
    if (lua_type(lua, 1) == LUA_TSTRING)
        return text_ends(lua_tostring(lua, 1), frame->native_error->message);
    return text_equal(frame->native_error->code, "script_budget");
}

static void take(lua_State *lua, Frame *frame, Value inner)
{
    Arena *arena = frame->run->arena;
    Value lines = V_EMPTY_LIST;
    EACH_ITEM (line, inner)
        value_push(arena, &lines, *line);
    int resume = deepest_level(lua) - LAST_LEVELS;
    lua_Debug level;
    for (int depth = 0; lua_getstack(lua, depth, &level) && lua_getinfo(lua, "Slnf", &level); depth++) {
        bool is_entry = lua_tocfunction(lua, -1) == run_task;
        lua_pop(lua, 1);
        if (is_entry)
            break;
        if (level.currentline > 0)
            value_push(arena, &lines, v_text(describe_level(arena, &level)));
        if (depth == FIRST_LEVELS && resume > depth) {
            value_push(arena, &lines, v_text(arena_format(arena, "(%d more calls)", resume - depth)));
            depth = resume;
        }
    }
    frame->traceback = lines;
}

void traceback_take(lua_State *lua, Frame *frame)
{
    /* Finding the far end of such a stack takes long, and the one that was taken on the way down says the same. */
    if (frame->traceback.count && lua_getstack(lua, ENDLESS_DEPTH, &(lua_Debug){0}))
        return;
    take(lua, frame, is_passed_on(lua, frame) ? error_traceback(frame->native_error) : V_NULL);
}

/* Endless recursion usually ends by running out of memory, for which Lua calls no handler. */
void traceback_take_if_deep(lua_State *lua, Frame *frame)
{
    if (!frame->traceback.count && lua_getstack(lua, SUSPECT_DEPTH, &(lua_Debug){0}))
        take(lua, frame, V_NULL);
}

Value error_traceback(const Error *error)
{
    Value lines = value_get(error->refusal ? V_NULL : error->details, "traceback");
    return lines.count ? lines : V_EMPTY_LIST;
}

Status with_traceback(Arena *arena, Status status, Value lines)
{
    if (!status.error || status.error->refusal || !lines.count)
        return status;
    Error *error = ARENA_NEW(arena, Error);
    *error = *status.error;
    error->details = value_copy(arena, V_MAP({"traceback", lines}));
    return status_of(error);
}
