#include "game/golem/api.h"

#include "game/golem/content.h"
#include "game/golem/dex.h"
#include "game/golem/eggs.h"
#include "game/golem/holdings.h"
#include "game/golem/income.h"
#include "game/golem/keeper.h"
#include "game/golem/places.h"
#include "game/golem/views.h"
#include "kernel/time/time.h"
#include "session/accounts.h"

static Status return_golem(Call *call, const Golem *golem)
{
    call->result = golem->uid ? views_golem(call, golem) : V_NULL;
    return OK;
}

static Status lua_golem(Call *call)
{
    Golem golem;
    TRY(golem_find(call, arg_text(call, "uid"), &golem));
    return return_golem(call, &golem);
}

static Status lua_parents(Call *call)
{
    const char *uid = value_text(arg(call, "self"), "uid");
    Golem golem;
    TRY(golem_find(call, uid ? uid : "", &golem));
    call->result = views_ancestors(call, golem.parents);
    return OK;
}

static Status lua_golems(Call *call)
{
    Holder holder;
    Golem *golems;
    size_t count;
    TRY(holder_argument(call, "self", &holder));
    TRY(golem_load_all(call, holder.owner, &golems, &count));
    call->result = V_EMPTY_LIST;
    for (size_t i = 0; i < count; i++)
        value_push(call->arena, &call->result, views_golem(call, &golems[i]));
    return OK;
}

static Status lua_carrying(Call *call)
{
    const char *player;
    Golem golem;
    TRY(player_argument(call, "self", &player));
    TRY(place_in_hand(call, player, &golem));
    return return_golem(call, &golem);
}

static Status lua_mounted(Call *call)
{
    const char *player;
    Golem golem;
    TRY(player_argument(call, "self", &player));
    TRY(place_on_pedestal(call, player, arg_int(call, "pedestal"), &golem));
    return return_golem(call, &golem);
}

static Status lua_give(Call *call)
{
    const char *player;
    Golem golem = {.origin = "grant"};
    TRY(player_argument(call, "self", &player));
    Status status = genes_parse(call->arena, golem_rules(call->version), arg_text(call, "golem"), &golem.genes);
    if (status.error)
        return mistake(call, "Player:give_golem: %s", status.error->message);
    TRY(golem_give(call, player, &golem, BY_GRANT, item_flow_of_mod(call)));
    return return_golem(call, &golem);
}

static Status lua_pass(Call *call)
{
    Holder from, to;
    Golem golem = {NULL};
    TRY(holder_argument(call, "self", &from));
    TRY(holder_argument(call, "to", &to));
    TRY(holder_outcome(call, from, golem_load(call, from.owner, arg_text(call, "uid"), &golem)));
    TRY(golem_pass(call, &golem, from, to));
    return return_golem(call, &golem);
}

static Status lua_exists(Call *call)
{
    Status status = genes_parse(call->arena, golem_rules(call->version), arg_text(call, "golem"), &(Genes){NULL});
    return call_return(call, v_bool(!status.error));
}

static Status lua_eggs(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    return egg_list(call, player, &call->result);
}

static Status lua_preview(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    return egg_preview(call, player, arg_text(call, "a"), arg_text(call, "b"), &call->result);
}

static Value fraction(Total micro)
{
    return v_number(micro_to_number(micro));
}

static Status lua_keeper(Call *call)
{
    const GolemRules *rules = golem_rules(call->version);
    const char *player;
    int64_t room, slots;
    Keeper keeper;
    Multipliers multipliers;
    Income income;
    TRY(player_argument(call, "self", &player));
    TRY(golem_room(call, player, &room));
    TRY(keeper_slots(call, player, &slots));
    TRY(keeper_load(call, player, &keeper));
    TRY(income_multipliers(call, player, &multipliers));
    TRY(ledger_income(call->tx, player, &income));
    call->result = value_object(
        call->arena, "Keeper",
        V_MAP({"cap", v_int(rules->cap)}, {"room", v_int(room)},
              {"income", fraction(ledger_income_now(call->tx, &income))},
              {"yield", fraction(worth_income(rules, ONE, multipliers, ONE).net)},
              {"away_share", fraction(rules->income.away_share)}, {"away_for", time_to_script(rules->income.away_ms)},
              {"rebirths", v_int(keeper.rebirths)}, {"rebirth_multiplier", fraction(multipliers.rebirth)},
              {"dex_multiplier", fraction(multipliers.dex)}, {"slots", v_int(slots)},
              {"hatches_left", v_int(keeper_hatches_left(call, &keeper))}));
    return OK;
}

static Status lua_earnings(Call *call)
{
    const char *player;
    Total earned;
    int64_t stopped_ms;
    TRY(player_argument(call, "self", &player));
    TRY(ledger_earned(call->tx, player, &earned));
    TRY(income_stopped_ms(call, player, &stopped_ms));
    return call_return(call, V_MAP({"total", v_number((double)earned)},
                                   {"stopped_at", stopped_ms ? time_to_script(stopped_ms) : V_NULL}));
}

static Status lua_dex(Call *call)
{
    const GolemRules *rules = golem_rules(call->version);
    const char *player;
    Dex dex;
    Value recipes = V_EMPTY_LIST;
    TRY(player_argument(call, "self", &player));
    TRY(dex_load(call, player, &dex));
    for (const Recipe *recipe = rules->recipes; recipe < rules->recipes + rules->recipe_count; recipe++) {
        Value parents = V_LIST(v_text(recipe->parents[0]), v_text(recipe->parents[1]));
        parents.count = recipe->parents[1] ? 2 : 1;
        Value known = V_MAP({"makes", v_text(recipe->makes->id)}, {"parents", parents},
                            {"made", value_get(dex.recipes, recipe->id)});
        if (value_has(dex.recipes, recipe->id))
            value_push(call->arena, &recipes, value_copy(call->arena, known));
    }
    call->result = value_object(
        call->arena, "Dex",
        V_MAP({"seen", views_cells(call->arena, dex.seen)}, {"produced", views_cells(call->arena, dex.produced)},
              {"cells", v_int(worth_dex_size(rules))}, {"cells_seen", v_int(worth_dex_count(rules, dex.seen))},
              {"cells_produced", v_int(worth_dex_count(rules, dex.produced))}, {"recipes", recipes},
              {"species_bonus", fraction(rules->dex.species_bonus)}, {"max_multiplier", fraction(rules->dex.most)},
              {"rarity_bonus", fraction(rules->dex.rarity_bonus)}));
    return OK;
}

const Function GOLEM_FUNCTIONS[] = {
    {"golem", "Finds a golem, whoever has it, or gives `nil`.", lua_golem, PHASE_READ, FIELDS({"uid", SCHEMA_NAME}),
     "Golem?"},
    {"Golem:parents", "None or two, each with its own.", lua_parents, PHASE_READ, FIELDS(SELF("Golem")), "Ancestor[]"},
    {"Player:golems", "Their golems, in all places.", lua_golems, PHASE_READ, FIELDS(SELF("Player")), "Golem[]"},
    {"Player:carrying", "The golem in their hands, which may be another's, or `nil`.", lua_carrying, PHASE_READ,
     FIELDS(SELF("Player")), "Golem?"},
    {"Player:mounted", "The golem of one of their pedestals, even while a thief has it, or `nil`.", lua_mounted,
     PHASE_READ, FIELDS(SELF("Player"), {"pedestal", SCHEMA_INT, .min = 1, .max = MAX_PEDESTALS}), "Golem?"},
    {"Player:give_golem",
     "Makes them a gift, which does not count as produced. With no room, it waits in their mailbox.", lua_give,
     PHASE_WRITE, FIELDS(SELF("Player"), {"golem", SCHEMA_LINE, "As in `\"stone:rare:0.95\"`.", .max = 100}), "Golem"},
    {"Player:pass_golem",
     "Moves one from their wallet, pedestal or hands, or refuses with `not_owned` or `golem_busy`. It does not count "
     "as "
     "produced. If a player has no room, it waits in their mailbox.",
     lua_pass, PHASE_WRITE, FIELDS(SELF("Player"), HOLDER("to"), {"uid", SCHEMA_NAME}), "Golem"},
    {"Vault:golems", "The golems that it holds. They earn nothing there.", lua_golems, PHASE_READ,
     FIELDS(SELF("Vault")), "Golem[]"},
    {"Vault:pass_golem", "Moves one as `Player:pass_golem` does.", lua_pass, PHASE_WRITE,
     FIELDS(SELF("Vault"), HOLDER("to"), {"uid", SCHEMA_NAME}), "Golem"},
    {"golem_exists", "Whether `Player:give_golem` could make it.", lua_exists, PHASE_READ,
     FIELDS({"golem", SCHEMA_LINE, "As in `\"stone:rare:0.95\"`.", .max = 100}), "boolean"},
    {"Player:eggs", "Their eggs, oldest first.", lua_eggs, PHASE_READ, FIELDS(SELF("Player")), "Egg[]"},
    {"Player:breed_preview", "What breeding two of their golems would take, and might give.", lua_preview, PHASE_READ,
     FIELDS(SELF("Player"), {"a", SCHEMA_NAME}, {"b", SCHEMA_NAME}), "BreedPreview"},
    {"Player:keeper", "Their room, income and multipliers.", lua_keeper, PHASE_READ, FIELDS(SELF("Player")), "Keeper"},
    {"Player:golem_earnings",
     "A running total of the cash that their golems have brought, and when those stopped earning, if they "
     "did in the player's last absence.",
     lua_earnings, PHASE_READ, FIELDS(SELF("Player")), "{ total: number, stopped_at: number? }"},
    {"Player:dex", "What they have seen, produced and discovered.", lua_dex, PHASE_READ, FIELDS(SELF("Player")), "Dex"},
    {NULL},
};
