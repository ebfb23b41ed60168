#include "game/colony/journal.h"

#include "base/text.h"
#include "game/colony/sim/codec.h"
#include "game/colony/sim/inputs.h"
#include "game/colony/sim/ticks.h"

enum { CHECKPOINT_EVERY = JOURNAL_KEPT / 2 };

const Table COLONY_JOURNAL = {"colony_journal",
                              1}; /* colony/number → [tick, input, at a checkpoint the state after it] */

static const char *row_of(Tx *tx, const char *id, int64_t number)
{
    return KEY(tx, "%s/%s", id, key_number(tx->arena, number));
}

Status journal_append(Tx *tx, const char *id, const Colony *colony, Value input)
{
    if (colony->inputs > JOURNAL_KEPT)
        TRY(tx_delete(tx, &COLONY_JOURNAL, row_of(tx, id, colony->inputs - JOURNAL_KEPT)));
    Value checkpoint = colony->inputs % CHECKPOINT_EVERY ? V_NULL : colony_encode(tx->arena, colony);
    return tx_put(tx, &COLONY_JOURNAL, row_of(tx, id, colony->inputs), V_LIST(v_int(colony->tick), input, checkpoint));
}

/* Passes over what comes before the founding or the oldest checkpoint. */
static Status replay_row(Arena *arena, Colony *colony, Value row)
{
    Value input = value_at(row, 1), checkpoint = value_at(row, 2);
    if (!colony->inputs && !text_equal(value_text(input, "type"), "found"))
        return checkpoint.type == VALUE_NULL ? OK : colony_decode(arena, checkpoint, colony);
    colony_skip_to(colony, value_as_int(value_at(row, 0)));
    return colony_apply(arena, colony, input);
}

Status journal_replay(Tx *tx, const char *id, Colony *colony)
{
    SCRATCH(rows);
    Scan scan = {&COLONY_JOURNAL, KEY(tx, "%s/", id), .scratch = &rows};
    while (scan_next(tx, &scan)) {
        Status status = replay_row(&rows, colony, scan.value);
        if (status.error)
            return fail(tx->arena, "diverged", "the input %s does not apply: %s", scan.key, status.error->message);
    }
    return scan.status;
}
