/* Conveyors. A belt carries one resource from a workplace to a workshop that takes it, or to a depot or the Mill.
 *
 * Its goods are one word, with a bit for each place by its steps from the end. The places beyond its last tile are the
 * hopper in its source, so goods come out one at a time. Nothing moves them tick by tick: whoever next puts or takes
 * something shifts the word by the steps since it was last touched. */
#pragma once

#include "game/colony/sim/state.h"

int32_t belts_step_ticks(const Colony *colony, const Belt *belt);
/* Its goods as they lie at this tick. */
uint64_t belts_goods_now(const Colony *colony, const Belt *belt);

/* Of those belts, one at whose end that much has arrived, or NONE. */
int32_t belts_find_supply(Colony *colony, uint32_t belts, Load load);
void belts_take(Belt *belt, int32_t amount);
/* Of those belts, the emptiest that can be promised that load, or NONE. */
int32_t belts_find_room(Colony *colony, uint32_t belts, Load load);
/* For what it was promised. */
void belts_put(Colony *colony, Belt *belt, int32_t amount);
/* Hands the Mill and the depots what has run off the ends of their belts. */
void belts_drain(Colony *colony);

/* The input `belt`. */
Status belts_lay(Arena *arena, Colony *colony, Value input);
/* Its goods go to the Mill, with the refund. */
Status belts_remove(Arena *arena, Colony *colony, Belt *belt);
/* NULL if there is none. */
const Belt *belts_at(const Colony *colony, int32_t tile);
