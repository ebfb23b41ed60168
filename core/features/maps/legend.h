/* Flattens a Tiled map's layers into cells and a legend. */
#pragma once

#include "features/maps/patches.h"
#include "features/maps/tilesets.h"

/* `patches` go from the bottom up, and each of their tiles lies within the map's width and height. */
Status legend_build(const Tmx *tmx, const Tilesets *tilesets, const Patch *patches, TileMap *map);
