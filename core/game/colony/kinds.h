/* The kinds of resource, node, building, trait, goblin and caravan, from the config and from mods. */
#pragma once

#include "game/colony/sim/state.h"
#include "kernel/host.h"

/* The kinds of Definition. Each is also the config's key for them, and their group in locales. */
#define RESOURCES "resources"
#define NODES "nodes"
#define BUILDINGS "buildings"
#define TRAITS "traits" /* with the quirks, which have a `when` */
#define GOBLINS "goblins"
#define CARAVANS "caravans"
/* Only mods define these. */
#define VISITOR_QUESTS "visitor_quests"

Value colony_config(const Version *version);
/* Defines one; `call->data` is which of the above. For Lua. */
Status kinds_define(Call *call);
/* The system's `configure`. */
Status kinds_configure(Call *call);

static inline bool is_quirk(const Definition *trait)
{
    return trait && value_has(trait->data, "when");
}

/* A copy of `{type, …}`, with `custom` if a mod defines that type, as the simulation takes it. */
Value kinds_quest(const Call *call, Value quest);

/* Its "name" or "about", as a Text. A kind that is gone is named by its id. */
Value kinds_words(Call *call, const char *group, const char *id, const char *field);
/* `{id, name, about, quirk}`, and a list of those. */
Value kinds_trait(Call *call, const char *id);
Value kinds_traits_of(Call *call, const Person *person);
/* The first level at which a colony can gather it, make it, or be paid in it. */
int64_t kinds_resource_level(const Version *version, const char *id);
