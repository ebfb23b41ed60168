#include "features/schedules/schedules.h"

#include "kernel/lua/callbacks.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "kernel/time/window.h"
#include "session/mentions.h"

/* A window's timer holds the occurrence that is open, if one is. */
#define WINDOW_KEY "window"

typedef struct ModWindow {
    Window window;
    const ScriptFunction *on_open, *on_close;
} ModWindow;

static Status define_timer(Call *call, const char *class_name, Definition definition)
{
    definition.name = arg_text(call, "name");
    call->result = class_name ? value_object(call->arena, class_name, V_MAP({"name", arg(call, "name")})) : V_NULL;
    return version_define(call, "timer", definition);
}

Status schedule_own(Call *call, const char *kind, const Definition **definition)
{
    const char *name = value_text(arg(call, "self"), "name");
    *definition = name ? version_find(call->version, kind, name) : NULL;
    return *definition && (*definition)->mod == call->mod
               ? OK
               : mistake(call, "only the mod that defined a %s may use it; export a function that does", kind);
}

static Status lua_every(Call *call)
{
    Timer *timer = ARENA_NEW(&call->version->arena, Timer);
    timer->every_ms = arg_int(call, "period");
    return define_timer(call, NULL, (Definition){.function = arg(call, "handler").function, .spec = timer});
}

static Status run_mod_timer(Call *call)
{
    TRY(mentions_to_players(call, &call->args));
    return script_call(call, call->definition->function, V_LIST(call->args), NULL);
}

static Status lua_timer(Call *call)
{
    return define_timer(call, "Timer", (Definition){.run = run_mod_timer, .function = arg(call, "handler").function});
}

static Status schedule(Call *call, int64_t due_ms)
{
    const Definition *timer;
    TRY(schedule_own(call, "timer", &timer));
    if (timer->run != run_mod_timer)
        return mistake(call, "this timer's name has been altered");
    const char *key = value_has(call->args, "key") ? arg_text(call, "key") : call_new_id(call);
    call->result = v_text(key);
    return timer_set(call, timer->name, key, MAX(due_ms, call->now_ms),
                     mentions_to_ids(call->arena, arg(call, "data")));
}

static Status timer_after(Call *call)
{
    return schedule(call, call->now_ms + arg_int(call, "delay"));
}

static Status timer_at(Call *call)
{
    return schedule(call, time_from_script(arg(call, "time")));
}

static Status timer_stop(Call *call)
{
    const Definition *timer;
    TRY(schedule_own(call, "timer", &timer));
    return timer_cancel(call, timer->name, arg_text(call, "key"));
}

static Status timer_due(Call *call)
{
    const Definition *definition;
    TimerRow timer;
    TRY(schedule_own(call, "timer", &definition));
    TRY(timer_get(call, definition->name, arg_text(call, "key"), &timer));
    return call_return(call, timer.handler ? time_to_script(timer.due_ms) : V_NULL);
}

static Value span_value(Arena *arena, Span span)
{
    return value_copy(arena, V_MAP({"from", time_to_script(span.from_ms)}, {"to", time_to_script(span.to_ms)}));
}

static Status tell(Call *call, const ScriptFunction *function, Value span)
{
    Status status = function ? script_call(call, function, V_LIST(span), NULL) : OK;
    /* A refusal would end the timer, and with it every later occurrence. */
    if (status.error && status.error->refusal)
        return fail(call->arena, "script_error", "%s: %s", function->where, status.error->message);
    return status;
}

/* One step for each transaction: close what has ended, or open what has begun, or wait. */
static Status turn_window(Call *call)
{
    const char *name = call->definition->name;
    const ModWindow *spec = version_find(call->version, "window", name)->spec;
    Span span = time_window(call, spec->window, call->now_ms);
    Value was = call->args, now = span_value(call->arena, span);
    bool inside = span.from_ms <= call->now_ms, opened = value_has(was, "from");
    if (opened && !(inside && time_from_script(value_get(was, "from")) == span.from_ms)) {
        TRY(timer_set(call, name, WINDOW_KEY, call->now_ms, V_NULL));
        return tell(call, spec->on_close, was);
    }
    TRY(timer_set(call, name, WINDOW_KEY, inside ? span.to_ms : span.from_ms, inside ? now : V_NULL));
    return inside && !opened ? tell(call, spec->on_open, now) : OK;
}

static Status lua_window(Call *call)
{
    Value options = arg(call, "options");
    ModWindow *spec = ARENA_NEW(&call->version->arena, ModWindow);
    if (!window_parse(value_text(options, "from"), value_text(options, "to"), &spec->window))
        return mistake(call, "gm.window: write both from and to as \"18:00\", or both as \"sat 18:00\"");
    spec->on_open = value_get(options, "on_open").function;
    spec->on_close = value_get(options, "on_close").function;
    TRY(define_timer(call, "Window", (Definition){.run = turn_window}));
    return version_define(call, "window", (Definition){arg_text(call, "name"), .spec = spec});
}

static Status window_span(Call *call)
{
    const Definition *window;
    TimerRow timer;
    TRY(schedule_own(call, "window", &window));
    TRY(timer_get(call, window->name, WINDOW_KEY, &timer));
    Window times = ((const ModWindow *)window->spec)->window;
    Span span = time_window(call, times, call->now_ms);
    if (text_equal(call_data(call, char), "next"))
        call->result =
            span_value(call->arena, span.from_ms > call->now_ms ? span : time_window(call, times, span.to_ms));
    else if (time_from_script(value_get(timer.data, "to")) > call->now_ms)
        call->result = timer.data;
    return OK;
}

/* A window's times may have been edited, so each looks at the clock again. */
static Status adopt(Call *call)
{
    EACH_DEFINITION (window, call->version, "window") {
        TimerRow timer;
        TRY(timer_get(call, window->name, WINDOW_KEY, &timer));
        TRY(timer_set(call, window->name, WINDOW_KEY, call->now_ms, timer.data));
    }
    return OK;
}

// clang-format off
#define TIMER_NAME {"name", SCHEMA_NAME, "It is stored under this, so keep it the same from one version to the next."}
#define TIMER_DATA {"data", SCHEMA_ANY, "For the handler.", .optional = true}
#define TIMER_KEY(...) {"key", SCHEMA_LINE, .max = 64, __VA_ARGS__}
#define NEW_KEY TIMER_KEY(.doc = "Replaces the one with the same key. By default, a new key.", .optional = true)
// clang-format on

const System SCHEDULES_SYSTEM = {
    "schedules",
    "Timers are stored, so they outlast reloads and restarts. Each runs as a transaction of its own. One that fails is "
    "tried again after 1 s, 10 s, 1 min, 10 min and then hourly, and at once after a reload; one that refuses is not.",
    .classes =
        CLASSES({"Timer", "A function that can be scheduled."}, {"Window", "A stretch of time that comes round."},
                {"Span", "One occurrence of a window.",
                 FIELDS({"from", SCHEMA_NUMBER, "When it opens, which also names it."},
                        {"to", SCHEMA_NUMBER, "When it closes."})}),
    .functions = FUNCTIONS(
        {"every",
         "Runs a function each period, counted from when it was first loaded. Runs missed while the server was down "
         "count as one.",
         lua_every, PHASE_LOAD,
         FIELDS(TIMER_NAME, {"period", SCHEMA_DURATION, .min = 100}, CALLBACK("handler", "fun()", NULL))},
        {"timer", "Defines a function that handlers can schedule.", lua_timer, PHASE_LOAD,
         FIELDS(TIMER_NAME, CALLBACK("handler", "fun(data: any)", NULL)), "Timer"},
        {"Timer:after", "Schedules one run, and returns its key.", timer_after, PHASE_WRITE,
         FIELDS(SELF("Timer"), {"delay", SCHEMA_DURATION}, TIMER_DATA, NEW_KEY), "string"},
        {"Timer:at", "Schedules one run at a time, and returns its key.", timer_at, PHASE_WRITE,
         FIELDS(SELF("Timer"), {"time", SCRIPT_TIME}, TIMER_DATA, NEW_KEY), "string"},
        {"Timer:cancel", "Cancels the run with this key, if there is one.", timer_stop, PHASE_WRITE,
         FIELDS(SELF("Timer"), TIMER_KEY())},
        {"Timer:due", "When the run with this key will be, or `nil`.", timer_due, PHASE_READ,
         FIELDS(SELF("Timer"), TIMER_KEY()), "number?"},
        {"window",
         "Defines a stretch of UTC time that comes round each day or week. Whatever was opened is closed once, "
         "however late; an occurrence that the server slept right through is skipped.",
         lua_window, PHASE_LOAD,
         FIELDS(TIMER_NAME,
                {"options", SCHEMA_RECORD, .type_name = "WindowOptions",
                 .fields = FIELDS({"from", SCHEMA_LINE, "As in `\"sat 00:00\"`, or `\"18:00\"` for every day."},
                                  {"to", SCHEMA_LINE,
                                   "Written the same way. If equal to `from`, one follows another without a gap."},
                                  {"on_open", SCHEMA_FUNCTION, .type_name = "fun(span: Span)", .optional = true},
                                  {"on_close", SCHEMA_FUNCTION, .type_name = "fun(span: Span)", .optional = true})}),
         "Window"},
        {"Window:current", "The occurrence that is open, or `nil`.", window_span, PHASE_READ, FIELDS(SELF("Window")),
         "Span?", .data = FUNCTION_DATA(char, "current")},
        {"Window:next", "The next occurrence to open.", window_span, PHASE_READ, FIELDS(SELF("Window")), "Span",
         .data = FUNCTION_DATA(char, "next")}),
    .adopt = adopt,
};
