#include "game/golem/views.h"

#include "features/looks/looks.h"
#include "game/golem/content.h"
#include "kernel/time/time.h"

Value views_figure(const Call *call, const Genes *genes)
{
    const GolemRules *rules = golem_rules(call->version);
    Value rarity = content_rarity(call->version, genes->rarity);
    return value_keep(call->arena,
                      V_MAP({"look", v_text(content_look(call, genes->species))},
                            {"accent", value_get(rarity, "color")}, {"rainbow", value_get(rarity, "rainbow")},
                            {"finish", v_text(worth_finish(rules, genes->float_value))},
                            {"glow", v_number(worth_glow(rules, genes))}, {"rank", v_int(genes->rarity)}));
}

static Value plain_genes(const Call *call, const char *uid, const Genes *genes)
{
    const GolemRules *rules = golem_rules(call->version);
    return value_keep(
        call->arena,
        V_MAP({"uid", v_text(uid)}, {"species", v_text(genes->species)}, {"rarity", v_int(genes->rarity)},
              {"rarity_id", v_text(rules->rarities[genes->rarity].id)}, {"float", v_int(genes->float_value)},
              {"finish", v_text(worth_finish(rules, genes->float_value))}, {"generation", v_int(genes->generation)},
              {"mutations", record_mutations(call->arena, genes)},
              {"power", v_number(micro_to_number(worth_power(rules, genes)))}));
}

static Value pictured(const Call *call, const char *class_name, Value fields, const Genes *genes)
{
    value_add(call->arena, &fields, "name", content_species_name(call, genes->species));
    value_add(call->arena, &fields, "rarity_name", content_rarity_name(call, genes->rarity));
    value_add(call->arena, &fields, "figure", views_figure(call, genes));
    value_add(call->arena, &fields, "float_fraction", v_number((double)genes->float_value / FLOAT_MAX));
    fields.class_number = class_number(class_name);
    return fields;
}

Value views_line(const Call *call, const Golem *golem)
{
    Arena *arena = call->arena;
    Value line = plain_genes(call, golem->uid, &golem->genes);
    value_add(arena, &line, "origin", v_text(golem->origin));
    value_add(arena, &line, "created_at", time_to_script(golem->created_ms));
    value_add(arena, &line, "cooldown_until", time_to_script(golem->cooldown_until_ms));
    value_add(arena, &line, "place", v_text(PLACE_IDS[golem->place.kind]));
    value_add(arena, &line, "favourite", v_bool(golem->favourite));
    if (golem->place.pedestal)
        value_add(arena, &line, "pedestal", v_int(golem->place.pedestal));
    return line;
}

Value views_golem(const Call *call, const Golem *golem)
{
    const GolemRules *rules = golem_rules(call->version);
    Value fields = views_line(call, golem);
    value_add(call->arena, &fields, "owner", v_text(golem->owner));
    value_add(call->arena, &fields, "dust", v_int(rules->rarities[golem->genes.rarity].dust));
    value_add(call->arena, &fields, "inert", v_bool(!species_find(rules, golem->genes.species)));
    return pictured(call, "Golem", fields, &golem->genes);
}

Value views_ancestors(const Call *call, Value parents)
{
    Value list = V_EMPTY_LIST;
    EACH_ITEM (parent, parents) {
        Genes genes = record_genes(*parent);
        Value fields = plain_genes(call, value_text(*parent, "uid"), &genes);
        value_add(call->arena, &fields, "parents", views_ancestors(call, value_get(*parent, "parents")));
        value_push(call->arena, &list, pictured(call, "Ancestor", fields, &genes));
    }
    return list;
}

Value views_cells(Arena *arena, Value cells)
{
    Value shown = V_EMPTY_MAP;
    EACH_ENTRY (species, cells) {
        Value rarities = V_EMPTY_LIST;
        for (int64_t rarity = 1; rarity <= RARITIES; rarity++)
            if (species->value.integer >> rarity & 1)
                value_push(arena, &rarities, v_int(rarity));
        value_add(arena, &shown, species->key, rarities);
    }
    return shown;
}

// clang-format off
#define GENES                                                                                                          \
    {"uid", SCHEMA_NAME}, {"species", SCHEMA_NAME}, OBJECT("name", "Text", "Of its species."),                         \
    {"rarity", SCHEMA_INT, "From 1 to 10."}, {"rarity_id", SCHEMA_NAME}, OBJECT("rarity_name", "Text", NULL),          \
    {"float_fraction", SCHEMA_NUMBER, "Its float, from 0 to 1. Lists show only the finish."},                          \
    {"float", SCHEMA_INT, "The same in ten-thousandths, so 0.95 is 9500."},                                            \
    {"finish", SCHEMA_CHOICE, .choices = FINISH_IDS}, {"generation", SCHEMA_INT},                                      \
    {"mutations", SCHEMA_LIST, .of = OF(SCHEMA_NAME)},                                                                 \
    {"power", SCHEMA_NUMBER, "Cash a second, before multipliers and upkeep."}, {"figure", FIGURE}
#define ANCESTORS {"parents", SCHEMA_LIST, .of = OF(SCHEMA_OBJECT, .type_name = "Ancestor")}
#define OWNER OBJECT("player", "Player", "Its owner.")
#define THE_GOLEM OBJECT("golem", "Golem", NULL)
#define CELLS(name, doc) {name, SCHEMA_MAP, doc, .of = OF(SCHEMA_LIST, .of = OF(SCHEMA_INT))}
// clang-format on

const Class GOLEM_CLASSES[] = {
    {"Golem", "A copy of what is known of one golem.",
     FIELDS(GENES, {"owner", SCHEMA_TEXT, "A player's id. In a letter or a vault, it is text with a colon."},
            {"origin", SCHEMA_CHOICE, .choices = NAMES("mine", "breed", "legacy", "grant")},
            {"created_at", SCHEMA_NUMBER}, {"cooldown_until", SCHEMA_NUMBER},
            {"place", SCHEMA_CHOICE, .choices = PLACE_IDS}, {"pedestal", SCHEMA_INT, .optional = true},
            {"favourite", SCHEMA_BOOL}, {"dust", SCHEMA_INT, "For dissolving it."},
            {"inert", SCHEMA_BOOL, "Nothing defines its species, so it neither earns nor breeds."})},
    {"Ancestor", "A parent or a grandparent, as it was.", FIELDS(GENES, ANCESTORS)},
    {"Egg", "What is in it is hidden until it hatches.",
     FIELDS({"id", SCHEMA_NAME}, {"started_at", SCHEMA_NUMBER}, {"ready_at", SCHEMA_NUMBER}, ANCESTORS)},
    {"BreedPreview",
     "What a player may know before breeding. The pities are as they were before the oldest unhatched egg, and the "
     "odds allow for whatever such eggs may hold.",
     FIELDS({"cost", SCHEMA_INT}, {"seconds", SCHEMA_NUMBER}, {"cooldown", SCHEMA_NUMBER},
            {"rarities", SCHEMA_LIST, "The chance of each, with any recipe's bonus.",
             .of = OF(SCHEMA_RECORD, .fields = FIELDS({"rarity", SCHEMA_INT}, {"chance", SCHEMA_NUMBER}))},
            {"mutation", SCHEMA_NUMBER, "A chance, from 0 to 1."}, {"worst_finish", SCHEMA_NAME},
            {"best_finish", SCHEMA_NAME}, {"pity", SCHEMA_INT}, {"mutation_pity", SCHEMA_INT},
            {"recipe", SCHEMA_OBJECT, "What a mutation makes, if they have discovered that.", .type_name = "Text",
             .optional = true})},
    {"Keeper", "A player's standing with golems.",
     FIELDS({"cap", SCHEMA_INT}, {"room", SCHEMA_INT, "For more golems."},
            {"income", SCHEMA_NUMBER, "Cash a second, now."},
            {"yield", SCHEMA_NUMBER, "Cash a second for each unit of power, in the quarry."},
            {"away_share", SCHEMA_NUMBER, "Of that, elsewhere."},
            {"away_for", SCHEMA_NUMBER, "Seconds for which that goes on after a logout."}, {"rebirths", SCHEMA_INT},
            {"rebirth_multiplier", SCHEMA_NUMBER}, {"dex_multiplier", SCHEMA_NUMBER},
            {"slots", SCHEMA_INT, "For eggs."},
            {"hatches_left", SCHEMA_INT, "Instant Hatches that they may still use today."})},
    {"Dex", "What a player has had. Only what they mined or bred is produced.",
     FIELDS(CELLS("seen", "Species, and their rarities."), CELLS("produced", NULL),
            {"cells", SCHEMA_INT, "That can be reached."}, {"cells_seen", SCHEMA_INT}, {"cells_produced", SCHEMA_INT},
            {"species_bonus", SCHEMA_NUMBER, "To the Dex multiplier, for each species produced."},
            {"max_multiplier", SCHEMA_NUMBER, "Where that multiplier stops."},
            {"rarity_bonus", SCHEMA_NUMBER,
             "To the rebirth multiplier, for each rarity with every base species produced."},
            {"recipes", SCHEMA_LIST, "Those that they have discovered.",
             .of = OF(SCHEMA_RECORD,
                      .fields = FIELDS({"makes", SCHEMA_NAME},
                                       {"parents", SCHEMA_LIST, "One, if the other can be any.", .of = OF(SCHEMA_NAME)},
                                       {"made", SCHEMA_INT, "How many they have hatched by it."}))})},
    {NULL},
};

const Event GOLEM_EVENTS[] = {
    {"golem.gained", "A golem has come to a player.",
     FIELDS(
         OWNER, THE_GOLEM,
         {"by", SCHEMA_CHOICE,
          .choices = NAMES("mining", "breeding", "theft", "grant", "import", "exchange", "mail", "restore", "passing")},
         {"produced", SCHEMA_BOOL, "They mined or bred it."},
         {"first", SCHEMA_BOOL, "It changed a cell of their Dex."})},
    {"golem.moved",
     "A golem has changed place. It passes through `escrow` only while a listing waits for the exchange.",
     FIELDS(OWNER, THE_GOLEM, {"from", SCHEMA_CHOICE, .choices = PLACE_IDS},
            {"thief", SCHEMA_NAME, "The id of who has or had it, when it is or was stolen.", .optional = true})},
    {"golem.dissolved", "A player has turned golems to dust.",
     FIELDS(OWNER, {"count", SCHEMA_INT}, {"dust", SCHEMA_INT})},
    {"breed.started", "A player has a new egg.", FIELDS(OWNER, OBJECT("egg", "Egg", NULL), {"cost", SCHEMA_INT})},
    {"breed.hatched", "An egg has hatched, whether its owner is connected or not.",
     FIELDS(OWNER, THE_GOLEM, {"promoted", SCHEMA_BOOL}, {"mutated", SCHEMA_BOOL}, {"by_recipe", SCHEMA_BOOL},
            {"discovered", SCHEMA_BOOL, "It is their first by that recipe."})},
    {NULL},
};
