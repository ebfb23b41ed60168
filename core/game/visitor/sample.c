#include "game/visitor/sample.h"

#include "game/colony/room.h"
#include "game/colony/roster.h"
#include "game/colony/sim/preset.h"
#include "session/accounts.h"
#include "session/locales.h"

static const char *const BUILDINGS[] = {"farm", "camp", "house", "house", "house", "watchtower", "sawmill", NULL};
static const char *const RESIDENTS[] = {"Mabel Thorn", "Bento Farinha", "Orla Reed", "Nuno Vale", "Greta Moss", NULL};

/* Whatever this config cannot build or house is left out. */
static Status try_input(Call *call)
{
    return colony_input(call, call_data(call, Room), arg_text(call, "type"), call->args);
}

static Status offer(Call *call, Room *room, Value input)
{
    Call attempt = *call;
    attempt.args = input;
    attempt.data = CALL_DATA(Room, room);
    Status status = call_attempt(&attempt, try_input);
    return status.error && !status.error->refusal ? status : OK;
}

static Status settle(Call *call, Room *room)
{
    const Colony *colony = colony_of(room);
    TRY(colony_input(call, room, "xp", V_MAP({"amount", v_int(colony->rules->levels[0])})));
    for (const char *const *id = BUILDINGS; *id; id++) {
        int32_t slot = rules_building_kind(colony->rules, *id);
        if (slot == NONE)
            continue;
        const BuildingKind *kind = &colony->rules->buildings[slot];
        for (int32_t i = 0; i < colony->rules->resource_count; i++)
            TRY(offer(call, room,
                      V_MAP({"type", v_text("stock")}, {"resource", v_text(colony->rules->resources[i].id)},
                            {"amount", v_int(kind->cost[i])})));
        Area site = preset_site(colony, kind);
        TRY(offer(call, room,
                  V_MAP({"type", v_text("build")}, {"kind", v_text(*id)}, {"x", v_int(site.x)}, {"y", v_int(site.y)})));
    }
    for (const char *const *name = RESIDENTS; *name; name++)
        TRY(offer(call, room, V_MAP({"type", v_text("recruit")}, {"name", v_text(*name)})));
    return OK;
}

static Status found(Call *call)
{
    Account founder;
    Room *room;
    TRY(locale_require(call, arg_text(call, "language")));
    TRY(account_create(call, "Ada", &founder));
    call->player = founder.id;
    TRY(colony_found(call, &room));
    Roster roster = {.id = room->id,
                     .name = "Oakvale",
                     .founder = founder.id,
                     .language = arg_text(call, "language"),
                     .members = V_EMPTY_LIST};
    TRY(roster_add(call, &roster));
    TRY(settle(call, room));
    return call_return(call, v_text(room->id));
}

/* It has just spent most of its stone, so it is short of something. */
static Status age(Call *call)
{
    Room *room;
    TRY(room_open(call, &COLONY_ROOM, call_data(call, char), &room));
    const Colony *colony = colony_of(room);
    int32_t stone = rules_resource(colony->rules, "stone");
    call->result = v_bool(colony_is_behind(call, room));
    if (call->result.boolean || stone == NONE)
        return OK;
    return offer(call, room,
                 V_MAP({"type", v_text("stock")}, {"resource", v_text("stone")},
                       {"amount", v_int(-MAX(colony->resources[stone].stock - 12, 0))}));
}

Status sample_found(Arena *arena, Host *host, Value options, const char **colony)
{
    Call call = {host, .arena = arena, .args = options};
    TRY(call_transact(&call, found));
    *colony = call.result.text;
    clock_advance(&host->clock, value_int(options, "age"));
    for (bool is_behind = true; is_behind;) {
        SCRATCH(scratch);
        call = (Call){host, .arena = &scratch, .data = CALL_DATA(char, *colony)};
        TRY(status_copy(arena, call_transact(&call, age)));
        is_behind = call.result.boolean;
    }
    return OK;
}
