#include "game/golem/eggs.h"

#include "features/items/price.h"
#include "game/golem/content.h"
#include "game/golem/dex.h"
#include "game/golem/holdings.h"
#include "game/golem/keeper.h"
#include "game/golem/rules/drops.h"
#include "game/golem/rules/odds.h"
#include "game/golem/views.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"

#include <inttypes.h>
#include <math.h>

#define HATCH_TIMER "breed.hatch"

const Table GOLEM_SECRETS = {"golem_secret", 1};

typedef struct Couple {
    Golem parents[2];
    Pair pair;
    BreedTerms terms;
} Couple;

static Status load_couple(Call *call, const char *player, const char *a, const char *b, Couple *couple)
{
    bool crest;
    for (size_t i = 0; i < 2; i++) {
        TRY(golem_load(call, player, i ? b : a, &couple->parents[i]));
        TRY(golem_require_species(call, &couple->parents[i]));
    }
    if (text_equal(a, b))
        return refuse(call, "same_golem", "Breeding takes two different golems.");
    TRY(keeper_has_pass(call, player, BREEDERS_CREST, &crest));
    couple->pair = (Pair){&couple->parents[0].genes, &couple->parents[1].genes};
    couple->terms = breed_terms(golem_rules(call->version), couple->pair, crest);
    return OK;
}

static Value egg_view(Call *call, const char *id, Value egg)
{
    return value_object(call->arena, "Egg",
                        V_MAP({"id", v_text(id)}, {"started_at", time_to_script(value_int(egg, "started_ms"))},
                              {"ready_at", time_to_script(value_int(egg, "ready_ms"))},
                              {"parents", views_ancestors(call, value_get(value_get(egg, "child"), "parents"))}));
}

Status egg_list(Call *call, const char *player, Value *eggs)
{
    *eggs = V_EMPTY_LIST;
    Scan scan = {&GOLEM_EGGS, KEY(call->tx, "%s/", player)};
    while (scan_next(call->tx, &scan))
        value_push(call->arena, eggs, egg_view(call, scan.key + strlen(scan.prefix), scan.value));
    return scan.status;
}

Status egg_list_times(Call *call, const char *player, Value *eggs)
{
    Scan scan = {&GOLEM_EGGS, KEY(call->tx, "%s/", player)};
    for (*eggs = V_EMPTY_LIST; scan_next(call->tx, &scan);) {
        Value egg = V_MAP({"id", v_text(scan.key + strlen(scan.prefix))},
                          {"ready_at", time_to_script(value_int(scan.value, "ready_ms"))});
        value_push(call->arena, eggs, value_copy(call->arena, egg));
    }
    return scan.status;
}

/* Replays the player's eggs as far as they know them. `shown` is the pity from before the oldest unhatched one, since
 * any later count would tell what is in it. An egg's key ends in the number of its breed, so a gap between two keys is
 * eggs that have hatched out of turn. */
static Status known_pity(Call *call, const char *player, Pity *shown, PityOdds *odds)
{
    Keeper keeper;
    int64_t previous = 0;
    TRY(keeper_load(call, player, &keeper));
    *odds = odds_of_known_pity(*shown = keeper.pity);
    Scan scan = {&GOLEM_EGGS, KEY(call->tx, "%s/", player)};
    while (scan_next(call->tx, &scan)) {
        int64_t number = strtoll(scan.key + strlen(scan.prefix), NULL, 10);
        Pity before = {.promotion = value_int(scan.value, "pity"), .mutation = value_int(scan.value, "mutation_pity")};
        Value parents = value_get(value_get(scan.value, "child"), "parents");
        Genes a = record_genes(value_at(parents, 0)), b = record_genes(value_at(parents, 1));
        if (previous)
            odds_pass_hatched_eggs(odds, number - previous - 1, before);
        else
            *odds = odds_of_known_pity(*shown = before);
        odds_pass_hidden_egg(golem_rules(call->version), odds, (Pair){&a, &b});
        previous = number;
    }
    if (previous)
        odds_pass_hatched_eggs(odds, keeper.breeds - previous, keeper.pity);
    return scan.status;
}

/* To a millionth, as the rules' own chances are, which also drops what rounding leaves of an impossible outcome. */
static Value chance_view(double chance)
{
    return v_number(round(chance * ONE) / ONE);
}

static Value rarities_view(Call *call, const ChildOdds *odds)
{
    Value rarities = V_EMPTY_LIST;
    for (int64_t rarity = 1; rarity <= RARITIES; rarity++) {
        Value chance = chance_view(odds->rarities[rarity]);
        if (value_as_number(chance) > 0)
            value_push(call->arena, &rarities,
                       value_copy(call->arena, V_MAP({"rarity", v_int(rarity)}, {"chance", chance})));
    }
    return rarities;
}

Status egg_preview(Call *call, const char *player, const char *a, const char *b, Value *preview)
{
    const GolemRules *rules = golem_rules(call->version);
    Couple couple;
    Pity pity;
    PityOdds pity_odds;
    Dex dex;
    TRY(load_couple(call, player, a, b, &couple));
    TRY(known_pity(call, player, &pity, &pity_odds));
    TRY(dex_load(call, player, &dex));
    ChildOdds odds = odds_of_child(rules, couple.pair, &pity_odds);
    const Recipe *recipe = breed_recipe(rules, couple.pair);
    bool discovered = recipe && value_has(dex.recipes, recipe->id);
    int64_t mean = (couple.pair.a->float_value + couple.pair.b->float_value) / 2,
            spread = rules->breeding.float_spread * FLOAT_MAX / ONE;
    *preview = value_object(call->arena, "BreedPreview",
                            V_MAP({"cost", v_int(couple.terms.cost)}, {"seconds", time_to_script(couple.terms.time_ms)},
                                  {"cooldown", time_to_script(couple.terms.cooldown_ms)},
                                  {"rarities", rarities_view(call, &odds)}, {"mutation", chance_view(odds.mutation)},
                                  {"worst_finish", v_text(worth_finish(rules, MAX(mean - spread, 0)))},
                                  {"best_finish", v_text(worth_finish(rules, mean + spread))},
                                  {"pity", v_int(pity.promotion)}, {"mutation_pity", v_int(pity.mutation)},
                                  {"recipe", discovered ? content_species_name(call, recipe->makes->id) : V_NULL}));
    return OK;
}

static Status require_ready(Call *call, const Couple *couple)
{
    for (const Golem *parent = couple->parents; parent < couple->parents + 2; parent++) {
        if (parent->place.kind != IN_WALLET && parent->place.kind != MOUNTED)
            return refuse(call, "golem_busy", "That golem cannot be used where it is now.");
        if (parent->cooldown_until_ms > call->now_ms)
            return refuse(call, "cooling_down", "That golem is still resting from its last breeding.");
    }
    Value eggs;
    int64_t slots;
    TRY(egg_list(call, call->player, &eggs));
    TRY(keeper_slots(call, call->player, &slots));
    if (eggs.count >= slots)
        return refuse(call, "no_free_slot", "Wait for an egg to hatch first.");
    return golem_require_room(call, call->player);
}

/* The child follows from this seed alone, so it can be rolled again to check it. The secret keeps a player who knows
 * the parents and the time from working the child out first, and `breeds` keeps two eggs of one moment apart. */
static Status make_seed(Call *call, const Couple *couple, int64_t breeds, const char **seed)
{
    Value secret;
    TRY(tx_get(call->tx, &GOLEM_SECRETS, "breeding", &secret));
    if (secret.type == VALUE_NULL) {
        secret = v_text(seed_draw(call->arena, &call->host->chance));
        TRY(tx_put(call->tx, &GOLEM_SECRETS, "breeding", secret));
    }
    const char *text = arena_format(call->arena, "%s %s %s %" PRId64 " %" PRId64, secret.text, couple->parents[0].uid,
                                    couple->parents[1].uid, call->now_ms, breeds);
    *seed = id_of(call->arena, text, strlen(text));
    return OK;
}

static Status lay(Call *call, const Couple *couple, Keeper *keeper, Value *egg)
{
    Golem golem = {call_new_id(call), .origin = "breed", .parents = V_EMPTY_LIST};
    TRY(make_seed(call, couple, keeper->breeds, &golem.seed));
    Pity before = keeper->pity;
    Chance chance = seed_chance(golem.seed);
    Child child = breed_roll(golem_rules(call->version), couple->pair, &keeper->pity, &chance);
    golem.genes = child.genes;
    for (size_t i = 0; i < 2; i++)
        value_push(call->arena, &golem.parents, record_ancestor(call->arena, &couple->parents[i]));
    *egg = value_copy(call->arena, V_MAP({"child", record_pack(call->arena, &golem)},
                                         {"recipe", v_text(child.recipe ? child.recipe->id : NULL)},
                                         {"promoted", v_bool(child.promoted)}, {"mutated", v_bool(child.mutated)},
                                         {"pity", v_int(before.promotion)}, {"mutation_pity", v_int(before.mutation)},
                                         {"started_ms", v_int(call->now_ms)},
                                         {"ready_ms", v_int(call->now_ms + couple->terms.time_ms)}));
    return OK;
}

static const char *timer_key(Call *call, const char *player, const char *id)
{
    return arena_format(call->arena, "%s.%s", player, id);
}

static Status start(Call *call)
{
    Couple couple;
    Keeper keeper;
    Value egg;
    TRY(load_couple(call, call->player, arg_text(call, "a"), arg_text(call, "b"), &couple));
    TRY(require_ready(call, &couple));
    TRY(price_check(call, couple.terms.cost));
    TRY(ledger_burn(call->tx, call->player, CASH, couple.terms.cost, "golem.breeding"));
    for (Golem *parent = couple.parents; parent < couple.parents + 2; parent++) {
        parent->cooldown_until_ms = call->now_ms + couple.terms.cooldown_ms;
        TRY(golem_save(call, parent));
    }
    TRY(keeper_load(call, call->player, &keeper));
    const char *id = key_number(call->arena, ++keeper.breeds);
    TRY(lay(call, &couple, &keeper, &egg));
    TRY(keeper_save(call, call->player, &keeper));
    TRY(tx_put(call->tx, &GOLEM_EGGS, KEY(call->tx, "%s/%s", call->player, id), egg));
    TRY(timer_set(call, HATCH_TIMER, timer_key(call, call->player, id), value_int(egg, "ready_ms"),
                  V_MAP({"player", v_text(call->player)}, {"egg", v_text(id)})));
    Value shown = egg_view(call, id, egg);
    TRY(player_emit(call, "breed.started", call->player, V_MAP({"egg", shown}, {"cost", v_int(couple.terms.cost)})));
    return call_return(call, V_MAP({"egg", v_text(id)}, {"ready_at", value_get(shown, "ready_at")},
                                   {"cost", v_int(couple.terms.cost)}));
}

static Status hatch(Call *call, const char *player, const char *id)
{
    const char *key = KEY(call->tx, "%s/%s", player, id);
    Value egg;
    Golem golem;
    bool discovered = false;
    TRY(tx_get(call->tx, &GOLEM_EGGS, key, &egg));
    if (egg.type == VALUE_NULL)
        return refuse(call, "no_such_egg", "That egg has hatched already.");
    TRY(record_unpack(call->arena, value_get(egg, "child"), &golem));
    golem.created_ms = MIN(call->now_ms, value_int(egg, "ready_ms"));
    TRY(tx_delete(call->tx, &GOLEM_EGGS, key));
    TRY(golem_give(call, player, &golem, BY_BREEDING, "golem.breeding"));
    const char *recipe = value_text(egg, "recipe");
    if (recipe)
        TRY(dex_note_recipe(call, player, recipe, &discovered));
    Value shown = views_golem(call, &golem);
    TRY(call_add(call, "golem", v_text(golem.uid)));
    return player_emit(call, "breed.hatched", player,
                       V_MAP({"golem", shown}, {"promoted", value_get(egg, "promoted")},
                             {"mutated", value_get(egg, "mutated")}, {"by_recipe", v_bool(recipe)},
                             {"discovered", v_bool(discovered)}));
}

Status egg_hatch_due(Call *call)
{
    return hatch(call, arg_text(call, "player"), arg_text(call, "egg"));
}

Status egg_hatch_holding(Call *call, const char *uid)
{
    SCRATCH(row);
    Scan scan = {&GOLEM_EGGS, .scratch = &row};
    while (scan_next(call->tx, &scan)) {
        if (!text_equal(value_text(value_get(scan.value, "child"), "uid"), uid))
            continue;
        const char *player = arena_copy(call->arena, scan.key, strcspn(scan.key, "/"));
        const char *id = arena_text(call->arena, strchr(scan.key, '/') + 1);
        Call inner = *call;
        TRY(timer_cancel(call, HATCH_TIMER, timer_key(call, player, id)));
        return hatch(&inner, player, id);
    }
    return scan.status;
}

Status egg_discard_all(Call *call, const char *player)
{
    Scan scan = {&GOLEM_EGGS, KEY(call->tx, "%s/", player)};
    while (scan_next(call->tx, &scan)) {
        TRY(timer_cancel(call, HATCH_TIMER, timer_key(call, player, scan.key + strlen(scan.prefix))));
        TRY(tx_delete(call->tx, &GOLEM_EGGS, scan.key));
    }
    return scan.status;
}

static Status hatch_now(Call *call)
{
    const char *id = arg_text(call, "egg");
    Keeper keeper;
    TRY(keeper_load(call, call->player, &keeper));
    if (!keeper_hatches_left(call, &keeper))
        return refuse_with(call, "hatch_limit", "At most {most} eggs can be hurried in a day.",
                           {"most", v_int(golem_rules(call->version)->breeding.hatches_per_day)});
    TRY(ledger_burn(call->tx, call->player, INSTANT_HATCH, 1, "golem.hatching"));
    int64_t today = time_today(call);
    keeper.hatches = keeper.hatch_day == today ? keeper.hatches + 1 : 1;
    keeper.hatch_day = today;
    TRY(keeper_save(call, call->player, &keeper));
    TRY(timer_cancel(call, HATCH_TIMER, timer_key(call, call->player, id)));
    return hatch(call, call->player, id);
}

const Command EGG_COMMANDS[] = {
    {"breed.start", "Breeds two of the player's golems. The egg hatches by itself.", start,
     FIELDS({"a", SCHEMA_NAME, "A uid."}, {"b", SCHEMA_NAME, "Another."}, SHOWN_PRICE),
     "`egg`, `cost`, and `ready_at` in seconds since 1970"},
    {"breed.hatch_now", "Uses an Instant Hatch on an egg.", hatch_now, FIELDS({"egg", SCHEMA_NAME, "Its id."}),
     "`golem`, a uid"},
    {NULL},
};
