/* Visitors and recruits, as the host sees them. Their stories are rows, since the simulation has no use for them. */
#pragma once

#include "features/looks/looks.h"
#include "game/colony/room.h"

enum { MAX_PERSON_NAME_LENGTH = (PERSON_NAME_SIZE - 1) / 4, MAX_LORE_LENGTH = 600, MAX_PLEA_LENGTH = 240 };

extern const Table COLONY_STORIES;
extern const Command VISIT_COMMANDS[];
extern const Function VISIT_FUNCTIONS[];

/* `who` has PERSON_FIELDS, and `plea`, `source` and `quest: {type, target, amount}`. Refuses with `tavern_full` or
 * `bad_quest`. */
Status visits_admit(Call *call, Room *room, Value who);
/* Adds `lore`, `plea` and `source` to a map, as far as that person has them. */
Status visits_add_story(Call *call, const Room *room, int32_t person, Value *shown);
Status visits_forget_story(Call *call, const Room *room, int32_t person);

// clang-format off
#define PERSON_FIELDS                                                                                                  \
    {"name", SCHEMA_LINE, .max = MAX_PERSON_NAME_LENGTH},                                                              \
    {"traits", SCHEMA_LIST, "Their ids.", 0, MAX_TRAITS, .of = OF(SCHEMA_NAME), DEFAULT_EMPTY},                        \
    {"lore", SCHEMA_LINE, "Their story.", .max = MAX_LORE_LENGTH, .optional = true},                                   \
    {"appearance", APPEARANCE, .optional = true}
// clang-format on
