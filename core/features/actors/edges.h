/* Edges: what a step has noticed, such as an arrival, waiting to be told to a mod. A step runs no script while it moves
 * things. It queues these, and each is then a transaction of its own. */
#pragma once

#include "features/actors/actor.h"

enum { ROOM_MAX_EDGES = 20000 };

typedef enum EdgeType {
    EDGE_CALLBACK, /* one of the actor's */
    EDGE_TIMER,    /* its timer is due, whether or not it has a callback for that */
    EDGE_LANDED,   /* a callback after which the actor is removed, as a projectile is */
    EDGE_EXPIRED,  /* it is removed */
    EDGE_ZONE,     /* of a player, with ON_ZONE_ENTERED or ON_ZONE_LEFT */
} EdgeType;

typedef struct Edge {
    EdgeType type;
    ActorCallback callback;
    char actor[ID_SIZE];
    int zone; /* its bit, for the two callbacks that have one */
    Target other;
    uint32_t order_number;
    uint64_t queued_turn;
    STAILQ_ENTRY(Edge) link;
} Edge;

/* A callback that the actor's kind lacks is not queued. `actor` is NULL for EDGE_ZONE. Returns whether it was. */
bool edge_queue(ActorSet *set, const Actor *actor, Edge edge);
/* Runs them for a few milliseconds. Those of a mod that has had its share of time wait. */
void edges_run(ActorSet *set);
void edges_free(ActorSet *set);

/* Runs one of its callbacks, if it has it, within this transaction. `more` lists the arguments after the actor. */
Status actor_call(Call *call, const Actor *actor, ActorCallback callback, Value more);
Status actor_remove(Call *call, Actor *actor);
