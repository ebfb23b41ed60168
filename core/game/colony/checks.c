#include "game/colony/checks.h"

#include "game/colony/journal.h"
#include "game/colony/room.h"
#include "game/colony/roster.h"
#include "game/colony/sim/codec.h"
#include "game/colony/sim/parts.h"
#include "game/colony/sim/ticks.h"
#include "kernel/subcommand/invocation.h"

#include <inttypes.h>

static Status require_row(Tx *tx, const Table *table, const char *key, const char *complaint)
{
    Value row;
    TRY(tx_get(tx, table, key, &row));
    return row.type == VALUE_NULL ? fail(tx->arena, "corrupt", "%s", complaint) : OK;
}

static Status check_state(Audit *audit, const char *id, Value record, void *data)
{
    Tx *tx = audit->tx;
    Colony *colony = colony_new(tx->arena);
    TRY(colony_decode(tx->arena, record, colony));
    TRY(require_row(tx, &COLONY_ROSTERS, id, "has no members"));
    Scan journal = {&COLONY_JOURNAL, KEY(tx, "%s/", id), .reverse = true};
    if (!scan_next(tx, &journal) || strtoll(journal.key + strlen(journal.prefix), NULL, 10) != colony->inputs)
        return fail(tx->arena, "corrupt", "its journal does not end at its latest input");
    return OK;
}

static Status check_roster(Audit *audit, const char *id, Value roster, void *data)
{
    Tx *tx = audit->tx;
    EACH_ITEM (member, value_get(roster, "members"))
        TRY(require_row(tx, &COLONY_MEMBERSHIPS, KEY(tx, "%s/%s", member->text, id),
                        "has a member who does not know of it"));
    return require_row(tx, &COLONY_STATES, id, "has no map");
}

void colony_audit(Audit *audit)
{
    audit_table(audit, &COLONY_STATES, check_state, NULL);
    audit_table(audit, &COLONY_ROSTERS, check_roster, NULL);
}

static Status replay(Invocation *invocation, Tx *tx)
{
    Arena *arena = invocation->arena;
    const char *id = value_text(invocation->options, "id");
    Colony *stored = colony_new(arena), *rebuilt = colony_new(arena);
    Value record;
    TRY(tx_get(tx, &COLONY_STATES, id, &record));
    if (record.type == VALUE_NULL)
        return refusal(arena, "no_such_room", "there is no colony %s; the admin command player.show lists a player's",
                       id);
    TRY(colony_decode(arena, record, stored));
    TRY(journal_replay(tx, id, rebuilt));
    colony_skip_to(stored, value_int(invocation->options, "until"));
    colony_skip_to(rebuilt, stored->tick);

    const char *hash = colony_hash(arena, stored);
    bool same = text_equal(hash, colony_hash(arena, rebuilt));
    invocation->found_problem = !same;
    invocation->result =
        value_copy(arena, V_MAP({"ok", v_bool(same)}, {"hash", v_text(hash)}, {"inputs", v_int(rebuilt->inputs)},
                                {"winters", v_int(rebuilt->winters)}, {"ticks", v_int(rebuilt->tick)}));
    buffer_format(&invocation->text, "%" PRId64 " inputs and %" PRId64 " ticks on, the journal %s the stored colony.\n",
                  rebuilt->inputs, rebuilt->tick, same ? "rebuilds exactly" : "DOES NOT rebuild");
    return OK;
}

Status colony_replay(Invocation *invocation)
{
    return invocation_read_store(invocation, replay);
}
