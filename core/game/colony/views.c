#include "game/colony/views.h"

#include "game/colony/sim/battle.h"
#include "game/colony/sim/guests.h"
#include "game/colony/sim/quests.h"
#include "game/colony/sim/ways.h"

#include <math.h>

Value view_id(Arena *arena, int64_t slot)
{
    return v_text(arena_format(arena, "%d", (int)slot));
}

int32_t view_slot(const char *id, int32_t count)
{
    char *end;
    long slot = strtol(id, &end, 10);
    return !*end && slot >= 0 && slot < count ? (int32_t)slot : NONE;
}

Point view_middle(int32_t tile)
{
    int32_t row = tile / COLONY_SIZE;
    return (Point){tile % COLONY_SIZE + 0.5, row + 0.5};
}

static Point middle_of(const Building *building)
{
    return (Point){building->x + building->width / 2.0, building->y + building->height / 2.0};
}

Value view_stock(Arena *arena, const Colony *colony)
{
    Value stock = V_EMPTY_MAP;
    for (int32_t i = 0; i < colony->rules.resource_count; i++)
        if (colony->rules.resources[i].defined || colony->resources[i].stock)
            value_add(arena, &stock, colony->rules.resources[i].id, v_int(colony->resources[i].stock));
    return stock;
}

Value view_building(Arena *arena, const Colony *colony, const Building *building)
{
    return value_copy(arena, V_MAP({"kind", v_text(kind_of(colony, building)->id)}, {"x", v_int(building->x)},
                                   {"y", v_int(building->y)}, {"width", v_int(building->width)},
                                   {"height", v_int(building->height)}, {"damaged", v_bool(building->damaged)}));
}

static Value view_buildings(Arena *arena, const Colony *colony)
{
    Value list = V_EMPTY_LIST;
    EACH_BUILDING (const Building, building, colony)
        value_push(arena, &list, view_building(arena, colony, building));
    return list;
}

static bool buildings_differ(const Colony *colony, const Colony *before)
{
    for (int32_t slot = 0; slot < MAX_BUILDINGS; slot++)
        if (memcmp(&colony->buildings[slot], &before->buildings[slot], offsetof(Building, next_node)) != 0)
            return true;
    return false;
}

static Value view_roads(Arena *arena, const Colony *colony)
{
    Value list = V_EMPTY_LIST;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        if (colony->roads[tile])
            value_push(arena, &list, value_copy(arena, V_LIST(v_int(tile % COLONY_SIZE), v_int(tile / COLONY_SIZE))));
    return list;
}

/* A tree stands until whoever has set out for its last harvest is done. */
static int32_t shown_left(const Colony *colony, int32_t slot)
{
    const Node *node = &colony->nodes[slot];
    return !node->left && colony->tick < node->gone_at ? 1 : node_left(colony, node);
}

bool view_nodes_change_by(const Colony *colony, int64_t tick)
{
    for (const Node *node = colony->nodes; node < colony->nodes + colony->node_count; node++) {
        int64_t next = colony->tick < node->gone_at ? node->gone_at : node->back_at;
        if (!node->left && next > colony->tick && next <= tick)
            return true;
    }
    return false;
}

static Value view_nodes(Arena *arena, const Colony *colony, const Colony *before)
{
    Value list = V_EMPTY_LIST;
    for (int32_t i = 0; i < colony->node_count; i++) {
        const Node *node = &colony->nodes[i];
        if (before && shown_left(before, i) == shown_left(colony, i))
            continue;
        Value shown = V_MAP({"id", view_id(arena, i)}, {"kind", v_text(colony->rules.nodes[node->kind].id)},
                            {"x", v_int(node->x)}, {"y", v_int(node->y)}, {"left", v_int(shown_left(colony, i))});
        value_push(arena, &list, value_copy(arena, shown));
    }
    return list;
}

const char *view_waiting(Waiting waiting)
{
    static const char *const NAMES[WAITING_KINDS] = {
        [NO_JOB] = "no_job",     [NO_PATH] = "no_path",     [NO_NODES] = "no_nodes",
        [NO_INPUT] = "no_input", [MILL_FULL] = "mill_full", [WINTER] = "winter"};
    return NAMES[waiting];
}

static Value view_person(Arena *arena, int32_t id, const Person *person)
{
    Value shown = V_EMPTY_MAP, parts = V_EMPTY_LIST;
    value_add(arena, &shown, "id", view_id(arena, id));
    value_add(arena, &shown, "name", v_text(person->name));
    for (int i = 0; i < MAX_PARTS && person->parts[i][0]; i++)
        value_push(arena, &parts, v_text(person->parts[i]));
    if (person->skin[0])
        value_add(arena, &shown, "appearance",
                  value_copy(arena, V_MAP({"skin", v_text(person->skin)}, {"hair", v_text(person->hair)},
                                          {"clothes", v_text(person->clothes)}, {"parts", parts})));
    return shown;
}

Value view_quest(Arena *arena, const Colony *colony, const Quest *quest)
{
    return value_object(arena, "VisitorQuest",
                        V_MAP({"type", v_text(quest_type_name(quest))}, {"target", v_text(quest_target(colony, quest))},
                              {"amount", v_int(quest->amount)}));
}

/* Each seat has a place of its own, on the nearest open ground before the tavern, or else before the Mill. */
static Point place_of_seat(const Colony *colony, int32_t seat)
{
    const Building *inn = guests_inn(colony) ? guests_inn(colony) : colony->buildings;
    for (int32_t tried = 0; tried < 15 * 8; tried++) {
        int32_t along = tried % 5, row = tried / 5;
        Area place = {inn->x + inn->width / 2 + (along % 2 ? -(along + 1) : along),
                      row % 3 == 2 ? inn->y - 1 - row / 3 : inn->y + inn->height + row - row / 3, 1, 1};
        place.x += row % 3 == 1;
        if (colony_is_free(colony, place) && !seat--)
            return view_middle(tile_of(place.x, place.y));
    }
    return view_middle(colony->ways.door);
}

Value view_guest(Arena *arena, const Colony *colony, const Guest *guest)
{
    Point place = place_of_seat(colony, (int32_t)(guest - colony->guests));
    Value shown = view_person(arena, guest->id, &guest->person);
    value_add(arena, &shown, "x", v_number(place.x));
    value_add(arena, &shown, "y", v_number(place.y));
    value_add(arena, &shown, "ready", v_bool(guest->ready));
    value_add(arena, &shown, "quest", view_quest(arena, colony, &guest->quest));
    return shown;
}

static bool guests_differ(const Colony *colony, const Colony *before)
{
    for (int32_t seat = 0; seat < MAX_GUESTS; seat++)
        if (colony->guests[seat].id != before->guests[seat].id ||
            colony->guests[seat].ready != before->guests[seat].ready)
            return true;
    return false;
}

static Value view_guests(Arena *arena, const Colony *colony)
{
    Value list = V_EMPTY_LIST;
    EACH_GUEST (const Guest, guest, colony)
        value_push(arena, &list, view_guest(arena, colony, guest));
    return list;
}

Value view_colonist(Arena *arena, const Colony *colony, const Colonist *colonist)
{
    const ResourceKind *resources = colony->rules.resources;
    const Trip *trip = &colonist->trip;
    const Entry optional[] = {
        {"job", v_text(colonist->job == NONE ? NULL : kind_of(colony, &colony->buildings[colonist->job])->id)},
        {"waiting", v_text(view_waiting(colonist->waiting))},
        {"needs", v_text(colonist->waiting == NO_INPUT || colonist->waiting == MILL_FULL ? resources[colonist->needs].id
                                                                                         : NULL)},
        {"takes", v_text(trip->took[0].amount ? resources[trip->took[0].resource].id : NULL)},
        {"brings", v_text(trip->brings.amount ? resources[trip->brings.resource].id : NULL)},
    };
    Value shown = view_person(arena, colonist->id, &colony->people[colonist - colony->colonists]);
    value_add(arena, &shown, "hungry", v_bool(colonist_is_hungry(colonist)));
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        if (optional[i].value.type != VALUE_NULL)
            value_add(arena, &shown, optional[i].key, optional[i].value);
    return shown;
}

static Value waypoint(Arena *arena, int32_t tile, double tick)
{
    Point place = view_middle(tile);
    return value_copy(arena, V_LIST(v_number(place.x), v_number(place.y), v_number(round(tick * 100) / 100)));
}

/* Only where the way turns, or the ground changes. */
static Value view_route(Arena *arena, const Colony *colony, const Trip *trip)
{
    const int32_t *distance = colony->ways.distance;
    int32_t *corners = ARENA_ARRAY(arena, int32_t, (size_t)distance[trip->stand] / 10 + 2), count = 0, heading = 0,
            effort = 0;
    for (int32_t tile = trip->stand, next; tile != colony->ways.door; tile = next) {
        next = ways_downhill(colony, tile);
        if (next - tile != heading || distance[tile] - distance[next] != effort)
            corners[count++] = tile;
        heading = next - tile;
        effort = distance[tile] - distance[next];
    }
    corners[count++] = colony->ways.door;
    double whole = MAX(distance[trip->stand], 1),
           home = (double)(trip->left_at + trip->out_ticks + trip->work_ticks + trip->back_ticks);
    Value route = V_EMPTY_LIST;
    for (int32_t i = count - 1; trip->work_ticks && i >= 0; i--)
        value_push(
            arena, &route,
            waypoint(arena, corners[i], (double)trip->left_at + trip->out_ticks * (distance[corners[i]] / whole)));
    for (int32_t i = 0; i < count; i++)
        value_push(arena, &route,
                   waypoint(arena, corners[i], home - trip->back_ticks * (distance[corners[i]] / whole)));
    return route;
}

static Value view_work(Arena *arena, int64_t from, int64_t to, Point at)
{
    return value_copy(arena,
                      V_MAP({"from", v_int(from)}, {"to", v_int(to)}, {"x", v_number(at.x)}, {"y", v_number(at.y)}));
}

static Value view_walker(Arena *arena, const Colony *colony, const Colonist *colonist)
{
    const Trip *trip = &colonist->trip;
    const Building *post = colonist->job == NONE ? NULL : &colony->buildings[colonist->job];
    Value shown = view_colonist(arena, colony, colonist);
    if (post)
        value_add(arena, &shown, "post", value_copy(arena, V_MAP({"x", v_int(post->x)}, {"y", v_int(post->y)})));
    /* Guards shoot wherever their round has got to, so in a battle they are shown at their tower. */
    if (colony->battle.goblin_count && post && kind_of(colony, post)->attack &&
        colony->ways.building_stands[colonist->job] != NONE) {
        Value place = waypoint(arena, colony->ways.building_stands[colonist->job], (double)colony->battle.began_at);
        value_add(arena, &shown, "route", value_copy(arena, V_LIST(place)));
        value_add(arena, &shown, "work",
                  view_work(arena, colony->battle.began_at, colony->battle.began_at + 1000, middle_of(post)));
        return shown;
    }
    value_add(arena, &shown, "route", view_route(arena, colony, trip));
    if (!trip->work_ticks)
        return shown;
    const Node *node = trip->node == NONE ? NULL : &colony->nodes[trip->node];
    int64_t from = trip->left_at + trip->out_ticks;
    value_add(
        arena, &shown, "work",
        view_work(arena, from, from + trip->work_ticks,
                  node ? view_middle(tile_of(node->x, node->y)) : middle_of(&colony->buildings[trip->workplace])));
    return shown;
}

static bool colonist_differs(const Colonist *now, const Colonist *then)
{
    bool same_wait = now->waiting && now->waiting == then->waiting && now->needs == then->needs;
    return now->id != then->id || now->job != then->job || colonist_is_hungry(now) != colonist_is_hungry(then) ||
           (!same_wait && now->due != then->due);
}

static Value view_colonists(Arena *arena, const Colony *colony, const Colony *before)
{
    Value list = V_EMPTY_LIST;
    EACH_COLONIST (const Colonist, colonist, colony)
        if (!before || colonist_differs(colonist, &before->colonists[colonist - colony->colonists]))
            value_push(arena, &list, view_walker(arena, colony, colonist));
    return list;
}

static Value view_goblins(Arena *arena, const Colony *colony)
{
    Value list = V_EMPTY_LIST;
    for (int32_t i = 0; i < colony->battle.goblin_count; i++) {
        const Goblin *goblin = &colony->battle.goblins[i];
        if (battle_goblin_tile(colony, goblin) == NONE)
            continue;
        Point place = view_middle(battle_goblin_tile(colony, goblin));
        Value shown = V_MAP({"id", view_id(arena, i)}, {"kind", v_text(goblin->kind.id)}, {"x", v_number(place.x)},
                            {"y", v_number(place.y)}, {"health", v_int(goblin->health)},
                            {"max_health", v_int(goblin->kind.health)}, {"loot", v_bool(goblin->phase == FLEEING)});
        if (goblin->swings_at)
            value_add(arena, &shown, "swings_at", v_int(goblin->swings_at));
        value_push(arena, &list, value_copy(arena, shown));
    }
    return list;
}

/* An input within a tick must not show that tick's arrows again. */
static Value view_battle(Arena *arena, const Colony *colony, bool with_shots)
{
    const Battle *battle = &colony->battle;
    if (!battle->goblin_count)
        return v_bool(false);
    Value fighters = V_EMPTY_LIST, shots = V_EMPTY_LIST;
    for (const Fighter *each = battle->fighters; each < battle->fighters + battle->fighter_count; each++) {
        Value shown = V_MAP({"player", v_text(each->player)}, {"health", v_int(each->health)},
                            {"max_health", v_int(colony->rules.fighter_health)});
        if (!each->health)
            value_add(arena, &shown, "up_at", v_int(each->up_at));
        value_push(arena, &fighters, value_copy(arena, shown));
    }
    EACH_BUILDING (const Building, tower, colony) {
        int8_t goblin = colony->shots[tower - colony->buildings];
        if (with_shots && goblin != NONE)
            value_push(arena, &shots,
                       value_copy(arena, V_MAP({"x", v_number(middle_of(tower).x)}, {"y", v_number(middle_of(tower).y)},
                                               {"goblin", view_id(arena, goblin)})));
    }
    return value_copy(arena, V_MAP({"goblins", view_goblins(arena, colony)}, {"fighters", fighters}, {"shots", shots}));
}

static void add_figures(Arena *arena, Value *changes, const Colony *colony, const Colony *old)
{
    bool stock_differs = !old || colony->inputs != old->inputs;
    for (int32_t i = 0; !stock_differs && i < MAX_RESOURCES; i++)
        stock_differs = colony->resources[i].stock != old->resources[i].stock;
    if (stock_differs)
        value_add(arena, changes, "stock", view_stock(arena, colony));
    if (!old || colony->capacity != old->capacity)
        value_add(arena, changes, "capacity", v_int(colony->capacity));
    if (!old || colony->level != old->level)
        value_add(arena, changes, "level", v_int(colony->level));
    if (!old || colony->xp != old->xp)
        value_add(arena, changes, "xp", v_int(colony->xp));
    if (!old || colony_beds(colony) != colony_beds(old))
        value_add(arena, changes, "beds", v_int(colony_beds(colony)));
    if (!old || colony->winter != old->winter)
        value_add(arena, changes, "winter", v_bool(colony->winter));
    if (!old || colony->raids_won != old->raids_won)
        value_add(arena, changes, "raids_won", v_int(colony->raids_won));
}

Value view_changes(Arena *arena, const Colony *colony, const Colony *before, bool everything)
{
    const Colony *old = everything ? NULL : before;
    bool built = !old || buildings_differ(colony, old),
         paved = !old || memcmp(colony->roads, old->roads, sizeof colony->roads) != 0;
    bool battle_turned = !old || !colony->battle.goblin_count != !old->battle.goblin_count;
    Value changes = V_EMPTY_MAP, gone = V_EMPTY_LIST, nodes = view_nodes(arena, colony, old);
    Value colonists = view_colonists(arena, colony, built || paved || battle_turned ? NULL : old);
    for (int32_t slot = 0; before && slot < MAX_COLONISTS; slot++)
        if (before->colonists[slot].id && before->colonists[slot].id != colony->colonists[slot].id)
            value_push(arena, &gone, view_id(arena, before->colonists[slot].id));

    value_add(arena, &changes, "tick", v_int(colony->tick));
    add_figures(arena, &changes, colony, old);
    if (built)
        value_add(arena, &changes, "buildings", view_buildings(arena, colony));
    if (paved)
        value_add(arena, &changes, "roads", view_roads(arena, colony));
    if (!old || nodes.count)
        value_add(arena, &changes, "nodes", nodes);
    if (!old || colonists.count)
        value_add(arena, &changes, "colonists", colonists);
    if (built || guests_differ(colony, old))
        value_add(arena, &changes, "visitors", view_guests(arena, colony));
    if (gone.count)
        value_add(arena, &changes, "gone", gone);
    if (battle_turned || colony->battle.goblin_count)
        value_add(arena, &changes, "battle", view_battle(arena, colony, before && before->tick != colony->tick));
    return changes;
}
