#include "features/places/scenery.h"

#include "features/looks/looks.h"

#define FIGURES SCHEMA_LIST, .max = 16, .of = OF(FIGURE), .optional = true

const Schema TILE_FIELDS[] = {
    {"solid", SCHEMA_BOOL, "Nothing walks there, or sees or shoots through it.", .optional = true},
    {"low", SCHEMA_BOOL, "It is solid, but seen and shot over, as water or a fence is.", .optional = true},
    {"spawn", SCHEMA_BOOL, "Players start there.", .optional = true},
    {"zone", SCHEMA_NAME, "The zone that it is part of.", .optional = true},
    {"reserved", SCHEMA_BOOL, "It is walked on, but no prop is placed there.", .optional = true},
    {"marker", SCHEMA_NAME, "`Room:markers` lists it under this name.", .optional = true},
    {"actor", SCHEMA_NAME, "A kind of actor, one of which starts there.", .optional = true},
    {"material", SCHEMA_CHOICE, "Of its floor, or of its block if it is solid.", .optional = true,
     .choices =
         NAMES("stone", "brick", "tile", "rock", "dirt", "grass", "sand", "wood", "water", "lava", "snow", "void")},
    {"color", SCHEMA_COLOR, .optional = true},
    {"height", SCHEMA_NUMBER, "Of a solid block. One with a look has no block unless this is given.", 0, 16,
     .optional = true},
    {"look", LOOK, .doc = "What stands on it.", .optional = true},
    {"figure", FIGURE, .doc = "The same, by the name of a look or a model.", .optional = true},
    {"figures", FIGURES, .doc = "Several. With `scatter`, each tile has one of them."},
    {"scatter", SCHEMA_NUMBER, "The share of such tiles that have the look, each turned and sized at random.", 0, 1,
     .optional = true},
    {"facing", SCHEMA_NUMBER, "Of the look, in degrees. By default it has its back to a wall.", -360, 360,
     .optional = true},
    {"light", SCHEMA_COLOR, "It lights what is round it.", .optional = true},
    {NULL},
};

const Schema SKY_FIELDS[] = {
    {"daylight", SCHEMA_BOOL, "It has the town's sky and sun.", .optional = true},
    {"color", SCHEMA_COLOR, "What the distance fades into.", .optional = true},
    {"fog", SCHEMA_COLOR, "The same, and it comes first.", .optional = true},
    {"light", SCHEMA_COLOR, "That falls on everything.", .optional = true},
    {"brightness", SCHEMA_NUMBER, NULL, 0, 2, .optional = true},
    {"ground", SCHEMA_COLOR, "Beyond the edge of the map.", .optional = true},
    {"ground_figures", FIGURES, .doc = "Strewn over that ground."},
    {"cliffs", SCHEMA_COLOR, "They rise beyond the north, east and west edges.", .optional = true},
    {"cliff_figures", FIGURES, .doc = "Strewn over the cliffs."},
    {"lantern", SCHEMA_COLOR, "A light round each player.", .optional = true},
    {"sound", SCHEMA_NAME, "Heard now and then.", .optional = true},
    {NULL},
};
