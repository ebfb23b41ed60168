#include "kernel/lua/faults.h"

#include "base/compose.h"
#include "base/log.h"

#include <inttypes.h>

enum { MAX_PLACES = 1000, SUMMARY_EVERY_MS = 10 * 60 * 1000 };

typedef struct Fault {
    Arena arena;
    const char *what, *message, *mod;
    Value traceback;
    int64_t count, logged_count;
    Bucket shown;
} Fault;

typedef struct Faults {
    Map places;
    Map warned; /* a set of places */
    Trigger *summary;
    int64_t total;
} Faults;

static Faults *faults_of(const Host *host)
{
    return host_state(host, &FAULTS_SYSTEM);
}

void fault_show(Host *host, const char *message)
{
    EACH_SYSTEM (system, host->setup->systems)
        if (system->show_fault)
            system->show_fault(host, message);
}

/* From a message that starts with one of that mod's files. */
static const char *mod_named(Arena *arena, const char *message)
{
    const char *mod = text_starts(message, "scripts/") ? strchr(message, '/') + 1 : NULL;
    return mod ? arena_copy(arena, mod, strcspn(mod, "/")) : NULL;
}

static void log_fault(const Fault *fault, const char *how, Value traceback)
{
    SCRATCH(arena);
    Value fields = V_MAP({"mod", v_text(fault->mod)}, {"handler", v_text(fault->what)});
    if (traceback.count)
        value_add(&arena, &fields, "traceback", traceback);
    log_record("error", fields, "%s%s %s", fault->mod ? arena_format(&arena, "mod %s: ", fault->mod) : "", fault->what,
               how);
}

/* A traceback of one line adds nothing to the message. */
static const char *with_callers(Arena *arena, const Error *error)
{
    Value lines = error_traceback(error);
    return lines.count > 1 ? arena_format(arena, "%s\n  %s", error->message, text_join(arena, lines, "\n  "))
                           : error->message;
}

void fault_report(Host *host, const char *what, Status status)
{
    const StandIns *stand_ins = &host->setup->stand_ins;
    if (stand_ins->fault) {
        stand_ins->fault(what, status.error, stand_ins->data);
        return;
    }
    SCRATCH(arena);
    Faults *faults = faults_of(host);
    const char *message = status.error->message, *after_place = strstr(message, ": ");
    /* The rest of a message may differ each time, as when it quotes a value. */
    const char *place = arena_format(&arena, "%s %.*s", what, after_place ? (int)(after_place - message) : 0, message);
    if (faults->places.count >= MAX_PLACES && !map_get(&faults->places, place))
        place = "";
    Fault *fault = map_get(&faults->places, place);
    if (!fault) {
        fault = NEW(Fault);
        fault->what = arena_text(&fault->arena, what);
        fault->message = arena_text(&fault->arena, message);
        fault->mod = mod_named(&fault->arena, message);
        fault->traceback = value_copy(&fault->arena, error_traceback(status.error));
        fault->logged_count = 1;
        map_put(&faults->places, place, fault);
        log_fault(fault, arena_format(&arena, "failed and was undone: %s", message), fault->traceback);
    }
    fault->count++;
    faults->total++;
    trigger_soon(faults->summary, SUMMARY_EVERY_MS);
    if (bucket_take(&fault->shown, (Rate){1, 1}, monotonic_ms()))
        fault_show(host, with_callers(&arena, status.error));
}

void fault_warn(Host *host, const char *where, const char *advice)
{
    Map *warned = &faults_of(host)->warned;
    if (map_get(warned, where) || warned->count >= MAX_PLACES)
        return;
    map_put(warned, where, warned);
    SCRATCH(arena);
    const char *message = arena_format(&arena, "%s: %s", where, advice);
    log_record("warn", V_MAP({"mod", v_text(mod_named(&arena, where))}), "%s", message);
    fault_show(host, message);
}

static void summarise(void *data)
{
    SCRATCH(arena);
    MAP_EACH (entry, &faults_of(data)->places) {
        Fault *fault = entry->value;
        if (fault->count > fault->logged_count)
            log_fault(fault, arena_format(&arena, "has now failed %" PRId64 " times", fault->count), V_NULL);
        fault->logged_count = fault->count;
    }
}

Value faults_list(Arena *arena, const Host *host)
{
    Value list = V_EMPTY_LIST;
    MAP_EACH (entry, &faults_of(host)->places) {
        const Fault *fault = entry->value;
        Value line =
            V_MAP({"what", v_text(fault->what)}, {"mod", v_text(fault->mod)}, {"message", v_text(fault->message)},
                  {"count", v_int(fault->count)}, {"traceback", fault->traceback});
        value_push(arena, &list, value_copy(arena, line));
    }
    return list;
}

int64_t faults_total(const Host *host)
{
    return faults_of(host)->total;
}

static void free_fault(void *fault)
{
    arena_free(&((Fault *)fault)->arena);
    free(fault);
}

static void forget(Host *host)
{
    summarise(host);
    map_free(&faults_of(host)->places, free_fault);
    map_free(&faults_of(host)->warned, NULL);
}

static Status adopt(Call *call)
{
    forget(call->host);
    return OK;
}

static void start(Host *host)
{
    faults_of(host)->summary = trigger_timer(host->loop, summarise, host);
}

static void stop(Host *host)
{
    forget(host);
    trigger_free(faults_of(host)->summary);
}

const System FAULTS_SYSTEM = {"faults", .adopt = adopt, .state_size = sizeof(Faults), .start = start, .stop = stop};
