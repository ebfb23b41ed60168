#include "features/logins/passwords.h"

#include "features/logins/logins.h"
#include "session/accounts.h"
#include "session/roles.h"

#include <sodium.h>
#include <unistd.h>

_Static_assert(PASSWORD_HASH_SIZE == crypto_pwhash_STRBYTES, "a hash must fit");

static const Table PASSWORDS = {"password", 1}; /* player → Argon2id string */

/* The tests make thousands of accounts, and a real hash is slow on purpose. Their runner names its own process id,
 * which differs at each run, so no unit file, image or shell profile can turn this on by being copied. */
static bool started_by_tests(void)
{
    const char *runner = getenv("GRISTMILL_TEST_RUNNER");
    return runner && getppid() > 1 && strtol(runner, NULL, 10) == getppid();
}

static bool hash_cheaply(const char *password, char hash[PASSWORD_HASH_SIZE])
{
    return crypto_pwhash_str(hash, password, strlen(password), crypto_pwhash_OPSLIMIT_MIN,
                             crypto_pwhash_MEMLIMIT_MIN) == 0;
}

bool password_hash(const char *password, char hash[PASSWORD_HASH_SIZE])
{
    if (started_by_tests())
        return hash_cheaply(password, hash);
    return crypto_pwhash_str(hash, password, strlen(password), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                             crypto_pwhash_MEMLIMIT_INTERACTIVE) == 0;
}

bool password_matches(const char *password, const char *hash)
{
    return crypto_pwhash_str_verify(hash, password, strlen(password)) == 0;
}

Status password_load(Call *call, const char *player, const char **hash)
{
    Value row;
    TRY(tx_get(call->tx, &PASSWORDS, player, &row));
    *hash = value_as_text(row);
    return OK;
}

Status password_store(Call *call, const char *player, const char *hash)
{
    return tx_put(call->tx, &PASSWORDS, player, v_text(hash));
}

/* It is 128 random bits, so the cheapest hash is as safe as any, and quick enough for the loop. */
static Status give_random(Call *call, const char *player)
{
    const char *password = call_new_id(call);
    char hash[PASSWORD_HASH_SIZE];
    if (!hash_cheaply(password, hash))
        return refusal_busy(call->arena);
    TRY(password_store(call, player, hash));
    return call_add(call, "password", v_text(password));
}

static Status reset(Call *call)
{
    const char *player;
    TRY(player_find(call, arg_text(call, "player"), &player));
    TRY(role_require_above(call, player));
    TRY(player_require_undeleted(call, player));
    TRY(login_end_all(call, player, LOGOUT_PASSWORD_RESET));
    return give_random(call, player);
}

static Status create(Call *call)
{
    Account account;
    TRY(account_create(call, arg_text(call, "name"), &account));
    if (value_has(call->args, "role"))
        value_push(call->arena, &account.roles, arg(call, "role"));
    TRY(account_save(call, &account));
    TRY(call_return(call, V_MAP({"id", v_text(account.id)}, {"name", v_text(account.name)})));
    if (value_has(call->args, "role"))
        TRY(role_check_argument(call));
    return give_random(call, account.id);
}

static Status forget_player(Call *call)
{
    return tx_delete(call->tx, &PASSWORDS, call->player);
}

const System PASSWORDS_SYSTEM = {
    .name = "passwords",
    .commands = COMMANDS({.name = "player.create",
                          .doc = "Makes an account with a random password, even while sign-ups are closed.",
                          .run = create,
                          .args = FIELDS({"name", SCHEMA_LINE, .max = 100},
                                         {"role", SCHEMA_NAME, "Such as `admin`.", .optional = true}, NEW_ROLE_FIELD),
                          .returns = "`id`, `name`, `password`, and a `warning` as for `role.grant`",
                          .role = ADMIN,
                          .secret_result = true},
                         {.name = "player.password",
                          .doc = "Gives a player a new, random password, and ends their logins.",
                          .run = reset,
                          .args = FIELDS(PLAYER_FIELD),
                          .returns = "`password`",
                          .role = ADMIN,
                          .secret_result = true}),
    .tables = TABLES(&PASSWORDS),
    .forget_player = forget_player,
};
