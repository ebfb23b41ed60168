/* All that a client is shown of a colony's simulation when it arrives. Members tend to come together, above all after a
 * restart, so the latest few are kept, encoded. */
#pragma once

#include "game/colony/sim/state.h"
#include "kernel/call.h"

enum { WHOLE_VIEWS_KEPT = 4 };

/* A colony's count of inputs and its tick say what state it is in. */
typedef struct WholeView {
    char colony[ID_SIZE];
    int64_t inputs, tick;
    Arena arena;
    Value fields;
} WholeView;

/* Zeroed, it is empty. */
typedef struct WholeViews {
    WholeView kept[WHOLE_VIEWS_KEPT];
    size_t count; /* that have ever been kept */
} WholeViews;

/* Each field of `colony.changed`, as from json_ready. Valid until the transaction commits. */
Value view_whole(Call *call, WholeViews *views, const char *id, const Colony *colony);
void whole_views_free(WholeViews *views);
