/* Who belongs to which colony. This is outside the simulation. */
#pragma once

#include "kernel/host.h"

extern const Table COLONY_ROSTERS, COLONY_MEMBERSHIPS, COLONY_INVITES, COLONY_FOUNDINGS;

enum { MAX_COLONY_NAME_LENGTH = 40 };

typedef struct Roster {
    const char *id, *name, *founder;
    const char *invite;      /* NULL until a member asks for one */
    const char *language;    /* NULL to follow the founder's */
    const char *creator;     /* whose founding it uses */
    int64_t founder_seen_ms; /* when the founder was last there, or 0 until that is first noted */
    Value members;           /* a list of ids, oldest first */
} Roster;

/* Refuses with `no_such_room`. */
Status roster_load(Call *call, const char *id, Roster *roster);
/* The same, refusing unless `call->player` is a member, or is the founder. */
Status roster_load_own(Call *call, const char *id, Roster *roster);
Status roster_load_founded(Call *call, const char *id, Roster *roster);
Status roster_save(Call *call, const Roster *roster);
/* Counts one more for `call->player`, which only deleting the colony takes back. Refuses with `too_many_founded` or
 * `too_many_founded_today`. */
Status roster_count_founding(Call *call);
Status roster_free_founding(Call *call, const char *creator);
Status roster_forget_foundings(Call *call);
/* Refuses with `colony_full`. */
Status roster_check_room(Call *call, const Roster *roster);
/* By id or name. Refuses with `no_such_member`. */
Status roster_find_member(Call *call, const Roster *roster, const char *id_or_name, const char **id);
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
