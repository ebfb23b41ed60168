#include "store/ledger.h"

#include "base/rng.h"
#include "base/text.h"

const Table LEDGER_BALANCES = {"balance", 1};
const Table LEDGER_UNIQUES = {"unique", 1};
const Table LEDGER_HOLDINGS = {"holding", 1};
const Table LEDGER_FLOWS = {"flow", 1};
const Table LEDGER_INCOMES = {"income", 1};
const Table LEDGER_SUSPENSIONS = {"income_suspension", 1};

/* Of millionths a second times milliseconds, in one whole. */
static const int64_t PARTS = 1000000000;

/* An income, and what it has brought by `paid_ms` that is not yet stored. */
typedef struct Accrual {
    Income income;
    int64_t paid_ms, net_parts, toll_parts;
    int64_t suspensions; /* how many there had been when it was set */
    int64_t net;
    Total toll;
    Total earned; /* ever, with `net` */
} Accrual;

/* How much an owner has of an asset, read once for all that is then done with it. */
typedef struct Balance {
    const char *owner, *asset, *key;
    int64_t count; /* with what has accrued */
    Accrual accrual;
} Balance;

const char *total_format(Arena *arena, Total total)
{
    const uint64_t nineteen_digits = 10000000000000000000U;
    if (total < 0)
        return arena_format(arena, "-%s", total_format(arena, -total));
    if (total <= UINT64_MAX)
        return text_of_number(arena, (uint64_t)total, 1);
    return arena_format(arena, "%s%s", total_format(arena, total / nineteen_digits),
                        text_of_number(arena, (uint64_t)(total % nineteen_digits), 19));
}

Total total_parse(const char *digits)
{
    Total total = 0;
    for (size_t i = 0; digits && digits[i] && i < 37; i++)
        total = total * 10 + (digits[i] - '0');
    return total;
}

static Status book(Tx *tx, const char *asset, const char *direction, const char *name, Total count)
{
    ASSERT(name && !strchr(name, '/'));
    const char *key = KEY(tx, "%s/%s/%s", asset, direction, name);
    Value total;
    TRY(tx_get(tx, &LEDGER_FLOWS, key, &total));
    return tx_put(tx, &LEDGER_FLOWS, key, v_text(total_format(tx->arena, total_parse(value_as_text(total)) + count)));
}

static Status load_accrual(Tx *tx, const char *owner, Accrual *accrual)
{
    Value row, suspended;
    *accrual = (Accrual){0};
    TRY(tx_get(tx, &LEDGER_INCOMES, owner, &row));
    if (row.type == VALUE_NULL)
        return OK;
    int64_t suspensions = value_int(row, "suspensions");
    TRY(tx_get(tx, &LEDGER_SUSPENSIONS, key_number(tx->arena, suspensions), &suspended));
    Income income = {.net = total_parse(value_text(row, "net")),
                     .toll = total_parse(value_text(row, "toll")),
                     .faucet = value_text(row, "faucet"),
                     .sink = value_text(row, "sink"),
                     .until_ms = value_int(row, "until_ms"),
                     .suspended_ms = value_as_int(suspended)};
    *accrual = (Accrual){.income = income,
                         .paid_ms = value_int(row, "paid_ms"),
                         .net_parts = value_int(row, "net_parts"),
                         .toll_parts = value_int(row, "toll_parts"),
                         .suspensions = suspensions,
                         .earned = total_parse(value_text(row, "earned"))};
    return OK;
}

static void accrue(Accrual *accrual, int64_t balance, int64_t to_ms)
{
    Income income = accrual->income;
    if (income.suspended_ms)
        to_ms = MIN(to_ms, income.suspended_ms);
    int64_t ms = (income.until_ms ? MIN(to_ms, income.until_ms) : to_ms) - accrual->paid_ms;
    accrual->paid_ms = MAX(accrual->paid_ms, to_ms);
    if (ms <= 0 || !income.net)
        return;
    Total room = (Total)(LEDGER_MAX - balance) * PARTS;
    ms = (int64_t)MIN(ms, (room + income.net - 1) / income.net);
    Total net = MIN(income.net * ms + accrual->net_parts, room), toll = income.toll * ms + accrual->toll_parts;
    accrual->net = (int64_t)(net / PARTS);
    accrual->net_parts = (int64_t)(net % PARTS);
    accrual->toll = toll / PARTS;
    accrual->toll_parts = (int64_t)(toll % PARTS);
    accrual->earned += accrual->net;
}

static Status load_balance(Tx *tx, const char *owner, const char *asset, int64_t at_ms, Balance *balance)
{
    Value stored;
    *balance = (Balance){.owner = owner, .asset = asset, .key = KEY(tx, "%s/%s", owner, asset)};
    TRY(tx_get(tx, &LEDGER_BALANCES, balance->key, &stored));
    if (text_equal(asset, CASH) && !text_starts(owner, LEDGER_HOLD))
        TRY(load_accrual(tx, owner, &balance->accrual));
    accrue(&balance->accrual, value_as_int(stored), at_ms);
    balance->count = value_as_int(stored) + balance->accrual.net;
    return OK;
}

static Status save_count(Tx *tx, const Balance *balance, int64_t count)
{
    return count ? tx_put(tx, &LEDGER_BALANCES, balance->key, v_int(count))
                 : tx_delete(tx, &LEDGER_BALANCES, balance->key);
}

/* Books what has accrued as minted, and goes on with `next`. The caller saves the count. */
static Status save_income(Tx *tx, const Balance *balance, Income next)
{
    const Accrual *accrual = &balance->accrual;
    if (accrual->net || accrual->toll)
        TRY(book(tx, CASH, "in", accrual->income.faucet, accrual->net + accrual->toll));
    if (accrual->toll)
        TRY(book(tx, CASH, "out", accrual->income.sink, accrual->toll));
    return tx_put(tx, &LEDGER_INCOMES, balance->owner,
                  V_MAP({"net", v_text(total_format(tx->arena, next.net))},
                        {"toll", v_text(total_format(tx->arena, next.toll))}, {"faucet", v_text(next.faucet)},
                        {"sink", v_text(next.sink)}, {"until_ms", v_int(next.until_ms)},
                        {"paid_ms", v_int(accrual->paid_ms)}, {"net_parts", v_int(accrual->net_parts)},
                        {"toll_parts", v_int(accrual->toll_parts)}, {"suspensions", v_int(accrual->suspensions)},
                        {"earned", v_text(total_format(tx->arena, accrual->earned))}));
}

Status ledger_income(Tx *tx, const char *owner, Income *income)
{
    Accrual accrual;
    TRY(load_accrual(tx, owner, &accrual));
    *income = accrual.income;
    return OK;
}

Status ledger_earned(Tx *tx, const char *owner, Total *earned)
{
    Balance balance;
    TRY(load_balance(tx, owner, CASH, tx->now_ms, &balance));
    *earned = balance.accrual.earned;
    return OK;
}

Total ledger_income_now(const Tx *tx, const Income *income)
{
    return income->until_ms && income->until_ms <= tx->now_ms ? 0 : income->net;
}

static Status count_suspensions(Tx *tx, int64_t *count)
{
    Scan scan = {&LEDGER_SUSPENSIONS, .reverse = true};
    *count = scan_next(tx, &scan) ? strtoll(scan.key, NULL, 10) + 1 : 0;
    return scan.status;
}

Status ledger_suspend_incomes(Tx *tx)
{
    int64_t count;
    TRY(count_suspensions(tx, &count));
    return tx_put(tx, &LEDGER_SUSPENSIONS, key_number(tx->arena, count), v_int(tx->now_ms));
}

Status ledger_set_income(Tx *tx, const char *owner, Income income, int64_t from_ms)
{
    ASSERT(from_ms <= tx->now_ms && income.net >= 0 && income.toll >= 0);
    income.net = MIN(income.net, (Total)LEDGER_MAX * 1000000);
    income.toll = MIN(income.toll, (Total)LEDGER_MAX * 1000000);
    Balance balance;
    Accrual *accrual = &balance.accrual;
    TRY(load_balance(tx, owner, CASH, from_ms, &balance));
    accrual->paid_ms = MAX(accrual->paid_ms, from_ms);
    if (accrual->income.suspended_ms || !accrual->income.faucet)
        TRY(count_suspensions(tx, &accrual->suspensions));
    if (accrual->net)
        TRY(save_count(tx, &balance, balance.count));
    return save_income(tx, &balance, income);
}

Status ledger_balance(Tx *tx, const char *owner, const char *asset, int64_t *count)
{
    Balance balance;
    TRY(load_balance(tx, owner, asset, tx->now_ms, &balance));
    if (balance.accrual.income.net)
        tx_note_read(tx, &LEDGER_INCOMES, LEDGER_GROWING);
    *count = balance.count;
    return OK;
}

Status ledger_purse(Tx *tx, const char *owner, int64_t *count, Total *net)
{
    Balance balance;
    TRY(load_balance(tx, owner, CASH, tx->now_ms, &balance));
    *count = balance.count;
    *net = balance.accrual.income.suspended_ms ? 0 : ledger_income_now(tx, &balance.accrual.income);
    return OK;
}

Status ledger_balances(Tx *tx, const char *owner, Value *balances)
{
    *balances = V_EMPTY_MAP;
    Scan scan = {&LEDGER_BALANCES, KEY(tx, "%s/", owner)};
    while (scan_next(tx, &scan))
        value_add(tx->arena, balances, scan.key + strlen(scan.prefix), scan.value);
    TRY(scan.status);
    Accrual accrual;
    TRY(load_accrual(tx, owner, &accrual));
    accrue(&accrual, value_int(*balances, CASH), tx->now_ms);
    if (accrual.net)
        value_set(tx->arena, balances, CASH, v_int(value_int(*balances, CASH) + accrual.net));
    return OK;
}

static Status require_amount(Tx *tx, int64_t count)
{
    return count < 0 || count > LEDGER_MAX ? fail(tx->arena, "bad_amount", "an amount must be from 0 to 2^53 - 1") : OK;
}

static Status add(Tx *tx, const Balance *balance, int64_t more)
{
    ASSERT(!strchr(balance->owner, '/') && text_is_name(balance->asset));
    int64_t changed = balance->count + more;
    if (changed < 0)
        return refusal_with(
            tx->arena, "not_enough", "That takes {need} {what}, and there is only {have}.",
            V_MAP({"what", v_text(balance->asset)}, {"need", v_int(-more)}, {"have", v_int(balance->count)}));
    if (changed > LEDGER_MAX)
        return refusal_with(tx->arena, "over_limit", "Nobody can hold that much {what}.",
                            V_MAP({"what", v_text(balance->asset)}));
    if (balance->accrual.income.net)
        TRY(save_income(tx, balance, balance->accrual.income));
    return save_count(tx, balance, changed);
}

/* `sign` is 1 or -1. */
static Status change(Tx *tx, const char *owner, const char *asset, int sign, int64_t count)
{
    Balance balance;
    TRY(require_amount(tx, count));
    TRY(load_balance(tx, owner, asset, tx->now_ms, &balance));
    return add(tx, &balance, sign * count);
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

Status ledger_burn_up_to(Tx *tx, const char *owner, const char *asset, int64_t *count, const char *sink)
{
    int64_t held;
    TRY(ledger_balance(tx, owner, asset, &held));
    int64_t burned = MIN(held, *count);
    *count -= burned;
    return ledger_burn(tx, owner, asset, burned, sink);
}

Status ledger_move(Tx *tx, const char *from, const char *to, const char *asset, int64_t count)
{
    TRY(change(tx, from, asset, -1, count));
    return change(tx, to, asset, 1, count);
}

Status ledger_move_within(Tx *tx, const char *from, const char *to, const char *asset, int64_t *count, int64_t limit)
{
    ASSERT(strcmp(from, to) != 0);
    const char *hold = ledger_hold_of(tx, to);
    Balance payer, payee;
    int64_t set_aside = 0;
    TRY(require_amount(tx, *count));
    TRY(load_balance(tx, from, asset, tx->now_ms, &payer));
    TRY(load_balance(tx, to, asset, tx->now_ms, &payee));
    if (!text_equal(from, hold))
        TRY(ledger_balance(tx, hold, asset, &set_aside));
    /* Short of it, the whole amount is asked for, so that the refusal names that. */
    int64_t moved = *count > payer.count ? *count : MIN(*count, MAX(limit - payee.count - set_aside, 0));
    *count -= moved;
    TRY(add(tx, &payer, -moved));
    return add(tx, &payee, moved);
}

const char *ledger_hold_of(Tx *tx, const char *owner)
{
    return KEY(tx, LEDGER_HOLD "%s", owner);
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
    unique->uid = unique->uid ? unique->uid : id_next(tx->arena, tx->ids);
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

static Scan holdings_of(Tx *tx, const char *owner, const char *item)
{
    return (Scan){.table = &LEDGER_HOLDINGS, .prefix = item ? KEY(tx, "%s/%s/", owner, item) : KEY(tx, "%s/", owner)};
}

Status ledger_uids(Tx *tx, const char *owner, const char *item, Value *uids)
{
    *uids = V_EMPTY_LIST;
    Scan scan = holdings_of(tx, owner, item);
    while (scan_next(tx, &scan))
        value_push(tx->arena, uids, v_text(strrchr(scan.key, '/') + 1));
    return scan.status;
}

Status ledger_count_uniques(Tx *tx, const char *owner, const char *item, int64_t *count)
{
    return tx_count(tx, &LEDGER_HOLDINGS, holdings_of(tx, owner, item).prefix, count);
}

Status ledger_tally_uniques(Tx *tx, const char *owner, uint32_t most, Value *counts, Value *uids)
{
    *counts = V_EMPTY_MAP;
    *uids = V_EMPTY_LIST;
    Scan scan = holdings_of(tx, owner, NULL);
    while (scan_next(tx, &scan)) {
        const char *rest = scan.key + strlen(scan.prefix), *slash = strchr(rest, '/');
        const char *item = arena_copy(tx->arena, rest, (size_t)(slash - rest));
        value_set(tx->arena, counts, item, v_int(value_int(*counts, item) + 1));
        if (uids->count < most)
            value_push(tx->arena, uids, v_text(slash + 1));
    }
    return scan.status;
}
