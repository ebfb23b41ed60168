#include "features/items/stakes.h"

#include "features/items/items.h"
#include "features/items/vaults.h"
#include "kernel/lua/budgets.h"
#include "session/accounts.h"
#include "session/export.h"

enum { STAKE_OVERHEAD_BYTES = 512 };

const Table STAKES = {.name = "vault_stake", .version = 1};
const Table STAKES_BY_PLAYER = {.name = "vault_stake_by_player", .version = 1};

Status stake_load(Call *call, const char *vault, const char *player, Value *stake)
{
    return tx_get(call->tx, &STAKES, KEY(call->tx, "%s/%s", vault, player), stake);
}

static int64_t cost_of(Value stake)
{
    return stake.type == VALUE_NULL ? 0 : (int64_t)(STAKE_OVERHEAD_BYTES + value_weight(stake));
}

/* Null removes it. */
static Status save(Call *call, const char *vault, const char *player, Value stake)
{
    const char *key = KEY(call->tx, "%s/%s", vault, player), *by_player = KEY(call->tx, "%s/%s", player, vault);
    Value old;
    TRY(stake_load(call, vault, player, &old));
    TRY(budget_charge_storage(call, vault_mod(call->arena, vault), cost_of(stake) - cost_of(old), 0));
    if (stake.type == VALUE_NULL) {
        TRY(tx_delete(call->tx, &STAKES, key));
        return tx_delete(call->tx, &STAKES_BY_PLAYER, by_player);
    }
    TRY(tx_put(call->tx, &STAKES, key, stake));
    return tx_put(call->tx, &STAKES_BY_PLAYER, by_player, v_bool(true));
}

Status stake_remove(Call *call, const char *vault, const char *player)
{
    return save(call, vault, player, V_NULL);
}

Status stakes_list(Call *call, const char *vault, uint32_t most, Value *stakes)
{
    Scan scan = {.table = &STAKES, .prefix = KEY(call->tx, "%s/", vault)};
    for (*stakes = V_EMPTY_LIST; stakes->count < most && scan_next(call->tx, &scan);) {
        Value stake = scan.value, player;
        TRY(player_object(call, scan.key + strlen(scan.prefix), &player));
        value_set(call->arena, &stake, "player", player);
        value_push(call->arena, stakes, stake);
    }
    return scan.status;
}

Status stakes_remove_all(Call *call, const char *vault)
{
    Scan scan = {.table = &STAKES, .prefix = KEY(call->tx, "%s/", vault)};
    while (scan_next(call->tx, &scan))
        TRY(stake_remove(call, vault, scan.key + strlen(scan.prefix)));
    return scan.status;
}

Status stakes_forget_player(Call *call)
{
    Scan scan = {.table = &STAKES_BY_PLAYER, .prefix = KEY(call->tx, "%s/", call->player)};
    while (scan_next(call->tx, &scan)) {
        const char *vault = scan.key + strlen(scan.prefix);
        bool is_empty;
        TRY(vault_is_empty(call->tx, vault, &is_empty));
        if (!is_empty && arg_text(call, "name"))
            return refuse_with(call, "still_staked",
                               "Something of this account's is still held by {mod}. Settle that first, or ask an admin "
                               "to refund it.",
                               {"mod", v_text(vault_mod(call->arena, vault))});
        TRY(stake_remove(call, vault, call->player));
    }
    return scan.status;
}

Status stakes_describe_player(Call *call)
{
    Value stakes = V_EMPTY_LIST;
    Scan scan = {.table = &STAKES_BY_PLAYER, .prefix = KEY(call->tx, "%s/", call->player)};
    while (stakes.count < EXPORT_MAX_ROWS && scan_next(call->tx, &scan)) {
        const char *vault = scan.key + strlen(scan.prefix);
        Value stake;
        TRY(stake_load(call, vault, call->player, &stake));
        value_set(call->arena, &stake, "vault", v_text(vault));
        value_push(call->arena, &stakes, stake);
    }
    TRY(scan.status);
    return call_add(call, "stakes", stakes);
}

/* Each table's keys are the other's, with the two parts exchanged. */
static Status check_counterpart(Audit *audit, const char *key, Value row, void *other)
{
    Tx *tx = audit->tx;
    const char *slash = strchr(key, '/');
    Value found = V_NULL;
    if (slash)
        TRY(tx_get(tx, other, KEY(tx, "%s/%.*s", slash + 1, (int)(slash - key), key), &found));
    return found.type == VALUE_NULL ? fail(tx->arena, "corrupt", "is a stake that is only half recorded") : OK;
}

void stakes_audit(Audit *audit)
{
    audit_table(audit, &STAKES, check_counterpart, (void *)&STAKES_BY_PLAYER);
    audit_table(audit, &STAKES_BY_PLAYER, check_counterpart, (void *)&STAKES);
}

static Status require_place_for_another(Call *call, const char *vault)
{
    Value stakes;
    TRY(stakes_list(call, vault, VAULT_MAX_STAKES, &stakes));
    return stakes.count < VAULT_MAX_STAKES ? OK : refuse(call, "vault_full", "There is no room for more there.");
}

/* Adds the argument `what` to one or the other. */
static Status add_claim(Call *call, Value *items, Value *uids)
{
    const char *what = arg_text(call, "what");
    Unique unique;
    TRY(ledger_find_unique(call->tx, what, &unique));
    if (unique.owner) {
        if (uids->count >= VAULT_MAX_UNIQUES)
            return refuse(call, "vault_full", "There is no room for more there.");
        if (!value_lists(*uids, what))
            value_push(call->arena, uids, v_text(what));
        return OK;
    }
    TRY(item_check(call, what));
    value_set(call->arena, items, what, v_int(MIN(value_int(*items, what) + arg_int(call, "amount"), LEDGER_MAX)));
    return OK;
}

static Status lua_add(Call *call)
{
    const char *vault, *player;
    Value old;
    TRY(vault_argument(call, "self", &vault));
    TRY(player_argument(call, "player", &player));
    TRY(player_require_undeleted(call, player));
    TRY(stake_load(call, vault, player, &old));
    bool is_new = old.type == VALUE_NULL;
    Value items = is_new ? V_EMPTY_MAP : value_get(old, "items"), uids = is_new ? V_EMPTY_LIST : value_get(old, "uids");
    if (is_new)
        TRY(require_place_for_another(call, vault));
    if (arg_text(call, "what"))
        TRY(add_claim(call, &items, &uids));
    return save(call, vault, player, V_MAP({"items", items}, {"uids", uids}));
}

static Status lua_remove(Call *call)
{
    const char *vault, *player;
    TRY(vault_argument(call, "self", &vault));
    TRY(player_argument(call, "player", &player));
    return stake_remove(call, vault, player);
}

static Status lua_list(Call *call)
{
    const char *vault;
    TRY(vault_argument(call, "self", &vault));
    return stakes_list(call, vault, VAULT_MAX_STAKES, &call->result);
}

const Function STAKE_FUNCTIONS[] = {
    {.name = "Vault:add_stake",
     .doc =
         "Notes that something in it is this player's, beside what was noted before. It moves nothing. Their account "
         "cannot be deleted until the stake is removed or the vault is emptied, which ends all its stakes.",
     .run = lua_add,
     .phase = PHASE_WRITE,
     .params = FIELDS(
         SELF("Vault"), OBJECT("player", "Player", NULL),
         {"what", SCHEMA_NAME, "What an admin would refund: `\"cash\"`, an item's id, or a uid.", .optional = true},
         {"amount", SCHEMA_INT, .max = (double)LEDGER_MAX, DEFAULT_INT(1)})},
    {.name = "Vault:remove_stake",
     .doc = "Ends their stake, if they have one.",
     .run = lua_remove,
     .phase = PHASE_WRITE,
     .params = FIELDS(SELF("Vault"), OBJECT("player", "Player", NULL))},
    {.name = "Vault:stakes",
     .doc = "Who has a stake in it.",
     .run = lua_list,
     .phase = PHASE_READ,
     .params = FIELDS(SELF("Vault")),
     .returns = "Stake[]"},
    {NULL},
};
