#include "features/looks/themes.h"

#include "session/accounts.h"
#include "session/session.h"

enum { MAX_SWAPS = 128, SHORE_RINGS = 6 };

static const Schema GROUND_FIELDS[] = {
    {"lush", SCHEMA_COLOR, "The land is patched with this and `dry`."},
    {"dry", SCHEMA_COLOR},
    {"road", SCHEMA_COLOR},
    {"shore", SCHEMA_LIST, "From the sand outwards.", SHORE_RINGS, SHORE_RINGS, .of = OF(SCHEMA_COLOR)},
    {"sea", SCHEMA_COLOR},
    {"grass", SCHEMA_COLOR, "Of the tufts."},
    {"flowers", SCHEMA_LIST, NULL, 1, 4, .of = OF(SCHEMA_COLOR)},
    {NULL},
};

const Schema THEME_FIELDS[] = {
    {"looks", SCHEMA_MAP, "A look's name, and the look to draw in its place.", .max = MAX_SWAPS, .of = OF(SCHEMA_NAME),
     DEFAULT_EMPTY},
    {"colors", SCHEMA_LIST, "In every other `building.` look, parts of one colour take another.", .max = MAX_SWAPS,
     .of = OF(SCHEMA_RECORD, .fields = FIELDS({"from", SCHEMA_COLOR}, {"to", SCHEMA_COLOR})), DEFAULT_EMPTY},
    {"ground", SCHEMA_RECORD, "A colony's island, when no snow lies.", .fields = GROUND_FIELDS, .optional = true},
    {NULL},
};

Status themes_set(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    return call_send(call, player, "theme", V_MAP({"room", arg(call, "room")}, {"theme", arg(call, "theme")}));
}
