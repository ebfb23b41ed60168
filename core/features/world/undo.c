#include "features/world/undo.h"

#include "session/mentions.h"

static const Table IN_MEMORY = {.name = "in memory", .version = 1};

typedef struct Kept {
    void *memory;
    const void *bytes;
    size_t size;
} Kept;

static void put_back(void *data)
{
    const Kept *kept = data;
    memcpy(kept->memory, kept->bytes, kept->size);
}

void undo_keep(Call *call, void *memory, size_t size)
{
    Kept *kept = ARENA_NEW(call->arena, Kept);
    *kept = (Kept){.memory = memory, .bytes = arena_copy(call->arena, memory, size), .size = size};
    tx_on_rollback(call->tx, put_back, kept);
}

Value packed_read(Arena *arena, Packed packed)
{
    Value value = V_EMPTY_MAP;
    if (packed.bytes)
        MUST(record_decode(arena, &IN_MEMORY, packed.bytes, packed.size, &value));
    return value;
}

Packed packed_new(Arena *arena, Value value)
{
    if (!value.count)
        return (Packed){0};
    Value encoded = record_encode(arena, &IN_MEMORY, mentions_to_ids(arena, value));
    return (Packed){.bytes = memory_copy(encoded.text, encoded.count), .size = encoded.count};
}

void packed_replace(Call *call, Packed *packed, Value value)
{
    UNDO_KEEP(call, *packed);
    tx_on_commit(call->tx, free, packed->bytes);
    *packed = packed_new(call->arena, value);
    tx_on_rollback(call->tx, free, packed->bytes);
}

Value value_merge(Arena *arena, Value map, Value changes, Value removed)
{
    Value merged = V_EMPTY_MAP;
    EACH_ENTRY (entry, map)
        if (!value_lists(removed, entry->key))
            value_add(arena, &merged, entry->key, entry->value);
    EACH_ENTRY (entry, changes)
        value_set(arena, &merged, entry->key, entry->value);
    return merged;
}
