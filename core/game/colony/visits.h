/* Visitors and recruits, as the host sees them. */
#pragma once

#include "features/looks/looks.h"
#include "game/colony/room.h"

enum { MAX_PERSON_NAME_LENGTH = (PERSON_NAME_SIZE - 1) / 4, MAX_LORE_LENGTH = 600, MAX_PLEA_LENGTH = 240 };

extern const Command VISIT_COMMANDS[];
extern const Function VISIT_FUNCTIONS[];

/* `who` has PERSON_FIELDS, and `plea`, `source` and `quest: {type, target, amount}`. Refuses with `tavern_full` or
 * `bad_quest`. */
Status visits_admit(Call *call, Room *room, Value who);

// clang-format off
#define PERSON_FIELDS                                                                                                  \
    {"name", SCHEMA_LINE, .max = MAX_PERSON_NAME_LENGTH},                                                              \
    {"traits", SCHEMA_LIST, "Their ids.", 0, MAX_TRAITS, .of = OF(SCHEMA_NAME), DEFAULT_EMPTY},                        \
    {"lore", SCHEMA_LINE, "Their story.", .max = MAX_LORE_LENGTH, .optional = true},                                   \
    {"appearance", APPEARANCE, .optional = true}
// clang-format on
