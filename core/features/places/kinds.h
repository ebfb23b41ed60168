/* Kinds of place, as `gm.place` defines them. A room holds only its kind's name, so a reload changes what it is. */
#pragma once

#include "features/places/layout.h"

typedef struct PlaceKind {
    const char *name;
    Mod *mod;
    Value options; /* as gm.place's, with its callbacks, but without the map */
    Layout layout;
    const Schema *fields;
    double speed, reach;
    const char *fingerprint; /* of all that its clients are told */
} PlaceKind;

extern const Function PLACE_KIND_FUNCTIONS[];

/* NULL if no mod defines it. */
const PlaceKind *place_kind(const Version *version, const char *name);
/* Runs the callback of that name, if it has one, within this transaction. `args` is a list. */
Status place_call(Call *call, const PlaceKind *kind, const char *callback, Value args);
/* Checks the actors that tiles name, once every mod has loaded. */
Status place_kinds_link(Call *call);
