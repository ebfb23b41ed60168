#include "features/actors/storage.h"

#include "kernel/lua/budgets.h"
#include "kernel/version/mods.h"

enum { ROW_OVERHEAD_BYTES = 128 };

/* room/actor → {kind, number, mod, x, y, size, health, max_health, timer_ms, ends_ms, order, details}. `number` keeps
 * them in the order of their spawning, and `mod` is whose storage the row counts against. */
const Table ACTORS = {.name = "actor", .version = 1};

static const char *const ORDER_NAMES[] = {
    [ORDER_NONE] = "none",     [ORDER_GO] = "go",         [ORDER_FOLLOW] = "follow", [ORDER_FLEE] = "flee",
    [ORDER_WANDER] = "wander", [ORDER_PATROL] = "patrol", [ORDER_FLY] = "fly",
};

static Value encode_order(Arena *arena, const Order *order)
{
    if (order->type == ORDER_NONE)
        return V_NULL;
    return value_copy(arena, V_MAP({"type", v_text(ORDER_NAMES[order->type])}, {"x", v_number(order->goal.x)},
                                   {"y", v_number(order->goal.y)},
                                   {order->target.is_player ? "player" : "actor", v_text(order->target.id)},
                                   {"distance", v_number(order->distance)}, {"pause_ms", v_int(order->pause_ms)},
                                   {"stop", v_int(order->stop)}));
}

static Order decode_order(Value row)
{
    Order order = {.goal = {value_number(row, "x"), value_number(row, "y")},
                   .target.is_player = value_has(row, "player"),
                   .distance = value_number(row, "distance"),
                   .pause_ms = value_int(row, "pause_ms"),
                   .stop = (int)value_int(row, "stop")};
    for (size_t type = 0; type < COUNT_OF(ORDER_NAMES); type++)
        if (text_equal(ORDER_NAMES[type], value_text(row, "type")))
            order.type = (OrderType)type;
    Value target = value_get(row, order.target.is_player ? "player" : "actor");
    if (target.type == VALUE_TEXT && target.count < ID_SIZE)
        TEXT_STORE(order.target.id, target.text);
    return order;
}

static const char *const DETAIL_NAMES[DETAIL_COUNT] = {"shown", "fields", "route", "timer"};

static Value encode_details(Arena *arena, const Actor *actor)
{
    Value details = V_EMPTY_MAP;
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
        if (actor->details[detail].size)
            value_add(arena, &details, DETAIL_NAMES[detail], actor_detail(arena, actor, detail));
    return details;
}

static Value encode(Call *call, const Actor *actor, const char *mod)
{
    const ActorState *state = &actor->state;
    Point at = actor_place(actor, clock_steady_ms(&call->host->clock));
    return value_copy(call->arena,
                      V_MAP({"kind", v_text(actor->kind)}, {"number", v_int(actor->number)}, {"mod", v_text(mod)},
                            {"x", v_number(at.x)}, {"y", v_number(at.y)}, {"size", v_int(actor->size)},
                            {"health", v_int(state->health)}, {"max_health", v_int(state->max_health)},
                            {"timer_ms", v_int(state->timer_ms)}, {"ends_ms", v_int(state->ends_ms)},
                            {"order", encode_order(call->arena, &state->order)},
                            {"details", encode_details(call->arena, actor)}));
}

static void add_stored(Call *call, ActorSet *set, Value row)
{
    Actor *actor = NEW(Actor);
    Point at = {value_number(row, "x"), value_number(row, "y")};
    *actor = (Actor){.size = (int)value_int(row, "size"),
                     .stored = true,
                     .state = {.leg = {.from = at, .to = at},
                               .order = decode_order(value_get(row, "order")),
                               .health = value_int(row, "health"),
                               .max_health = value_int(row, "max_health"),
                               .timer_ms = value_int(row, "timer_ms"),
                               .ends_ms = value_int(row, "ends_ms")}};
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
        actor->details[detail] = packed_new(call->arena, value_get(value_get(row, "details"), DETAIL_NAMES[detail]));
    TEXT_STORE(actor->id, value_text(row, "id"));
    TEXT_STORE(actor->kind, value_text(row, "kind"));
    actor->state.traits = actor_traits(call->arena, call->version, actor);
    set->last_number = MAX(set->last_number, (uint32_t)value_int(row, "number") - 1);
    actor_add(NULL, set, actor);
}

static int by_number(const void *a, const void *b)
{
    int64_t first = value_int(*(const Value *)a, "number"), second = value_int(*(const Value *)b, "number");
    return (first > second) - (first < second);
}

static bool is_sound(Value row, const char *id)
{
    const char *kind = value_text(row, "kind");
    return strlen(id) < ID_SIZE && kind && text_is_name(kind) && value_int(row, "number") > 0 &&
           value_int(row, "size") >= 0 && value_int(row, "size") <= ACTOR_MAX_SIZE;
}

/* A transaction loads the set before it changes any of it, so what is read here has been committed, and needs no
 * undoing. */
Status actor_set_load(Call *call, Room *room, ActorSet **set)
{
    *set = room->actors;
    if (*set)
        return OK;
    Value rows = V_EMPTY_LIST;
    Scan scan = {.table = &ACTORS, .prefix = KEY(call->tx, "%s/", room->id)};
    while (room->stored && scan_next(call->tx, &scan)) {
        const char *id = scan.key + strlen(scan.prefix);
        if (!is_sound(scan.value, id))
            return fail(call->arena, "corrupt", "the stored actor %s cannot be read", scan.key);
        value_add(call->arena, &scan.value, "id", v_text(arena_text(call->arena, id)));
        value_push(call->arena, &rows, scan.value);
    }
    TRY(scan.status);
    if (rows.count)
        qsort((Value *)rows.items, rows.count, sizeof(Value), by_number);
    *set = actor_set_new(call->host, room);
    EACH_ITEM (row, rows)
        add_stored(call, *set, *row);
    return OK;
}

static int64_t cost_of(Value row)
{
    return row.type == VALUE_NULL ? 0 : (int64_t)(ROW_OVERHEAD_BYTES + value_weight(row));
}

static Status replace_row(Call *call, const char *key, Value old, Value row)
{
    TRY(budget_charge_storage(call, value_text(old.type == VALUE_NULL ? row : old, "mod"), cost_of(row) - cost_of(old),
                              0));
    return row.type == VALUE_NULL ? tx_delete(call->tx, &ACTORS, key) : tx_put(call->tx, &ACTORS, key, row);
}

Status actor_store(Call *call, Actor *actor)
{
    if (!actor->stored || actor->set->room->deleted)
        return OK;
    const char *key = KEY(call->tx, "%s/%s", actor->set->room->id, actor->id);
    Value old;
    TRY(tx_get(call->tx, &ACTORS, key, &old));
    const char *mod = old.type != VALUE_NULL ? value_text(old, "mod") : call->mod ? call->mod->name : NULL;
    UNDO_KEEP(call, actor->unsaved);
    actor->unsaved = actor->state.leg.to_ms > clock_steady_ms(&call->host->clock);
    return replace_row(call, key, old, actor->state.removed ? V_NULL : encode(call, actor, mod));
}

Status actor_update(Call *call, Actor *actor, ActorState state, bool noticed)
{
    actor_change(call, actor, state, noticed);
    return actor_store(call, actor);
}

Status actor_update_detail(Call *call, Actor *actor, Detail detail, Value value, bool noticed)
{
    size_t old_size = actor->details[detail].size;
    actor_replace_detail(call, actor, detail, value);
    if (actor->details[detail].size > old_size)
        TRY(actors_check_memory(call));
    ActorState state = actor->state;
    if (detail == DETAIL_SHOWN)
        state.traits = actor_traits(call->arena, call->version, actor);
    return actor_update(call, actor, state, noticed);
}

Status actors_store_walkers(Call *call, const ActorSet *set)
{
    EACH_ACTOR(actor, set)
    if (actor->unsaved && !actor->state.removed)
        TRY(actor_store(call, actor));
    return OK;
}

Status actors_drop_rows(Call *call, Room *room)
{
    Scan scan = {.table = &ACTORS, .prefix = KEY(call->tx, "%s/", room->id)};
    while (room->stored && scan_next(call->tx, &scan))
        TRY(replace_row(call, scan.key, scan.value, V_NULL));
    return scan.status;
}

static Status make_props_actors(Tx *tx)
{
    static const Table PROPS = {.name = "prop", .version = 1}; /* room → [{id, kind, x, y, size}] */
    SCRATCH(rows);
    Scan scan = {.table = &PROPS, .scratch = &rows};
    while (scan_next(tx, &scan)) {
        int64_t number = 0;
        EACH_ITEM (prop, scan.value) {
            number++;
            double half = value_number(*prop, "size") / 2;
            TRY(tx_put(tx, &ACTORS, KEY(tx, "%s/%s", scan.key, value_text(*prop, "id")),
                       V_MAP({"kind", value_get(*prop, "kind")}, {"number", v_int(number)},
                             {"x", v_number(value_number(*prop, "x") + half)},
                             {"y", v_number(value_number(*prop, "y") + half)}, {"size", value_get(*prop, "size")})));
        }
        TRY(tx_delete(tx, &PROPS, scan.key));
    }
    return scan.status;
}

const Migration ACTOR_MIGRATIONS[] = {{.name = "make props actors", .run = make_props_actors}, {NULL}};
