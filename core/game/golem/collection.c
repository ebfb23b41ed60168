#include "game/golem/collection.h"

#include "features/items/inventory.h"
#include "game/golem/content.h"
#include "game/golem/eggs.h"
#include "game/golem/holdings.h"
#include "game/golem/income.h"
#include "game/golem/places.h"
#include "game/golem/views.h"
#include "session/accounts.h"

enum { MAX_AT_ONCE = 1000 };

Status collection_describe(Call *call)
{
    Golem *golems;
    size_t count;
    Multipliers multipliers;
    Income income;
    Value lines = V_EMPTY_LIST, eggs;
    TRY(golem_load_all(call, call->player, &golems, &count));
    TRY(egg_list_times(call, call->player, &eggs));
    TRY(income_multipliers(call, call->player, &multipliers));
    TRY(ledger_income(call->tx, call->player, &income));
    for (size_t i = 0; i < count; i++)
        value_push(call->arena, &lines, views_line(call, &golems[i]));
    TRY(call_add(call, "golems", lines));
    TRY(call_add(call, "eggs", eggs));
    TRY(call_add(call, "income", v_number(micro_to_number(ledger_income_now(call->tx, &income)))));
    TRY(call_add(call, "rebirth_multiplier", v_number(micro_to_number(multipliers.rebirth))));
    return call_add(call, "dex_multiplier", v_number(micro_to_number(multipliers.dex)));
}

static Status favourite(Call *call)
{
    Golem golem;
    TRY(golem_load(call, call->player, arg_text(call, "golem"), &golem));
    golem.favourite = value_bool(call->args, "favourite");
    return golem_save(call, &golem);
}

static Status dissolve(Call *call)
{
    int64_t dust = 0, count = arg(call, "golems").count;
    EACH_ITEM (uid, arg(call, "golems")) {
        Golem golem;
        TRY(golem_load(call, call->player, uid->text, &golem));
        if (golem.place.kind != IN_WALLET)
            return refuse(call, "golem_busy", "That golem cannot be used where it is now.");
        if (golem.favourite)
            return refuse(call, "golem_favourite", "A favourite cannot be dissolved.");
        TRY(golem_require_dissolvable(call, &golem));
        dust += golem_rules(call->version)->rarities[golem.genes.rarity].dust;
        TRY(golem_remove(call, &golem, "golem.dissolve"));
    }
    TRY(inventory_give(call, call->player, DUST, dust, "golem.dissolve"));
    TRY(player_emit(call, "golem.dissolved", call->player, V_MAP({"count", v_int(count)}, {"dust", v_int(dust)})));
    return call_add(call, "dust", v_int(dust));
}

static Status stow(Call *call)
{
    Golem golem;
    TRY(golem_load(call, call->player, arg_text(call, "golem"), &golem));
    TRY(place_require_at_home(call, &golem));
    return golem.place.kind == IN_WALLET ? OK : place_move(call, &golem, (Place){IN_WALLET});
}

/* With an item as well, the count is the item's. */
static Status read_count(Call *call, int64_t *count)
{
    *count = value_has(call->args, "count") && !value_has(call->args, "item") ? arg_int(call, "count") : 1;
    return *count <= MAX_AT_ONCE ? OK : refusal(call->arena, "invalid_args", "at most %d golems at once", MAX_AT_ONCE);
}

static Status add_uid(Call *call, const char *uid)
{
    Value uids = value_has(call->result, "uids") ? value_get(call->result, "uids") : V_EMPTY_LIST;
    value_push(call->arena, &uids, v_text(uid));
    if (call->result.type != VALUE_MAP)
        call->result = V_EMPTY_MAP;
    value_set(call->arena, &call->result, "uids", uids);
    return OK;
}

static Status grant(Call *call)
{
    Genes genes;
    int64_t count;
    if (!value_has(call->args, "golem"))
        return OK;
    TRY(read_count(call, &count));
    TRY(genes_parse(call->arena, golem_rules(call->version), arg_text(call, "golem"), &genes));
    while (count--) {
        Golem golem = {.genes = genes, .origin = "grant"};
        TRY(golem_give(call, arg_text(call, "player"), &golem, BY_GRANT, ADMIN));
        TRY(add_uid(call, golem.uid));
    }
    return OK;
}

static Status take_one(Call *call, Golem *golem)
{
    TRY(place_require_at_home(call, golem));
    TRY(golem_remove(call, golem, ADMIN));
    return add_uid(call, golem->uid);
}

static Status take_alike(Call *call, const Genes *genes)
{
    Golem *golems;
    size_t held;
    int64_t count;
    TRY(read_count(call, &count));
    TRY(golem_load_all(call, arg_text(call, "player"), &golems, &held));
    for (Golem *golem = golems; golem < golems + held && count; golem++) {
        if (text_equal(golem->genes.species, genes->species) && golem->genes.rarity == genes->rarity &&
            golem->genes.float_value == genes->float_value && !place_require_at_home(call, golem).error) {
            TRY(take_one(call, golem));
            count--;
        }
    }
    return count ? refusal(call->arena, "not_owned", "they have too few of %s that are not listed or being stolen",
                           arg_text(call, "golem"))
                 : OK;
}

static Status take(Call *call)
{
    const char *named = arg_text(call, "golem");
    Golem golem;
    if (!named)
        return OK;
    if (!strchr(named, ':')) {
        TRY(golem_load(call, arg_text(call, "player"), named, &golem));
        return take_one(call, &golem);
    }
    TRY(genes_parse(call->arena, golem_rules(call->version), named, &golem.genes));
    return take_alike(call, &golem.genes);
}

const Command COLLECTION_COMMANDS[] = {
    {"golem.list", "The player's collection.", collection_describe, NULL,
     "`golems`, `eggs`, `income`, `rebirth_multiplier`, `dex_multiplier`", .transient = true},
    {"golem.favourite", "Marks a golem, so that it cannot be dissolved, or unmarks it.", favourite,
     FIELDS({"golem", SCHEMA_NAME, "Its uid."}, {"favourite", SCHEMA_BOOL, DEFAULT_BOOL(true)})},
    {"golem.dissolve", "Turns golems in the wallet to dust: all of them, or none.", dissolve,
     FIELDS({"golems", SCHEMA_LIST, "Their uids.", 1, MAX_AT_ONCE, .of = OF(SCHEMA_NAME)}), "`dust`"},
    {"golem.stow", "Puts a golem back in the wallet, from a pedestal or from the player's hands.", stow,
     FIELDS({"golem", SCHEMA_NAME, "Its uid."})},
    {"grant", .run = grant, .adds = true,
     .args = FIELDS({"golem", SCHEMA_LINE, "As in `stone:rare:0.95`.", .max = 100, .optional = true})},
    {"take", .run = take, .adds = true,
     .args = FIELDS({"golem", SCHEMA_LINE, "Its uid, or as for `grant`.", .max = 100, .optional = true})},
    {NULL},
};
