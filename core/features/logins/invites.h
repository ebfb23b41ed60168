/* Who may sign up. */
#pragma once

#include "kernel/host.h"

extern const System INVITES_SYSTEM;

/* "open", "invite" or "closed". */
Value invite_policy(const Call *call);
/* For the code in a player's link, which some system's `describe_invite` knows: `{to, admits}`, its name and whether
 * it is enough to sign up with. Refuses with `bad_invite`, or as that system does. */
Status invite_describe_link(Call *call, const char *code, Value *link);
/* Refuses with `sign_ups_closed` or `invite_needed`. `code` is an admin's, a link's or NULL. With `spend`, one use of
 * it is taken. */
Status invite_admit(Call *call, const char *code, bool spend);
