/* Inputs: all that changes a colony, other than time. Each is a map, so that it can be journalled as it is.
 *
 *     {type: "found", seed, rules, nodes: {kind: count}, stock: {id: count}}     first, on a zeroed state
 *     {type: "rules", rules}
 *     {type: "gather", node}
 *     {type: "build", kind, x, y}
 *     {type: "stock", resource, amount}                                          negative to take
 */
#pragma once

#include "base/status.h"
#include "game/colony/sim/state.h"

/* After a refusal, go back to the state as it was. */
Status colony_apply(Arena *arena, Colony *colony, Value input);
