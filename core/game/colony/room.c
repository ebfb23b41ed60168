#include "game/colony/room.h"

#include "game/colony/config.h"
#include "game/colony/journal.h"
#include "game/colony/sim/codec.h"
#include "game/colony/sim/inputs.h"
#include "game/colony/sim/ticks.h"
#include "game/colony/views.h"
#include "host/lua/faults.h"
#include "host/world/avatars.h"

const Table COLONY_STATES = {"colony", 1};

/* A colony's news is the server's, and does not count against a script that caused it. */
static Status tell_changes(Call *call, const Room *room, const ColonyRoom *before)
{
    if (LIST_EMPTY(&room->avatars))
        return OK;
    Call server = *call;
    server.mod = NULL;
    return room_broadcast(&server, room, "colony.changed", view_changes(call->arena, colony_of(room), &before->colony));
}

Status colony_input(Call *call, Room *room, Value input)
{
    const ColonyRoom *before = room_change(call, room);
    Colony *colony = &((ColonyRoom *)room->state)->colony;
    TRY(colony_apply(call->arena, colony, input));
    TRY(journal_append(call->tx, room->id, colony, input));
    TRY(room_store(call, room));
    return tell_changes(call, room, before);
}

Status colony_found(Call *call, Room **room)
{
    TRY(room_create(call, &COLONY_ROOM, room));
    ColonyRoom *state = (*room)->state;
    state->founded_ms = call->now_ms;
    TEXT_STORE(state->rules_stamp, value_text(colony_rules(call->version), "stamp"));
    int64_t seed = (int64_t)chance_below(&call->host->chance, UINT32_MAX);
    return colony_input(call, *room, colony_founding(call->arena, call->version, seed));
}

static Status apply_rules(Call *call)
{
    return colony_input(call, (Room *)call->data,
                        V_MAP({"type", v_text("rules")}, {"rules", value_get(colony_rules(call->version), "rules")}));
}

/* A colony that cannot take the new rules plays on under its old ones. */
static Status follow_config(Call *call, Room *room)
{
    ColonyRoom *state = room->state;
    const char *stamp = value_text(colony_rules(call->version), "stamp");
    if (text_equal(state->rules_stamp, stamp) || call->tx->read_only)
        return OK;
    room_change(call, room);
    TEXT_STORE(state->rules_stamp, stamp);
    Call inner = *call;
    inner.data = room;
    Status status = call_attempt(&inner, apply_rules);
    if (!status_is(status, "too_many_kinds"))
        return status;
    fault_report(call->host, "giving a colony the new config", status);
    return OK;
}

static Status advance(Call *call, Room *room)
{
    ColonyRoom *state = room->state;
    int64_t tick = (call->now_ms - state->founded_ms) * ROOM_TICKS_PER_SECOND / SECOND_MS;
    /* Ticks in which nothing happens never need undoing, so they cost no copy. */
    const ColonyRoom *before = colony_next_due(&state->colony) <= tick ? room_change(call, room) : NULL;
    colony_skip_to(&state->colony, tick);
    if (before) {
        call_note_change(call, &COLONY_STATES, room->id);
        TRY(tell_changes(call, room, before));
    }
    return follow_config(call, room);
}

static Value encode(Arena *arena, const void *data)
{
    const ColonyRoom *state = data;
    Value record = colony_encode(arena, &state->colony);
    value_add(arena, &record, "founded_ms", v_int(state->founded_ms));
    value_add(arena, &record, "rules_stamp", v_text(state->rules_stamp));
    return record;
}

static Status decode(Arena *arena, Value record, void *data)
{
    ColonyRoom *state = data;
    Value stamp = value_get(record, "rules_stamp");
    state->founded_ms = value_int(record, "founded_ms");
    TEXT_STORE(state->rules_stamp, stamp.type == VALUE_TEXT && stamp.count < ID_SIZE ? stamp.text : "");
    return colony_decode(arena, record, &state->colony);
}

static Value tile(Arena *arena, const Room *room, int64_t x, int64_t y)
{
    if (x < 0 || y < 0 || x >= COLONY_SIZE || y >= COLONY_SIZE)
        return V_NULL;
    const Colony *colony = colony_of(room);
    Area area = {(int32_t)x, (int32_t)y, 1, 1};
    const Node *node = colony_node_in(colony, area);
    const Building *building = colony_building_in(colony, area);
    return value_copy(arena, V_MAP({"free", v_bool(!node && !building)},
                                   {"node", v_text(node ? colony->node_kinds[node->kind].id : NULL)},
                                   {"building", v_text(building ? colony->building_kinds[building->kind].id : NULL)}));
}

static double reach(const Version *version)
{
    return value_number(colony_config(version), "reach");
}

const RoomKind COLONY_ROOM = {"colony", &COLONY_STATES, sizeof(ColonyRoom), encode, decode, advance, tile, reach};
