#include "game/golem/saves.h"

#include "base/display.h"
#include "base/files.h"
#include "base/json.h"
#include "features/items/inventory.h"
#include "game/golem/holdings.h"
#include "kernel/subcommand/console.h"
#include "kernel/subcommand/invocation.h"
#include "session/accounts.h"

/* At this float, power is exactly the rarity's income. */
enum { LEGACY_FLOAT = 4000, LEGACY_TIERS = 5, MAX_MONSTERS = 2000, MAX_DEPTH = 8, MAX_FILE_BYTES = 256 << 10 };

const Table GOLEM_IMPORTS = {"golem_import", 1};

static const Schema SAVE = {
    NULL, SCHEMA_RECORD,
    .fields =
        FIELDS({"saveVersion", SCHEMA_INT}, {"cash", SCHEMA_INT, .max = (double)LEDGER_MAX},
               {"monsters", SCHEMA_LIST, .max = MAX_MONSTERS, .of = OF(SCHEMA_INT, .min = 1, .max = LEGACY_TIERS)})};

static Status read_save(Arena *arena, Value *save)
{
    if (save->type == VALUE_TEXT) {
        size_t mark = text_starts(save->text, "\xEF\xBB\xBF") ? 3 : 0;
        TRY(json_decode(arena, save->text + mark, save->count - mark, MAX_DEPTH, save));
    }
    Value version = value_get(*save, "saveVersion");
    if (version.type != VALUE_NULL && value_as_int(version) != 1)
        return refusal(arena, "bad_save", "saveVersion is %s, and only version 1 can be imported",
                       value_describe(arena, version));
    return schema_check(arena, &SAVE, "it", save);
}

/* Two saves are the same if they hold the same, however they are laid out or ordered. */
static const char *fingerprint(Arena *arena, Value save)
{
    int64_t counts[LEGACY_TIERS] = {0};
    EACH_ITEM (tier, value_get(save, "monsters"))
        counts[tier->integer - 1]++;
    Value contents = V_EMPTY_LIST;
    value_push(arena, &contents, value_get(save, "cash"));
    for (size_t i = 0; i < LEGACY_TIERS; i++)
        value_push(arena, &contents, v_int(counts[i]));
    Value json = json_encode(arena, contents);
    return id_of(arena, json.text, json.count);
}

/* The best first, so that it is the worst that wait in the mail. */
static Status give_monsters(Call *call, const char *player, Value monsters)
{
    Value uids = V_EMPTY_LIST;
    int64_t mailed = 0;
    for (int64_t rarity = LEGACY_TIERS; rarity; rarity--) {
        EACH_ITEM (tier, monsters) {
            if (tier->integer != rarity)
                continue;
            Golem golem = {.genes = {"stone", rarity, LEGACY_FLOAT}, .origin = "legacy"};
            TRY(golem_give(call, player, &golem, BY_IMPORT, "golem.import"));
            value_push(call->arena, &uids, v_text(golem.uid));
            mailed += !text_equal(golem.owner, player);
        }
    }
    TRY(call_add(call, "mailed", v_int(mailed)));
    return call_add(call, "uids", uids);
}

static Status import(Call *call)
{
    const char *player;
    Value save = arg(call, "save"), imported;
    TRY(player_find(call, arg_text(call, "player"), &player));
    TRY(player_require_undeleted(call, player));
    Status status = read_save(call->arena, &save);
    if (status.error)
        return refusal(call->arena, "bad_save", "the save was not imported: %s", status.error->message);
    const char *key = KEY(call->tx, "%s/%s", player, fingerprint(call->arena, save));
    TRY(tx_get(call->tx, &GOLEM_IMPORTS, key, &imported));
    bool is_new = imported.type == VALUE_NULL;
    TRY(call_add(call, "imported", v_bool(is_new)));
    TRY(call_add(call, "cash", is_new ? value_get(save, "cash") : v_int(0)));
    if (!is_new)
        return give_monsters(call, player, V_EMPTY_LIST);
    TRY(tx_put(call->tx, &GOLEM_IMPORTS, key, v_int(call->now_ms)));
    TRY(inventory_give(call, player, CASH, value_int(save, "cash"), "golem.import"));
    return give_monsters(call, player, value_get(save, "monsters"));
}

Status saves_import_file(Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *path = value_text(invocation->options, "file");
    Value bytes;
    TRY(file_read(arena, path, MAX_FILE_BYTES, &bytes));
    if (text_valid_bytes(bytes.text, bytes.count) < bytes.count)
        return refusal(arena, "bad_save", "%s: is not UTF-8 text; save it as UTF-8", path);
    Value args = V_MAP({"player", value_get(invocation->options, "player")}, {"save", v_text(bytes.text)});
    TRY(console_ask(arena, invocation->setup.data, "golem.import", args, &invocation->result));
    display(&invocation->text, invocation->result);
    return OK;
}

const Command SAVE_COMMANDS[] = {
    {"golem.import", "Gives a player the cash and monsters of a version 1 save, once.", import,
     FIELDS(PLAYER_FIELD, {"save", SCHEMA_ANY, "Its JSON, as an object or as text."}),
     "`imported`, which is false for a repeat, `cash`, `uids`, and how many were `mailed`", ADMIN},
    {NULL},
};
