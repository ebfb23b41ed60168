/* What avatars are seen to hold and wear. Like their places, this is not stored: it lasts until the player
 * disconnects, so set it again on `player.joined`. */
#pragma once

#include "kernel/host.h"

extern const System WEAR_SYSTEM;

typedef enum WearSlot { WEAR_HAND, WEAR_BODY, WEAR_OVERHEAD, WEAR_OUTFIT, WEAR_SLOTS } WearSlot;

/* `thing` fits FIGURE_FIELDS, or is null for nothing. Does nothing for a player who is not connected. */
Status wear_set(Call *call, const char *player, WearSlot slot, Value thing);
