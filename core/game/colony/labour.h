/* What members do in a colony in peacetime, and what admins and mods give it. */
#pragma once

#include "game/colony/room.h"

extern const Command LABOUR_COMMANDS[];

/* From the arguments `name` and `traits`. Sets the result to `{colonist}`. */
Status labour_recruit(Call *call, Room *room, Value who);

// clang-format off
#define RECRUIT_FIELDS                                                                                                 \
    {"name", SCHEMA_LINE, .max = (PERSON_NAME_SIZE - 1) >> 2},                                                         \
    {"traits", SCHEMA_LIST, "Their ids.", 0, MAX_TRAITS, .of = OF(SCHEMA_NAME), DEFAULT_EMPTY}
// clang-format on
