#include "session/name_index.h"

#include "session/names.h"

enum { NAME_START_BYTES = 128 };

#define RULES_KEY "lookalike_rules"

const Table NAMES_TABLE = {"account_name", 1};           /* the start of the folded name, and a hash of it all → id */
const Table LOOKALIKES_TABLE = {"account_lookalike", 1}; /* the name's fingerprint/id → id */

static const char *name_start(Arena *arena, const char *folded)
{
    return arena_copy(arena, folded, text_valid_bytes(folded, MIN(strlen(folded), NAME_START_BYTES)));
}

/* Folding can make a name many times as long, and a key has a limit. */
static const char *name_key(Arena *arena, const char *name)
{
    const char *folded = name_fold(arena, name);
    return arena_format(arena, "%s/%s", name_start(arena, folded), id_of(arena, folded, strlen(folded)));
}

static const char *lookalike_key(Arena *arena, const char *name, const char *id)
{
    ASSERT(id);
    return arena_format(arena, "%s/%s", name_fingerprint(arena, name), id);
}

Status name_index_add(Tx *tx, const char *name, const char *id)
{
    TRY(tx_put(tx, &LOOKALIKES_TABLE, lookalike_key(tx->arena, name, id), v_text(id)));
    return tx_put(tx, &NAMES_TABLE, name_key(tx->arena, name), v_text(id));
}

Status name_index_remove(Tx *tx, const char *name, const char *id)
{
    TRY(tx_delete(tx, &LOOKALIKES_TABLE, lookalike_key(tx->arena, name, id)));
    return tx_delete(tx, &NAMES_TABLE, name_key(tx->arena, name));
}

Status name_index_find(Tx *tx, const char *name, const char **id)
{
    Value found;
    TRY(tx_get(tx, &NAMES_TABLE, name_key(tx->arena, name), &found));
    *id = value_as_text(found);
    return OK;
}

static Status collect(Tx *tx, Scan scan, uint32_t most, Value *ids)
{
    *ids = V_EMPTY_LIST;
    while (ids->count < most && scan_next(tx, &scan))
        value_push(tx->arena, ids, scan.value);
    return scan.status;
}

Status name_index_lookalikes(Tx *tx, const char *name, Value *ids)
{
    return collect(tx, (Scan){.table = &LOOKALIKES_TABLE, .prefix = lookalike_key(tx->arena, name, "")}, 10, ids);
}

Status name_index_starting(Tx *tx, const char *start, uint32_t most, Value *ids)
{
    const char *folded = arena_format(tx->arena, "%s%s", name_fold(tx->arena, start), text_ends(start, " ") ? " " : "");
    return collect(tx, (Scan){.table = &NAMES_TABLE, .prefix = name_start(tx->arena, folded)}, most, ids);
}

/* Which letters pass for which is Unicode's data, and changes with the system's library. So this part of the index is
 * derived, and is made again when the rules that made it are not those in force. */
Status name_index_refresh(Tx *tx, const Table *accounts)
{
    Value rules;
    TRY(tx_get(tx, &META_TABLE, RULES_KEY, &rules));
    if (text_equal(value_as_text(rules), name_fingerprint_rules()))
        return OK;
    Scan stale = {.table = &LOOKALIKES_TABLE};
    while (scan_next(tx, &stale))
        TRY(tx_delete(tx, &LOOKALIKES_TABLE, stale.key));
    TRY(stale.status);
    Scan scan = {.table = accounts};
    while (scan_next(tx, &scan)) {
        const char *name = value_text(scan.value, "name");
        if (name && !value_bool(scan.value, "deleted"))
            TRY(tx_put(tx, &LOOKALIKES_TABLE, lookalike_key(tx->arena, name, scan.key), v_text(scan.key)));
    }
    TRY(scan.status);
    return tx_put(tx, &META_TABLE, RULES_KEY, v_text(name_fingerprint_rules()));
}
