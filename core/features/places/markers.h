/* What a map has put in particular spots, whether by a tile or by a Tiled object: spawns, actors and markers. */
#pragma once

#include "features/places/instance.h"

/* The tiles that have this setting and then the objects, each with its `x` and `y`. Every object counts as a marker. */
Value markers_with(Arena *arena, const Room *room, const PlaceKind *kind, const char *setting);
/* Open ground where a newcomer starts. They take the spawns in turn. */
Point markers_spawn_point(Call *call, const Room *room, const PlaceKind *kind);
/* Spawns the map's actors: all of them, or only those that are not stored. */
Status markers_spawn_actors(Call *call, Room *room, const PlaceKind *kind, bool all);
