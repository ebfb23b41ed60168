/* Species and recipes, from the config and from mods, and the rules that they make together. */
#pragma once

#include "game/golem/rules/rules.h"
#include "kernel/host.h"

/* Items. A pass has its effect while the player holds it, so `grant` and `take` give and end one. */
#define DUST "dust"
#define HUNTERS_LUCK "hunters_luck"
#define BREEDERS_CREST "breeders_crest"
#define INSTANT_HATCH "instant_hatch"

extern const Function CONTENT_FUNCTIONS[];

/* NULL only in a version that has problems. */
const GolemRules *golem_rules(const Version *version);

/* These fit SCHEMA_WORDS. */
Value content_species_name(const Call *call, const char *species);
Value content_rarity_name(const Call *call, int64_t rarity);
/* The name of its look, which is secret if the species is. */
const char *content_look(const Call *call, const char *species);
/* Its row of the config. */
Value content_rarity(const Version *version, int64_t rarity);

/* While a version is linked. If there is none, this reports that at `where` and gives NULL. */
const Definition *content_check_species(Call *call, const char *where, const char *id);

Status content_configure(Call *call);
/* Makes the rules, unless the config is broken. */
Status content_link(Call *call);
Status content_catalog(Call *call);
