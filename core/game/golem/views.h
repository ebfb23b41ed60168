/* What scripts and clients may know of a golem: never its seed or its price anchor. */
#pragma once

#include "game/golem/record.h"
#include "game/golem/rules/worth.h"
#include "kernel/host.h"

extern const Class GOLEM_CLASSES[];
extern const Event GOLEM_EVENTS[];

/* Fits FIGURE_FIELDS. */
Value views_figure(const Call *call, const Genes *genes);
/* A Golem in Lua. It may be one from record_unpack, with no owner. */
Value views_golem(const Call *call, const Golem *golem);
/* A golem's `parents` as a list of Ancestors. */
Value views_ancestors(const Call *call, Value parents);
/* What `golem.list` and `player.show` say of it. */
Value views_line(const Call *call, const Golem *golem);
/* A Dex's `seen` or `produced`, with a list of rarities for each species. */
Value views_cells(Arena *arena, Value cells);
