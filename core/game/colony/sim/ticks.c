#include "game/colony/sim/ticks.h"

void colony_step(Colony *colony)
{
    colony->tick++;
    for (Node *node = colony->nodes; node < colony->nodes + colony->node_count; node++) {
        if (node->left || node->back_at > colony->tick)
            continue;
        node->left = colony->node_kinds[node->kind].harvests;
        node->back_at = 0;
    }
}

int64_t colony_next_due(const Colony *colony)
{
    int64_t due = INT64_MAX;
    for (const Node *node = colony->nodes; node < colony->nodes + colony->node_count; node++)
        if (!node->left)
            due = MIN(due, node->back_at);
    return MAX(due, colony->tick + 1);
}

void colony_skip_to(Colony *colony, int64_t tick)
{
    for (int64_t due; (due = colony_next_due(colony)) <= tick; colony_step(colony))
        colony->tick = due - 1;
    colony->tick = MAX(colony->tick, tick);
}
