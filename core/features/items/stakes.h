/* Whose the things in a vault are. A stake holds up that player's deletion, and tells an admin whom to refund. */
#pragma once

#include "kernel/host.h"

enum { VAULT_MAX_STAKES = 1000 };

extern const Table STAKES;           /* vault/player → {items, uids} */
extern const Table STAKES_BY_PLAYER; /* player/vault → true */
extern const Function STAKE_FUNCTIONS[];

/* `{items, uids}`, or null. */
Status stake_load(Call *call, const char *vault, const char *player, Value *stake);
Status stake_remove(Call *call, const char *vault, const char *player);
/* The first `most`, each `{player, items, uids}`. */
Status stakes_list(Call *call, const char *vault, uint32_t most, Value *stakes);
Status stakes_remove_all(Call *call, const char *vault);

/* A system's hooks. The first refuses with `still_staked`. */
Status stakes_forget_player(Call *call);
Status stakes_describe_player(Call *call);
void stakes_audit(Audit *audit);
