#include "game/quarry/miner.h"

#include "game/enchant/gear.h"
#include "game/golem/keeper.h"
#include "game/quarry/progress.h"
#include "game/quarry/settings.h"
#include "kernel/time/time.h"
#include "session/accounts.h"

const Table QUARRY_MINERS = {"quarry_miner", 1};

typedef struct Miner {
    const char *player;
    Value row;
    Progress progress;
} Miner;

static Status load(Call *call, const char *player, Miner *miner)
{
    TRY(tx_get(call->tx, &QUARRY_MINERS, player, &miner->row));
    miner->player = player;
    miner->progress.rocks = value_int(miner->row, "rocks");
    for (Upgrade upgrade = 0; upgrade < UPGRADES; upgrade++)
        miner->progress.bought[upgrade] = value_int(miner->row, UPGRADE_IDS[upgrade]);
    return OK;
}

static Status load_argument(Call *call, const char *name, Miner *miner)
{
    TRY(player_argument(call, name, &miner->player));
    return load(call, miner->player, miner);
}

Status miner_describe(Call *call)
{
    Miner miner;
    TRY(load(call, call->player, &miner));
    const Progress *progress = &miner.progress;
    return call_add(call, "quarry",
                    V_MAP({"zones", v_int(progress_zones(progress))},
                          {"pedestals", v_int(progress_pedestals(quarry_config(call->version), progress))},
                          {"pick", v_int(progress->bought[PICK])}, {"haul", v_int(progress->bought[HAUL])},
                          {"rocks", v_int(progress->rocks)}));
}

static Value offers_view(Call *call, const Progress *progress)
{
    Value offers = V_EMPTY_MAP;
    for (Upgrade upgrade = 0; upgrade < UPGRADES; upgrade++) {
        Offer offer = progress_offer(quarry_config(call->version), progress, upgrade);
        Value shown = V_MAP({"cash", v_int(offer.cash)}, {"dust", v_int(offer.dust)}, {"rocks", v_int(offer.rocks)});
        if (!offer.sold_out)
            value_add(call->arena, &offers, UPGRADE_IDS[upgrade], value_copy(call->arena, shown));
    }
    return offers;
}

static Value zones_view(Call *call, const Progress *progress)
{
    Value config = quarry_config(call->version), zones = V_EMPTY_LIST;
    for (int64_t zone = 1; zone <= ZONES; zone++) {
        Value row = progress_zone(config, zone);
        Value shown =
            V_MAP({"name", quarry_zone_name(call, zone)}, {"color", value_get(row, "color")},
                  {"health", value_get(row, "health")}, {"cash", v_int(progress_rock_cash(config, progress, zone))},
                  {"open", v_bool(zone <= progress_zones(progress))});
        value_push(call->arena, &zones, value_copy(call->arena, shown));
    }
    return zones;
}

static Status lua_miner(Call *call)
{
    Value config = quarry_config(call->version);
    Miner miner;
    Keeper keeper;
    int64_t attack;
    TRY(load_argument(call, "self", &miner));
    TRY(keeper_load(call, miner.player, &keeper));
    TRY(gear_attack(call, miner.player, &attack));
    const Progress *progress = &miner.progress;
    int64_t locked_ms = value_int(miner.row, "locked_until_ms"),
            rest_ms = value_int(value_get(config, "theft"), "lock_rest");
    call->result = value_object(
        call->arena, "Miner",
        V_MAP({"rocks", v_int(progress->rocks)}, {"damage", v_int(progress_damage(config, progress, attack))},
              {"pick", v_int(progress->bought[PICK])}, {"haul", v_int(progress->bought[HAUL])},
              {"pedestals", v_int(progress_pedestals(config, progress))}, {"zones", zones_view(call, progress)},
              {"offers", offers_view(call, progress)},
              {"rebirth_cost", v_int(progress_rebirth_cost(config, keeper.rebirths))},
              {"protected_until", time_to_script(value_int(miner.row, "protected_until_ms"))},
              {"locked_until", time_to_script(locked_ms)}, {"lock_ready_at", time_to_script(locked_ms + rest_ms)}));
    return OK;
}

static Status lua_swing(Call *call)
{
    Value config = quarry_config(call->version);
    Miner miner;
    int64_t attack;
    TRY(load_argument(call, "player", &miner));
    TRY(gear_attack(call, miner.player, &attack));
    int64_t zone = value_has(call->args, "zone") ? arg_int(call, "zone") : progress_zones(&miner.progress);
    return call_return(call, V_MAP({"damage", v_int(progress_damage(config, &miner.progress, attack))},
                                   {"cash", v_int(progress_rock_cash(config, &miner.progress, zone))},
                                   {"best_zone", v_int(progress_zones(&miner.progress))}));
}

// clang-format off
#define COUNT(name, doc, most) {name, SCHEMA_INT, doc, .max = (most), .optional = true}
// clang-format on

static const Schema RECORD_FIELDS[] = {
    COUNT("rocks", "Broken, in all.", (double)VALUE_INT_MAX),
    COUNT("zone", "How many they have bought.", ZONES - 1),
    COUNT("pedestal", "The same.", 1000),
    COUNT("pick", "The same.", 1000),
    COUNT("haul", "The same.", 1000),
    {"has_visited", SCHEMA_BOOL, .optional = true},
    COUNT("protected_until_ms", "In milliseconds.", (double)VALUE_INT_MAX),
    COUNT("locked_until_ms", "The same.", (double)VALUE_INT_MAX),
    {NULL},
};

static Status lua_record(Call *call)
{
    Miner miner;
    TRY(load_argument(call, "player", &miner));
    EACH_NAMED (Schema, field, RECORD_FIELDS)
        TRY(call_add(call, field->name,
                     field->type == SCHEMA_BOOL ? v_bool(value_bool(miner.row, field->name))
                                                : v_int(value_int(miner.row, field->name))));
    return OK;
}

static Status lua_change_record(Call *call)
{
    Miner miner;
    TRY(load_argument(call, "player", &miner));
    Value row = miner.row.type == VALUE_MAP ? miner.row : V_EMPTY_MAP;
    EACH_ENTRY (change, arg(call, "changes"))
        if (change->value.type != VALUE_NULL)
            value_set(call->arena, &row, change->key, change->value);
    return tx_put(call->tx, &QUARRY_MINERS, miner.player, row);
}

#define PLAYER OBJECT("player", "Player", NULL)

const Function MINER_FUNCTIONS[] = {
    {"Player:miner", "Their progress in the quarry, and what they can buy next.", lua_miner, PHASE_READ,
     FIELDS(SELF("Player")), "Miner"},
    {"quarry.swing", "What their swing does, and what a rock pays them.", lua_swing, PHASE_READ,
     FIELDS(PLAYER, {"zone", SCHEMA_INT, "By default, their best.", .min = 1, .max = ZONES, .optional = true}),
     "{ damage: integer, cash: integer, best_zone: integer }"},
    {"quarry.record", "What is stored about them: every field of a `MinerRecord`.", lua_record, PHASE_READ,
     FIELDS(PLAYER), "MinerRecord"},
    {"quarry.change_record", "Stores the fields that are given.", lua_change_record, PHASE_WRITE,
     FIELDS(PLAYER, {"changes", SCHEMA_RECORD, .fields = RECORD_FIELDS, .type_name = "MinerRecord"})},
    {NULL},
};

const Class MINER_CLASSES[] = {
    {"Miner", "A player's progress in the quarry.",
     FIELDS({"rocks", SCHEMA_INT, "Broken, in all."}, {"damage", SCHEMA_INT, "Of a swing, with their weapon."},
            {"pick", SCHEMA_INT, "A level."}, {"haul", SCHEMA_INT, "A level."}, {"pedestals", SCHEMA_INT},
            {"zones", SCHEMA_LIST, "All four.",
             .of = OF(SCHEMA_RECORD,
                      .fields = FIELDS(OBJECT("name", "Text", NULL), {"color", SCHEMA_COLOR}, {"health", SCHEMA_INT},
                                       {"cash", SCHEMA_INT}, {"open", SCHEMA_BOOL}))},
            {"offers", SCHEMA_MAP, "For `quarry.upgrade`. What cannot go further is left out.",
             .of = OF(SCHEMA_RECORD, .fields = FIELDS({"cash", SCHEMA_INT}, {"dust", SCHEMA_INT},
                                                      {"rocks", SCHEMA_INT, "That must have been broken."}))},
            {"rebirth_cost", SCHEMA_INT}, {"protected_until", SCHEMA_NUMBER}, {"locked_until", SCHEMA_NUMBER},
            {"lock_ready_at", SCHEMA_NUMBER, "When they may lock again."})},
    {NULL},
};
