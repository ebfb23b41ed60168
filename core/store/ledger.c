#include "store/ledger.h"

#include "base/rng.h"
#include "base/text.h"

const Table LEDGER_BALANCES = {"balance", 1};
const Table LEDGER_UNIQUES = {"unique", 1};
const Table LEDGER_HOLDINGS = {"holding", 1};
const Table LEDGER_FLOWS = {"flow", 1};

const char *total_format(Arena *arena, Total total)
{
    char digits[42] = "", *at = digits + sizeof digits - 1;
    Total rest = total < 0 ? -total : total;
    do
        *--at = (char)('0' + rest % 10);
    while (rest /= 10);
    if (total < 0)
        *--at = '-';
    return arena_text(arena, at);
}

Total total_parse(const char *digits)
{
    Total total = 0;
    for (size_t i = 0; digits && digits[i] && i < 37; i++)
        total = total * 10 + (digits[i] - '0');
    return total;
}

static Status book(Tx *tx, const char *asset, const char *direction, const char *name, int64_t count)
{
    ASSERT(text_is_name(name));
    const char *key = KEY(tx, "%s/%s/%s", asset, direction, name);
    Value total;
    TRY(tx_get(tx, &LEDGER_FLOWS, key, &total));
    return tx_put(tx, &LEDGER_FLOWS, key, v_text(total_format(tx->arena, total_parse(value_as_text(total)) + count)));
}

Status ledger_balance(Tx *tx, const char *owner, const char *asset, int64_t *count)
{
    Value balance;
    TRY(tx_get(tx, &LEDGER_BALANCES, KEY(tx, "%s/%s", owner, asset), &balance));
    *count = value_as_int(balance);
    return OK;
}

Status ledger_balances(Tx *tx, const char *owner, Value *balances)
{
    *balances = V_EMPTY_MAP;
    Scan scan = {&LEDGER_BALANCES, KEY(tx, "%s/", owner)};
    while (scan_next(tx, &scan))
        value_add(tx->arena, balances, scan.key + strlen(scan.prefix), scan.value);
    return scan.status;
}

/* `sign` is 1 or -1. */
static Status change(Tx *tx, const char *owner, const char *asset, int sign, int64_t count)
{
    ASSERT(!strchr(owner, '/') && text_is_name(asset));
    if (count < 0 || count > LEDGER_MAX)
        return fail(tx->arena, "bad_amount", "an amount must be from 0 to 2^53 - 1");
    int64_t balance;
    TRY(ledger_balance(tx, owner, asset, &balance));
    int64_t changed = balance + sign * count;
    if (changed < 0)
        return refusal_with(tx->arena, "not_enough", "That takes {need} {what}, and there is only {have}.",
                            V_MAP({"what", v_text(asset)}, {"need", v_int(count)}, {"have", v_int(balance)}));
    if (changed > LEDGER_MAX)
        return refusal_with(tx->arena, "over_limit", "Nobody can hold that much {what}.",
                            V_MAP({"what", v_text(asset)}));
    const char *key = KEY(tx, "%s/%s", owner, asset);
    return changed ? tx_put(tx, &LEDGER_BALANCES, key, v_int(changed)) : tx_delete(tx, &LEDGER_BALANCES, key);
}

Status ledger_mint(Tx *tx, const char *owner, const char *asset, int64_t count, const char *faucet)
{
    TRY(change(tx, owner, asset, 1, count));
    return count ? book(tx, asset, "in", faucet, count) : OK;
}

Status ledger_burn(Tx *tx, const char *owner, const char *asset, int64_t count, const char *sink)
{
    TRY(change(tx, owner, asset, -1, count));
    return count ? book(tx, asset, "out", sink, count) : OK;
}

Status ledger_move(Tx *tx, const char *from, const char *to, const char *asset, int64_t count)
{
    TRY(change(tx, from, asset, -1, count));
    return change(tx, to, asset, 1, count);
}

static const char *holding_key(Tx *tx, const Unique *unique)
{
    return KEY(tx, "%s/%s/%s", unique->owner, unique->item, unique->uid);
}

static Status put_unique(Tx *tx, const Unique *unique)
{
    ASSERT(!strchr(unique->owner, '/') && text_is_name(unique->item));
    TRY(tx_put(tx, &LEDGER_HOLDINGS, holding_key(tx, unique), v_bool(true)));
    return tx_put(tx, &LEDGER_UNIQUES, unique->uid,
                  V_MAP({"item", v_text(unique->item)}, {"owner", v_text(unique->owner)}, {"data", unique->data}));
}

Status ledger_mint_unique(Tx *tx, Unique *unique, const char *faucet)
{
    Unique present;
    unique->uid = unique->uid ? unique->uid : id_new(tx->arena);
    TRY(ledger_find_unique(tx, unique->uid, &present));
    if (present.owner)
        return refusal(tx->arena, "already_here", "That item is on this server already.");
    TRY(put_unique(tx, unique));
    return book(tx, unique->item, "in", faucet, 1);
}

Status ledger_find_unique(Tx *tx, const char *uid, Unique *unique)
{
    Value record;
    TRY(tx_get(tx, &LEDGER_UNIQUES, uid, &record));
    *unique = (Unique){uid, value_text(record, "item"), value_text(record, "owner"), value_get(record, "data")};
    return OK;
}

Status ledger_get_unique(Tx *tx, const char *owner, const char *uid, Unique *unique)
{
    TRY(ledger_find_unique(tx, uid, unique));
    return text_equal(unique->owner, owner) ? OK : refusal(tx->arena, "not_owned", "That item is not yours.");
}

Status ledger_update_unique(Tx *tx, const char *owner, const char *uid, Value data)
{
    Unique unique;
    TRY(ledger_get_unique(tx, owner, uid, &unique));
    unique.data = data;
    return put_unique(tx, &unique);
}

Status ledger_move_unique(Tx *tx, const char *owner, const char *uid, const char *to)
{
    Unique unique;
    TRY(ledger_get_unique(tx, owner, uid, &unique));
    TRY(tx_delete(tx, &LEDGER_HOLDINGS, holding_key(tx, &unique)));
    unique.owner = to;
    return put_unique(tx, &unique);
}

Status ledger_burn_unique(Tx *tx, const char *owner, const char *uid, const char *sink)
{
    Unique unique;
    TRY(ledger_get_unique(tx, owner, uid, &unique));
    TRY(tx_delete(tx, &LEDGER_HOLDINGS, holding_key(tx, &unique)));
    TRY(tx_delete(tx, &LEDGER_UNIQUES, uid));
    return book(tx, unique.item, "out", sink, 1);
}

Status ledger_uids(Tx *tx, const char *owner, const char *item, Value *uids)
{
    *uids = V_EMPTY_LIST;
    Scan scan = {&LEDGER_HOLDINGS, item ? KEY(tx, "%s/%s/", owner, item) : KEY(tx, "%s/", owner)};
    while (scan_next(tx, &scan))
        value_push(tx->arena, uids, v_text(strrchr(scan.key, '/') + 1));
    return scan.status;
}
