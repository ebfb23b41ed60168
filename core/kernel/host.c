#include "kernel/host.h"

#include "kernel/output.h"
#include "kernel/time/time.h"

/* A hash table by the system's address, since nearly every function of a system begins by asking for its state. */
enum { STATE_SLOTS = 256 };

typedef struct StateSlot {
    const System *system;
    void *state;
} StateSlot;

static StateSlot *slot_of(const Host *host, const System *system)
{
    size_t at = (uintptr_t)system / sizeof(System) % STATE_SLOTS;
    while (host->states[at].system && host->states[at].system != system)
        at = (at + 1) % STATE_SLOTS;
    return &host->states[at];
}

void *host_state(const Host *host, const System *system)
{
    const StateSlot *slot = slot_of(host, system);
    ASSERT(slot->system);
    return slot->state;
}

Status call_systems(Call *call, size_t hook)
{
    EACH_SYSTEM (system, call->version->setup->systems) {
        Handler handler = *(const Handler *)((const char *)system + hook);
        if (handler && version_has_system(call->version, system->name))
            TRY(handler(call));
    }
    return OK;
}

static void row_changed(void *data, const char *key)
{
    Host *host = data;
    EACH_SYSTEM (system, host->watchers)
        system->changed(host, key);
}

static void note_change(Call *call)
{
    row_changed(call->host, call_data(call, char));
}

void call_note_change(Call *call, const Table *table, const char *key)
{
    call_on_commit(call, note_change, CALL_DATA(char, KEY(call->tx, "%s/%s", table->name, key)));
}

static Status adopt_store(Call *call)
{
    TRY(setup_adopt_store(call->host->setup, call->tx));
    return time_restore(call);
}

static void start_systems(Host *host)
{
    size_t count = 0;
    while (host->setup->systems[count])
        count++;
    ASSERT(count < STATE_SLOTS);
    host->states = ARENA_ARRAY(&host->arena, StateSlot, STATE_SLOTS);
    const System **watcher = host->watchers = ARENA_ARRAY(&host->arena, const System *, count + 1);
    EACH_SYSTEM (system, host->setup->systems) {
        *slot_of(host, system) = (StateSlot){system, arena_alloc(&host->arena, system->state_size)};
        if (system->changed)
            *watcher++ = system;
    }
    EACH_SYSTEM (system, host->setup->systems)
        if (system->start)
            system->start(host);
}

Status host_open(Arena *arena, Host *host, const Setup *setup, int64_t frozen_at_ms)
{
    *host = (Host){.setup = setup, .loop = loop_new(), .watchdog = watchdog_new()};
    host->board = switchboard_new(host->loop);
    host->clock = (Clock){.now_ms = frozen_at_ms, .frozen = frozen_at_ms != 0};
    host->chance = setup->seed ? chance_seeded(setup->seed) : chance_new();
    host->script_chance = setup->seed ? chance_seeded(~setup->seed) : chance_new();
    TRY(store_open(arena, setup->data, STORE_WRITE, &host->store));
    output_start(host);
    start_systems(host);
    store_watch(host->store, row_changed, host);
    TRY(call_transact(&(Call){host, .arena = arena}, adopt_store));
    EACH_SYSTEM (system, setup->systems)
        if (system->load)
            TRY(system->load(arena, host));
    EACH_SYSTEM (system, setup->systems)
        if (system->prepare && version_has_system(host->version, system->name))
            TRY(system->prepare(arena, host));
    output_flush(host);
    return status_copy(arena, host->failure);
}

void host_drain(Host *host)
{
    host->stopping = true;
    if (!host->version)
        return;
    EACH_SYSTEM (system, host->setup->systems)
        if (system->drain)
            system->drain(host);
    output_flush(host);
}

bool host_close(Host *host)
{
    host_drain(host);
    if (host->store) {
        EACH_SYSTEM (system, host->setup->systems)
            if (system->stop)
                system->stop(host);
        output_stop(host);
    }
    bool sound = !host->failure.error;
    store_close(host->store);
    version_free(host->version);
    map_free(&host->sessions, NULL);
    watchdog_free(host->watchdog);
    switchboard_free(host->board);
    loop_free(host->loop);
    arena_free(&host->arena);
    return sound;
}
