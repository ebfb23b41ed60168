#include "features/actors/actor.h"

#include "features/world/steps.h"

static const double DEFAULT_SPEED = 2;

typedef struct Before {
    Actor *actor;
    ActorState state;
} Before;

Actors *actors_of(const Host *host)
{
    return host_state(host, &ACTORS_SYSTEM);
}

double actor_distance(const Actor *actor, Point at, Point from)
{
    if (!actor->size)
        return fmax(point_distance(at, from) - actor->state.traits.radius, 0);
    return distance_to_tiles(from, llround(at.x - actor->size / 2.0), llround(at.y - actor->size / 2.0), actor->size,
                             actor->size);
}

Value actor_detail(Arena *arena, const Actor *actor, Detail detail)
{
    return actor->details[detail].size ? packed_read(arena, actor->details[detail]) : V_NULL;
}

static size_t detail_bytes(const Actor *actor)
{
    size_t bytes = 0;
    for (int i = 0; i < DETAIL_COUNT; i++)
        bytes += actor->details[i].size;
    return bytes;
}

Actor *actor_find(const ActorSet *set, const char *id)
{
    Actor *actor = id ? map_get(&set->by_id, id) : NULL;
    return actor && actor_is_live(actor) ? actor : NULL;
}

Traits actor_traits(Arena *arena, const Version *version, const Actor *actor)
{
    const ActorKind *kind = actor_kind(version, actor->kind);
    if (!kind)
        return (Traits){.inert = true, .speed = DEFAULT_SPEED};
    Value shown = value_merge(arena, kind->shown, actor_detail(arena, actor, DETAIL_SHOWN), V_NULL);
    Traits traits = {.speed = value_has(shown, "speed") ? value_number(shown, "speed") : DEFAULT_SPEED,
                     .radius = kind->radius,
                     .near = kind->near,
                     .hidden = value_bool(shown, "hidden"),
                     .is_prop = kind->is_prop};
    traits.solid = actor->size && !traits.hidden && (!value_has(shown, "solid") || value_bool(shown, "solid"));
    for (int i = 0; i < CALLBACK_COUNT; i++)
        traits.callbacks |= kind->callbacks[i] ? 1U << i : 0;
    return traits;
}

/* An actor knows its place in an array, in the member at `offset`, so that it can leave in one step. */
static size_t *place_in(Actor *actor, size_t offset)
{
    return (size_t *)((char *)actor + offset);
}

static void array_add(ActorArray *array, Actor *actor, size_t offset)
{
    if (*place_in(actor, offset))
        return;
    if (array->count == array->capacity) {
        array->capacity = MAX(8, 2 * array->capacity);
        array->items = memory_resize(array->items, array->capacity * sizeof(Actor *));
    }
    array->items[array->count++] = actor;
    *place_in(actor, offset) = array->count;
}

static void array_remove(ActorArray *array, Actor *actor, size_t offset)
{
    size_t at = *place_in(actor, offset);
    if (!at)
        return;
    Actor *last = array->items[--array->count];
    array->items[at - 1] = last;
    *place_in(last, offset) = at;
    *place_in(actor, offset) = 0;
}

static void note_news(Actor *actor)
{
    array_add(&actor->set->news, actor, offsetof(Actor, news_at));
}

static Cell cell_in(const ActorSet *set, Point at)
{
    return cell_of((Point){fmin(fmax(at.x, 0), set->width - 1), fmin(fmax(at.y, 0), set->height - 1)});
}

static ActorList *list_of(const ActorSet *set, Cell cell)
{
    return &set->cells[cell.y * set->cells_across + cell.x];
}

CellWalk cell_walk(const ActorSet *set, Point at, double radius)
{
    Cell first = cell_in(set, (Point){at.x - radius, at.y - radius});
    return (CellWalk){.set = set,
                      .first = first,
                      .last = cell_in(set, (Point){at.x + radius, at.y + radius}),
                      .at = {first.x - 1, first.y}};
}

bool cell_walk_next(CellWalk *walk)
{
    if (++walk->at.x > walk->last.x)
        walk->at = (Cell){walk->first.x, walk->at.y + 1};
    if (walk->at.y > walk->last.y)
        return false;
    walk->list = list_of(walk->set, walk->at);
    return true;
}

static void count_solid(const Actor *actor, int change)
{
    const ActorSet *set = actor->set;
    Grid *grid = &set->room->grid;
    if (!grid->solid_actors)
        grid->solid_actors = memory_new(sizeof(uint16_t) * (size_t)set->width * (size_t)set->height);
    Point at = actor->state.leg.to;
    int left = (int)lround(at.x - actor->size / 2.0), top = (int)lround(at.y - actor->size / 2.0);
    for (int y = MAX(top, 0); y < MIN(top + actor->size, set->height); y++)
        for (int x = MAX(left, 0); x < MIN(left + actor->size, set->width); x++)
            grid->solid_actors[y * set->width + x] = (uint16_t)(grid->solid_actors[y * set->width + x] + change);
}

static void unlink_actor(Actor *actor)
{
    ActorSet *set = actor->set;
    if (!actor->linked)
        return;
    LIST_REMOVE(actor, in_cell);
    if (actor->timed)
        LIST_REMOVE(actor, in_timed);
    array_remove(&set->moving, actor, offsetof(Actor, moving_at));
    set->sensing -= actor_senses_players(actor);
    if (actor->state.traits.solid)
        count_solid(actor, -1);
    actor->linked = actor->timed = false;
}

/* One that is inert stays in its cell, since it keeps its ground. */
static void link_actor(Actor *actor)
{
    ActorSet *set = actor->set;
    const ActorState *state = &actor->state;
    if (state->removed)
        return;
    actor->linked = true;
    actor->cell = cell_in(set, actor_place(actor, clock_steady_ms(&set->host->clock)));
    LIST_INSERT_HEAD(list_of(set, actor->cell), actor, in_cell);
    set->sensing += actor_senses_players(actor);
    if (state->traits.solid)
        count_solid(actor, 1);
    if (state->order.type != ORDER_NONE && !state->traits.inert)
        array_add(&set->moving, actor, offsetof(Actor, moving_at));
    actor->timed = (state->timer_ms || state->ends_ms) && !state->traits.inert;
    if (!actor->timed)
        return;
    LIST_INSERT_HEAD(&set->timed, actor, in_timed);
    set->next_timer_ms = MIN(set->next_timer_ms, state->timer_ms ? state->timer_ms : INT64_MAX);
    set->next_timer_ms = MIN(set->next_timer_ms, state->ends_ms ? state->ends_ms : INT64_MAX);
}

static bool blocks_alike(const ActorState *a, const ActorState *b)
{
    bool solid = a->traits.solid && !a->removed;
    return solid == (b->traits.solid && !b->removed) && (!solid || point_distance(a->leg.to, b->leg.to) == 0);
}

static void put_state(Actor *actor, const ActorState *state)
{
    actor->set->room->grid.revision += !blocks_alike(&actor->state, state);
    unlink_actor(actor);
    actor->state = *state;
    link_actor(actor);
}

static void restore(void *data)
{
    const Before *before = data;
    put_state(before->actor, &before->state);
}

static void free_actor(Actor *actor)
{
    actors_of(actor->set->host)->count--;
    actors_of(actor->set->host)->detail_bytes -= detail_bytes(actor);
    for (int i = 0; i < DETAIL_COUNT; i++)
        free(actor->details[i].bytes);
    free(actor);
}

Map *actors_of_kind(ActorSet *set, const char *kind)
{
    Map *actors = map_get(&set->by_kind, kind);
    if (!actors)
        map_put(&set->by_kind, kind, actors = NEW(Map));
    return actors;
}

static void free_kind(void *actors)
{
    map_free(actors, NULL);
    free(actors);
}

static void unlist(const Actor *actor)
{
    map_remove(&actor->set->by_id, actor->id);
    map_remove(actors_of_kind(actor->set, actor->kind), actor->id);
}

/* Clients hear of a change only once it has committed, so an undone one sends nothing. */
static void announce(Call *call, Actor *actor, bool noticed)
{
    if (actor->state.removed && map_get(&actor->set->by_id, actor->id) == actor)
        unlist(actor);
    if (noticed) {
        actor->described = false;
        actor->batch = store_newest_batch(call->host->store);
    }
    actor->leg_told = false;
    note_news(actor);
}

static void announce_leg(Call *call)
{
    announce(call, call_data(call, Actor), false);
}

static void announce_all(Call *call)
{
    announce(call, call_data(call, Actor), true);
}

const char *actor_watch_key(Call *call, const Actor *actor)
{
    return KEY(call->tx, "%s/%s/%s", actor->set->room->id, actor->kind, actor->id);
}

static void note_change(Call *call, Actor *actor, bool noticed, bool leg_changed)
{
    Room *room = actor->set->room;
    if (noticed || leg_changed)
        call_on_commit(call, noticed ? announce_all : announce_leg, CALL_DATA(Actor, actor));
    if (noticed)
        call_note_change(call, &ACTORS, actor_watch_key(call, actor));
    room_step_within(call->host, room, 0);
}

void actor_change(Call *call, Actor *actor, ActorState state, bool noticed)
{
    Before *before = ARENA_NEW(call->arena, Before);
    *before = (Before){.actor = actor, .state = actor->state};
    tx_on_rollback(call->tx, restore, before);
    bool leg_changed =
        state.leg.to_ms != actor->state.leg.to_ms || point_distance(state.leg.to, actor->state.leg.to) > 0;
    put_state(actor, &state);
    note_change(call, actor, noticed, leg_changed);
}

static void count_details(void *data)
{
    const Actor *actor = data;
    actors_of(actor->set->host)->detail_bytes += detail_bytes(actor);
}

static void discount_details(void *data)
{
    const Actor *actor = data;
    actors_of(actor->set->host)->detail_bytes -= detail_bytes(actor);
}

void actor_replace_detail(Call *call, Actor *actor, Detail detail, Value value)
{
    discount_details(actor);
    tx_on_rollback(call->tx, count_details, actor);
    packed_replace(call, &actor->details[detail], value);
    count_details(actor);
    tx_on_rollback(call->tx, discount_details, actor);
}

Status actors_check_memory(Call *call)
{
    if (call->mod && actors_of(call->host)->detail_bytes > SERVER_MAX_DETAIL_BYTES)
        return mistake(call,
                       "the fields and settings of all actors in memory may take at most %d MiB; keep more in a store",
                       SERVER_MAX_DETAIL_BYTES >> 20);
    return OK;
}

static void unspawn(void *data)
{
    Actor *actor = data;
    actor->set->room->grid.revision += actor->state.traits.solid;
    unlink_actor(actor);
    array_remove(&actor->set->news, actor, offsetof(Actor, news_at));
    unlist(actor);
    free_actor(actor);
}

void actor_add(Call *call, ActorSet *set, Actor *actor)
{
    actor->set = set;
    actor->number = ++set->last_number;
    actors_of(set->host)->count++;
    actors_of(set->host)->detail_bytes += detail_bytes(actor);
    map_put(&set->by_id, actor->id, actor);
    map_put(actors_of_kind(set, actor->kind), actor->id, actor);
    set->room->grid.revision += actor->state.traits.solid;
    link_actor(actor);
    actor->told_cell = actor->cell;
    /* One that was loaded is no news, since whoever comes is told of all that they can see. */
    actor->described = actor->leg_told = !call;
    actor->was_told = !call && actor_is_shown(actor);
    if (!call)
        return;
    tx_on_rollback(call->tx, unspawn, actor);
    note_change(call, actor, true, true);
}

void actor_set_leg(Actor *actor, Leg leg)
{
    actor->state.leg = leg;
    actor->leg_told = false;
    actor->unsaved = true;
    note_news(actor);
}

void actor_end_order(Actor *actor)
{
    actor->state.order.type = ORDER_NONE;
    array_remove(&actor->set->moving, actor, offsetof(Actor, moving_at));
}

void actor_keep_in_cell(Actor *actor, Point at)
{
    Cell cell = cell_in(actor->set, at);
    if (cell_equal(cell, actor->cell))
        return;
    LIST_REMOVE(actor, in_cell);
    LIST_INSERT_HEAD(list_of(actor->set, cell), actor, in_cell);
    actor->cell = cell;
    note_news(actor);
}

void actor_settle_news(Actor *actor)
{
    array_remove(&actor->set->news, actor, offsetof(Actor, news_at));
    if (actor->state.removed)
        free_actor(actor);
}

static void make_cells(ActorSet *set)
{
    Grid *grid = &set->room->grid;
    free(set->cells);
    free(grid->solid_actors);
    grid->solid_actors = NULL;
    set->width = grid->width;
    set->height = grid->height;
    set->cells_across = (set->width - 1) / CELL_TILES + 1;
    set->cells = memory_new(sizeof(ActorList) * (size_t)(set->cells_across * ((set->height - 1) / CELL_TILES + 1)));
}

ActorSet *actor_set_new(Host *host, Room *room)
{
    ActorSet *set = room->actors = NEW(ActorSet);
    *set =
        (ActorSet){.host = host, .room = room, .next_timer_ms = INT64_MAX, .rng = {strtoull(room->id + 16, NULL, 16)}};
    STAILQ_INIT(&set->edges);
    make_cells(set);
    return set;
}

void actor_set_refit(ActorSet *set)
{
    if (set->width == set->room->grid.width && set->height == set->room->grid.height)
        return;
    EACH_ACTOR(actor, set)
    unlink_actor(actor);
    make_cells(set);
    EACH_ACTOR(actor, set)
    {
        link_actor(actor);
        if (!cell_equal(actor->cell, actor->told_cell))
            note_news(actor);
    }
}

void actor_set_free(ActorSet *set)
{
    for (size_t i = 0; i < set->news.count; i++)
        if (map_get(&set->by_id, set->news.items[i]->id) != set->news.items[i])
            free_actor(set->news.items[i]);
    EACH_ACTOR(actor, set)
    free_actor(actor);
    map_free(&set->by_id, NULL);
    map_free(&set->by_kind, free_kind);
    free(set->room->grid.solid_actors);
    free(set->moving.items);
    free(set->news.items);
    free(set->cells);
    set->room->actors = NULL;
    free(set);
}
