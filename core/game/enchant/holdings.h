/* The gear that players hold and wear. Every change to a piece goes through here, so that what is worn
 * always follows. */
#pragma once

#include "features/items/holders.h"
#include "features/items/items.h"
#include "game/enchant/rules/design.h"

extern const Table GEAR_WORN;

typedef struct Gear {
    const char *uid, *item, *owner;
    const Design *design; /* NULL while nothing defines it: gear_load refuses those */
    int level;
    int64_t handovers;
} Gear;

/* Refuses with `not_owned`, `not_in_hand` or `not_gear`. */
Status gear_load(Call *call, const char *player, const char *uid, Gear *gear);
/* For a vault, which can give back a piece whose design has gone. */
Status gear_load_even_inert(Call *call, const char *owner, const char *uid, Gear *gear);
Status gear_list(Call *call, const char *player, Gear **list, size_t *count);
/* A map from the names of targets to uids. */
Status gear_worn(Call *call, const char *player, Value *worn);

/* Fills in `gear->uid`, unless that is the uid of a piece that was burned. What does not fit waits in the mailbox. */
Status gear_mint(Call *call, Gear *gear, const char *faucet);
Status gear_burn(Call *call, const Gear *gear, const char *sink);
Status gear_set_level(Call *call, Gear *gear, int level);
/* From one player to another, it refuses with `gear_full`, so that gifts cannot fill a mailbox. */
Status gear_hand_over(Call *call, Gear *gear, Holder from, Holder to);
Status gear_wear(Call *call, const Gear *gear, bool on);

/* Of all that they wear. */
Status gear_add_up(Call *call, const char *player, int64_t *attack, int64_t *defence);
void gear_audit(Audit *audit);
