/* A player's purchase, from asking for a product to having somewhere to pay. */
#pragma once

#include "kernel/host.h"

#define CHECKOUT_CARRIER "shop.open_session"
#define CHECKOUT_REPLY "shop.session_opened"

extern const Command CHECKOUT_COMMANDS[];

/* Refuses with `shop_closed`. The test checkout is open only to developers: see session_is_developer. */
Status checkout_require_open(Call *call, const char *player);
/* Refuses with `already_owned` or `payment_pending` unless they could hold it, with all that is on its way. */
Status checkout_require_room(Call *call, const char *player, Value product);

/* The handlers of those two timers. */
Status checkout_carry(Call *call);
Status checkout_opened(Call *call);
/* A listener. Someone who comes back from Stripe's page need not wait for its webhook. */
Status checkout_player_joined(Call *call);
/* The system's `forget_player`. Refuses while money might yet be taken. An order holds a player's id and nothing else
 * of theirs, so there is nothing to erase. */
Status checkout_require_none(Call *call);
