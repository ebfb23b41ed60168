/* The state of one room of a place, and the rows that keep it if it is stored. */
#pragma once

#include "features/places/kinds.h"
#include "features/places/places.h"
#include "features/places/terrain.h"
#include "features/world/undo.h"

/* Of all the places in memory together. A tile takes four bytes. */
enum { PLACES_MAX_ROOMS = 20000, PLACES_MAX_TILES = 64 << 20 };

extern const Table PLACE_ROOMS, PLACE_MAPS, PLACE_TILES;

/* The system's state. */
typedef struct Places {
    size_t rooms, tiles;
} Places;

typedef struct Instance {
    Places *all;
    Terrain *terrain;
    char fingerprint[ID_SIZE]; /* of the kind that the terrain was built from */
    Names tile_names, zone_names;
    Packed details; /* {fields, sky} */
    char *key;
    bool shared;  /* it was opened without a key, and anyone may be sent to it */
    bool awake;   /* its kind has heard on_load */
    bool visited; /* `room.entered` has been delivered for it */
    int64_t opened_ms;
} Instance;

static inline Instance *instance_of(const Room *room)
{
    return room->state;
}

/* Refuses with `too_many_rooms` if that many more would be too many. */
Status places_check_space(Call *call, size_t rooms, size_t tiles);

/* One of its details, or null. */
Value instance_detail(Arena *arena, const Room *room, const char *name);
Status instance_set_detail(Call *call, Room *room, const char *name, Value value);
/* Writes its own row, if it is stored. */
Status instance_store(Call *call, const Room *room);
Status instance_drop_rows(Call *call, const Room *room);

/* Gives it its kind's map, with all that scripts have set, whether that is in memory or in the store. */
Status instance_build_terrain(Call *call, Room *room, const PlaceKind *kind);
/* Gives it a map of its own from rows of text, in place of all that it had. */
Status instance_set_map(Call *call, Room *room, const PlaceKind *kind, Value rows);
Status instance_set_tile(Call *call, Room *room, const PlaceKind *kind, int x, int y, const char *name);
void instance_release(Room *room);
