#include "features/world/steps.h"

#include "features/metrics/metrics.h"

enum { SLICE_MS = 5, GRAIN_MS = 10, FEW_ROOMS = 32, SHARED_BEAT_MS = STEP_MS / 2 };

typedef struct Steps {
    /* Both are in order of time. Nearly every step is STEP_MS after the last, and so goes at the end of `soon`. */
    RoomQueue soon, later;
    size_t queued;
    Trigger *wake;
    Histogram delays;
} Steps;

static Steps *steps_of(const Host *host)
{
    return host_state(host, &STEPS_SYSTEM);
}

static void dequeue(Host *host, Room *room)
{
    if (!room->step_queue)
        return;
    TAILQ_REMOVE(room->step_queue, room, step_link);
    steps_of(host)->queued--;
    room->step_queue = NULL;
}

static void enqueue(Host *host, Room *room, int64_t due_ms, int64_t now_ms)
{
    if (due_ms == STEP_NEVER || (room->step_queue && room->step_due_ms <= due_ms))
        return;
    dequeue(host, room);
    RoomQueue *queue = due_ms <= now_ms + STEP_MS ? &steps_of(host)->soon : &steps_of(host)->later;
    Room *before = TAILQ_LAST(queue, RoomQueue);
    while (before && before->step_due_ms > due_ms)
        before = TAILQ_PREV(before, RoomQueue, step_link);
    if (before)
        TAILQ_INSERT_AFTER(queue, before, room, step_link);
    else
        TAILQ_INSERT_HEAD(queue, room, step_link);
    steps_of(host)->queued++;
    room->step_queue = queue;
    room->step_due_ms = due_ms;
}

static Room *first(const Steps *steps)
{
    Room *soon = TAILQ_FIRST(&steps->soon), *later = TAILQ_FIRST(&steps->later);
    return !soon || (later && later->step_due_ms < soon->step_due_ms) ? later : soon;
}

bool room_is_on_the_move(const Host *host, const Room *room)
{
    return room->step_queue == &steps_of(host)->soon;
}

void room_step_within(Host *host, Room *room, int64_t delay_ms)
{
    /* A room that is on the move keeps its beat, however often it is asked. */
    if (room_is_on_the_move(host, room))
        return;
    int64_t now_ms = clock_steady_ms(&host->clock);
    enqueue(host, room, now_ms + delay_ms, now_ms);
    if (first(steps_of(host)) == room)
        trigger_set(steps_of(host)->wake, MAX(room->step_due_ms - now_ms, GRAIN_MS));
}

/* A few rooms fall in with each other, since waking for each would cost more than its step. */
static int64_t next_beat_ms(const Host *host, const Room *room, int64_t now_ms)
{
    int64_t beat_ms = MAX(room->step_due_ms, now_ms - STEP_MS / 2) + STEP_MS;
    return steps_of(host)->queued <= FEW_ROOMS && !host->clock.frozen ? beat_ms - beat_ms % SHARED_BEAT_MS : beat_ms;
}

/* The room stays in its queue meanwhile, so what the step itself asks for does not bring the next one forward. */
static void step(Host *host, Room *room, int64_t now_ms)
{
    int64_t next_ms = STEP_NEVER, beat_ms = next_beat_ms(host, room, now_ms);
    uint64_t turns = host->turns;
    EACH_ROOM_HOOKS(hooks, host)
    {
        int64_t wanted_ms = hooks->step && !room->deleted ? hooks->step(host, room, now_ms) : STEP_NEVER;
        next_ms = MIN(next_ms, wanted_ms);
    }
    /* A transaction may have changed what an earlier hook had already looked at. */
    if (host->turns != turns || next_ms <= now_ms + STEP_MS)
        next_ms = beat_ms;
    dequeue(host, room);
    enqueue(host, room, next_ms, now_ms);
}

int64_t steps_take_first(Host *host)
{
    Steps *steps = steps_of(host);
    int64_t now_ms = clock_steady_ms(&host->clock);
    Room *room = first(steps);
    if (room && room->step_due_ms <= now_ms) {
        histogram_add(&steps->delays, (double)(now_ms - room->step_due_ms));
        step(host, room, now_ms);
        room = first(steps);
    }
    return room ? room->step_due_ms : STEP_NEVER;
}

void steps_hurry(Host *host)
{
    Steps *steps = steps_of(host);
    int64_t now_ms = clock_steady_ms(&host->clock);
    for (Room *room = TAILQ_FIRST(&steps->soon); room; room = TAILQ_NEXT(room, step_link))
        room->step_due_ms = MIN(room->step_due_ms, now_ms);
}

static void run_slice(void *data)
{
    Host *host = data;
    int64_t next_ms = 0, wait_ms = 0;
    for (int64_t until_ms = monotonic_ms() + SLICE_MS; wait_ms <= 0 && monotonic_ms() < until_ms;) {
        if (host->stopping)
            return;
        next_ms = steps_take_first(host);
        wait_ms = next_ms - clock_steady_ms(&host->clock);
    }
    /* The game's clock can step, so a long wait is cut into seconds. */
    if (next_ms != STEP_NEVER)
        trigger_set(steps_of(host)->wake, wait_ms <= 0 ? 0 : MIN(MAX(wait_ms, GRAIN_MS), SECOND_MS));
}

void steps_wake(Host *host)
{
    trigger_set(steps_of(host)->wake, 0);
}

static Status metrics(Call *call)
{
    metric_histogram(call, "step_delay_seconds", "From when a room's step fell due until it was taken.",
                     &steps_of(call->host)->delays);
    return OK;
}

static void start(Host *host)
{
    Steps *steps = steps_of(host);
    TAILQ_INIT(&steps->soon);
    TAILQ_INIT(&steps->later);
    steps->wake = trigger_timer(host->loop, run_slice, host);
}

static void stop(Host *host)
{
    trigger_free(steps_of(host)->wake);
}

const System STEPS_SYSTEM = {
    .name = "steps",
    .room_hooks = &(const RoomHooks){.unload = dequeue},
    .state_size = sizeof(Steps),
    .start = start,
    .stop = stop,
    .metrics = metrics,
};
