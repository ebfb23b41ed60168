/* A vault is an owner in the ledger that belongs to a mod, so what a mod holds is counted like anything else. Its id
 * is "mod:name" or "mod:name:key". */
#pragma once

#include "kernel/host.h"

#define VAULT_OWNER "vault:"

enum { VAULT_MAX_UNIQUES = 1000 };

/* id → true, for each that holds something. The market may take a golem out of one after a restore, so a row can
 * outlast its contents. */
extern const Table VAULTS;
extern const Function VAULT_FUNCTIONS[];

const char *vault_owner(Arena *arena, const char *id);
const char *vault_mod(Arena *arena, const char *id);
/* The id in a Vault that a script has passed as the parameter `name`. It must be the calling mod's. */
Status vault_argument(Call *call, const char *name, const char **id);

Status vault_is_empty(Tx *tx, const char *id, bool *is_empty);
/* Call the first before putting anything in, and the second once it is empty. */
Status vault_open(Call *call, const char *id);
Status vault_close(Call *call, const char *id);

void vaults_audit(Audit *audit);
