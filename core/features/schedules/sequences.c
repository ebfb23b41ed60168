#include "features/schedules/sequences.h"

#include "features/schedules/schedules.h"
#include "kernel/lua/callbacks.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "session/mentions.h"

enum { MAX_STEPS = 100 };

/* One run. Its timer's data is {id, step, data} while it goes on, and {id, outcome, refusal, data} once only `finally`
 * is left. The id tells it from a later run with the same key. */
typedef struct SequenceRun {
    const Definition *sequence;
    const char *key, *id;
    const char *step, *outcome;
    Value data, refusal;
    int64_t due_ms;
} SequenceRun;

static const Schema NEXT_STEP[] = {
    {"step", SCHEMA_NAME, "By default, the next in the list.", .optional = true},
    {"after", SCHEMA_DURATION, "In place of that step's own wait.", .optional = true},
    {NULL},
};

static Status save(Call *call, const SequenceRun *run)
{
    Value state = V_MAP({"id", v_text(run->id)}, {"step", v_text(run->step)}, {"outcome", v_text(run->outcome)},
                        {"refusal", run->refusal}, {"data", mentions_to_ids(call->arena, run->data)});
    return timer_put(call, (TimerRow){.handler = run->sequence->name,
                                      .key = run->key,
                                      .due_ms = run->due_ms,
                                      .data = state,
                                      .mod = run->sequence->mod->name});
}

static Status read_run(Call *call, const Definition *sequence, const TimerRow *timer, SequenceRun *run)
{
    *run = (SequenceRun){.sequence = sequence,
                         .key = timer->key,
                         .id = value_text(timer->data, "id"),
                         .step = value_text(timer->data, "step"),
                         .outcome = value_text(timer->data, "outcome"),
                         .data = value_get(timer->data, "data"),
                         .refusal = value_get(timer->data, "refusal"),
                         .due_ms = timer->due_ms};
    return mentions_to_players(call, &run->data);
}

/* `run->id` is NULL if there is none. */
static Status load(Call *call, const Definition *sequence, const char *key, SequenceRun *run)
{
    TimerRow timer;
    TRY(timer_get(call, sequence->name, key, &timer));
    return read_run(call, sequence, &timer, run);
}

static const Value *find_step(const Definition *sequence, const char *name)
{
    EACH_ITEM (step, value_get(sequence->data, "steps"))
        if (text_equal(value_text(*step, "name"), name))
            return step;
    return NULL;
}

static Value ending_of(Call *call, const SequenceRun *run)
{
    Value refusal = run->refusal.count ? value_object(call->arena, "Refusal", run->refusal) : V_NULL;
    return value_copy(call->arena,
                      V_MAP({"key", v_text(run->key)}, {"outcome", v_text(run->outcome)}, {"refusal", refusal}));
}

static Status run_finally(Call *call, const SequenceRun *run)
{
    const ScriptFunction *finally = value_get(run->sequence->data, "finally").function;
    return finally ? script_call(call, finally, V_LIST(run->data, ending_of(call, run)), NULL) : OK;
}

/* `finally` gets a transaction of its own, so that it cannot undo the last step. */
static Status end(Call *call, SequenceRun *run, const char *outcome)
{
    run->step = NULL;
    run->outcome = outcome;
    run->due_ms = call->now_ms;
    return value_has(run->sequence->data, "finally") ? save(call, run)
                                                     : timer_cancel(call, run->sequence->name, run->key);
}

static Status await_step(Call *call, SequenceRun *run, Value step, Value wait)
{
    run->step = value_text(step, "name");
    run->due_ms = call->now_ms + value_as_int(wait.type == VALUE_NULL ? value_get(step, "after") : wait);
    return save(call, run);
}

/* Goes where the step `done` has said: see the doc of `run` below. */
static Status go_on(Call *call, SequenceRun *run, const Value *done, Value returned)
{
    const char *where = value_get(*done, "run").function->where;
    if (returned.type == VALUE_BOOL && !returned.boolean)
        return end(call, run, "finished");
    Value wish = returned.type == VALUE_TEXT ? value_copy(call->arena, V_MAP({"step", returned})) : returned;
    Status fits = schema_check_fields(call->arena, NEXT_STEP, "the result", &wish);
    if (fits.error)
        return mistake(call, "%s: a step returns nothing, false, a step's name or { step, after }: %s", where,
                       fits.error->message);
    const char *name = value_text(wish, "step");
    const Value *next =
        name ? find_step(run->sequence, name) : value_next(value_get(run->sequence->data, "steps"), done);
    if (name && !next)
        return mistake(call, "%s: there is no step \"%s\" to go to", where, name);
    return next ? await_step(call, run, *next, value_get(wish, "after")) : end(call, run, "finished");
}

static Status run_step(Call *call)
{
    SequenceRun run = *call_data(call, SequenceRun), present;
    const Value *step = find_step(run.sequence, run.step);
    if (!step)
        return mistake(call,
                       "%s: the run \"%s\" waits at the step \"%s\", which is gone; put that back, or cancel the run",
                       run.sequence->where, run.key, run.step);
    Value result;
    TRY(script_call_editing(call, value_get(*step, "run").function, V_LIST(run.data, v_text(run.key)), &result));
    TRY(load(call, run.sequence, run.key, &present));
    /* The step has cancelled its own run. */
    if (!text_equal(present.id, run.id))
        return OK;
    run.data = value_get(result, "argument");
    return go_on(call, &run, step, value_get(result, "returned"));
}

/* An error is left to the timers, which try the step again. */
static Status fall_due(Call *call)
{
    SequenceRun run;
    TRY(read_run(call, call->definition, call->timer, &run));
    if (run.outcome)
        return run_finally(call, &run);
    /* A timer is gone while it runs, but a step must find its run under way. */
    TRY(save(call, &run));
    Call stepping = *call;
    stepping.data = CALL_DATA(SequenceRun, &run);
    Status status = call_attempt(&stepping, run_step);
    if (!status.error || !status.error->refusal || !value_has(run.sequence->data, "finally"))
        return status;
    run.refusal = value_copy(call->arena,
                             V_MAP({"code", v_text(status.error->code)}, {"message", v_text(status.error->message)}));
    return end(call, &run, "refused");
}

static Status lua_sequence(Call *call)
{
    Definition sequence = {.name = arg_text(call, "name"), .run = fall_due, .data = arg(call, "options")};
    EACH_ITEM (step, value_get(sequence.data, "steps"))
        if (find_step(&sequence, value_text(*step, "name")) != step)
            return mistake(call, "gm.sequence: two steps are called \"%s\"", value_text(*step, "name"));
    sequence.function = value_get(value_at(value_get(sequence.data, "steps"), 0), "run").function;
    call->result = value_object(call->arena, "Sequence", V_MAP({"name", arg(call, "name")}));
    return version_define(call, "timer", sequence);
}

/* The run that `self` and `key` name, or else one with only its `sequence`. */
static Status load_argument(Call *call, const char *key, SequenceRun *run)
{
    const Definition *sequence;
    TRY(schedule_own(call, "timer", &sequence));
    if (sequence->run != fall_due)
        return mistake(call, "this sequence's name has been altered");
    return load(call, sequence, key, run);
}

static Status lua_start(Call *call)
{
    const char *key = value_has(call->args, "key") ? arg_text(call, "key") : call_new_id(call);
    SequenceRun run = {NULL};
    TRY(load_argument(call, key, &run));
    if (run.id)
        return refuse(call, "already_running", "That is under way already.");
    run = (SequenceRun){.sequence = run.sequence, .key = key, .id = call_new_id(call), .data = arg(call, "data")};
    call->result = v_text(key);
    return await_step(call, &run, value_at(value_get(run.sequence->data, "steps"), 0), V_NULL);
}

static Status lua_cancel(Call *call)
{
    SequenceRun run = {NULL};
    TRY(load_argument(call, arg_text(call, "key"), &run));
    call->result = v_bool(run.step);
    if (!run.id)
        return OK;
    TRY(timer_cancel(call, run.sequence->name, run.key));
    run.outcome = run.outcome ? run.outcome : "cancelled";
    return run_finally(call, &run);
}

static Status lua_find(Call *call)
{
    SequenceRun run = {NULL};
    TRY(load_argument(call, arg_text(call, "key"), &run));
    if (!run.id)
        return OK;
    return call_return(call, V_MAP({"key", v_text(run.key)}, {"step", v_text(run.step ? run.step : "finally")},
                                   {"due_at", time_to_script(run.due_ms)}, {"data", run.data}));
}

// clang-format off
#define RUN_KEY(...) {"key", SCHEMA_LINE, .max = 64, .numbered = true, .type_name = "string|integer", __VA_ARGS__}
// clang-format on

static const Schema STEP[] = {
    {"name", SCHEMA_NAME, "A waiting run is stored under this, so keep it the same."},
    {"after", SCHEMA_DURATION, "The wait before it.", DEFAULT_INT(0)},
    {"run", SCHEMA_FUNCTION,
     "What it changes in `data` is kept. It returns nothing to go on, a step's name to go there, or `false` to finish.",
     .type_name = "fun(data: table, key: string): string|false|NextStep|nil"},
    {NULL},
};

static const Function SEQUENCE_FUNCTIONS[] = {
    {.name = "sequence",
     .doc = "Defines steps that handlers can start runs of.",
     .run = lua_sequence,
     .phase = PHASE_LOAD,
     .params = FIELDS({"name", SCHEMA_NAME, "Its runs are stored under this, so keep it the same."},
                      {"options", SCHEMA_RECORD, .type_name = "SequenceOptions",
                       .fields = FIELDS({"steps", SCHEMA_LIST, .min = 1, .max = MAX_STEPS,
                                         .of = OF(SCHEMA_RECORD, .type_name = "Step", .fields = STEP)},
                                        {"finally", SCHEMA_FUNCTION, "Runs once for each run, however it ends.",
                                         .type_name = "fun(data: table, ending: Ending)", .optional = true})}),
     .returns = "Sequence"},
    {.name = "Sequence:start",
     .doc = "Starts a run, and returns its key. It refuses with `already_running` if that key has one.",
     .run = lua_start,
     .phase = PHASE_WRITE,
     .params = FIELDS(SELF("Sequence"), {"data", SCHEMA_MAP, "For the steps.", .of = OF(SCHEMA_ANY), DEFAULT_EMPTY},
                      RUN_KEY(.doc = "By default, a new one.", .optional = true)),
     .returns = "string"},
    {.name = "Sequence:cancel",
     .doc = "Ends the run with this key, and runs its `finally` at once. It returns whether any step was left.",
     .run = lua_cancel,
     .phase = PHASE_WRITE,
     .params = FIELDS(SELF("Sequence"), RUN_KEY()),
     .returns = "boolean"},
    {.name = "Sequence:find",
     .doc = "The run with this key, or `nil`.",
     .run = lua_find,
     .phase = PHASE_READ,
     .params = FIELDS(SELF("Sequence"), RUN_KEY()),
     .returns = "SequenceRun?"},
    {NULL},
};

const System SEQUENCES_SYSTEM = {
    .name = "sequences",
    .doc = "A run outlasts reloads and crashes, and each of its steps is a transaction. [Sequences](sequences.md) has "
           "the rules.",
    .classes = CLASSES(
        {"Sequence", "Named steps, with waits between them."},
        {"SequenceRun", "Where a run has got to.",
         FIELDS({"key", SCHEMA_LINE}, {"step", SCHEMA_NAME, "The one to come, or `\"finally\"`."},
                {"due_at", SCHEMA_NUMBER}, {"data", SCHEMA_MAP, .of = OF(SCHEMA_ANY)})},
        {"NextStep", "What a step may return, to choose its wait.", NEXT_STEP},
        {"Ending", "How a run ended.",
         FIELDS({"key", SCHEMA_LINE}, {"outcome", SCHEMA_CHOICE, .choices = NAMES("finished", "cancelled", "refused")},
                {"refusal", SCHEMA_OBJECT, .type_name = "Refusal", .optional = true})}),
    .functions = FUNCTION_LISTS(SEQUENCE_FUNCTIONS),
};
