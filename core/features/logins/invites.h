/* Who may sign up. */
#pragma once

#include "kernel/host.h"

extern const System INVITES_SYSTEM;

/* "open", "invite" or "closed". */
Value invite_policy(const Call *call);
/* Refuses with `sign_ups_closed` or `invite_needed`. `code` may be NULL. With `spend`, one use of it is taken. */
Status invite_admit(Call *call, const char *code, bool spend);
