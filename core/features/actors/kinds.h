/* Kinds of actor, as `gm.actor` defines them. An actor holds only its kind's name, so a reload changes what it does. */
#pragma once

#include "kernel/host.h"

enum { ACTOR_MAX_SIZE = 8, ACTOR_MAX_NEAR_TILES = 16, ACTOR_MAX_RADIUS = 4 };
#define ACTOR_MAX_HEALTH 1e15

typedef enum ActorCallback {
    ON_SPAWN,
    ON_ARRIVED,
    ON_BLOCKED,
    ON_NEAR,
    ON_FAR,
    ON_TOUCH,
    ON_HIT,
    ON_ZONE_ENTERED,
    ON_ZONE_LEFT,
    ON_HURT,
    ON_DIED,
    ON_TIMER,
    CALLBACK_COUNT,
} ActorCallback;

/* "on_spawn" and so on. */
extern const char *const ACTOR_CALLBACK_NAMES[CALLBACK_COUNT];

typedef struct ActorKind {
    const char *name;
    Mod *mod;
    const Definition *definition;
    const Schema *fields; /* a record */
    Value shown;          /* its defaults: see show.h */
    double radius, near;
    int size;
    int64_t health;
    bool remains, stored, is_prop;
    const ScriptFunction *callbacks[CALLBACK_COUNT];
} ActorKind;

extern const Function ACTOR_KIND_FUNCTIONS[];

/* NULL if no mod defines it. */
const ActorKind *actor_kind(const Version *version, const char *name);
/* The same, where that is a script's mistake. */
Status actor_kind_require(Call *call, const char *name, const ActorKind **kind);
/* While a version is built. `options` are as gm.actor's, and its look is named after `look_group`. */
Status actor_kind_define(Call *call, const char *name, Value options, const char *look_group, ActorKind **kind);
Status actor_kinds_catalog(Call *call);
