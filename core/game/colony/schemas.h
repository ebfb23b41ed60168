/* The shape of config/colony.lua. Mods define resources, buildings and traits with the same fields. */
#pragma once

#include "base/schema.h"

extern const Schema COLONY_CONFIG, RESOURCE_FIELDS[], BUILDING_FIELDS[], TRAIT_FIELDS[];
