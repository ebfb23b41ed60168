/* Who the players are. */
#pragma once

#include "kernel/host.h"

/* What a deleted account is called. Nobody can sign up with it. */
#define DELETED_NAME "(deleted)"

/* Why all of an account's logins were ended. Clients are given these as error codes. */
#define LOGOUT_BANNED "banned"
#define LOGOUT_PASSWORD_CHANGED "password_changed"
#define LOGOUT_PASSWORD_RESET "password_reset"
#define LOGOUT_DELETED "account_deleted"
#define LOGOUT_DELETED_BY_ADMIN "deleted_by_admin"

extern const System ACCOUNTS_SYSTEM;
extern const Table ACCOUNTS;

typedef struct Account {
    const char *id, *name;
    const char *locale; /* NULL until they choose one */
    Value roles;        /* a list of names */
    int64_t created_ms;
    int64_t login_epoch;       /* only logins that were made under it count */
    const char *logout_reason; /* why that was last raised */
    bool deleted;              /* the row stays, without their name, since logs and the ledger refer to it */
} Account;

/* Gives the name as it is shown. Refuses with `bad_name`, or with `name_taken` if it or one like it is in use. */
Status account_check_name(Call *call, const char *typed, const char **shown);
/* Refuses as that does. */
Status account_create(Call *call, const char *name, Account *account);
/* The same, with the id of an account that a restore has lost. */
Status account_create_as(Call *call, const char *id, const char *name, Account *account);
/* Refuses with `unknown_player`. */
Status account_load(Call *call, const char *id, Account *account);
Status account_save(Call *call, const Account *account);
/* Frees the name, ends the logins and leaves a row that says only that there was an account. See deletion.h. */
Status account_anonymise(Call *call, const Account *account, const char *logout_reason);

/* Gives NULL if nobody has that name. */
Status player_named(Call *call, const char *name, const char **id);
/* By id or name. Refuses with `unknown_player`, or with `ambiguous_player` if it could mean two. An id finds a deleted
 * account too. */
Status player_find(Call *call, const char *id_or_name, const char **id);
/* Refuses with `account_deleted`. */
Status player_require_undeleted(Call *call, const char *id);
/* `{id, name}`, which is a Player in Lua. */
Status player_object(Call *call, const char *id, Value *player);
/* Emits an event that has these `fields`, and that Player as `player`. */
Status player_emit(Call *call, const char *event, const char *id, Value fields);
/* The id in a Player that a script has passed as the parameter `name`. */
Status player_argument(Call *call, const char *name, const char **id);

// clang-format off
#define PLAYER_FIELD {"player", SCHEMA_LINE, "A name or an id.", .max = 100}
// clang-format on
