/* Finds whom a paid checkout is for. */
#pragma once

#include "game/shop/stripe.h"

/* Grants its product, unless that has been done or it is another server's. If it cannot be matched for certain, it
 * waits for an admin: see unmatched.h. */
Status matching_settle(Call *call, const Checkout *checkout);
