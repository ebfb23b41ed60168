#include "game/quarry/base.h"

#include "features/items/price.h"
#include "features/world/wear.h"
#include "game/golem/content.h"
#include "game/golem/holdings.h"
#include "game/golem/income.h"
#include "game/golem/keeper.h"
#include "game/golem/places.h"
#include "game/golem/views.h"
#include "game/quarry/miner.h"
#include "game/quarry/room.h"
#include "game/quarry/settings.h"
#include "session/accounts.h"

/* The one that the command names, or else the one in their hands. */
static Status choose_golem(Call *call, Golem *golem)
{
    if (value_has(call->args, "golem"))
        TRY(golem_load(call, call->player, arg_text(call, "golem"), golem));
    else
        TRY(place_in_hand(call, call->player, golem));
    if (!golem->uid)
        return refuse(call, "hands_empty", "Take a golem in hand first.");
    TRY(place_require_at_home(call, golem));
    return golem_require_species(call, golem);
}

static Status carry(Call *call)
{
    Stand stand;
    Golem golem, carried;
    TRY(quarry_require(call, &stand));
    TRY(choose_golem(call, &golem));
    TRY(place_in_hand(call, call->player, &carried));
    if (carried.place.kind == CARRYING && !text_equal(carried.uid, golem.uid))
        TRY(place_put_back(call, &carried));
    return place_move(call, &golem, (Place){CARRYING});
}

static Status mount(Call *call)
{
    int64_t pedestal = arg_int(call, "pedestal");
    Stand stand;
    Miner miner;
    Golem golem, other;
    TRY(quarry_require(call, &stand));
    TRY(choose_golem(call, &golem));
    TRY(miner_load(call, call->player, &miner));
    if (pedestal > progress_pedestals(quarry_config(call->version), &miner.progress))
        return refuse(call, "no_such_pedestal", "Your base does not have that pedestal yet.");
    TRY(quarry_reach(call, &stand, layout_pedestal(stand.base, pedestal)));
    TRY(place_on_pedestal(call, call->player, pedestal, &other));
    if (value_bool(call->args, "swap") && other.place.kind == MOUNTED && !text_equal(other.uid, golem.uid))
        TRY(place_move(call, &other, (Place){IN_WALLET}));
    return place_move(call, &golem, (Place){MOUNTED, pedestal});
}

static Status save_and_show(Call *call, const Miner *miner)
{
    TRY(miner_save(call, call->player, miner));
    return quarry_tell_base_of(call, call->player);
}

static Status lock(Call *call)
{
    Stand stand;
    Miner miner;
    TRY(quarry_require(call, &stand));
    TRY(miner_load(call, call->player, &miner));
    if (miner_lock_ready_ms(call->version, &miner) > call->now_ms)
        return refuse(call, "lock_resting", "Your base cannot be locked again yet.");
    if (quarry_reach(call, &stand, layout_base(stand.base)).error)
        return refuse(call, "not_at_base", "Go to your base first.");
    miner.locked_until_ms = call->now_ms + value_as_int(quarry_theft_setting(call->version, "lock"));
    TRY(save_and_show(call, &miner));
    return call_add(call, "until_ms", v_int(miner.locked_until_ms));
}

static Status check_shown_offer(Call *call, Offer offer)
{
    Call in_dust = *call;
    in_dust.args = V_MAP({"price", arg(call, "dust")});
    TRY(price_check(call, offer.cash));
    return price_check(&in_dust, offer.dust);
}

static Status upgrade(Call *call)
{
    Upgrade what = 0;
    while (!text_equal(UPGRADE_IDS[what], arg_text(call, "what")))
        what++;
    Miner miner;
    TRY(miner_load(call, call->player, &miner));
    Offer offer = progress_offer(quarry_config(call->version), &miner.progress, what);
    if (offer.sold_out)
        return refuse(call, "fully_upgraded", "That cannot be upgraded any further.");
    if (miner.progress.rocks < offer.rocks)
        return refuse_with(call, "too_few_rocks", "Break {need} rocks first. You have broken {have}.",
                           {"need", v_int(offer.rocks)}, {"have", v_int(miner.progress.rocks)});
    TRY(check_shown_offer(call, offer));
    const char *sink = arena_format(call->arena, "quarry.%s", UPGRADE_IDS[what]);
    TRY(ledger_burn(call->tx, call->player, CASH, offer.cash, sink));
    TRY(ledger_burn(call->tx, call->player, DUST, offer.dust, sink));
    Value bought = v_int(++miner.progress.bought[what]);
    TRY(save_and_show(call, &miner));
    TRY(call_add(call, "bought", bought));
    return player_emit(call, "quarry.upgraded", call->player, V_MAP({"what", arg(call, "what")}, {"bought", bought}));
}

static Status rebirth(Call *call)
{
    Keeper keeper;
    Miner miner;
    int64_t purchases, cash;
    TRY(golem_reservations(call, call->player, &purchases));
    if (purchases)
        return refuse(call, "purchase_pending", "Wait until your purchase has gone through.");
    TRY(keeper_load(call, call->player, &keeper));
    TRY(ledger_balance(call->tx, call->player, CASH, &cash));
    int64_t cost = progress_rebirth_cost(quarry_config(call->version), keeper.rebirths++);
    TRY(price_check(call, cost));
    TRY(ledger_burn(call->tx, call->player, CASH, MAX(cash, cost), "quarry.rebirth"));
    TRY(keeper_save(call, call->player, &keeper));
    TRY(income_refresh(call, call->player));
    TRY(miner_load(call, call->player, &miner));
    progress_rebirth(&miner.progress);
    TRY(save_and_show(call, &miner));
    TRY(call_add(call, "rebirths", v_int(keeper.rebirths)));
    return player_emit(call, "quarry.reborn", call->player, V_MAP({"rebirths", v_int(keeper.rebirths)}));
}

static Status show_hands(Call *call, const char *player)
{
    Golem carried;
    TRY(place_in_hand(call, player, &carried));
    return wear_set(call, player, WEAR_OVERHEAD, carried.uid ? views_figure(call, &carried.genes) : V_NULL);
}

static bool involves(const Call *call, PlaceKind kind)
{
    return text_equal(arg_text(call, "from"), PLACE_IDS[kind]) ||
           text_equal(value_text(arg(call, "golem"), "place"), PLACE_IDS[kind]);
}

Status base_golem_moved(Call *call)
{
    const char *owner = value_text(arg(call, "player"), "id");
    if (involves(call, CARRYING))
        TRY(show_hands(call, owner));
    if (involves(call, STOLEN_OUT))
        TRY(show_hands(call, arg_text(call, "thief")));
    return involves(call, MOUNTED) || involves(call, STOLEN_OUT) ? quarry_tell_base_of(call, owner) : OK;
}

/* A new cell of the Dex may have raised what each pedestal earns. */
Status base_golem_gained(Call *call)
{
    bool raises = value_bool(call->args, "produced") && value_bool(call->args, "first");
    return raises ? quarry_tell_base_of(call, value_text(arg(call, "player"), "id")) : OK;
}

const Command BASE_COMMANDS[] = {
    {"quarry.carry", "Takes one of the player's golems in hand, in place of any other of theirs.", carry,
     FIELDS({"golem", SCHEMA_NAME, "Its uid."})},
    {"quarry.mount", "Puts a golem on one of the player's pedestals that is within reach.", mount,
     FIELDS({"pedestal", SCHEMA_INT, .min = 1, .max = MAX_PEDESTALS},
            {"golem", SCHEMA_NAME, "By default, the one in their hands.", .optional = true},
            {"swap", SCHEMA_BOOL, "Sends a golem that is there to the wallet.", .optional = true})},
    {"quarry.lock", "Makes the base that the player stands in safe for a while.", lock, NULL, "`until_ms`"},
    {"quarry.upgrade", "Buys the next zone, pedestal or level.", upgrade,
     FIELDS({"what", SCHEMA_CHOICE, .choices = UPGRADE_IDS}, SHOWN_PRICE,
            {"dust", SCHEMA_INT, "The same, for its price in dust.", .optional = true}),
     "how many are now `bought`"},
    {"quarry.rebirth", "Gives up all cash, zones and mining upgrades for a higher rebirth multiplier.", rebirth,
     FIELDS(SHOWN_PRICE), "`rebirths`"},
    {NULL},
};
