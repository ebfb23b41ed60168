/* Inputs: all that changes a colony, other than time. Each is a map, so that it can be journalled as it is.
 *
 *     found      seed, rules, nodes: {kind: count}, stock: {id: count}; first, on one from colony_new
 *     rules      rules
 *     gather     node, deliver_surplus: what the Mill has no room for goes towards the delivery, and is otherwise left
 *     stock      resource, amount; negative to take
 *     xp         amount
 *     order      resource, on
 *     build      kind, x, y
 *     pave       tiles: [{x, y}]
 *     wall       kind, tiles: [{x, y}]
 *     belt       kind, tiles: [{x, y}] from its source to its end, and perhaps resource
 *     demolish   x, y, width, height
 *     repair     x, y
 *     upgrade
 *     recruit    name, traits: [id], appearance, and the percentages walk, appetite, and work at the building `skill`
 *     visit      the same, and quest: {type, target, amount, custom}
 *     deliver    visitor
 *     progress   quest, amount; for each visitor who has set that custom type
 *     assign     colonist, and x and y unless they are to choose for themselves
 *     trade      resource, lots, which is negative to sell, and perhaps gold: the most to pay or the least to get
 *     standing_order   resource, and any of sell_above, buy_below, least_price and most_price
 *     call_raid
 *     strike     player, goblin, attack, defence
 *     aim        goblin, and the x and y of a player whom it attacks unprovoked
 *     swing      goblin, players: [id] of those in its reach, defences: {id: defence}
 */
#pragma once

#include "game/colony/sim/state.h"

/* Its name is under `type`, and its numbers are in range. The colony is unfolded. After a refusal, go back to the state
 * as it was. */
Status colony_apply(Arena *arena, Colony *colony, Value input);
