#include "features/items/vaults.h"

#include "kernel/lua/budgets.h"
#include "store/ledger.h"

/* What an open vault counts against its mod's storage. */
enum { VAULT_BYTES = 512 };

const Table VAULTS = {.name = "vault", .version = 1};

const char *vault_owner(Arena *arena, const char *id)
{
    return arena_format(arena, VAULT_OWNER "%s", id);
}

const char *vault_mod(Arena *arena, const char *id)
{
    return arena_copy(arena, id, strcspn(id, ":"));
}

/* NULL unless both parts are names, which hold neither a colon nor a slash. */
static const char *make_id(Call *call, const char *name, const char *key)
{
    if (!name || !text_is_name(name) || (key && !text_is_name(key)))
        return NULL;
    return arena_format(call->arena, "%s:%s%s%s", call->mod->name, name, key ? ":" : "", key ? key : "");
}

Status vault_argument(Call *call, const char *name, const char **id)
{
    Value vault = arg(call, name);
    *id = make_id(call, value_text(vault, "name"), value_text(vault, "key"));
    if (*id && text_equal(*id, value_text(vault, "id")))
        return OK;
    return mistake(call, "this vault is another mod's, or has been altered; get it again from gm.vault");
}

Status vault_is_empty(Tx *tx, const char *id, bool *is_empty)
{
    const char *prefix = KEY(tx, VAULT_OWNER "%s/", id);
    Scan balances = {.table = &LEDGER_BALANCES, .prefix = prefix};
    Scan holdings = {.table = &LEDGER_HOLDINGS, .prefix = prefix};
    *is_empty = !scan_next(tx, &balances) && !scan_next(tx, &holdings);
    TRY(balances.status);
    return holdings.status;
}

static Status set_open(Call *call, const char *id, bool is_open)
{
    Value row;
    TRY(tx_get(call->tx, &VAULTS, id, &row));
    if ((row.type != VALUE_NULL) == is_open)
        return OK;
    TRY(budget_charge_storage(call, vault_mod(call->arena, id), is_open ? VAULT_BYTES : -VAULT_BYTES, 0));
    return is_open ? tx_put(call->tx, &VAULTS, id, v_bool(true)) : tx_delete(call->tx, &VAULTS, id);
}

Status vault_open(Call *call, const char *id)
{
    return set_open(call, id, true);
}

Status vault_close(Call *call, const char *id)
{
    return set_open(call, id, false);
}

static Status check_owner(Audit *audit, const char *key, Value row, void *data)
{
    if (!text_starts(key, VAULT_OWNER))
        return OK;
    Tx *tx = audit->tx;
    const char *id = key + strlen(VAULT_OWNER);
    Value found;
    TRY(tx_get(tx, &VAULTS, arena_copy(tx->arena, id, strcspn(id, "/")), &found));
    return found.type == VALUE_NULL ? fail(tx->arena, "corrupt", "belongs to a vault that is not listed") : OK;
}

void vaults_audit(Audit *audit)
{
    audit_table(audit, &LEDGER_BALANCES, check_owner, NULL);
    audit_table(audit, &LEDGER_HOLDINGS, check_owner, NULL);
}

static Status return_vault(Call *call, const char *name, const char *key)
{
    call->result =
        value_object(call->arena, "Vault",
                     V_MAP({"id", v_text(make_id(call, name, key))}, {"name", v_text(name)}, {"key", v_text(key)}));
    return OK;
}

static Status lua_vault(Call *call)
{
    return return_vault(call, arg_text(call, "name"), NULL);
}

static Status lua_at(Call *call)
{
    const char *id;
    TRY(vault_argument(call, "self", &id));
    if (value_text(arg(call, "self"), "key"))
        return mistake(call, "Vault:at: this vault has a key already; join the two into one key");
    return return_vault(call, value_text(arg(call, "self"), "name"), arg_text(call, "key"));
}

static Status lua_is_empty(Call *call)
{
    const char *id;
    bool is_empty;
    TRY(vault_argument(call, "self", &id));
    TRY(vault_is_empty(call->tx, id, &is_empty));
    return call_return(call, v_bool(is_empty));
}

const Function VAULT_FUNCTIONS[] = {
    {.name = "vault",
     .doc = "One of this mod's vaults. No other mod can use it.",
     .run = lua_vault,
     .phase = PHASE_ANY,
     .params = FIELDS({"name", SCHEMA_NAME, "It is stored under this, so keep it the same."}),
     .returns = "Vault"},
    {.name = "Vault:at",
     .doc = "A separate vault for each key, such as one for each lot. An empty one takes no room.",
     .run = lua_at,
     .phase = PHASE_ANY,
     .params = FIELDS(SELF("Vault"), {"key", SCHEMA_NAME, "A name, an id or a whole number.", .numbered = true,
                                      .type_name = "string|integer"}),
     .returns = "Vault"},
    {.name = "Vault:is_empty",
     .doc = "Whether it holds nothing at all.",
     .run = lua_is_empty,
     .phase = PHASE_READ,
     .params = FIELDS(SELF("Vault")),
     .returns = "boolean"},
    {NULL},
};
