#include "game/quarry/api.h"

#include "game/enchant/gear.h"
#include "game/golem/keeper.h"
#include "game/golem/places.h"
#include "game/quarry/miner.h"
#include "game/quarry/room.h"
#include "game/quarry/scene.h"
#include "game/quarry/settings.h"
#include "kernel/time/time.h"
#include "session/accounts.h"
#include "session/commands.h"
#include "session/session.h"

Status quarry_describe(Call *call)
{
    Miner miner;
    TRY(miner_load(call, call->player, &miner));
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
    const char *player;
    Miner miner;
    Keeper keeper;
    int64_t attack;
    TRY(player_argument(call, "self", &player));
    TRY(miner_load(call, player, &miner));
    TRY(keeper_load(call, player, &keeper));
    TRY(gear_attack(call, player, &attack));
    const Progress *progress = &miner.progress;
    call->result = value_object(call->arena, "Miner",
                                V_MAP({"rocks", v_int(progress->rocks)},
                                      {"damage", v_int(progress_damage(config, progress, attack))},
                                      {"pick", v_int(progress->bought[PICK])}, {"haul", v_int(progress->bought[HAUL])},
                                      {"pedestals", v_int(progress_pedestals(config, progress))},
                                      {"zones", zones_view(call, progress)}, {"offers", offers_view(call, progress)},
                                      {"rebirth_cost", v_int(progress_rebirth_cost(config, keeper.rebirths))},
                                      {"protected_until", time_to_script(miner.protected_until_ms)},
                                      {"locked_until", time_to_script(miner.locked_until_ms)},
                                      {"lock_ready_at", time_to_script(miner_lock_ready_ms(call->version, &miner))}));
    return OK;
}

static Status script_stand(Call *call, Stand *stand)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    tx_note_read(call->tx, &PRESENCE, player);
    *stand = (Stand){NULL};
    if (quarry_find(call->host, player, stand))
        tx_note_read(call->tx, &PRESENCE, stand->room->id);
    return OK;
}

static Status lua_neighbour(Call *call)
{
    Stand stand;
    TRY(script_stand(call, &stand));
    const char *owner = stand.room ? stand.quarry->seats[arg_int(call, "base") - 1].player : "";
    return *owner ? player_object(call, owner, &call->result) : OK;
}

static Status lua_thefts(Call *call)
{
    Stand stand;
    TRY(script_stand(call, &stand));
    call->result = V_EMPTY_LIST;
    if (!stand.room)
        return OK;
    tx_note_read(call->tx, &QUARRY_THEFTS, stand.room->id);
    for (const Seat *seat = stand.quarry->seats; seat < stand.quarry->seats + BASES; seat++) {
        Value thief, owner;
        if (!*seat->theft.golem)
            continue;
        TRY(player_object(call, seat->player, &thief));
        TRY(player_object(call, seat->theft.owner, &owner));
        value_push(call->arena, &call->result,
                   value_object(call->arena, "Theft",
                                V_MAP({"thief", thief}, {"owner", owner}, {"golem", v_text(seat->theft.golem)},
                                      {"carrying", v_bool(seat->theft.carrying)},
                                      {"from", time_to_script(seat->theft.from_ms)},
                                      {"to", time_to_script(seat->theft.until_ms)})));
    }
    return OK;
}

static Status lua_enter(Call *call)
{
    Call theirs = *call;
    theirs.mod = NULL;
    TRY(player_argument(call, "self", &theirs.player));
    bool connected = session_of(call->host, theirs.player);
    call->result = v_bool(connected);
    return connected ? command_run(&theirs, "quarry.enter", V_EMPTY_MAP) : OK;
}

const Function QUARRY_FUNCTIONS[] = {
    {"Player:enter_quarry", "Runs `quarry.enter` for them. Returns `false` if they are not connected.", lua_enter,
     PHASE_WRITE, FIELDS(SELF("Player")), "boolean"},
    {"Player:miner", "Their progress in the quarry, and what they can buy next.", lua_miner, PHASE_READ,
     FIELDS(SELF("Player")), "Miner"},
    {"Player:base_owner", "Who has that base in the instance that they are in, or `nil`.", lua_neighbour, PHASE_READ,
     FIELDS(SELF("Player"), {"base", SCHEMA_INT, .min = 1, .max = BASES}), "Player?"},
    {"Player:thefts", "Those under way in the instance that they are in.", lua_thefts, PHASE_READ,
     FIELDS(SELF("Player")), "Theft[]"},
    {NULL},
};

const Class QUARRY_CLASSES[] = {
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
    {"Theft", "One that is under way.",
     FIELDS(OBJECT("thief", "Player", NULL), OBJECT("owner", "Player", NULL), {"golem", SCHEMA_NAME, "Its uid."},
            {"carrying", SCHEMA_BOOL, "Or else still holding at the pedestal."}, {"from", SCHEMA_NUMBER},
            {"to", SCHEMA_NUMBER})},
    {NULL},
};

#define THEFT                                                                                                          \
    OBJECT("player", "Player", "The thief."), OBJECT("owner", "Player", "Whose it is, or was."),                       \
        OBJECT("golem", "Golem", NULL)

const Event QUARRY_EVENTS[] = {
    {"quarry.rock_broken", "A player has broken a rock.",
     FIELDS(OBJECT("player", "Player", NULL), {"zone", SCHEMA_INT}, {"cash", SCHEMA_INT},
            {"golem", SCHEMA_OBJECT, "That it dropped.", .type_name = "Golem", .optional = true},
            {"missed", SCHEMA_BOOL, "It would have dropped one, but they have no room.", .optional = true})},
    {"quarry.theft_began", "A thief has begun the hold at a pedestal.", FIELDS(THEFT)},
    {"quarry.theft_lifted", "They have the golem in their hands.", FIELDS(THEFT)},
    {"quarry.theft_foiled", "It has gone back to its pedestal.",
     FIELDS(THEFT, {"reason", SCHEMA_CHOICE, .choices = NAMES("tagged", "left", "time")})},
    {"quarry.stolen", "They got it home, and it is theirs.", FIELDS(THEFT)},
    {"quarry.upgraded", "A player has bought something for their base.",
     FIELDS(OBJECT("player", "Player", NULL), {"what", SCHEMA_CHOICE, .choices = UPGRADE_IDS},
            {"bought", SCHEMA_INT, "Of that, in all."})},
    {"quarry.reborn", "A player has had a rebirth.",
     FIELDS(OBJECT("player", "Player", NULL), {"rebirths", SCHEMA_INT})},
    {NULL},
};
