#include "game/colony/layout.h"

#include "features/actors/props.h"
#include "game/colony/news.h"
#include "game/colony/presence.h"

enum { MAX_DRAGGED_TILES = 128 };

static int32_t count_roads(const Colony *colony)
{
    int32_t count = 0;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        count += has_road(colony, tile);
    return count;
}

/* Those of the tiles that have no prop on them. */
static Status without_props(Call *call, const Here *here, Value wanted, Value *tiles)
{
    Value prop;
    *tiles = V_EMPTY_LIST;
    EACH_ITEM (tile, wanted) {
        TRY(prop_at(call, here->room, value_int(*tile, "x"), value_int(*tile, "y"), 1, 1, &prop));
        if (prop.type == VALUE_NULL)
            value_push(call->arena, tiles, *tile);
    }
    return OK;
}

static Status pave(Call *call, const Here *here, Value wanted)
{
    Value tiles;
    TRY(without_props(call, here, wanted, &tiles));
    int32_t before = count_roads(here->colony);
    TRY(colony_input(call, here->room, "pave", V_MAP({"tiles", tiles})));
    TRY(call_add(call, "tiles", v_int(count_roads(here->colony) - before)));
    return news_tell(call, here->room, "paved", call->result);
}

static Status place_road(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    return pave(call, &here, arg(call, "tiles"));
}

static Status lay_walls(Call *call, const Here *here, Value wanted)
{
    Value tiles;
    const Wall *before = (const Wall *)arena_copy(call->arena, here->colony->walls, COLONY_TILES);
    TRY(without_props(call, here, wanted, &tiles));
    TRY(colony_input(call, here->room, "wall", V_MAP({"kind", arg(call, "kind")}, {"tiles", tiles})));
    int32_t count = 0;
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        count += before[tile] != here->colony->walls[tile];
    TRY(call_return(call, V_MAP({"kind", arg(call, "kind")}, {"tiles", v_int(count)})));
    return news_tell(call, here->room, "walled", call->result);
}

static Status place_wall(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    return lay_walls(call, &here, arg(call, "tiles"));
}

static Status lay_belt(Call *call, const Here *here, Value wanted)
{
    const Colony *colony = here->colony;
    int32_t slot = 0;
    Value tiles;
    while (slot < MAX_BELTS && colony->belts[slot].length)
        slot++;
    TRY(without_props(call, here, wanted, &tiles));
    if (tiles.count < wanted.count)
        return refuse(call, "blocked", "There is no room for that there.");
    TRY(colony_input(call, here->room, "belt",
                     V_MAP({"kind", arg(call, "kind")}, {"tiles", tiles}, {"resource", arg(call, "resource")})));
    const Belt *belt = &colony->belts[slot];
    TRY(call_return(call, V_MAP({"resource", v_text(colony->rules->resources[belt->resource].id)},
                                {"tiles", v_int(belt->length)},
                                {"from", v_text(kind_of(colony, &colony->buildings[belt->from])->id)},
                                {"to", v_text(kind_of(colony, &colony->buildings[belt->to])->id)})));
    return news_tell(call, here->room, "belt_laid", call->result);
}

static Status place_belt(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    return lay_belt(call, &here, arg(call, "tiles"));
}

static Status place_building(Call *call)
{
    Here here;
    Value prop;
    TRY(presence_here(call, &here));
    if (text_equal(arg_text(call, "kind"), ROAD))
        return pave(call, &here, V_LIST(call->args));
    int32_t kind = rules_building_kind(here.colony->rules, arg_text(call, "kind"));
    Laid laid = kind == NONE ? NOT_LAID : here.colony->rules->buildings[kind].laid;
    if (laid)
        return (laid == LAID_BELT ? lay_belt : lay_walls)(call, &here, V_LIST(call->args));
    TRY(colony_input(call, here.room, "build", call->args));
    const Building *built = colony_building_at(here.colony, arg_int(call, "x"), arg_int(call, "y"));
    TRY(prop_at(call, here.room, built->x, built->y, built->width, built->height, &prop));
    if (prop.type != VALUE_NULL)
        return refuse(call, "blocked", "There is no room for that there.");
    return news_tell(call, here.room, "built", call->args);
}

static void note_kind(Arena *arena, Value *kinds, const BuildingKind *kind)
{
    if (!kind->laid || !value_lists(*kinds, kind->id))
        value_push(arena, kinds, v_text(kind->id));
}

static Status take_down(Call *call, const Here *here, Value area)
{
    const Colony *colony = here->colony, *before = (const Colony *)arena_copy(call->arena, colony, sizeof *colony);
    int32_t roads = count_roads(colony);
    TRY(colony_input(call, here->room, "demolish", area));
    Value kinds = V_EMPTY_LIST;
    EACH_BUILDING (const Building, building, before)
        if (!colony->buildings[building - before->buildings].stands)
            note_kind(call->arena, &kinds, kind_of(before, building));
    EACH_BELT(const Belt, belt, before)
    if (!colony->belts[belt - before->belts].length)
        note_kind(call->arena, &kinds, &before->rules->buildings[belt->kind]);
    for (int32_t tile = 0; tile < COLONY_TILES; tile++)
        if (before->walls[tile] && !colony->walls[tile])
            note_kind(call->arena, &kinds, wall_kind(before, tile));
    TRY(call_return(call, V_MAP({"kinds", kinds}, {"tiles", v_int(roads - count_roads(here->colony))})));
    return news_tell(call, here->room, "demolished", call->result);
}

static Status demolish(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    return take_down(call, &here,
                     V_MAP({"x", arg(call, "x")}, {"y", arg(call, "y")}, {"width", v_int(1)}, {"height", v_int(1)}));
}

static Status demolish_area(Call *call)
{
    Here here;
    TRY(presence_as_founder(call, &here, &(Roster){NULL}));
    return take_down(call, &here, call->args);
}

static Status repair(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    TRY(colony_input(call, here.room, "repair", call->args));
    const Building *building = colony_building_at(here.colony, arg_int(call, "x"), arg_int(call, "y"));
    if (!building) {
        const BuildingKind *wall =
            wall_kind(here.colony, tile_of((int32_t)arg_int(call, "x"), (int32_t)arg_int(call, "y")));
        return news_tell(call, here.room, "repaired",
                         V_MAP({"kind", v_text(wall->id)}, {"x", arg(call, "x")}, {"y", arg(call, "y")}));
    }
    return news_tell(call, here.room, "repaired",
                     V_MAP({"kind", v_text(kind_of(here.colony, building)->id)}, {"x", v_int(building->x)},
                           {"y", v_int(building->y)}));
}

// clang-format off
#define DRAG(doc) {"tiles", SCHEMA_LIST, doc, 1, MAX_DRAGGED_TILES, .of = OF(SCHEMA_RECORD, .fields = FIELDS(TILE_FIELDS))}
// clang-format on

const Command LAYOUT_COMMANDS[] = {
    {"colony.place_building", "Builds with its north-west corner on this tile, and pays from the stock.",
     place_building, FIELDS({"kind", SCHEMA_NAME, "Such as `\"house\"`."}, TILE_FIELDS)},
    {"colony.place_road", "Lays road on those of these tiles that are free.", place_road, FIELDS(DRAG(NULL)),
     "`tiles`, how many"},
    {"colony.place_wall",
     "Lays wall on those of these tiles that can take it. A gate may go on a road, a belt or a wall.", place_wall,
     FIELDS({"kind", SCHEMA_NAME, "Such as `\"gate\"`.", DEFAULT_TEXT("wall")}, DRAG(NULL)),
     "`kind`, `tiles`, how many"},
    {"colony.place_belt", "Lays a conveyor from a workplace to a workshop, a depot or the Mill.", place_belt,
     FIELDS(DRAG("In order from its source, each sharing a side with the last. Those on a building name that end."),
            {"resource", SCHEMA_NAME, "What it carries, where the ends leave a choice.", .optional = true},
            {"kind", SCHEMA_NAME, DEFAULT_TEXT("conveyor")}),
     "`resource`, `tiles`, and the kinds of building `from` and `to`"},
    {"colony.demolish", "Takes down the building, belt, wall or road on a tile, for part of its cost.", demolish,
     FIELDS(TILE_FIELDS), "`kinds`, `tiles`"},
    {"colony.demolish_area", "For the founder: takes down all that touches an area, but the Mill.", demolish_area,
     FIELDS(TILE_FIELDS, {"width", SCHEMA_INT, .min = 1, .max = COLONY_SIZE},
            {"height", SCHEMA_INT, .min = 1, .max = COLONY_SIZE}),
     "`kinds`, `tiles`"},
    {"colony.repair", "Repairs the building on a tile, or for a broken wall all of them.", repair, FIELDS(TILE_FIELDS)},
    {NULL},
};
