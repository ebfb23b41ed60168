/* What the actors' system remembers about each player in a room, from one step to the next. */
#pragma once

#include "features/actors/actor.h"
#include "session/session.h"

typedef struct Contact {
    char actor[ID_SIZE];
    uint8_t kinds; /* senses.c's bits */
} Contact;

typedef struct Viewer {
    uint64_t visit; /* the rest is about this one */

    /* For replication.c. A zeroed view has been told nothing. */
    View view;
    char locale[sizeof((Session *)NULL)->locale];

    /* For senses.c. */
    bool sensed;
    Point at;
    uint64_t leap;
    Contact *contacts;
    size_t contact_count;
    uint64_t zones;

    /* For edges.c: the zones that mods have heard them enter, and not yet leave. */
    uint64_t heard_zones;
} Viewer;

/* It starts afresh with each visit. */
Viewer *viewer_of(Avatar *avatar);
/* A RoomHooks function. */
void viewer_free(Avatar *avatar);
