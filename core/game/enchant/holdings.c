#include "game/enchant/holdings.h"

#include "features/items/mailbox.h"
#include "game/enchant/catalogue.h"
#include "game/enchant/gear.h"
#include "session/accounts.h"

const Table GEAR_WORN = {"gear_worn", 1}; /* player → target → uid */

static Value data_of(Arena *arena, const Gear *gear)
{
    return value_copy(arena, V_MAP({"enchant", v_int(gear->level)}, {"handovers", v_int(gear->handovers)}));
}

static Gear gear_of(const Call *call, const Unique *unique)
{
    return (Gear){
        .uid = unique->uid,
        .item = unique->item,
        .owner = unique->owner,
        .design = catalogue_find(call->version, unique->item),
        .level = (int)value_int(unique->data, "enchant"),
        .handovers = value_int(unique->data, "handovers"),
    };
}

static Status refuse_not_gear(Call *call)
{
    return refuse(call, "not_gear", "That is not a weapon, armor or a jewel.");
}

Status gear_load(Call *call, const char *player, const char *uid, Gear *gear)
{
    Value row;
    Unique unique;
    if (version_find(call->version, "item", uid) && !catalogue_find(call->version, uid))
        return refuse_not_gear(call);
    TRY(tx_get(call->tx, &LEDGER_UNIQUES, uid, &row));
    if (row.type != VALUE_NULL && mailbox_is_for(call->arena, value_text(row, "owner"), player))
        return refuse(call, "not_in_hand", "Take that out of your mailbox first.");
    TRY(ledger_get_unique(call->tx, player, uid, &unique));
    *gear = gear_of(call, &unique);
    return gear->design ? OK : refuse_not_gear(call);
}

Status gear_load_even_inert(Call *call, const char *owner, const char *uid, Gear *gear)
{
    Unique unique;
    TRY(ledger_get_unique(call->tx, owner, uid, &unique));
    *gear = gear_of(call, &unique);
    return catalogue_is_gear(&unique) ? OK : refuse_not_gear(call);
}

Status gear_list(Call *call, const char *player, Gear **list, size_t *count)
{
    Value uids = V_EMPTY_LIST;
    Scan scan = {&LEDGER_HOLDINGS, KEY(call->tx, "%s/", player)};
    while (scan_next(call->tx, &scan)) {
        const char *start = scan.key + strlen(scan.prefix), *item = arena_copy(call->arena, start, strcspn(start, "/"));
        /* What nothing defines may be gear whose design has gone. */
        if (catalogue_find(call->version, item) || !version_find(call->version, "item", item))
            value_push(call->arena, &uids, v_text(strrchr(scan.key, '/') + 1));
    }
    TRY(scan.status);
    *list = ARENA_ARRAY(call->arena, Gear, uids.count + 1);
    *count = 0;
    EACH_ITEM (uid, uids) {
        Unique unique;
        TRY(ledger_get_unique(call->tx, player, uid->text, &unique));
        if (catalogue_is_gear(&unique))
            (*list)[(*count)++] = gear_of(call, &unique);
    }
    return OK;
}

Status gear_worn(Call *call, const char *player, Value *worn)
{
    return tx_get(call->tx, &GEAR_WORN, player, worn);
}

Status gear_add_up(Call *call, const char *player, int64_t *attack, int64_t *defence)
{
    Value worn;
    *attack = *defence = 0;
    TRY(gear_worn(call, player, &worn));
    EACH_ENTRY (slot, worn) {
        Unique unique;
        TRY(ledger_get_unique(call->tx, player, slot->value.text, &unique));
        Gear gear = gear_of(call, &unique);
        *attack += gear.design ? design_attack(gear.design, gear.level) : 0;
        *defence += gear.design ? design_defence(gear.design, gear.level) : 0;
    }
    return OK;
}

Status gear_attack(Call *call, const char *player, int64_t *attack)
{
    *attack = 0;
    return version_has_system(call->version, "enchant") ? gear_add_up(call, player, attack, &(int64_t){0}) : OK;
}

static Status outfit_changed(Call *call, const char *player)
{
    return player_emit(call, "gear.changed", player, V_EMPTY_MAP);
}

static bool is_among(Value worn, const Gear *gear)
{
    EACH_ENTRY (slot, worn)
        if (text_equal(slot->value.text, gear->uid))
            return true;
    return false;
}

Status gear_wear(Call *call, const Gear *gear, bool on)
{
    Value worn, kept = V_EMPTY_MAP;
    TRY(gear_worn(call, gear->owner, &worn));
    if (is_among(worn, gear) == on)
        return OK;
    EACH_ENTRY (slot, worn)
        if (!text_equal(slot->value.text, gear->uid))
            value_add(call->arena, &kept, slot->key, slot->value);
    if (on)
        value_set(call->arena, &kept, TARGET_NAMES[kind_target(gear->design->kind)], v_text(gear->uid));
    TRY(kept.count ? tx_put(call->tx, &GEAR_WORN, gear->owner, kept) : tx_delete(call->tx, &GEAR_WORN, gear->owner));
    return outfit_changed(call, gear->owner);
}

Status gear_mint(Call *call, Gear *gear, const char *faucet)
{
    int64_t room;
    Unique unique = {.uid = gear->uid, .item = gear->item, .owner = gear->owner, .data = data_of(call->arena, gear)};
    TRY(gear_room(call, gear->owner, &room));
    if (!room)
        TRY(mailbox_overflow(call, gear->owner, &unique.owner));
    TRY(ledger_mint_unique(call->tx, &unique, faucet));
    gear->uid = unique.uid;
    return OK;
}

Status gear_burn(Call *call, const Gear *gear, const char *sink)
{
    TRY(gear_wear(call, gear, false));
    return ledger_burn_unique(call->tx, gear->owner, gear->uid, sink);
}

Status gear_set_level(Call *call, Gear *gear, int level)
{
    Value worn;
    gear->level = level;
    TRY(ledger_update_unique(call->tx, gear->owner, gear->uid, data_of(call->arena, gear)));
    TRY(gear_worn(call, gear->owner, &worn));
    return is_among(worn, gear) ? outfit_changed(call, gear->owner) : OK;
}

Status gear_hand_over(Call *call, Gear *gear, Holder from, Holder to)
{
    int64_t room = 1;
    if (text_equal(from.owner, to.owner))
        return OK;
    if (!from.vault && !to.vault)
        TRY(gear_room(call, to.owner, &room));
    if (!room)
        return refuse(call, "gear_full", "There is no room for more gear.");
    TRY(gear_wear(call, gear, false));
    TRY(holder_pass(call, from, to, gear->uid, &gear->owner));
    gear->handovers++;
    return ledger_update_unique(call->tx, gear->owner, gear->uid, data_of(call->arena, gear));
}

static Status check_worn(Audit *audit, const char *player, Value worn, void *data)
{
    EACH_ENTRY (slot, worn)
        if (slot->value.type != VALUE_TEXT ||
            ledger_get_unique(audit->tx, player, slot->value.text, &(Unique){0}).error)
            return fail(audit->tx->arena, "corrupt", "wears something that they do not hold");
    return OK;
}

void gear_audit(Audit *audit)
{
    audit_table(audit, &GEAR_WORN, check_worn, NULL);
}
