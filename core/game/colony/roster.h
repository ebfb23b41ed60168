/* Who belongs to which colony. This is outside the simulation. */
#pragma once

#include "kernel/host.h"

extern const Table COLONY_ROSTERS, COLONY_MEMBERSHIPS, COLONY_INVITES, COLONY_FOUNDINGS;

typedef struct Roster {
    const char *id, *name, *founder;
    const char *invite;   /* NULL until a member asks for one */
    const char *language; /* NULL to follow the founder's */
    Value members;        /* a list of ids, oldest first */
} Roster;

/* Refuses with `no_such_room`. */
Status roster_load(Call *call, const char *id, Roster *roster);
/* The same, refusing unless `call->player` is a member, or is the founder. */
Status roster_load_own(Call *call, const char *id, Roster *roster);
Status roster_load_founded(Call *call, const char *id, Roster *roster);
Status roster_save(Call *call, const Roster *roster);
/* Counts one more for `call->player`, which handing a colony over does not take back. Refuses
 * with `too_many_founded`. */
Status roster_count_founding(Call *call);
/* Refuses with `bad_invite`. */
Status roster_by_invite(Call *call, const char *code, Roster *roster);
/* Adds `call->player` and stores the roster. Refuses with `colony_full` or `too_many_colonies`. */
Status roster_add(Call *call, Roster *roster);
Status roster_remove(Call *call, Roster *roster, const char *player);
Status roster_revoke(Call *call, Roster *roster);
/* Makes sure that it has an invite. */
Status roster_invite(Call *call, Roster *roster);
/* The ids of the player's colonies. */
Status roster_colonies(Call *call, const char *player, Value *ids);
/* A list of Players. */
Status roster_members(Call *call, const Roster *roster, Value *members);
Status roster_language(Call *call, const Roster *roster, const char **language);
/* `{id, name, founder, language}`, which is a Colony in Lua. */
Status roster_object(Call *call, const Roster *roster, Value *colony);
