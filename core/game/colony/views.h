/* What clients and scripts are shown of a colony. Results borrow its ids. */
#pragma once

#include "game/colony/sim/state.h"

/* A resource that is no longer defined is shown while there is some. */
Value view_stock(Arena *arena, const Colony *colony);
Value view_buildings(Arena *arena, const Colony *colony);
/* Those that differ from `before`, or all if that is NULL. */
Value view_nodes(Arena *arena, const Colony *colony, const Colony *before);
/* The data of `colony.changed`. */
Value view_changes(Arena *arena, const Colony *colony, const Colony *before);

/* The node with this id, or NULL. */
const Node *view_find_node(const Colony *colony, const char *id);
