/* Who has which golems: the cap and its reservations, and every way that one comes, goes or changes
 * hands. places.h moves one about within its owner's keeping. */
#pragma once

#include "features/items/holders.h"
#include "features/items/items.h"
#include "game/golem/storage.h"

extern const Table GOLEM_RESERVATIONS; /* player/token → true */
extern const Table GOLEM_CENSUS;       /* species → how many there are */

/* Refuses with `golem_inert` if its species is not defined. */
Status golem_require_species(Call *call, const Golem *golem);

/* The cap, less their golems, their eggs, a theft under way and their reservations. */
Status golem_room(Call *call, const char *player, int64_t *room);
/* Refuses with `golem_cap`. */
Status golem_require_room(Call *call, const char *player);
/* Keeps a slot for a purchase under way, after golem_require_room. A reservation also blocks a rebirth. Both are safe
 * to repeat with the same token, which is a name. */
Status golem_reserve(Call *call, const char *player, const char *token);
Status golem_release(Call *call, const char *player, const char *token);
Status golem_reservations(Call *call, const char *player, int64_t *count);

/* How a golem came to a player. Only the first two count as produced. */
typedef enum Arrival {
    BY_MINING,
    BY_BREEDING,
    BY_THEFT,
    BY_GRANT,
    BY_IMPORT,
    BY_EXCHANGE,
    BY_MAIL,
    BY_RESTORE,
    BY_PASSING
} Arrival;

/* Mints it into the player's wallet, or into their mailbox if they have no room, and fills in its owner. One without a
 * uid is new, and gets that and its time of birth. One with a uid is from elsewhere, by way of record_unpack, and is
 * refused with `already_here` if this server has it. `faucet` names the source in the books. */
Status golem_give(Call *call, const char *player, Golem *golem, Arrival arrival, const char *faucet);
/* Takes it from wherever it is into another player's wallet, whatever their room. */
Status golem_hand_over(Call *call, Golem *golem, const char *player, Arrival arrival);
/* For a mod. Refuses with `golem_busy` unless it is at home. If a player has no room, it waits in their mailbox. */
Status golem_pass(Call *call, Golem *golem, Holder from, Holder to);
/* Takes it from wherever it is, and burns it. For one that leaves the server, send its record_pack on. */
Status golem_remove(Call *call, Golem *golem, const char *sink);

/* For a store that may be an old copy, whose golems may have been sold since. Until this is called with 0, those that
 * were born by then cannot be dissolved, and nor can bred ones, which may have been in an egg. It is not stored. */
void golem_suspend_dissolving(Host *host, int64_t born_by_ms);
/* Refuses with `dissolving_suspended`. */
Status golem_require_dissolvable(Call *call, const Golem *golem);

/* While a version is configured: golems, dust and the passes. */
Status holdings_define_items(Call *call);
/* A system's `adopt`: warns of golems whose species is gone. */
Status holdings_warn(Call *call);
