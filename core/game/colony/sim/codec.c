#include "game/colony/sim/codec.h"

#include "base/json.h"
#include "base/text.h"

/* Each table of the state is one flat list, with a fixed number of values for each row. One walk over the fields
 * serves both directions, so the two cannot drift apart. */
typedef struct Codec {
    Arena *arena;
    bool reading, broken;
    Value record, list;
    const char *name;
    uint32_t next;
} Codec;

static int64_t number(Codec *codec, int64_t value, int64_t low, int64_t high)
{
    if (!codec->reading) {
        value_push(codec->arena, &codec->list, v_int(value));
        return value;
    }
    Value read = value_at(codec->list, codec->next++);
    bool fits = read.type == VALUE_INT && read.integer >= low && read.integer <= high;
    codec->broken |= !fits;
    return fits ? read.integer : low;
}

/* When encoding, this stores nothing. */
#define NUMBER(field, low, high)                                                                                       \
    do {                                                                                                               \
        int64_t coded = number(codec, field, low, high);                                                               \
        if (codec->reading)                                                                                            \
            (field) = (__typeof__(field))coded;                                                                        \
    } while (0)

static void id(Codec *codec, char field[KIND_SIZE])
{
    if (!codec->reading) {
        value_push(codec->arena, &codec->list, v_text(field));
        return;
    }
    Value read = value_at(codec->list, codec->next++);
    codec->broken |= read.type != VALUE_TEXT || read.count >= KIND_SIZE;
    text_store(field, KIND_SIZE, codec->broken ? "" : read.text);
}

static void code_counts(Codec *codec, Colony *colony)
{
    uint32_t rng_high = (uint32_t)(colony->rng.state >> 32), rng_low = (uint32_t)colony->rng.state;
    NUMBER(colony->seed, 0, VALUE_INT_MAX);
    NUMBER(colony->tick, 0, VALUE_INT_MAX);
    NUMBER(colony->inputs, 0, VALUE_INT_MAX);
    NUMBER(rng_high, 0, UINT32_MAX);
    NUMBER(rng_low, 0, UINT32_MAX);
    if (codec->reading)
        colony->rng.state = (uint64_t)rng_high << 32 | rng_low;
    NUMBER(colony->resource_count, 0, MAX_RESOURCES);
    NUMBER(colony->node_kind_count, 0, MAX_NODE_KINDS);
    NUMBER(colony->building_kind_count, 0, MAX_BUILDING_KINDS);
    NUMBER(colony->node_count, 0, MAX_NODES);
    NUMBER(colony->building_count, 0, MAX_BUILDINGS);
}

static void code_resources(Codec *codec, Colony *colony)
{
    for (Resource *each = colony->resources; each < colony->resources + colony->resource_count; each++) {
        id(codec, each->id);
        NUMBER(each->defined, 0, 1);
        NUMBER(each->stock, 0, MAX_STOCK);
    }
}

static void code_node_kinds(Codec *codec, Colony *colony)
{
    for (NodeKind *kind = colony->node_kinds; kind < colony->node_kinds + colony->node_kind_count; kind++) {
        id(codec, kind->id);
        NUMBER(kind->defined, 0, 1);
        NUMBER(kind->resource, 0, colony->resource_count - 1);
        NUMBER(kind->amount, 1, MAX_STOCK);
        NUMBER(kind->harvests, 1, INT32_MAX);
        NUMBER(kind->respawn_ticks, 1, INT32_MAX);
    }
}

static void code_building_kinds(Codec *codec, Colony *colony)
{
    for (int32_t slot = 0; slot < colony->building_kind_count; slot++) {
        BuildingKind *kind = &colony->building_kinds[slot];
        id(codec, kind->id);
        NUMBER(kind->placeable, 0, 1);
        NUMBER(kind->width, 1, COLONY_SIZE);
        NUMBER(kind->height, 1, COLONY_SIZE);
        for (int32_t i = 0; i < colony->resource_count; i++)
            NUMBER(kind->cost[i], 0, MAX_STOCK);
    }
}

static void code_nodes(Codec *codec, Colony *colony)
{
    for (Node *node = colony->nodes; node < colony->nodes + colony->node_count; node++) {
        NUMBER(node->kind, 0, colony->node_kind_count - 1);
        NUMBER(node->x, 0, COLONY_SIZE - 1);
        NUMBER(node->y, 0, COLONY_SIZE - 1);
        NUMBER(node->left, 0, INT32_MAX);
        NUMBER(node->back_at, 0, VALUE_INT_MAX);
    }
}

static void code_buildings(Codec *codec, Colony *colony)
{
    for (Building *each = colony->buildings; each < colony->buildings + colony->building_count; each++) {
        NUMBER(each->kind, 0, colony->building_kind_count - 1);
        NUMBER(each->x, 0, COLONY_SIZE - 1);
        NUMBER(each->y, 0, COLONY_SIZE - 1);
        NUMBER(each->width, 1, COLONY_SIZE - each->x);
        NUMBER(each->height, 1, COLONY_SIZE - each->y);
    }
}

static void code(Codec *codec, Colony *colony)
{
    static const struct {
        const char *name;
        void (*code)(Codec *codec, Colony *colony);
    } PARTS[] = {{"counts", code_counts},         {"resources", code_resources},
                 {"node_kinds", code_node_kinds}, {"building_kinds", code_building_kinds},
                 {"nodes", code_nodes},           {"buildings", code_buildings}};
    for (size_t i = 0; i < COUNT_OF(PARTS) && !codec->broken; i++) {
        codec->name = PARTS[i].name;
        codec->list = codec->reading ? value_get(codec->record, codec->name) : V_EMPTY_LIST;
        codec->next = 0;
        PARTS[i].code(codec, colony);
        if (codec->reading)
            codec->broken |= codec->next != codec->list.count;
        else
            value_add(codec->arena, &codec->record, codec->name, codec->list);
    }
}

Value colony_encode(Arena *arena, const Colony *colony)
{
    Codec codec = {arena, .record = V_EMPTY_MAP};
    code(&codec, (Colony *)colony);
    return codec.record;
}

Status colony_decode(Arena *arena, Value record, Colony *colony)
{
    Codec codec = {arena, .reading = true, .record = record};
    code(&codec, colony);
    return codec.broken ? fail(arena, "corrupt", "a stored colony's %s cannot be read", codec.name) : OK;
}

const char *colony_hash(Arena *arena, const Colony *colony)
{
    SCRATCH(scratch);
    Value json = json_encode(&scratch, colony_encode(&scratch, colony));
    return id_of(arena, json.text, json.count);
}
