/* Where everything in the quarry stands. It is the same in each instance. Zones, bases and pedestals count from 1. */
#pragma once

#include "game/golem/rules/rules.h"

enum { QUARRY_SIZE = 48, BASES = 8, ROCKS_PER_ZONE = 12, ROCKS = ZONES * ROCKS_PER_ZONE };

typedef struct Plot {
    int64_t x, y, width, height;
} Plot;

Plot layout_gate(void);
Plot layout_zone(int64_t zone);
Plot layout_base(int64_t base);
/* Where a thief is home. The edge of a base would be one step from the next base's pedestals. */
Plot layout_doormat(int64_t base);
Plot layout_pedestal(int64_t base, int64_t pedestal);
/* Rocks count from 0. */
Plot layout_rock(int64_t rock);
int64_t layout_zone_of(int64_t rock);

bool plot_has(Plot plot, double x, double y);
/* Whether a tile is in the quarry, and outside every zone and base and the gate. */
bool layout_is_open(int64_t x, int64_t y);
