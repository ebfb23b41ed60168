/* What changes a colonist's pace for a while: their quirk, and what they wear, such as tools and coats.
 *
 * It is worked out at the end of a trip, and then holds until the next multiple of `refit_ticks` or the next input. So
 * a trip pays one comparison for all of it. */
#pragma once

#include "game/colony/sim/state.h"

/* They take what they lack from the Mill, and their quirk turns to the side that it should. */
void fit_review(Colony *colony, Colonist *colonist);
/* `worn` is a place in `wearables`. */
bool fit_wears(const Colony *colony, const Colonist *colonist, int32_t worn);
