/* A colony's state: flat, and integers alone. Everything in this folder is pure: no store, no clock, no Lua.
 *
 * The state holds the rules in force. Kinds keep their slot for good, so stock and buildings whose definition has
 * gone stay where they are, inert, until it returns. */
#pragma once

#include "base/rng.h"
#include "base/value.h"

enum {
    COLONY_SIZE = 64,
    MAX_RESOURCES = 32,
    MAX_NODE_KINDS = 16,
    MAX_BUILDING_KINDS = 64,
    MAX_NODES = 600,
    MAX_BUILDINGS = 1024,
    MAX_STOCK = 1000000000,
    KIND_SIZE = 33,
};

#define MILL "mill"

typedef struct Resource {
    char id[KIND_SIZE];
    bool defined;
    int32_t stock;
} Resource;

typedef struct NodeKind {
    char id[KIND_SIZE];
    bool defined;
    int32_t resource; /* a slot */
    int32_t amount, harvests, respawn_ticks;
} NodeKind;

typedef struct BuildingKind {
    char id[KIND_SIZE];
    bool placeable;
    int32_t width, height;
    int32_t cost[MAX_RESOURCES];
} BuildingKind;

/* Tiles. */
typedef struct Area {
    int32_t x, y, width, height;
} Area;

typedef struct Node {
    uint8_t kind, x, y;
    int32_t left;    /* harvests */
    int64_t back_at; /* a tick, while none are left */
} Node;

typedef struct Building {
    uint8_t kind, x, y, width, height; /* it keeps the footprint that it was built with */
} Building;

typedef struct Colony {
    int64_t seed, tick;
    int64_t inputs; /* how many have been applied */
    Rng rng;
    int32_t resource_count, node_kind_count, building_kind_count, node_count, building_count;
    Resource resources[MAX_RESOURCES];
    NodeKind node_kinds[MAX_NODE_KINDS];
    BuildingKind building_kinds[MAX_BUILDING_KINDS];
    Node nodes[MAX_NODES];
    Building buildings[MAX_BUILDINGS];
} Colony;

/* Each gives a slot, or -1. */
int32_t colony_resource(const Colony *colony, const char *id);
int32_t colony_node_kind(const Colony *colony, const char *id);
int32_t colony_building_kind(const Colony *colony, const char *id);

bool area_is_on_map(Area area);
/* The first that covers any of the area, or NULL. */
const Node *colony_node_in(const Colony *colony, Area area);
const Building *colony_building_in(const Colony *colony, Area area);
bool colony_is_free(const Colony *colony, Area area);
