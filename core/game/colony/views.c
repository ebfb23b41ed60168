#include "game/colony/views.h"

#include "base/text.h"
#include "game/colony/sim/fit.h"
#include "game/colony/sim/guests.h"
#include "game/colony/sim/people.h"
#include "game/colony/sim/quests.h"

Value view_id(Arena *arena, int64_t slot)
{
    return v_text(text_of_number(arena, (uint64_t)slot, 1));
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

Point view_middle_of(const Building *building)
{
    return (Point){building->x + building->width / 2.0, building->y + building->height / 2.0};
}

Value view_stock(Arena *arena, const Colony *colony)
{
    Value stock = V_EMPTY_MAP;
    for (int32_t i = 0; i < colony->rules->resource_count; i++)
        if (colony->rules->resources[i].defined || colony->resources[i].stock)
            value_add(arena, &stock, colony->rules->resources[i].id, v_int(colony->resources[i].stock));
    return stock;
}

Value view_amounts(Arena *arena, const Colony *colony, const int32_t amounts[MAX_RESOURCES], int32_t percent)
{
    Value shown = V_EMPTY_MAP;
    for (int32_t i = 0; i < colony->rules->resource_count; i++)
        if ((int64_t)amounts[i] * percent / 100)
            value_add(arena, &shown, colony->rules->resources[i].id, v_int((int64_t)amounts[i] * percent / 100));
    return shown;
}

Value view_building(Arena *arena, const Colony *colony, const Building *building)
{
    return value_copy(arena, V_MAP({"kind", v_text(kind_of(colony, building)->id)}, {"x", v_int(building->x)},
                                   {"y", v_int(building->y)}, {"width", v_int(building->width)},
                                   {"height", v_int(building->height)}, {"damaged", v_bool(building->damaged)}));
}

bool view_changes_by(const Colony *colony, int64_t tick)
{
    for (const Node *node = colony->nodes; node < colony->nodes + colony->node_count; node++) {
        int64_t next = colony->tick < node_gone_at(node) ? node_gone_at(node) : node_back_at(node);
        if (!node->left && next > colony->tick && next <= tick)
            return true;
    }
    return colony_is_night(colony, colony->tick) != colony_is_night(colony, tick);
}

const char *view_waiting(Waiting waiting)
{
    static const char *const NAMES[WAITING_KINDS] = {
        [NO_JOB] = "no_job",     [NO_PATH] = "no_path",     [NO_NODES] = "no_nodes",
        [NO_INPUT] = "no_input", [MILL_FULL] = "mill_full", [WINTER] = "winter",
        [SUMMER] = "summer",     [NO_ROAD] = "no_road",     [NO_LOAD] = "no_load"};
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

Point view_place_before(const Colony *colony, const Building *building, int32_t number, int32_t margin)
{
    for (int32_t tried = 0; tried < 15 * 8; tried++) {
        int32_t along = tried % 5, row = tried / 5;
        Area place = {building->x + building->width / 2 + (along % 2 ? -(along + 1) : along),
                      row % 3 == 2 ? building->y - 1 - row / 3 : building->y + building->height + row - row / 3, 1, 1};
        place.x += row % 3 == 1;
        if (colony_is_free(colony, (Area){place.x - margin, place.y, 1 + 2 * margin, 1}) && !number--)
            return view_middle(tile_of(place.x, place.y));
    }
    return view_middle(colony->ways.door);
}

/* Each seat has a place of its own, before the tavern or else before the Mill. */
Value view_guest(Arena *arena, const Colony *colony, const Guest *guest)
{
    const Building *inn = guests_inn(colony) ? guests_inn(colony) : colony->buildings;
    Point place = view_place_before(colony, inn, (int32_t)(guest - colony->guests), 0);
    Value shown = view_person(arena, guest->id, &guest->person);
    value_add(arena, &shown, "x", v_number(place.x));
    value_add(arena, &shown, "y", v_number(place.y));
    value_add(arena, &shown, "ready", v_bool(guest->ready));
    value_add(arena, &shown, "quest", view_quest(arena, colony, &guest->quest));
    return shown;
}

static Value view_worn(Arena *arena, const Colony *colony, const Colonist *colonist)
{
    Value ids = V_EMPTY_LIST;
    for (int32_t worn = 0; worn < colony->wearable_count; worn++)
        if (fit_wears(colony, colonist, worn))
            value_push(arena, &ids, v_text(colony->rules->resources[colony->wearables[worn]].id));
    return ids.count ? ids : V_NULL;
}

Value view_colonist(Arena *arena, const Colony *colony, const Colonist *colonist)
{
    const ResourceKind *resources = colony->rules->resources;
    const Trip *trip = &colonist->trip;
    const Quirk *quirk = colonist->fit.quirk ? &colony->rules->quirks[colonist->fit.quirk - 1] : NULL;
    const Entry optional[] = {
        {"job", v_text(colonist->job == NONE ? NULL : kind_of(colony, &colony->buildings[colonist->job])->id)},
        {"waiting", v_text(view_waiting(colonist->waiting))},
        {"needs", v_text(colonist->waiting == NO_INPUT || colonist->waiting == MILL_FULL ? resources[colonist->needs].id
                                                                                         : NULL)},
        {"takes", v_text(trip->took[0].amount ? resources[trip->took[0].resource].id : NULL)},
        {"brings", v_text(trip->brings.amount ? resources[trip->brings.resource].id : NULL)},
        {"cart", trip->by_cart ? v_bool(true) : V_NULL},
        {"load", trip->by_cart && trip->brings.amount ? v_int(trip->brings.amount) : V_NULL},
        {"wears", view_worn(arena, colony, colonist)},
        {"quirk", v_text(quirk ? quirk->id : NULL)},
        {"mood", v_text(!quirk                ? NULL
                        : colonist->fit.is_up ? "up"
                                              : "down")},
    };
    Person *person = ARENA_NEW(arena, Person);
    people_read(colony, colonist, person);
    Value shown = view_person(arena, colonist->id, person);
    value_add(arena, &shown, "hungry", v_bool(colonist_is_hungry(colonist)));
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        if (optional[i].value.type != VALUE_NULL)
            value_add(arena, &shown, optional[i].key, optional[i].value);
    return shown;
}
