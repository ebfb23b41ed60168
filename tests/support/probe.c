/* The server with one more system in place of the game's. It shows that the host needs no game, and reaches the
 * parts of the host that only C systems use. PROBE_RELEASE=2 makes it a later release, with a migration. */
#include "cli/cli.h"
#include "features/items/items.h"
#include "features/items/mailbox.h"
#include "features/items/stakes.h"
#include "features/items/vaults.h"
#include "kernel/time/timers.h"
#include "session/deferred.h"
#include "store/ledger.h"

static const Table NOTES = {"probe_note", 1};

static Status order(Call *call)
{
    const char *ticket;
    TRY(ledger_burn(call->tx, call->player, CASH, 10, "probe"));
    TRY(deferred_begin(call, value_bool(call->args, "lasting") ? TICKET_SURVIVES_RESTART : TICKET_ENDS_WITH_PROCESS,
                       &ticket));
    return timer_set(call, "probe.deliver", ticket, call->now_ms + HOUR_MS, v_text(ticket));
}

static Status deliver(Call *call)
{
    return deferred_settle(call, call->args.text, OK, V_MAP({"delivered", v_bool(true)}));
}

static Status room_for_one(Call *call, const char *player, int64_t *room)
{
    Value uids;
    TRY(ledger_uids(call->tx, player, "relic", &uids));
    *room = !uids.count;
    return OK;
}

static Status define_relic(Call *call)
{
    static const UniqueKind RELIC = {room_for_one};
    return item_define_unique(call, "relic", V_MAP({"name", v_text("Relic")}), "the probe", &RELIC);
}

static Status mail_relic(Call *call)
{
    Unique relic = {.item = "relic"};
    TRY(mailbox_send(call, call->player, v_text("A relic"), V_NULL, &relic.owner));
    TRY(ledger_mint_unique(call->tx, &relic, "probe"));
    return call_add(call, "uid", v_text(relic.uid));
}

static Status forge_cash(Call *call)
{
    return tx_put(call->tx, &LEDGER_BALANCES, KEY(call->tx, "%s/" CASH, call->player), v_int(999));
}

static Status forge_vault(Call *call)
{
    TRY(tx_put(call->tx, &STAKES, KEY(call->tx, "ghost:box/%s", call->player), V_EMPTY_MAP));
    return ledger_mint(call->tx, vault_owner(call->arena, "ghost:box"), CASH, 5, "probe");
}

static Status count_migrations(Call *call)
{
    Value count;
    TRY(tx_get(call->tx, &NOTES, "migrated", &count));
    return call_add(call, "count", v_int(value_as_int(count)));
}

static Status migrate(Tx *tx)
{
    Value count;
    TRY(tx_get(tx, &NOTES, "migrated", &count));
    return tx_put(tx, &NOTES, "migrated", v_int(value_as_int(count) + 1));
}

int main(int argc, char **argv)
{
    static const Migration LATER[] = {{"count", migrate}, {NULL}};
    const System probe = {
        "probe",
        .commands =
            COMMANDS({"probe.order", "", order, FIELDS({"lasting", SCHEMA_BOOL, DEFAULT_BOOL(true)})},
                     {"probe.mail_relic", "", mail_relic}, {"probe.forge_cash", "", forge_cash},
                     {"probe.forge_vault", "", forge_vault}, {"probe.migrations", "", count_migrations, .role = ADMIN}),
        .timers = TIMERS({"probe.deliver", deliver}),
        .tables = TABLES(&NOTES),
        .configure = define_relic,
        .migrations = text_equal(getenv("PROBE_RELEASE"), "2") ? LATER : NULL,
    };
    return cli_main(argc, argv, (const System *const[]){&probe, NULL});
}
