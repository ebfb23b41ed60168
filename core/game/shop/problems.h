/* The latest failure of each kind of call to Stripe, kept for admins until such a call succeeds. */
#pragma once

#include "kernel/host.h"

extern const Table SHOP_PROBLEMS; /* the kind of call → why it failed */

/* `reason` is NULL after a success. A new reason is logged, and one that repeats is not. */
Status problems_note(Call *call, const char *kind, const char *reason);
/* A list of `{call, reason}`. */
Status problems_list(Call *call, Value *problems);
