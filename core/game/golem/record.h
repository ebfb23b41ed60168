/* A golem, and how it is written. Each is a unique item in the ledger, whose data is the record and the place. */
#pragma once

#include "game/golem/rules/rules.h"

typedef enum PlaceKind { IN_WALLET, MOUNTED, LISTED, IN_ESCROW, CARRYING, STOLEN_OUT, PLACE_KINDS } PlaceKind;

/* Ends in NULL. */
extern const char *const PLACE_IDS[PLACE_KINDS + 1];

typedef struct Place {
    PlaceKind kind;
    int64_t pedestal;  /* from 1: where it is MOUNTED, or goes back to when STOLEN_OUT */
    const char *thief; /* who has it, when STOLEN_OUT */
    const char *token; /* of the operation that has it LISTED or IN_ESCROW */
} Place;

typedef struct Golem {
    const char *uid;
    Genes genes;
    const char *origin; /* "mine", "breed", "legacy" or "grant" */
    const char *seed;   /* what it was rolled from, if it was. Never for a client or a script */
    Value parents;      /* none, or two results of record_ancestor */
    int64_t created_ms, cooldown_until_ms;

    /* These stay behind when it changes hands. */
    const char *owner;
    Place place;
    bool favourite;
} Golem;

/* All that travels with it, the seed included, as plain data that JSON can hold. */
Value record_pack(Arena *arena, const Golem *golem);
/* Checks every field, since it may come from another server. Refuses with `bad_golem`. It has no owner yet. */
Status record_unpack(Arena *arena, Value packed, Golem *golem);

/* The ledger's data for it, and back. */
Value record_store(Arena *arena, const Golem *golem);
Golem record_load(const Unique *unique);
/* Checks the ledger's data as record_unpack does. */
Status record_check(Arena *arena, Value data);

/* What a child keeps of this parent: `{uid, species, rarity, float, generation, mutations, parents}`, where the parents
 * have none in turn. */
Value record_ancestor(Arena *arena, const Golem *golem);
/* As those list them. */
Value record_mutations(Arena *arena, const Genes *genes);
/* From a packed golem or an ancestor. */
Genes record_genes(Value fields);
