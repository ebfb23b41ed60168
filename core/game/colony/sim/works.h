/* The inputs that change the map. None is taken during a battle. */
#pragma once

#include "game/colony/sim/state.h"

Status works_build(Arena *arena, Colony *colony, Value input);
Status works_pave(Arena *arena, Colony *colony, Value input);
Status works_demolish(Arena *arena, Colony *colony, Value input);
Status works_repair(Arena *arena, Colony *colony, Value input);
Status works_upgrade(Arena *arena, Colony *colony, Value input);
