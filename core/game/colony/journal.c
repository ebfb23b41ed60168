#include "game/colony/journal.h"

#include "game/colony/sim/inputs.h"
#include "game/colony/sim/ticks.h"

const Table COLONY_JOURNAL = {"colony_journal", 1}; /* colony/number → [tick, input] */

Status journal_append(Tx *tx, const char *id, const Colony *colony, Value input)
{
    return tx_put(tx, &COLONY_JOURNAL, KEY(tx, "%s/%s", id, key_number(tx->arena, colony->inputs)),
                  V_LIST(v_int(colony->tick), input));
}

Status journal_replay(Tx *tx, const char *id, Colony *colony)
{
    SCRATCH(rows);
    Scan scan = {&COLONY_JOURNAL, KEY(tx, "%s/", id), .scratch = &rows};
    while (scan_next(tx, &scan)) {
        colony_skip_to(colony, value_as_int(value_at(scan.value, 0)));
        Status status = colony_apply(&rows, colony, value_at(scan.value, 1));
        if (status.error)
            return fail(tx->arena, "diverged", "the input %s does not apply: %s", scan.key, status.error->message);
    }
    return status_copy(tx->arena, scan.status);
}
