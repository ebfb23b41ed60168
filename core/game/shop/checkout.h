/* A player's purchase, from asking for a product to having somewhere to pay. */
#pragma once

#include "kernel/host.h"

#define CHECKOUT_CARRIER "shop.open_session"
#define CHECKOUT_REPLY "shop.session_opened"

extern const Command CHECKOUT_COMMANDS[];

/* Refuses with `shop_closed`. */
Status checkout_require_open(Call *call);
/* Refuses with `already_owned` or `payment_pending` unless they could hold it, with all that is on its way. */
Status checkout_require_room(Call *call, const char *player, Value product);

/* The handlers of those two timers. */
Status checkout_carry(Call *call);
Status checkout_opened(Call *call);
/* The system's `forget_player`. Refuses with `still_paying` while money might yet be taken. */
Status checkout_require_none(Call *call);
