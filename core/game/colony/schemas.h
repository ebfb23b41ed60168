/* The shape of config/colony.lua. Mods define kinds with the same fields. */
#pragma once

#include "base/schema.h"

extern const Schema COLONY_CONFIG, RESOURCE_FIELDS[], BUILDING_FIELDS[], TRAIT_FIELDS[], QUIRK_FIELDS[], NODE_FIELDS[],
    GOBLIN_FIELDS[], CARAVAN_FIELDS[];

/* Of the shipped config's content; see edition.h. */
enum { EDITION = 2 };
