#include "game/golem/content.h"

#include "features/looks/looks.h"
#include "game/golem/schemas.h"
#include "kernel/version/config.h"
#include "session/locales.h"

/* Kinds of definition. */
#define SPECIES "species"
#define RECIPE "recipe"

const GolemRules *golem_rules(const Version *version)
{
    const Definition *rules = version_find(version, "rules", "golem");
    return rules ? rules->spec : NULL;
}

Value content_rarity(const Version *version, int64_t rarity)
{
    return value_at(value_get(version_config(version, "golem"), "rarities"), (size_t)rarity - 1);
}

Value content_species_name(const Call *call, const char *species)
{
    const Definition *definition = version_find(call->version, SPECIES, species);
    return name_words(call->arena, "species", species,
                      definition ? value_get(definition->data, "name") : v_text(species));
}

const char *content_look(const Call *call, const char *species)
{
    return arena_format(call->arena, "golem.%s", species);
}

Value content_rarity_name(const Call *call, int64_t rarity)
{
    Value row = content_rarity(call->version, rarity);
    return name_words(call->arena, "rarities", value_text(row, "id"), value_get(row, "name"));
}

static Status define_species(Call *call, const char *id, Value fields, const char *where)
{
    if (strlen(id) > 32 || strchr(id, '.'))
        return mistake(call, "a species' id has at most 32 characters and no dot, unlike \"%s\"", id);
    if (version_all(call->version, SPECIES)->count == MAX_SPECIES)
        return mistake(call, "there may be at most %d species", MAX_SPECIES);
    if (value_number(fields, "weight") > 0 && value_int(fields, "min_rarity") > 1)
        return mistake(call, "\"%s\" has a weight, so it drops at any rarity and cannot have a min_rarity", id);
    TRY(version_define(call, SPECIES, (Definition){id, .data = fields, .where = where}));
    if (value_number(fields, "weight") == 0)
        look_make_secret(call, content_look(call, id));
    return look_define(call, "golem", id, value_get(fields, "look"));
}

Status content_configure(Call *call)
{
    EACH_ENTRY (species, arg(call, "species")) {
        const char *where = config_where(call, "golem", arena_format(call->arena, "species.%s", species->key));
        Status status = define_species(call, species->key, species->value, where);
        if (status.error)
            version_problem(call->version, "%s: %s", where, status.error->message);
    }
    int number = 0;
    EACH_ITEM (recipe, arg(call, "recipes"))
        version_append(
            call, RECIPE,
            (Definition){RECIPE, .data = *recipe,
                         .where = config_where(call, "golem", arena_format(call->arena, "recipes[%d]", ++number))});
    return OK;
}

const Definition *content_check_species(Call *call, const char *where, const char *id)
{
    const Definition *species = version_find(call->version, SPECIES, id);
    if (!species)
        version_problem(call->version, "%s: there is no species \"%s\"%s", where, id,
                        version_hint(call->arena, call->version, SPECIES, id));
    return species;
}

static void check_recipe(Call *call, const Definition *recipe)
{
    const char *mutation = value_text(recipe->data, "mutation");
    content_check_species(call, recipe->where, value_text(recipe->data, "makes"));
    EACH_ITEM (parent, value_get(recipe->data, "parents"))
        content_check_species(call, recipe->where, parent->text);
    if (mutation && !value_has(arg(call, "mutations"), mutation))
        version_problem(call->version, "%s: \"%s\" is not among the mutations in config/golem.lua", recipe->where,
                        mutation);
}

static void check_rules(Call *call, const GolemRules *rules)
{
    content_check_species(call, config_where(call, "golem", "species"), "stone");
    EACH_ITEM (species, rules->dex.base_species)
        content_check_species(call, config_where(call, "golem", "dex.base_species"), species->text);
    for (int64_t rarity = 1; rarity <= RARITIES; rarity++)
        if (rarity_find(rules, rules->rarities[rarity].id) != rarity)
            version_problem(call->version, "%s: two rarities are \"%s\"", config_where(call, "golem", "rarities"),
                            rules->rarities[rarity].id);
    for (size_t i = 1; i < FINISHES; i++)
        if (rules->finish_from[i] < rules->finish_from[i - 1])
            version_problem(call->version, "%s: %s must not begin before %s", config_where(call, "golem", "finishes"),
                            FINISH_IDS[i], FINISH_IDS[i - 1]);
}

Status content_link(Call *call)
{
    /* With its config broken, there is nothing to check. */
    if (!arg(call, "rarities").count)
        return OK;
    Arena *arena = &call->version->arena;
    Value config = call->args, species = V_EMPTY_MAP, recipes = V_EMPTY_LIST;
    EACH_DEFINITION (each, call->version, SPECIES)
        value_add(arena, &species, each->name, each->data);
    EACH_DEFINITION (recipe, call->version, RECIPE) {
        check_recipe(call, recipe);
        value_push(arena, &recipes, recipe->data);
    }
    if (recipes.count > MAX_RECIPES)
        return mistake(call, "there may be at most %d recipes, with those of mods", MAX_RECIPES);
    config = value_borrowed(config);
    value_set(arena, &config, "species", species);
    value_set(arena, &config, "recipes", recipes);
    const GolemRules *rules = golem_rules_read(arena, config);
    check_rules(call, rules);
    return version_define(call, "rules", (Definition){"golem", .spec = rules});
}

static Value rarities(Call *call, bool translated)
{
    Value list = V_EMPTY_LIST;
    for (int64_t rarity = 1; rarity <= RARITIES; rarity++) {
        Value row = content_rarity(call->version, rarity);
        Value shown = V_MAP({"id", value_get(row, "id")}, {"name", content_rarity_name(call, rarity)},
                            {"color", value_get(row, "color")}, {"rainbow", value_get(row, "rainbow")});
        value_push(call->arena, &list,
                   translated ? translate_fields(call->arena, call->version, call_locale(call), shown)
                              : value_copy(call->arena, shown));
    }
    return list;
}

Status content_catalog(Call *call)
{
    return call_add(call, "golems", V_MAP({"rarities", rarities(call, true)}));
}

static Status lua_species(Call *call)
{
    return define_species(call, arg_text(call, "id"), arg(call, "options"), NULL);
}

static Status lua_recipe(Call *call)
{
    version_append(call, RECIPE, (Definition){RECIPE, .data = arg(call, "options")});
    return OK;
}

static Status lua_pass_effects(Call *call)
{
    const GolemRules *rules = golem_rules(call->version);
    return call_return(call, V_MAP({"slots", v_int(rules->breeding.slots)},
                                   {"crest_slots", v_int(rules->breeding.crest_slots)},
                                   {"crest_cut", v_number(micro_to_number(rules->breeding.crest_cut))},
                                   {"hatches_per_day", v_int(rules->breeding.hatches_per_day)}));
}

static Status lua_rarities(Call *call)
{
    call->result = rarities(call, false);
    return OK;
}

static Status lua_all_species(Call *call)
{
    const GolemRules *rules = golem_rules(call->version);
    call->result = V_EMPTY_LIST;
    for (const Species *species = rules->species; species < rules->species + rules->species_count; species++) {
        Value shown = V_MAP({"id", v_text(species->id)}, {"name", content_species_name(call, species->id)},
                            {"secret", v_bool(!species->weight)}, {"min_rarity", v_int(species->min_rarity)},
                            {"base", v_bool(value_lists(rules->dex.base_species, species->id))});
        value_push(call->arena, &call->result, value_copy(call->arena, shown));
    }
    return OK;
}

const Function CONTENT_FUNCTIONS[] = {
    {"species", "Defines a species of golem.", lua_species, PHASE_LOAD,
     FIELDS({"id", SCHEMA_NAME}, {"options", SCHEMA_RECORD, .type_name = "SpeciesOptions", .fields = SPECIES_FIELDS})},
    {"recipe",
     "Defines a recipe for mutations to follow. Where several match, the species with the highest multiplier wins.",
     lua_recipe, PHASE_LOAD, FIELDS({"options", SCHEMA_RECORD, .type_name = "RecipeOptions", .fields = RECIPE_FIELDS})},
    {"pass_effects", "What Breeder's Crest and Instant Hatch do, from the config.", lua_pass_effects, PHASE_READ, NULL,
     "{ slots: integer, crest_slots: integer, crest_cut: number, hatches_per_day: integer }"},
    {"rarities", "All ten, from the lowest.", lua_rarities, PHASE_READ, NULL,
     "{ id: string, name: Text, color: string, rainbow: boolean }[]"},
    {"all_species", "Every species, the secret ones too. Those that are `base` complete a rarity in the Dex.",
     lua_all_species, PHASE_READ, NULL,
     "{ id: string, name: Text, secret: boolean, base: boolean, min_rarity: integer }[]"},
    {NULL},
};
