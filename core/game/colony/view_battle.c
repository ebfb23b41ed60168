#include "game/colony/view_battle.h"

#include "game/colony/sim/march.h"
#include "game/colony/views.h"

static Value view_circle(Arena *arena, int32_t tile, Value radius)
{
    Point place = view_middle(tile);
    return value_copy(arena, V_MAP({"x", v_number(place.x)}, {"y", v_number(place.y)}, {"radius", radius}));
}

static Value view_goblins(Arena *arena, const Colony *colony)
{
    Value list = V_EMPTY_LIST;
    for (int32_t i = 0; i < colony->battle->goblin_count; i++) {
        const Goblin *goblin = &colony->battle->goblins[i];
        if (march_tile(colony, goblin) == NONE)
            continue;
        Point place = view_middle(march_tile(colony, goblin));
        Value shown = V_MAP({"id", view_id(arena, i)}, {"kind", v_text(goblin->kind.id)}, {"x", v_number(place.x)},
                            {"y", v_number(place.y)}, {"health", v_int(goblin->health)},
                            {"max_health", v_int(goblin->kind.health)},
                            {"loot", v_bool(goblin->phase == FLEEING && !goblin->routed)});
        if (goblin->swings_at)
            value_add(arena, &shown, "swings_at", v_int(goblin->swings_at));
        if (goblin->aim)
            value_add(arena, &shown, "aim", view_circle(arena, goblin->aim - 1, v_number(ARROW_RADIUS)));
        else if (goblin->swings_at && goblin->kind.role == CHIEF)
            value_add(arena, &shown, "aim", view_circle(arena, march_tile(colony, goblin), v_int(goblin->kind.range)));
        if (goblin->batters && !goblin->swings_at)
            value_add(arena, &shown, "batters", view_circle(arena, goblin->batters - 1, V_NULL));
        if (goblin->routed)
            value_add(arena, &shown, "routed", v_bool(true));
        value_push(arena, &list, value_copy(arena, shown));
    }
    return list;
}

Value view_battle(Arena *arena, const Colony *colony, bool with_shots)
{
    const Battle *battle = colony->battle;
    if (!battle->goblin_count)
        return v_bool(false);
    Value fighters = V_EMPTY_LIST, shots = V_EMPTY_LIST;
    for (const Fighter *each = battle->fighters; each < battle->fighters + battle->fighter_count; each++) {
        Value shown = V_MAP({"player", v_text(each->player)}, {"health", v_int(each->health)},
                            {"max_health", v_int(colony->rules->fighter_health)});
        if (!each->health)
            value_add(arena, &shown, "up_at", v_int(each->up_at));
        value_push(arena, &fighters, value_copy(arena, shown));
    }
    EACH_BUILDING (const Building, tower, colony) {
        int8_t goblin = colony->battle->shots[tower - colony->buildings];
        if (with_shots && goblin != NONE)
            value_push(
                arena, &shots,
                value_copy(arena, V_MAP({"x", v_number(view_middle_of(tower).x)},
                                        {"y", v_number(view_middle_of(tower).y)}, {"goblin", view_id(arena, goblin)})));
    }
    return value_copy(arena, V_MAP({"goblins", view_goblins(arena, colony)}, {"fighters", fighters}, {"shots", shots}));
}
