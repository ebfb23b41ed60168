#include "features/items/mailbox.h"

#include "features/items/items.h"
#include "kernel/lua/budgets.h"
#include "kernel/time/time.h"
#include "kernel/version/mods.h"
#include "session/accounts.h"
#include "session/locales.h"

enum { LETTER_OVERHEAD_BYTES = 512 };

#define LETTER_OWNER "letter:"

static const Table LETTERS = {"letter", 1}; /* player/id → {subject, body, sent_ms, mod} */

static const char *owner_of(Arena *arena, const char *player, const char *id)
{
    return arena_format(arena, LETTER_OWNER "%s:%s", player, id);
}

bool mailbox_is_for(Arena *arena, const char *owner, const char *player)
{
    return text_starts(owner, owner_of(arena, player, ""));
}

static int64_t cost_of(Value letter)
{
    return (int64_t)(LETTER_OVERHEAD_BYTES + value_weight(letter));
}

Status mailbox_send(Call *call, const char *player, Value subject, Value body, const char **owner)
{
    const char *id = arena_format(call->arena, "%s-%.16s", key_number(call->arena, call->now_ms), call_new_id(call));
    const char *mod = call->mod ? call->mod->name : NULL;
    Value letter = V_MAP({"subject", subject}, {"body", body}, {"sent_ms", v_int(call->now_ms)}, {"mod", v_text(mod)});
    *owner = owner_of(call->arena, player, id);
    TRY(budget_charge_storage(call, mod, cost_of(letter), 0));
    return tx_put(call->tx, &LETTERS, KEY(call->tx, "%s/%s", player, id), letter);
}

Status mailbox_overflow(Call *call, const char *player, const char **owner)
{
    Value subject = V_MAP({WORDS_KEY, v_text("server.mail.overflow")}, {"else", v_text("What you had no room for")});
    *owner = owner_of(call->arena, player, "overflow");
    return tx_put(call->tx, &LETTERS, KEY(call->tx, "%s/overflow", player),
                  V_MAP({"subject", subject}, {"sent_ms", v_int(call->now_ms)}));
}

Status mailbox_burn_overflow(Call *call, const char *player, const char *item, int64_t *count, const char *sink)
{
    const char *owner = owner_of(call->arena, player, "overflow");
    return ledger_burn_up_to(call->tx, owner, item, count, sink);
}

static Status count_uniques(Call *call, const char *owner, Value uids, Value *items)
{
    EACH_ITEM (uid, uids) {
        Unique unique;
        TRY(ledger_get_unique(call->tx, owner, uid->text, &unique));
        value_set(call->arena, items, unique.item, v_int(value_int(*items, unique.item) + 1));
    }
    return OK;
}

static Status list_letters(Call *call, const char *player, Value *letters)
{
    *letters = V_EMPTY_LIST;
    Scan scan = {&LETTERS, KEY(call->tx, "%s/", player), .reverse = true};
    while (letters->count < MAILBOX_MAX_LISTED && scan_next(call->tx, &scan)) {
        const char *id = scan.key + strlen(scan.prefix);
        Value items, uids;
        TRY(ledger_balances(call->tx, owner_of(call->arena, player, id), &items));
        TRY(ledger_uids(call->tx, owner_of(call->arena, player, id), NULL, &uids));
        /* A screen shows all that a letter holds in one way. */
        if (call->mod)
            TRY(count_uniques(call, owner_of(call->arena, player, id), uids, &items));
        Value letter = V_MAP(
            {"id", v_text(id)}, {"subject", value_get(scan.value, "subject")}, {"body", value_get(scan.value, "body")},
            {"sent_at", time_to_script(value_int(scan.value, "sent_ms"))}, {"items", items}, {"uids", uids});
        value_push(call->arena, letters, value_copy(call->arena, letter));
    }
    return scan.status;
}

static Status add_letters(Call *call, const char *field)
{
    Value letters, translated = V_EMPTY_LIST;
    TRY(list_letters(call, call->player, &letters));
    EACH_ITEM (letter, letters)
        value_push(call->arena, &translated, translate_fields(call->arena, call->version, call_locale(call), *letter));
    return call_add(call, field, translated);
}

static Status list(Call *call)
{
    return add_letters(call, "letters");
}

static Status describe(Call *call)
{
    return add_letters(call, "mail");
}

/* Moves those that the player has room for, and lists them. */
static Status claim_uniques(Call *call, const char *owner, Value uids, Value *taken)
{
    EACH_ITEM (uid, uids) {
        Unique unique;
        int64_t room;
        TRY(ledger_get_unique(call->tx, owner, uid->text, &unique));
        TRY(item_room(call, call->player, unique.item, &room));
        if (!room)
            continue;
        TRY(ledger_move_unique(call->tx, owner, uid->text, call->player));
        value_push(call->arena, taken, *uid);
        unique.owner = call->player;
        const UniqueKind *kind = item_unique_kind(call->version, unique.item);
        if (kind && kind->claimed)
            TRY(kind->claimed(call, &unique));
    }
    return OK;
}

static Status claim(Call *call)
{
    const char *key = KEY(call->tx, "%s/%s", call->player, arg_text(call, "letter"));
    const char *owner = owner_of(call->arena, call->player, arg_text(call, "letter"));
    Value letter, items, uids, taken = V_EMPTY_MAP, taken_uids = V_EMPTY_LIST;
    TRY(tx_get(call->tx, &LETTERS, key, &letter));
    if (letter.type == VALUE_NULL)
        return refuse(call, "no_such_letter", "That letter is gone.");
    TRY(ledger_balances(call->tx, owner, &items));
    TRY(ledger_uids(call->tx, owner, NULL, &uids));
    TRY(claim_uniques(call, owner, uids, &taken_uids));
    bool emptied = taken_uids.count == uids.count;
    EACH_ENTRY (item, items) {
        int64_t room;
        TRY(item_room(call, call->player, item->key, &room));
        TRY(ledger_move(call->tx, owner, call->player, item->key, MIN(room, item->value.integer)));
        if (room)
            value_add(call->arena, &taken, item->key, v_int(MIN(room, item->value.integer)));
        emptied &= room >= item->value.integer;
    }
    if (!emptied && !taken.count && !taken_uids.count)
        return refuse(call, "no_room", "You have no room for what is in that letter.");
    if (emptied) {
        TRY(budget_charge_storage(call, value_text(letter, "mod"), -cost_of(letter), 0));
        TRY(tx_delete(call->tx, &LETTERS, key));
    }
    return call_return(call, V_MAP({"items", taken}, {"uids", taken_uids}, {"emptied", v_bool(emptied)}));
}

static Status lua_mail(Call *call)
{
    const char *player, *owner;
    Value letter = arg(call, "letter");
    TRY(player_argument(call, "self", &player));
    TRY(mailbox_send(call, player, value_get(letter, "subject"), value_get(letter, "body"), &owner));
    EACH_ENTRY (item, value_get(letter, "items")) {
        TRY(item_check(call, item->key));
        TRY(ledger_mint(call->tx, owner, item->key, item->value.integer, item_flow_of_mod(call)));
    }
    return OK;
}

static Status lua_letters(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    return list_letters(call, player, &call->result);
}

static Status check_owner(Audit *audit, const char *key, Value row, void *data)
{
    Tx *tx = audit->tx;
    char *owner = arena_copy(tx->arena, key, strcspn(key, "/"));
    Value found = V_NULL;
    if (text_starts(owner, LETTER_OWNER)) {
        owner += strlen(LETTER_OWNER);
        owner[strcspn(owner, ":")] = '/';
        TRY(tx_get(tx, &LETTERS, owner, &found));
    } else if (!strchr(owner, ':')) {
        TRY(tx_get(tx, &ACCOUNTS, owner, &found));
    } else {
        return OK; /* an owner that another system keeps, and audits */
    }
    return found.type == VALUE_NULL ? fail(tx->arena, "corrupt", "belongs to no player and no letter") : OK;
}

static void audit(Audit *audit)
{
    audit_table(audit, &LEDGER_BALANCES, check_owner, NULL);
    audit_table(audit, &LEDGER_HOLDINGS, check_owner, NULL);
}

const System MAILBOX_SYSTEM = {
    "mailbox",
    .commands = COMMANDS({"mail.list", "The player's newest 100 letters.", list, NULL, "`letters`", .transient = true},
                         {"mail.claim", "Takes what fits from a letter, and throws it away once it is empty.", claim,
                          FIELDS({"letter", SCHEMA_NAME, "Its id."}), "`items`, `uids`, `emptied`"}),
    .classes = CLASSES({"Letter", "A letter that is waiting.",
                        FIELDS({"id", SCHEMA_NAME}, {"subject", SCHEMA_WORDS}, {"body", SCHEMA_WORDS, .optional = true},
                               {"sent_at", SCHEMA_NUMBER},
                               {"items", SCHEMA_MAP, "Unique things are counted too.", .of = OF(SCHEMA_INT)})}),
    .functions = FUNCTIONS(
        {"Player:mail", "Sends a letter, which waits until they claim it.", lua_mail, PHASE_WRITE,
         FIELDS(SELF("Player"),
                {"letter", SCHEMA_RECORD, .type_name = "NewLetter",
                 .fields = FIELDS({"subject", SCHEMA_WORDS, .max = 100},
                                  {"body", SCHEMA_WORDS, .max = 1000, .optional = true},
                                  {"items", SCHEMA_MAP, "Minted into it, as in `{ cash = 500 }`.", .max = 20,
                                   .of = OF(SCHEMA_INT, .max = (double)LEDGER_MAX), DEFAULT_EMPTY})})},
        {"Player:letters", "Their newest 100 letters.", lua_letters, PHASE_READ, FIELDS(SELF("Player")), "Letter[]"}),
    .tables = TABLES(&LETTERS),
    .audit = audit,
    .describe_player = describe,
};
