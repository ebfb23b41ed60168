#include "game/colony/sim/terrain.h"

#include "game/colony/sim/ways.h"

enum {
    CENTRE = COLONY_SIZE / 2 - 1,
    CLEARING = 6, /* tiles from the centre that stay free to build on */
    GROVE_NODES = 12,
    GROVE_SPREAD = 4,
    TRIES_PER_NODE = 20,
};

static int32_t between(Rng *rng, int32_t low, int32_t high)
{
    return low + (int32_t)rng_below(rng, (uint64_t)(high - low) + 1);
}

/* Two dice, so that a grove thins out towards its edge. */
static int32_t near(Rng *rng, int32_t middle)
{
    int32_t first = between(rng, 0, GROVE_SPREAD);
    return middle + first - between(rng, 0, GROVE_SPREAD);
}

static bool plant(Colony *colony, int32_t kind, int32_t x, int32_t y)
{
    bool in_clearing = abs(x - CENTRE) <= CLEARING && abs(y - CENTRE) <= CLEARING;
    if (in_clearing || colony->node_count == MAX_NODES || !colony_is_free(colony, (Area){x, y, 1, 1}) ||
        has_road(colony, tile_of(x, y)))
        return false;
    tile_set_put(&colony->ways.ground->planted, tile_of(x, y), true);
    colony->nodes[colony->node_count++] =
        (Node){.kind = (uint8_t)kind, .x = (uint8_t)x, .y = (uint8_t)y, .left = colony->rules->nodes[kind].harvests};
    return true;
}

/* Each kind's first grove touches the clearing, so that nothing starts far away. */
static Area grove_site(Rng *rng, bool first)
{
    int32_t x = first ? between(rng, CENTRE - CLEARING, CENTRE + CLEARING) : between(rng, 0, COLONY_SIZE - 1);
    int32_t y = first ? CENTRE + (between(rng, 0, 1) ? 1 : -1) * (CLEARING + 2) : between(rng, 0, COLONY_SIZE - 1);
    return between(rng, 0, 1) ? (Area){x, y} : (Area){y, x};
}

/* That far out or a little more, clear of the map's edge. */
static Area far_site(Rng *rng, int32_t distance)
{
    for (;;) {
        Area site = {between(rng, GROVE_SPREAD, COLONY_SIZE - 1 - GROVE_SPREAD)};
        site.y = between(rng, GROVE_SPREAD, COLONY_SIZE - 1 - GROVE_SPREAD);
        int32_t gap = ways_square_gap(tile_of(site.x, site.y), tile_of(CENTRE, CENTRE));
        if (gap >= distance * distance && gap <= (distance + GROVE_SPREAD) * (distance + GROVE_SPREAD))
            return site;
    }
}

static void scatter(Colony *colony, Rng *rng, int32_t kind, int64_t count, int32_t distance)
{
    Area grove = {0};
    for (int64_t tries = 0, planted = 0; planted < count && tries < count * TRIES_PER_NODE; tries++) {
        if (tries % GROVE_NODES == 0)
            grove = distance ? far_site(rng, distance) : grove_site(rng, planted < GROVE_NODES / 2);
        int32_t x = near(rng, grove.x), y = near(rng, grove.y);
        planted += plant(colony, kind, x, y);
    }
}

void terrain_plant_missing(Colony *colony, Value nodes)
{
    uint32_t planted = 0;
    for (const Node *node = colony->nodes; node < colony->nodes + colony->node_count; node++)
        planted |= UINT32_C(1) << node->kind;
    EACH_ENTRY (rule, nodes) {
        int32_t kind = rules_node_kind(colony->rules, rule->key);
        Rng rng = {(uint64_t)colony->seed + ((uint64_t)(kind + 1) << 56)};
        if (!(planted >> kind & 1))
            scatter(colony, &rng, kind, value_int(rule->value, "count"),
                    (int32_t)MIN(value_int(rule->value, "distance"), MAX_NODE_DISTANCE));
    }
}

void terrain_generate(Colony *colony, Value counts)
{
    int32_t mill = rules_building_kind(colony->rules, MILL);
    const BuildingKind *kind = &colony->rules->buildings[mill];
    colony->buildings[0] = (Building){true,
                                      false,
                                      (uint8_t)mill,
                                      (uint8_t)(CENTRE - kind->width / 2),
                                      (uint8_t)(CENTRE - kind->height / 2),
                                      (uint8_t)kind->width,
                                      (uint8_t)kind->height};
    colony->building_slots = 1;
    ways_index(colony);
    for (int32_t slot = 0; slot < colony->rules->node_kind_count; slot++)
        scatter(colony, &colony->rng, slot, value_int(counts, colony->rules->nodes[slot].id), 0);
}
