#include "features/items/holders.h"

#include "features/items/items.h"
#include "features/items/mailbox.h"
#include "features/items/stakes.h"
#include "features/items/vaults.h"
#include "session/accounts.h"
#include "session/locales.h"
#include "session/notices.h"

Status holder_argument(Call *call, const char *name, Holder *holder)
{
    *holder = (Holder){NULL};
    Value given = arg(call, name);
    if (value_is(given, "Player"))
        return player_argument(call, name, &holder->owner);
    if (!value_is(given, "Vault"))
        return mistake(call, "%s must be a Player or a Vault, not %s", name, value_describe(call->arena, given));
    TRY(vault_argument(call, name, &holder->vault));
    holder->owner = vault_owner(call->arena, holder->vault);
    return OK;
}

Status holder_tidy(Call *call, Holder holder)
{
    bool is_empty = false;
    if (holder.vault)
        TRY(vault_is_empty(call->tx, holder.vault, &is_empty));
    if (!is_empty)
        return OK;
    TRY(stakes_remove_all(call, holder.vault));
    return vault_close(call, holder.vault);
}

static Value words_of_shortage(Call *call, Holder holder, const char *item)
{
    Value values = V_MAP({"what", v_text(item)});
    Value words = holder.vault
                      ? notice_words(call->arena, "vault_short", "There is not enough {what} there.", values)
                      : notice_words(call->arena, "other_short", "That player does not have enough {what}.", values);
    value_set(call->arena, &words, "values", value_copy(call->arena, V_MAP({"what", item_name(call, item)})));
    return words;
}

Status holder_outcome(Call *call, Holder holder, Status status)
{
    bool is_short = status_is(status, "not_enough");
    bool is_missing = status_is(status, "not_owned") || status_is(status, "not_in_hand");
    if (!call->player || text_equal(holder.owner, call->player) || !(is_short || is_missing))
        return status;
    Value words = is_short ? words_of_shortage(call, holder, value_text(status.error->details, "what"))
                  : holder.vault
                      ? notice_words(call->arena, "vault_lacks", "That is not there.", V_EMPTY_MAP)
                      : notice_words(call->arena, "other_lacks", "That player does not have that.", V_EMPTY_MAP);
    return refuse_with(call, status.error->code, "{say}",
                       {"say", v_text(translate(call->arena, call->version, NULL, words))}, {"words", words});
}

Status holder_pay(Call *call, Holder from, Holder to, const char *item, int64_t count)
{
    bool has_limit = !to.vault && !text_equal(from.owner, to.owner);
    int64_t left = has_limit ? count : 0;
    TRY(holder_outcome(
        call, from,
        has_limit ? ledger_move_within(call->tx, from.owner, to.owner, item, &left, item_limit(call->version, item))
                  : ledger_move(call->tx, from.owner, to.owner, item, count)));
    if (left) {
        const char *overflow;
        TRY(mailbox_overflow(call, to.owner, &overflow));
        TRY(ledger_move(call->tx, from.owner, overflow, item, left));
    }
    if (count && to.vault)
        TRY(vault_open(call, to.vault));
    return count ? holder_tidy(call, from) : OK;
}

static Status find_place(Call *call, Holder to, const char *item, const char **owner)
{
    int64_t count;
    *owner = to.owner;
    if (!to.vault) {
        TRY(item_room(call, to.owner, item, &count));
        return count ? OK : mailbox_overflow(call, to.owner, owner);
    }
    TRY(ledger_count_uniques(call->tx, to.owner, NULL, &count));
    if (count >= VAULT_MAX_UNIQUES)
        return refuse(call, "vault_full", "There is no room for more there.");
    return vault_open(call, to.vault);
}

Status holder_pass(Call *call, Holder from, Holder to, const char *uid, const char **owner)
{
    Unique unique;
    *owner = to.owner;
    TRY(holder_outcome(call, from, ledger_get_unique(call->tx, from.owner, uid, &unique)));
    if (text_equal(from.owner, to.owner))
        return OK;
    TRY(find_place(call, to, unique.item, owner));
    TRY(ledger_move_unique(call->tx, from.owner, uid, *owner));
    return holder_tidy(call, from);
}
