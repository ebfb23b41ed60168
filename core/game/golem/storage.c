#include "game/golem/storage.h"

const Table GOLEM_PEDESTALS = {"golem_pedestal", 1};
const Table GOLEM_HANDS = {"golem_hand", 1};
const Table GOLEM_EGGS = {"golem_egg", 1};

Status golem_find(Call *call, const char *uid, Golem *golem)
{
    Unique unique;
    TRY(ledger_find_unique(call->tx, uid, &unique));
    *golem = text_equal(unique.item, GOLEM_ITEM) ? record_load(&unique) : (Golem){NULL};
    return OK;
}

Status golem_load(Call *call, const char *owner, const char *uid, Golem *golem)
{
    TRY(golem_find(call, uid, golem));
    return golem->uid && text_equal(golem->owner, owner) ? OK : refuse(call, "not_owned", "That is not yours.");
}

Status golem_load_all(Call *call, const char *owner, Golem **golems, size_t *count)
{
    Value uids;
    TRY(ledger_uids(call->tx, owner, GOLEM_ITEM, &uids));
    *golems = ARENA_ARRAY(call->arena, Golem, uids.count);
    *count = uids.count;
    for (size_t i = 0; i < uids.count; i++)
        TRY(golem_load(call, owner, uids.items[i].text, &(*golems)[i]));
    return OK;
}

Status golem_save(Call *call, const Golem *golem)
{
    return ledger_update_unique(call->tx, golem->owner, golem->uid, record_store(call->arena, golem));
}
