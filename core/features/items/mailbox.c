#include "features/items/mailbox.h"

#include "features/items/items.h"
#include "features/items/letters.h"
#include "kernel/lua/budgets.h"
#include "kernel/version/mods.h"
#include "session/accounts.h"
#include "session/export.h"
#include "session/locales.h"
#include "session/mentions.h"

bool mailbox_is_for(Arena *arena, const char *owner, const char *player)
{
    return text_starts(owner, letter_owner(arena, player, ""));
}

Status mailbox_send(Call *call, const char *player, Value subject, Value body, const char **owner)
{
    const char *id = arena_format(call->arena, "%s-%.16s", key_number(call->arena, call->now_ms), call_new_id(call));
    const char *mod = call->mod ? call->mod->name : NULL;
    Value letter =
        V_MAP({"subject", mentions_to_ids(call->arena, subject)}, {"body", mentions_to_ids(call->arena, body)},
              {"sent_ms", v_int(call->now_ms)}, {"mod", v_text(mod)});
    *owner = letter_owner(call->arena, player, id);
    TRY(budget_charge_storage(call, mod, letter_cost(letter), 0));
    return tx_put(call->tx, &LETTERS, KEY(call->tx, "%s/%s", player, id), letter);
}

Status mailbox_overflow(Call *call, const char *player, const char **owner)
{
    Value subject = V_MAP({WORDS_KEY, v_text("server.mail.overflow")}, {"else", v_text("What you had no room for")});
    *owner = letter_owner(call->arena, player, "overflow");
    return tx_put(call->tx, &LETTERS, KEY(call->tx, "%s/overflow", player),
                  V_MAP({"subject", subject}, {"sent_ms", v_int(call->now_ms)}));
}

Status mailbox_burn_overflow(Call *call, const char *player, const char *item, int64_t *count, const char *sink)
{
    const char *owner = letter_owner(call->arena, player, "overflow");
    return ledger_burn_up_to(call->tx, owner, item, count, sink);
}

static Status add_letters(Call *call, const char *field, int64_t skip, int64_t limit)
{
    Value letters, translated = V_EMPTY_LIST;
    TRY(letters_list(call, (LetterRange){.player = call->player, .skip = skip, .limit = limit}, &letters));
    EACH_ITEM (letter, letters)
        value_push(call->arena, &translated, translate_fields(call->arena, call->version, call_locale(call), *letter));
    return call_add(call, field, translated);
}

static Status list(Call *call)
{
    int64_t count;
    TRY(letters_count(call, call->player, INT64_MAX, &count));
    TRY(add_letters(call, "letters", arg_int(call, "skip"), arg_int(call, "limit")));
    return call_add(call, "count", v_int(count));
}

static Status describe(Call *call)
{
    return add_letters(call, "mail", 0, LETTERS_MAX_LISTED);
}

static Status export_player(Call *call)
{
    return add_letters(call, "mail", 0, EXPORT_MAX_ROWS);
}

/* What one claim has done so far. */
typedef struct Claim {
    const char *owner;
    Value items, uids; /* taken */
    bool burned, emptied;
} Claim;

static Status burn_inert_uniques(Call *call, Claim *claim)
{
    Scan scan = {.table = &LEDGER_HOLDINGS, .prefix = KEY(call->tx, "%s/", claim->owner)};
    while (scan_next(call->tx, &scan)) {
        Unique unique;
        TRY(ledger_get_unique(call->tx, claim->owner, strrchr(scan.key, '/') + 1, &unique));
        const UniqueKind *kind = item_discardable_kind(call->version, &unique);
        if (!kind)
            continue;
        if (kind->discarded)
            TRY(kind->discarded(call, &unique));
        TRY(ledger_burn_unique(call->tx, claim->owner, unique.uid, "mail.discarded"));
        claim->burned = true;
    }
    return scan.status;
}

/* Asking for room counts all that the player holds, so it is not asked again for a kind that has none. */
static Status claim_uniques(Call *call, Claim *claim)
{
    Value full = V_EMPTY_LIST;
    Scan scan = {.table = &LEDGER_HOLDINGS, .prefix = KEY(call->tx, "%s/", claim->owner)};
    while (scan_next(call->tx, &scan)) {
        const char *rest = scan.key + strlen(scan.prefix), *uid = strchr(rest, '/') + 1;
        const char *item = arena_copy(call->arena, rest, strcspn(rest, "/"));
        if (value_lists(full, item))
            continue;
        int64_t room;
        TRY(item_room(call, call->player, item, &room));
        if (!room) {
            value_push(call->arena, &full, v_text(item));
            claim->emptied = false;
            continue;
        }
        Unique unique;
        TRY(ledger_move_unique(call->tx, claim->owner, uid, call->player));
        TRY(ledger_get_unique(call->tx, call->player, uid, &unique));
        value_push(call->arena, &claim->uids, v_text(uid));
        const UniqueKind *kind = item_unique_kind(call->version, item);
        if (kind && kind->claimed)
            TRY(kind->claimed(call, &unique));
    }
    return scan.status;
}

static Status claim_stacks(Call *call, Claim *claim)
{
    Value items;
    TRY(ledger_balances(call->tx, claim->owner, &items));
    EACH_ENTRY (item, items) {
        int64_t room, count = item->value.integer;
        if (value_bool(call->args, "burn_inert") && !version_find(call->version, "item", item->key)) {
            TRY(ledger_burn(call->tx, claim->owner, item->key, count, "mail.discarded"));
            claim->burned = true;
            continue;
        }
        TRY(item_room(call, call->player, item->key, &room));
        TRY(ledger_move(call->tx, claim->owner, call->player, item->key, MIN(room, count)));
        if (room)
            value_add(call->arena, &claim->items, item->key, v_int(MIN(room, count)));
        claim->emptied &= room >= count;
    }
    return OK;
}

static Status claim_letter(Call *call)
{
    const char *key = KEY(call->tx, "%s/%s", call->player, arg_text(call, "letter"));
    Claim claim = {.owner = letter_owner(call->arena, call->player, arg_text(call, "letter")),
                   .items = V_EMPTY_MAP,
                   .uids = V_EMPTY_LIST,
                   .emptied = true};
    Value letter;
    TRY(tx_get(call->tx, &LETTERS, key, &letter));
    if (letter.type == VALUE_NULL)
        return refuse(call, "no_such_letter", "That letter is gone.");
    bool is_discarding = value_bool(call->args, "burn_inert");
    TRY(is_discarding ? burn_inert_uniques(call, &claim) : OK);
    TRY(claim_uniques(call, &claim));
    TRY(claim_stacks(call, &claim));
    if (!claim.emptied && !claim.burned && !claim.items.count && !claim.uids.count)
        return is_discarding ? refuse(call, "letter_kept", "What is in that letter cannot be thrown away just now.")
                             : refuse(call, "no_room", "You have no room for what is in that letter.");
    if (claim.emptied) {
        TRY(budget_charge_storage(call, value_text(letter, "mod"), -letter_cost(letter), 0));
        TRY(tx_delete(call->tx, &LETTERS, key));
    }
    return call_return(call, V_MAP({"items", claim.items}, {"uids", claim.uids}, {"emptied", v_bool(claim.emptied)}));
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
    Value options = arg(call, "range"), letters;
    LetterRange range = {.skip = value_int(options, "skip"), .limit = value_int(options, "limit")};
    TRY(player_argument(call, "self", &range.player));
    TRY(letters_list(call, range, &letters));
    call->result = V_EMPTY_LIST;
    /* A screen shows all that a letter holds in one way. */
    EACH_ITEM (listed, letters) {
        Value letter = *listed, items = value_get(letter, "items");
        value_add_all(call->arena, &items, value_get(letter, "uniques"));
        value_set(call->arena, &letter, "items", items);
        value_push(call->arena, &call->result, letter);
    }
    return OK;
}

static Status lua_letter_count(Call *call)
{
    const char *player;
    int64_t count;
    TRY(player_argument(call, "self", &player));
    TRY(letters_count(call, player, value_has(call->args, "most") ? arg_int(call, "most") : INT64_MAX, &count));
    return call_return(call, v_int(count));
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

static const Schema RANGE[] = {
    {"skip", SCHEMA_INT, "How many of the newest to pass over.", .max = (double)VALUE_INT_MAX, DEFAULT_INT(0)},
    {"limit", SCHEMA_INT, .min = 1, .max = LETTERS_MAX_LISTED, DEFAULT_INT(LETTERS_MAX_LISTED)},
    {NULL},
};

static const Command MAIL_COMMANDS[] = {
    {.name = "mail.list",
     .doc = "A page of the player's letters, newest first. Each counts its `items` and its `uniques`, and gives the "
            "first 100 `uids` of those.",
     .run = list,
     .args = RANGE,
     .returns = "`letters`, and the `count` of all",
     .transient = true},
    {.name = "mail.claim",
     .doc = "Takes what fits from a letter, and throws it away once it is empty.",
     .run = claim_letter,
     .args = FIELDS({"letter", SCHEMA_NAME, "Its id."}, {"burn_inert", SCHEMA_BOOL,
                                                         "Destroys the items that nothing defines, which otherwise "
                                                         "stay in it. Unique ones of a system that is off stay.",
                                                         .optional = true}),
     .returns = "`items`, `uids`, `emptied`"},
    {NULL},
};

static const Function MAIL_FUNCTIONS[] = {
    {.name = "Player:mail",
     .doc = "Sends a letter, which waits until they claim it.",
     .run = lua_mail,
     .phase = PHASE_WRITE,
     .params = FIELDS(
         SELF("Player"),
         {"letter", SCHEMA_RECORD, .type_name = "NewLetter",
          .fields = FIELDS({"subject", SCHEMA_WORDS, .max = 100}, {"body", SCHEMA_WORDS, .max = 1000, .optional = true},
                           {"items", SCHEMA_MAP, "Minted into it, as in `{ cash = 500 }`.", .max = 20,
                            .of = OF(SCHEMA_INT, .max = (double)LEDGER_MAX), DEFAULT_EMPTY})})},
    {.name = "Player:letters",
     .doc = "A page of their letters, newest first.",
     .run = lua_letters,
     .phase = PHASE_READ,
     .params =
         FIELDS(SELF("Player"), {"range", SCHEMA_RECORD, .type_name = "LetterRange", .fields = RANGE, DEFAULT_EMPTY}),
     .returns = "Letter[]"},
    {.name = "Player:letter_count",
     .doc = "How many letters wait for them.",
     .run = lua_letter_count,
     .phase = PHASE_READ,
     .params = FIELDS(SELF("Player"), {"most", SCHEMA_INT, "Where to stop counting.", .min = 1, .optional = true}),
     .returns = "integer"},
    {NULL},
};

const System MAILBOX_SYSTEM = {
    .name = "mailbox",
    .commands = COMMAND_LISTS(MAIL_COMMANDS),
    .classes = CLASSES({"Letter", "A letter that is waiting.",
                        FIELDS({"id", SCHEMA_NAME}, {"subject", SCHEMA_WORDS}, {"body", SCHEMA_WORDS, .optional = true},
                               {"sent_at", SCHEMA_NUMBER},
                               {"items", SCHEMA_MAP, "Unique things are counted too.", .of = OF(SCHEMA_INT)},
                               {"uniques", SCHEMA_MAP, "Only those.", .of = OF(SCHEMA_INT)})}),
    .functions = FUNCTION_LISTS(MAIL_FUNCTIONS),
    .timers = TIMERS({.name = LETTERS_FORGET_TIMER, .run = letters_go_on_forgetting}),
    .tables = TABLES(&LETTERS),
    .audit = audit,
    .describe_player = describe,
    .forget_player = letters_forget,
    .export_player = export_player,
};
