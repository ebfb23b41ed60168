#include "game/colony/room.h"
#include "game/colony/sim/march.h"

#include "features/world/avatars.h"
#include "game/colony/balance.h"
#include "game/colony/headlines.h"
#include "game/colony/journal.h"
#include "game/colony/kinds.h"
#include "game/colony/news.h"
#include "game/colony/sim/belts.h"
#include "game/colony/sim/codec.h"
#include "game/colony/sim/inputs.h"
#include "game/colony/sim/ticks.h"
#include "game/colony/swings.h"
#include "game/colony/view_changes.h"
#include "game/colony/views.h"
#include "kernel/lua/faults.h"
#include "kernel/time/timers.h"

enum {
    SLICE_STEPS = 60000, /* a few milliseconds */
    BATTLE_WAKE_TICKS = 15,
    SCREEN_TICKS = 6, /* how often work alone redraws screens */
};

typedef struct QuietTicks {
    Colony *colony;
    int64_t from;
} QuietTicks;

const Table COLONY_STATES = {"colony", 1};
const Table COLONY_RULES = {"colony_rules", 1}; /* "latest" → {stamp, since_ms} */

static int64_t present_tick(const Call *call, const Room *room)
{
    return colony_tick_at(room, call->now_ms);
}

static const Settings *settings_of(const Version *version, const Room *room)
{
    Settings *settings = &((ColonyRoom *)room->state)->settings;
    if (strcmp(settings->version, version->id) == 0)
        return settings;
    TEXT_STORE(settings->version, version->id);
    TEXT_STORE(settings->rules_stamp, value_text(balance_rules(version), "stamp"));
    settings->walk_speed = value_number(colony_config(version), "walk_speed");
    settings->road_speed = settings->walk_speed * value_number(colony_config(version), "road_speed");
    return settings;
}

/* What a colony does by itself is nobody's doing, and does not count against a script that happened to look. */
static Call as_server(const Call *call)
{
    return (Call){call->host, call->version, call->arena, call->tx, call->turn, call->now_ms, .depth = call->depth};
}

static Status set_alarm(Call *call, const Room *room)
{
    const Colony *colony = colony_of(room);
    int64_t tick = colony->battle->goblin_count ? colony->tick + BATTLE_WAKE_TICKS : colony->calendar_due;
    return timer_set(call, "colony.wake", room->id,
                     colony_time_ms(room, colony_is_behind(call, room) ? colony->tick : tick), V_NULL);
}

static Status tell_changes(Call *call, Room *room, const Colony *before)
{
    ColonyRoom *state = room->state;
    bool far_behind = present_tick(call, room) - state->colony.tick > ROOM_TICKS_PER_SECOND;
    if (LIST_EMPTY(&room->avatars) || (far_behind && state->colony.departed == before->departed)) {
        state->skipped = far_behind;
        return OK;
    }
    Value changes = view_changes(call->arena, &state->colony, before, state->skipped);
    state->skipped = false;
    bool is_routine = !call->turn->request && !state->colony.battle->goblin_count;
    return changes.count > 1
               ? (is_routine ? room_broadcast_with_step : room_broadcast)(call, room, "colony.changed", changes)
               : OK;
}

static void fold(Host *host, ColonyRoom *state)
{
    colony_fold(&state->colony, &state->shelf, &colonies_of(host)->rulebooks);
}

static void fold_on_commit(Call *call)
{
    fold(call->host, call_data(call, ColonyRoom));
}

/* Gives the colony as it was. The caller goes on to unfold it. */
static const Colony *begin_change(Call *call, Room *room)
{
    call_on_commit(call, fold_on_commit, CALL_DATA(ColonyRoom, room->state));
    return &((const ColonyRoom *)room_change(call, room))->colony;
}

Status colony_input(Call *call, Room *room, const char *type, Value fields)
{
    const Colony *before = begin_change(call, room);
    Colony *colony = &((ColonyRoom *)room->state)->colony;
    colony_unfold(call->arena, colony);
    Call server = as_server(call);
    Value input = value_copy(call->arena, fields);
    value_set(call->arena, &input, "type", v_text(type));
    TRY(colony_apply(call->arena, colony, input));
    TRY(journal_append(call->tx, room->id, colony, input));
    TRY(room_store(call, room));
    TRY(news_emit(&server, room, colony));
    headlines_note_changes(call, room, before);
    if (!colony->battle->goblin_count && colony->calendar_due != before->calendar_due)
        TRY(set_alarm(&server, room));
    return tell_changes(&server, room, before);
}

Status colony_found(Call *call, Room **room)
{
    TRY(room_create(call, &COLONY_ROOM, room));
    ColonyRoom *state = (*room)->state;
    state->founded_ms = call->now_ms;
    TEXT_STORE(state->rules_stamp, value_text(balance_rules(call->version), "stamp"));
    Value fixed = value_get(colony_config(call->version), "map_seed");
    int64_t seed = fixed.type == VALUE_INT ? fixed.integer : (int64_t)chance_below(&call->host->chance, UINT32_MAX);
    return colony_input(call, *room, "found", balance_founding(call->arena, call->version, seed));
}

Status colony_open_self(Call *call, Room **room)
{
    return room_open(call, &COLONY_ROOM, value_text(arg(call, "self"), "id"), room);
}

static Status apply_rules(Call *call)
{
    return colony_input(call, call_data(call, Room), "rules",
                        V_MAP({"rules", value_get(balance_rules(call->version), "rules")}));
}

Status colony_note_rules(Call *call)
{
    Value latest, stamp = value_get(balance_rules(call->version), "stamp");
    TRY(tx_get(call->tx, &COLONY_RULES, "latest", &latest));
    return text_equal(value_text(latest, "stamp"), stamp.text)
               ? OK
               : tx_put(call->tx, &COLONY_RULES, "latest", V_MAP({"stamp", stamp}, {"since_ms", v_int(call->now_ms)}));
}

/* New rules apply from the tick at which they came into force, so a colony that slept through a reload ends up as one
 * that was awake for it. `*due` is that tick while it is still ahead. A colony that cannot take them plays on under its
 * old ones. */
static Status follow_config(Call *call, Room *room, int64_t *due)
{
    ColonyRoom *state = room->state;
    const char *stamp = settings_of(call->version, room)->rules_stamp;
    Value latest;
    *due = INT64_MAX;
    if (text_equal(state->rules_stamp, stamp))
        return OK;
    TRY(tx_get(call->tx, &COLONY_RULES, "latest", &latest));
    int64_t since = colony_tick_at(room, text_equal(value_text(latest, "stamp"), stamp) ? value_int(latest, "since_ms")
                                                                                        : call->now_ms);
    if (since > state->colony.tick) {
        *due = since;
        return OK;
    }
    room_change(call, room);
    TEXT_STORE(state->rules_stamp, stamp);
    call->data = CALL_DATA(Room, room);
    Status status = call_attempt(call, apply_rules);
    if (!status_is(status, "too_many_kinds"))
        return status;
    fault_report(call->host, "giving a colony the new config", status);
    return OK;
}

static void redraw_now_and_then(Call *call, Room *room, int64_t tick_before)
{
    const Colony *colony = colony_of(room);
    if (colony->tick / SCREEN_TICKS == tick_before / SCREEN_TICKS ||
        (!colony_population(colony) && !colony->battle->goblin_count))
        return;
    call_note_change(call, &COLONY_STATES, room->id);
    headlines_note_work(call, room);
}

static void take_ticks_back(void *data)
{
    const QuietTicks *quiet = data;
    quiet->colony->tick = quiet->from;
}

/* Most ticks do nothing but count, and need no copy of the state to undo or to compare with. */
static bool pass_quietly(Call *call, Room *room, int64_t tick)
{
    ColonyRoom *state = room->state;
    Colony *colony = &state->colony;
    if (state->skipped || colony->battle->goblin_count || colony_next_due(colony) <= tick ||
        view_changes_by(colony, tick))
        return false;
    QuietTicks *quiet = ARENA_NEW(call->arena, QuietTicks);
    *quiet = (QuietTicks){colony, colony->tick};
    tx_on_rollback(call->tx, take_ticks_back, quiet);
    colony->tick = tick;
    redraw_now_and_then(call, room, quiet->from);
    return true;
}

static Status run_slice(Call *call, Room *room, int64_t until)
{
    ColonyRoom *state = room->state;
    Colony *colony = &state->colony;
    if (until >= present_tick(call, room) && pass_quietly(call, room, present_tick(call, room)))
        return OK;
    const Colony *before = begin_change(call, room);
    int64_t tick = MIN(present_tick(call, room), until);
    colony_unfold_until(call->arena, colony, tick);
    colony_skip(colony, tick, SLICE_STEPS);
    if (colony->news_count || colony_is_behind(call, room)) {
        state->held_turn = call->turn->number;
        TRY(news_emit(call, room, colony));
        headlines_note_changes(call, room, before);
        TRY(room_store(call, room));
        TRY(set_alarm(call, room));
    } else {
        redraw_now_and_then(call, room, before->tick);
    }
    return tell_changes(call, room, before);
}

static Status land_swings(Call *call, Room *room)
{
    for (int32_t goblin = 0; goblin < colony_of(room)->battle->goblin_count; goblin++) {
        Value input;
        TRY(swings_due(call, room, goblin, &input));
        if (input.type != VALUE_NULL)
            TRY(colony_input(call, room, value_text(input, "type"), input));
    }
    return OK;
}

static Status catch_up(Call *call, Room *room)
{
    const ColonyRoom *state = room->state;
    int64_t rules_due;
    if (state->held_turn == call->turn->number)
        return OK;
    TRY(follow_config(call, room, &rules_due));
    if (colony_is_behind(call, room))
        TRY(run_slice(call, room, rules_due));
    if (state->held_turn == call->turn->number)
        return OK;
    TRY(land_swings(call, room));
    return follow_config(call, room, &rules_due);
}

/* Time passing is not the doing of a screen that looks, so it may write even then. */
static Status advance(Call *call, Room *room)
{
    Call server = as_server(call);
    bool read_only = call->tx->read_only;
    call->tx->read_only = false;
    Status status = catch_up(&server, room);
    call->tx->read_only = read_only;
    return status;
}

Status colony_wake(Call *call)
{
    Room *room;
    TRY(room_open(call, &COLONY_ROOM, call->timer->key, &room));
    return set_alarm(call, room);
}

static Value encode(Arena *arena, const void *data)
{
    const ColonyRoom *state = data;
    Value record = colony_encode(arena, &state->colony);
    value_add(arena, &record, "founded_ms", v_int(state->founded_ms));
    value_add(arena, &record, "rules_stamp", v_text(state->rules_stamp));
    return record;
}

static Status decode(Call *call, Value record, void *data)
{
    ColonyRoom *state = data;
    Value stamp = value_get(record, "rules_stamp");
    state->founded_ms = value_int(record, "founded_ms");
    state->food_missing = NONE;
    TEXT_STORE(state->rules_stamp, stamp.type == VALUE_TEXT && stamp.count < ID_SIZE ? stamp.text : "");
    colony_unfold(call->arena, &state->colony);
    TRY(colony_decode(call->arena, record, &state->colony));
    fold(call->host, state);
    return OK;
}

static void release(Room *room)
{
    shelf_free(&((ColonyRoom *)room->state)->shelf);
}

static Value tile(Arena *arena, const Version *version, const Room *room, int64_t x, int64_t y)
{
    if (x < 0 || y < 0 || x >= COLONY_SIZE || y >= COLONY_SIZE)
        return V_NULL;
    const Colony *colony = colony_of(room);
    int32_t at = tile_of((int32_t)x, (int32_t)y), node = node_slot_at(colony, at);
    const Building *building = colony_building_at(colony, x, y);
    const Belt *belt = belts_at(colony, at);
    const BuildingKind *kind = building ? kind_of(colony, building)
                               : belt   ? &colony->rules->buildings[belt->kind]
                                        : wall_kind(colony, at);
    return value_copy(
        arena,
        V_MAP({"free", v_bool(!has_road(colony, at) && colony_is_free(colony, (Area){(int32_t)x, (int32_t)y, 1, 1}))},
              {"node", v_text(node == NONE ? NULL : colony->rules->nodes[colony->nodes[node].kind].id)},
              {"building", v_text(kind                   ? kind->id
                                  : has_road(colony, at) ? ROAD
                                                         : NULL)}));
}

static double reach(const Version *version, const Room *room)
{
    return value_number(colony_config(version), "reach");
}

/* On one, or beside one. */
static bool is_by_road(const Colony *colony, Point at)
{
    int32_t x = (int32_t)floor(at.x), y = (int32_t)floor(at.y);
    if (x < 0 || x > COLONY_SIZE)
        return false;
    uint64_t rows = 0, columns = x ? UINT64_C(7) << (x - 1) : 3;
    for (int32_t row = MAX(y - 1, 0); row <= y + 1 && row < COLONY_SIZE; row++)
        rows |= colony->roads->rows[row];
    return rows & columns;
}

static double speed(const Version *version, const Room *room, Point at)
{
    const Settings *settings = settings_of(version, room);
    return is_by_road(colony_of(room), at) ? settings->road_speed : settings->walk_speed;
}

static int obstacles_at(const void *state, int x, int y)
{
    const Colony *colony = &((const ColonyRoom *)state)->colony;
    if (is_built_on(colony, tile_of(x, y)))
        return BLOCKS_WALKING | BLOCKS_SIGHT;
    return is_walled(colony, tile_of(x, y)) && !march_is_breached(colony, tile_of(x, y)) ? BLOCKS_WALKING : 0;
}

const RoomKind COLONY_ROOM = {.name = "colony",
                              .table = &COLONY_STATES,
                              .state_size = sizeof(ColonyRoom),
                              .encode = encode,
                              .decode = decode,
                              .release = release,
                              .advance = advance,
                              .tile = tile,
                              .reach = reach,
                              .speed = speed,
                              .size = COLONY_SIZE,
                              .obstacles_at = obstacles_at};
