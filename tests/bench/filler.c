/* Signs players up without hashing a password for each. Benchmarks fill a store with it, and measure the real program
 * on that store. */
#include "features/logins/logins.h"
#include "session/accounts.h"
#include "session/commands.h"

#include <inttypes.h>

static Status sign_up(Call *call)
{
    call->result = V_EMPTY_LIST;
    for (int64_t i = 0; i < arg_int(call, "count"); i++) {
        Account account;
        const char *token;
        TRY(account_create(call, arena_format(call->arena, "P%" PRId64, arg_int(call, "first") + i), &account));
        TRY(login_create(call, account.id, &token));
        value_push(call->arena, &call->result,
                   value_copy(call->arena, V_MAP({"id", v_text(account.id)}, {"token", v_text(token)})));
        Call theirs = *call;
        theirs.player = account.id;
        if (value_bool(call->args, "colonies"))
            TRY(command_run(&theirs, "colony.create", V_MAP({"name", v_text("Oakvale")})));
    }
    return OK;
}

const System FILLER_SYSTEM = {
    "filler",
    .commands =
        COMMANDS({"filler.sign_up", "", sign_up,
                  FIELDS({"first", SCHEMA_INT}, {"count", SCHEMA_INT}, {"colonies", SCHEMA_BOOL, DEFAULT_BOOL(false)}),
                  .role = ADMIN}),
};
