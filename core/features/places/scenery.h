/* What a place's tiles are, and its sky. The server acts on a tile's `solid`, `low`, `spawn`, `zone`, `marker` and
 * `actor`, and passes the rest on to clients. */
#pragma once

#include "kernel/host.h"

extern const Schema TILE_FIELDS[], SKY_FIELDS[];

#define SKY SCHEMA_RECORD, .fields = SKY_FIELDS, .type_name = "Sky"
