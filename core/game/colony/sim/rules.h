/* Puts balance numbers in force. */
#pragma once

#include "base/status.h"
#include "game/colony/sim/state.h"

/* `rules` is `{resources: [id], nodes: {id: {resource, amount, harvests, respawn_ticks}}, buildings: {id: {width,
 * height, placeable, cost: {id: count}}}}`, and names only resources that it lists. Refuses with `too_many_kinds`
 * when the slots have run out; the state is then part changed. */
Status colony_set_rules(Arena *arena, Colony *colony, Value rules);
