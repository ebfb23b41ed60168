#include "features/items/letters.h"

#include "kernel/lua/budgets.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "session/mentions.h"
#include "store/ledger.h"

enum { LETTER_OVERHEAD_BYTES = 512, FORGET_SLICE_ROWS = 500 };

const Table LETTERS = {.name = "letter", .version = 1};

const char *letter_owner(Arena *arena, const char *player, const char *id)
{
    return arena_format(arena, LETTER_OWNER "%s:%s", player, id);
}

int64_t letter_cost(Value letter)
{
    return (int64_t)(LETTER_OVERHEAD_BYTES + value_weight(letter));
}

static Status describe_letter(Call *call, const char *player, const char *id, Value stored, Value *letter)
{
    const char *owner = letter_owner(call->arena, player, id);
    Value items, uniques, uids;
    TRY(mentions_to_players(call, &stored));
    TRY(ledger_balances(call->tx, owner, &items));
    TRY(ledger_tally_uniques(call->tx, owner, LETTER_MAX_UIDS_LISTED, &uniques, &uids));
    *letter = value_copy(call->arena, V_MAP({"id", v_text(id)}, {"subject", value_get(stored, "subject")},
                                            {"body", value_get(stored, "body")},
                                            {"sent_at", time_to_script(value_int(stored, "sent_ms"))}, {"items", items},
                                            {"uniques", uniques}, {"uids", uids}));
    return OK;
}

Status letters_list(Call *call, LetterRange range, Value *letters)
{
    *letters = V_EMPTY_LIST;
    Scan scan = {.table = &LETTERS, .prefix = KEY(call->tx, "%s/", range.player), .reverse = true};
    for (int64_t index = 0; letters->count < range.limit && scan_next(call->tx, &scan); index++) {
        if (index < range.skip)
            continue;
        Value letter;
        TRY(describe_letter(call, range.player, scan.key + strlen(scan.prefix), scan.value, &letter));
        value_push(call->arena, letters, letter);
    }
    return scan.status;
}

Status letters_count(Call *call, const char *player, int64_t most, int64_t *count)
{
    SCRATCH(scratch);
    Scan scan = {.table = &LETTERS, .prefix = KEY(call->tx, "%s/", player), .scratch = &scratch};
    for (*count = 0; *count < most && scan_next(call->tx, &scan);)
        ++*count;
    return scan.status;
}

/* A letter that holds something stays, without its words, since the ledger needs an owner for what is in it. */
static Status erase_own(Call *call, const char *player, const char *key, Value letter)
{
    const char *owner = letter_owner(call->arena, player, strchr(key, '/') + 1);
    Value items, uniques, uids;
    TRY(ledger_balances(call->tx, owner, &items));
    TRY(ledger_tally_uniques(call->tx, owner, LETTER_MAX_UIDS_LISTED, &uniques, &uids));
    TRY(budget_charge_storage(call, value_text(letter, "mod"), -letter_cost(letter), 0));
    if (!items.count && !uids.count)
        return tx_delete(call->tx, &LETTERS, key);
    return tx_put(call->tx, &LETTERS, key, V_MAP({"subject", v_text("")}, {"sent_ms", value_get(letter, "sent_ms")}));
}

static Status erase_mentions(Call *call, const char *player, const char *key, Value letter)
{
    int64_t old_cost = letter_cost(letter);
    if (!mentions_erase(call->arena, &letter, player))
        return OK;
    TRY(budget_charge_storage(call, value_text(letter, "mod"), letter_cost(letter) - old_cost, 0));
    return tx_put(call->tx, &LETTERS, key, letter);
}

/* A letter is stored with the ids of the players that it mentions, but a store may also hold letters with names in
 * them, in anyone's mailbox. So all are gone through, a slice in each transaction. */
static Status forget_slice(Call *call, const char *player, const char *after)
{
    const char *own_prefix = KEY(call->tx, "%s/", player);
    Scan scan = {.table = &LETTERS, .key = after};
    for (int rows = 0; rows < FORGET_SLICE_ROWS; rows++) {
        if (!scan_next(call->tx, &scan))
            return scan.status;
        TRY((text_starts(scan.key, own_prefix) ? erase_own : erase_mentions)(call, player, scan.key, scan.value));
    }
    return timer_set(call, LETTERS_FORGET_TIMER, player, call->now_ms,
                     V_MAP({"player", v_text(player)}, {"after", v_text(scan.key)}));
}

Status letters_forget(Call *call)
{
    return forget_slice(call, call->player, NULL);
}

Status letters_go_on_forgetting(Call *call)
{
    return forget_slice(call, arg_text(call, "player"), arg_text(call, "after"));
}
