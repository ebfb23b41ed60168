/* Passwords, of which only an Argon2id hash is stored. */
#pragma once

#include "kernel/host.h"

enum { PASSWORD_HASH_SIZE = 128 };

extern const System PASSWORDS_SYSTEM;

/* These two are slow, and for any thread. The first fails if memory is short. */
bool password_hash(const char *password, char hash[PASSWORD_HASH_SIZE]);
bool password_matches(const char *password, const char *hash);

/* NULL if they have none. */
Status password_load(Call *call, const char *player, const char **hash);
Status password_store(Call *call, const char *player, const char *hash);
