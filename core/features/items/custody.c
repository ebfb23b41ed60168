#include "features/items/custody.h"

#include "features/items/holders.h"
#include "features/items/mailbox.h"
#include "features/items/stakes.h"
#include "features/items/vaults.h"
#include "session/accounts.h"
#include "store/ledger.h"

enum { MAX_LISTED = 100, MAX_UIDS_LISTED = 100, MAX_STAKES_LISTED = 20 };

static bool is_running(const Call *call, const char *mod)
{
    return value_lists(call->version->load_order, mod);
}

/* `{mod, running}` for each that has a vault open. */
static Status list_mods(Call *call, Value *mods)
{
    Scan scan = {.table = &VAULTS};
    for (*mods = V_EMPTY_LIST; scan_next(call->tx, &scan);) {
        const char *mod = vault_mod(call->arena, scan.key);
        value_push(call->arena, mods,
                   value_copy(call->arena, V_MAP({"mod", v_text(mod)}, {"running", v_bool(is_running(call, mod))})));
        /* ';' follows ':', and no other mod's rows can fall between them. */
        scan.key = KEY(call->tx, "%s;", mod);
    }
    return scan.status;
}

static Status describe(Call *call, const char *id, Value *vault)
{
    const char *owner = vault_owner(call->arena, id), *mod = vault_mod(call->arena, id);
    Value items, uniques, uids, stakes;
    TRY(ledger_balances(call->tx, owner, &items));
    TRY(ledger_tally_uniques(call->tx, owner, MAX_UIDS_LISTED, &uniques, &uids));
    TRY(stakes_list(call, id, MAX_STAKES_LISTED, &stakes));
    *vault = value_copy(call->arena,
                        V_MAP({"id", v_text(id)}, {"mod", v_text(mod)}, {"running", v_bool(is_running(call, mod))},
                              {"items", items}, {"uniques", uniques}, {"uids", uids}, {"stakes", stakes}));
    return OK;
}

static Status list(Call *call)
{
    const char *mod = arg_text(call, "mod"), *after = arg_text(call, "after");
    Value vaults = V_EMPTY_LIST, mods;
    Scan scan = {.table = &VAULTS, .prefix = mod ? KEY(call->tx, "%s:", mod) : NULL};
    if (after && (!mod || strcmp(after, scan.prefix) > 0))
        scan.key = after;
    while (vaults.count < arg_int(call, "limit") && scan_next(call->tx, &scan)) {
        Value vault;
        TRY(describe(call, scan.key, &vault));
        value_push(call->arena, &vaults, vault);
    }
    const char *last = scan.key;
    bool has_more = vaults.count == arg_int(call, "limit") && scan_next(call->tx, &scan);
    TRY(scan.status);
    TRY(list_mods(call, &mods));
    return call_return(call, V_MAP({"vaults", vaults}, {"next", has_more ? v_text(last) : V_NULL}, {"mods", mods}));
}

/* What is to be given back, as `{items, uids}`. */
static Status read_claim(Call *call, Holder vault, const char *player, Value *claim)
{
    if (!value_bool(call->args, "everything")) {
        TRY(stake_load(call, vault.vault, player, claim));
        return claim->type == VALUE_NULL ? refuse(call, "no_stake", "That player has no stake in that vault.") : OK;
    }
    Value items, uids, stakes;
    TRY(stakes_list(call, vault.vault, 2, &stakes));
    EACH_ITEM (stake, stakes)
        if (!text_equal(value_text(value_get(*stake, "player"), "id"), player))
            return refuse(call, "others_staked", "Other players have a stake in that vault. Refund them first.");
    TRY(ledger_balances(call->tx, vault.owner, &items));
    TRY(ledger_uids(call->tx, vault.owner, NULL, &uids));
    *claim = value_copy(call->arena, V_MAP({"items", items}, {"uids", uids}));
    return OK;
}

/* As much of the claim as the vault has. */
static Status limit_claim(Call *call, Holder vault, Value claim, Value *items, Value *uids)
{
    *items = V_EMPTY_MAP;
    *uids = V_EMPTY_LIST;
    EACH_ENTRY (item, value_get(claim, "items")) {
        int64_t held;
        TRY(ledger_balance(call->tx, vault.owner, item->key, &held));
        if (held && item->value.integer)
            value_add(call->arena, items, item->key, v_int(MIN(held, item->value.integer)));
    }
    EACH_ITEM (uid, value_get(claim, "uids")) {
        Unique unique;
        TRY(ledger_find_unique(call->tx, uid->text, &unique));
        if (text_equal(unique.owner, vault.owner))
            value_push(call->arena, uids, *uid);
    }
    return OK;
}

/* A letter can hold what the player has no room for, and what nothing defines any more. */
static Status mail_contents(Call *call, Holder vault, const char *player, Value items, Value uids)
{
    const char *letter;
    if (!items.count && !uids.count)
        return OK;
    TRY(mailbox_send(call, player,
                     V_MAP({WORDS_KEY, v_text("server.mail.refund")}, {"else", v_text("Given back by an admin")}),
                     V_NULL, &letter));
    EACH_ENTRY (item, items)
        TRY(ledger_move(call->tx, vault.owner, letter, item->key, item->value.integer));
    EACH_ITEM (uid, uids)
        TRY(ledger_move_unique(call->tx, vault.owner, uid->text, letter));
    return OK;
}

static Status refund(Call *call)
{
    const char *id = arg_text(call, "vault"), *player;
    Holder vault = {.owner = vault_owner(call->arena, id), .vault = id};
    Value row, claim, items, uids;
    TRY(tx_get(call->tx, &VAULTS, id, &row));
    if (row.type == VALUE_NULL)
        return refuse(call, "no_such_vault", "That vault holds nothing.");
    if (is_running(call, vault_mod(call->arena, id)))
        return refuse_with(call, "vault_in_use",
                           "The mod {mod} is running, and counts on what is there. Set it aside first.",
                           {"mod", v_text(vault_mod(call->arena, id))});
    TRY(player_find(call, arg_text(call, "player"), &player));
    TRY(player_require_undeleted(call, player));
    TRY(read_claim(call, vault, player, &claim));
    TRY(limit_claim(call, vault, claim, &items, &uids));
    TRY(mail_contents(call, vault, player, items, uids));
    TRY(stake_remove(call, id, player));
    TRY(holder_tidy(call, vault));
    return call_return(call, V_MAP({"items", items}, {"uids", uids}));
}

static Status warn_of_orphans(Call *call)
{
    Value mods;
    TRY(list_mods(call, &mods));
    EACH_ITEM (mod, mods)
        if (!value_bool(*mod, "running"))
            version_warn(call->version,
                         "the mod %s is not running, so what its vaults hold will wait until it is; the admin commands "
                         "vault.list and vault.refund give it back",
                         value_text(*mod, "mod"));
    return OK;
}

static void audit(Audit *audit)
{
    vaults_audit(audit);
    stakes_audit(audit);
}

static const Command CUSTODY_COMMANDS[] = {
    {.name = "vault.list",
     .doc =
         "A page of the vaults that hold something, those of removed mods too. Each has its `id`, `mod`, whether that "
         "is `running`, counts of its `items` and `uniques`, the first 100 `uids` and the first 20 `stakes`.",
     .run = list,
     .args = FIELDS({"mod", SCHEMA_NAME, "Only this one's.", .optional = true},
                    {"after", SCHEMA_LINE, "The `next` of the page before.", .max = 200, .optional = true},
                    {"limit", SCHEMA_INT, .min = 1, .max = MAX_LISTED, DEFAULT_INT(20)}),
     .returns = "`vaults`, `next`, and the `mods` that have any",
     .role = ADMIN,
     .transient = true},
    {.name = "vault.refund",
     .doc =
         "Mails a player what their stake names, as far as the vault has it, and ends the stake. Its mod must not be "
         "running.",
     .run = refund,
     .args = FIELDS(
         {"vault", SCHEMA_LINE, "Its id, as in `auction:lots:7`.", .max = 200}, PLAYER_FIELD,
         {"everything", SCHEMA_BOOL, "Mails all that it holds, once nobody else has a stake.", .optional = true}),
     .returns = "the `items` and `uids` that were sent",
     .role = ADMIN},
    {NULL},
};

const System VAULTS_SYSTEM = {
    .name = "vaults",
    .doc = "A vault holds things for a mod without burning them, so they keep their uids and the audit counts them. "
           "[Vaults](vaults.md) has the rules.",
    .commands = COMMAND_LISTS(CUSTODY_COMMANDS),
    .classes = CLASSES({"Vault", "An owner in the ledger that belongs to this mod.",
                        FIELDS({"id", SCHEMA_LINE, "As admins see it."}, {"name", SCHEMA_NAME},
                               {"key", SCHEMA_NAME, .optional = true})},
                       {"Stake", "What is noted as one player's in a vault.",
                        FIELDS(OBJECT("player", "Player", NULL), {"items", SCHEMA_MAP, .of = OF(SCHEMA_INT)},
                               {"uids", SCHEMA_LIST, .of = OF(SCHEMA_NAME)})}),
    .functions = FUNCTION_LISTS(VAULT_FUNCTIONS, STAKE_FUNCTIONS),
    .tables = TABLES(&VAULTS, &STAKES, &STAKES_BY_PLAYER),
    .audit = audit,
    .adopt = warn_of_orphans,
    .describe_player = stakes_describe_player,
    .forget_player = stakes_forget_player,
    .export_player = stakes_describe_player,
};
