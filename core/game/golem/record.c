#include "game/golem/record.h"

#include "base/schema.h"

enum { RECORD_VERSION = 1 };

const char *const PLACE_IDS[PLACE_KINDS + 1] = {"wallet", "mounted", "listed", "escrow", "carrying", "stolen_out"};

// clang-format off
#define IDENTITY                                                                                                       \
    {"uid", SCHEMA_NAME}, {"species", SCHEMA_NAME}, {"rarity", SCHEMA_INT, .min = 1, .max = RARITIES},                 \
    {"float", SCHEMA_INT, .max = FLOAT_MAX}, {"generation", SCHEMA_INT, .max = 1e15},                                  \
    {"mutations", SCHEMA_LIST, .max = 1, .of = OF(SCHEMA_NAME)}
#define PARENTS(...) {"parents", SCHEMA_LIST, .max = 2, .of = OF(SCHEMA_RECORD, .fields = FIELDS(__VA_ARGS__))}
// clang-format on

static const Schema PACKED[] = {
    {"version", SCHEMA_INT, .min = 1, .max = RECORD_VERSION},
    IDENTITY,
    PARENTS(IDENTITY, PARENTS(IDENTITY)),
    {"origin", SCHEMA_CHOICE, .choices = NAMES("mine", "breed", "legacy", "grant")},
    {"seed", SCHEMA_NAME, .optional = true},
    {"created_ms", SCHEMA_INT},
    {"cooldown_until_ms", SCHEMA_INT},
    {NULL},
};

Value record_mutations(Arena *arena, const Genes *genes)
{
    return genes->mutation ? value_keep(arena, V_LIST(v_text(genes->mutation))) : V_EMPTY_LIST;
}

static Value identity(Arena *arena, const char *uid, Genes genes)
{
    return value_keep(arena,
                      V_MAP({"uid", v_text(uid)}, {"species", v_text(genes.species)}, {"rarity", v_int(genes.rarity)},
                            {"float", v_int(genes.float_value)}, {"generation", v_int(genes.generation)},
                            {"mutations", record_mutations(arena, &genes)}));
}

Genes record_genes(Value fields)
{
    return (Genes){.species = value_text(fields, "species"),
                   .rarity = value_int(fields, "rarity"),
                   .float_value = value_int(fields, "float"),
                   .generation = value_int(fields, "generation"),
                   .mutation = value_as_text(value_at(value_get(fields, "mutations"), 0))};
}

Value record_ancestor(Arena *arena, const Golem *golem)
{
    Value ancestor = identity(arena, golem->uid, golem->genes), parents = V_EMPTY_LIST;
    EACH_ITEM (parent, golem->parents)
        value_push(arena, &parents, identity(arena, value_text(*parent, "uid"), record_genes(*parent)));
    value_add(arena, &ancestor, "parents", parents);
    return ancestor;
}

Value record_pack(Arena *arena, const Golem *golem)
{
    Value packed = identity(arena, golem->uid, golem->genes);
    value_add(arena, &packed, "version", v_int(RECORD_VERSION));
    value_add(arena, &packed, "parents", golem->parents.count ? golem->parents : V_EMPTY_LIST);
    value_add(arena, &packed, "origin", v_text(golem->origin));
    value_add(arena, &packed, "created_ms", v_int(golem->created_ms));
    value_add(arena, &packed, "cooldown_until_ms", v_int(golem->cooldown_until_ms));
    if (golem->seed)
        value_add(arena, &packed, "seed", v_text(golem->seed));
    return packed;
}

static Golem read_packed(Value packed)
{
    return (Golem){.uid = value_text(packed, "uid"),
                   .genes = record_genes(packed),
                   .origin = value_text(packed, "origin"),
                   .seed = value_text(packed, "seed"),
                   .parents = value_get(packed, "parents"),
                   .created_ms = value_int(packed, "created_ms"),
                   .cooldown_until_ms = value_int(packed, "cooldown_until_ms")};
}

Status record_unpack(Arena *arena, Value packed, Golem *golem)
{
    Status status = schema_check_fields(arena, PACKED, "the golem", &packed);
    if (status.error)
        return refusal(arena, "bad_golem", "%s", status.error->message);
    *golem = read_packed(packed);
    return OK;
}

Value record_store(Arena *arena, const Golem *golem)
{
    const Place *place = &golem->place;
    return value_keep(arena, V_MAP({"golem", record_pack(arena, golem)}, {"place", v_text(PLACE_IDS[place->kind])},
                                   {"pedestal", v_int(place->pedestal)}, {"thief", v_text(place->thief)},
                                   {"token", v_text(place->token)}, {"favourite", v_bool(golem->favourite)}));
}

static PlaceKind place_kind(Value data)
{
    PlaceKind kind = 0;
    while (kind < PLACE_KINDS && !text_equal(PLACE_IDS[kind], value_text(data, "place")))
        kind++;
    return kind;
}

Golem record_load(const Unique *unique)
{
    Value data = unique->data;
    Golem golem = read_packed(value_get(data, "golem"));
    golem.owner = unique->owner;
    golem.place = (Place){.kind = place_kind(data),
                          .pedestal = value_int(data, "pedestal"),
                          .thief = value_text(data, "thief"),
                          .token = value_text(data, "token")};
    golem.favourite = value_bool(data, "favourite");
    return golem;
}

Status record_check(Arena *arena, Value data)
{
    if (place_kind(data) == PLACE_KINDS)
        return fail(arena, "corrupt", "is in no place");
    return record_unpack(arena, value_get(data, "golem"), &(Golem){0});
}
