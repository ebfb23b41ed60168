/* Where an owner's golem is. Its record says so, and two tables index that; place_move alone changes any of them. */
#pragma once

#include "game/golem/storage.h"

enum { MAX_PEDESTALS = 12 };

/* Moves and saves it, pays and changes its owner's income, and emits `golem.moved`. Refuses with `pedestal_taken` or
 * `hands_full`. Whether it may leave the place that it is in is the caller's to say. */
Status place_move(Call *call, Golem *golem, Place to);
/* Refuses with `golem_busy` unless it is in the wallet, mounted, or in its owner's hands. So of a listing and a theft,
 * the first wins. */
Status place_require_at_home(Call *call, const Golem *golem);
/* Ends a carry: a stolen one goes back to its pedestal, and any other to the wallet. */
Status place_put_back(Call *call, Golem *golem);

/* These give a zeroed golem where there is none. */
Status place_in_hand(Call *call, const char *player, Golem *golem);
Status place_on_pedestal(Call *call, const char *player, int64_t pedestal, Golem *golem);

const char *place_pedestal_key(Tx *tx, const char *player, int64_t pedestal);
/* Who has it in their hands, or NULL. */
const char *place_carrier(const Golem *golem);

/* At start-up nobody carries anything. */
Status places_recover(Call *call);
