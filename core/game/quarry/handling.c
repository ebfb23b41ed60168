#include "game/quarry/handling.h"

#include "game/golem/content.h"
#include "game/golem/drop_events.h"
#include "game/golem/holdings.h"
#include "game/golem/income.h"
#include "game/golem/keeper.h"
#include "game/golem/places.h"
#include "game/golem/views.h"
#include "session/accounts.h"

/* Each rock takes the same draws from the server's stream, so a pass changes no other roll. */
static Status lua_roll_drop(Call *call)
{
    const char *player;
    bool lucky;
    int64_t space;
    TRY(player_argument(call, "player", &player));
    TRY(keeper_has_pass(call, player, HUNTERS_LUCK, &lucky));
    DropTable table =
        drop_events_table(call->version, &call->host->clock.calendar, call->now_ms, arg_int(call, "zone"), lucky);
    Golem golem = {.origin = "mine", .seed = seed_draw(call->arena, &call->host->chance)};
    call->result = V_EMPTY_MAP;
    if (!drop_happens(&table, &call->host->chance))
        return OK;
    TRY(golem_room(call, player, &space));
    if (!space)
        return call_add(call, "missed", v_bool(true));
    Chance chance = seed_chance(golem.seed);
    golem.genes = drop_roll(golem_rules(call->version), &table, &chance);
    TRY(golem_give(call, player, &golem, BY_MINING, "quarry.drop"));
    return call_add(call, "golem", views_golem(call, &golem));
}

static Status lua_move(Call *call)
{
    const char *player;
    Golem golem;
    Place to = {.kind = IN_WALLET, .pedestal = arg_int(call, "pedestal")};
    while (!text_equal(PLACE_IDS[to.kind], arg_text(call, "to")))
        to.kind++;
    if ((to.kind == MOUNTED) != (to.pedestal > 0))
        return mistake(call, "gm.quarry.move_golem: give a pedestal for \"mounted\", and for nothing else");
    TRY(player_argument(call, "player", &player));
    TRY(golem_load(call, player, arg_text(call, "golem"), &golem));
    TRY(place_require_at_home(call, &golem));
    TRY(to.kind == IN_WALLET ? OK : golem_require_species(call, &golem));
    return place_move(call, &golem, to);
}

static Status find_loot(Call *call, const char **thief, Golem *golem)
{
    Golem carried;
    TRY(player_argument(call, "player", thief));
    TRY(golem_find(call, arg_text(call, "golem"), golem));
    if (golem->place.kind != MOUNTED || text_equal(golem->owner, *thief))
        return refuse(call, "nothing_to_steal", "There is nothing to steal there.");
    TRY(golem_require_species(call, golem));
    TRY(place_in_hand(call, *thief, &carried));
    return carried.uid ? refuse(call, "hands_full", "Your hands are full.") : golem_require_room(call, *thief);
}

static Status lua_check_lift(Call *call)
{
    return find_loot(call, &(const char *){NULL}, &(Golem){NULL});
}

static Status lua_lift(Call *call)
{
    const char *thief;
    Golem golem;
    TRY(find_loot(call, &thief, &golem));
    TRY(place_move(call, &golem, (Place){.kind = STOLEN_OUT, .pedestal = golem.place.pedestal, .thief = thief}));
    return call_return(call, views_golem(call, &golem));
}

static Status lua_keep(Call *call)
{
    const char *thief;
    Golem golem;
    TRY(player_argument(call, "player", &thief));
    TRY(place_in_hand(call, thief, &golem));
    if (golem.place.kind != STOLEN_OUT)
        return refuse(call, "nothing_to_steal", "There is nothing to steal there.");
    TRY(golem_hand_over(call, &golem, thief, BY_THEFT));
    TRY(place_move(call, &golem, (Place){.kind = CARRYING}));
    return call_return(call, views_golem(call, &golem));
}

static Status put_back(Call *call, const char *player)
{
    Golem golem;
    TRY(place_in_hand(call, player, &golem));
    return golem.uid ? place_put_back(call, &golem) : OK;
}

static Status lua_put_back(Call *call)
{
    const char *player;
    TRY(player_argument(call, "player", &player));
    return put_back(call, player);
}

Status handling_empty_hands(Call *call)
{
    return put_back(call, value_text(arg(call, "player"), "id"));
}

static Status lua_add_rebirth(Call *call)
{
    const char *player;
    Keeper keeper;
    int64_t purchases;
    TRY(player_argument(call, "player", &player));
    TRY(golem_reservations(call, player, &purchases));
    if (purchases)
        return refuse(call, "purchase_pending", "Wait until your purchase has gone through.");
    TRY(keeper_load(call, player, &keeper));
    keeper.rebirths++;
    TRY(keeper_save(call, player, &keeper));
    TRY(income_refresh(call, player));
    return call_return(call, v_int(keeper.rebirths));
}

#define PLAYER OBJECT("player", "Player", NULL)
// clang-format off
#define GOLEM {"golem", SCHEMA_NAME, "Its uid."}
// clang-format on

const Function HANDLING_FUNCTIONS[] = {
    {"quarry.roll_drop",
     "Rolls one broken rock's drop, and gives them any golem. `missed` is one that they had no room for.",
     lua_roll_drop, PHASE_WRITE, FIELDS(PLAYER, {"zone", SCHEMA_INT, .min = 1, .max = ZONES}),
     "{ golem: Golem?, missed: boolean? }"},
    {"quarry.move_golem", "Takes one of their own golems to their wallet, their hands or a free pedestal.", lua_move,
     PHASE_WRITE,
     FIELDS(PLAYER, GOLEM, {"to", SCHEMA_CHOICE, .choices = NAMES("wallet", "carrying", "mounted")},
            {"pedestal", SCHEMA_INT, .min = 1, .max = MAX_PEDESTALS, .optional = true})},
    {"quarry.lift_golem",
     "Puts another player's mounted golem in their hands. It is still its owner's, and keeps its pedestal.", lua_lift,
     PHASE_WRITE, FIELDS(PLAYER, GOLEM), "Golem"},
    {"quarry.check_lift", "Refuses if that would.", lua_check_lift, PHASE_READ, FIELDS(PLAYER, GOLEM)},
    {"quarry.keep_golem", "Makes the golem that they have lifted theirs.", lua_keep, PHASE_WRITE, FIELDS(PLAYER),
     "Golem"},
    {"quarry.put_back",
     "Empties their hands, as leaving a room or a restart does. A lifted golem goes back to its pedestal.",
     lua_put_back, PHASE_WRITE, FIELDS(PLAYER)},
    {"quarry.add_rebirth",
     "Raises their rebirth multiplier, and gives their number of rebirths. It refuses during a purchase.",
     lua_add_rebirth, PHASE_WRITE, FIELDS(PLAYER), "integer"},
    {NULL},
};
