#include "base/value.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>

/* Nearly every map is this small, and then sorting by insertion beats a call to qsort. */
enum { FEW_ENTRIES = 12 };

Value v_number(double number)
{
    if (number == floor(number) && fabs(number) <= (double)VALUE_INT_MAX)
        return v_int((int64_t)number);
    return (Value){VALUE_REAL, .real = number};
}

Value value_get(Value map, const char *key)
{
    EACH_ENTRY (entry, map)
        if (text_equal(entry->key, key))
            return entry->value;
    return V_NULL;
}

Value value_at(Value list, size_t index)
{
    return list.type == VALUE_LIST && index < list.count ? list.items[index] : V_NULL;
}

bool value_has(Value map, const char *key)
{
    return value_get(map, key).type != VALUE_NULL;
}

bool value_bool(Value map, const char *key)
{
    Value value = value_get(map, key);
    return value.type == VALUE_BOOL && value.boolean;
}

int64_t value_int(Value map, const char *key)
{
    return value_as_int(value_get(map, key));
}

double value_number(Value map, const char *key)
{
    return value_as_number(value_get(map, key));
}

const char *value_text(Value map, const char *key)
{
    return value_as_text(value_get(map, key));
}

bool value_lists(Value list, const char *text)
{
    EACH_ITEM (item, list)
        if (text_equal(value_as_text(*item), text))
            return true;
    return false;
}

/* Returns the container's array, writable and with room for one more element. */
static void *make_room(Arena *arena, Value *container, size_t element_size)
{
    if (!container->capacity_log2 || container->count >> container->capacity_log2) {
        container->capacity_log2 = 2;
        while ((size_t)container->count >> container->capacity_log2)
            container->capacity_log2++;
        char *grown = arena_take(arena, element_size << container->capacity_log2);
        if (container->count)
            memcpy(grown, container->text, container->count * element_size);
        container->text = grown;
    }
    return (void *)container->text;
}

void value_push(Arena *arena, Value *list, Value item)
{
    ASSERT(list->type == VALUE_LIST);
    Value *items = make_room(arena, list, sizeof(Value));
    items[list->count++] = item;
}

void value_add(Arena *arena, Value *map, const char *key, Value value)
{
    ASSERT(map->type == VALUE_MAP);
    Entry *entries = make_room(arena, map, sizeof(Entry));
    entries[map->count++] = (Entry){key, value};
}

void value_add_all(Arena *arena, Value *map, Value more)
{
    EACH_ENTRY (entry, more)
        value_add(arena, map, entry->key, entry->value);
}

void value_set(Arena *arena, Value *map, const char *key, Value value)
{
    ASSERT(map->type == VALUE_MAP);
    Entry *entries = make_room(arena, map, sizeof(Entry));
    uint32_t at = 0;
    while (at < map->count && !text_equal(entries[at].key, key))
        at++;
    entries[at] = (Entry){key, value};
    map->count = MAX(map->count, at + 1);
}

static int compare_keys(const void *a, const void *b)
{
    const char *first = ((const Entry *)a)->key, *second = ((const Entry *)b)->key;
    return *first != *second ? (unsigned char)*first - (unsigned char)*second : strcmp(first, second);
}

void value_sort(Value *map)
{
    if (map->count < 2)
        return;
    ASSERT(map->type == VALUE_MAP && map->capacity_log2);
    Entry *entries = (Entry *)map->entries;
    if (map->count > FEW_ENTRIES) {
        qsort(entries, map->count, sizeof(Entry), compare_keys);
        return;
    }
    for (uint32_t sorted = 1, at; sorted < map->count; sorted++) {
        Entry next = entries[sorted];
        for (at = sorted; at && compare_keys(&entries[at - 1], &next) > 0; at--)
            entries[at] = entries[at - 1];
        entries[at] = next;
    }
}

static bool holds_bytes(Value value)
{
    return value.type == VALUE_TEXT || value.type == VALUE_BYTES || value.type == VALUE_JSON;
}

Value value_copy(Arena *arena, Value value)
{
    Value copy = value;
    copy.capacity_log2 = 0;
    if (holds_bytes(value)) {
        copy.text = arena_copy(arena, value.text, value.count);
    } else if (value.type == VALUE_LIST) {
        Value *items = arena_take(arena, value.count * sizeof(Value));
        for (uint32_t i = 0; i < value.count; i++)
            items[i] = value_copy(arena, value.items[i]);
        copy.items = items;
    } else if (value.type == VALUE_MAP) {
        Entry *entries = arena_take(arena, value.count * sizeof(Entry));
        for (uint32_t i = 0; i < value.count; i++)
            entries[i] = (Entry){arena_text(arena, value.entries[i].key), value_copy(arena, value.entries[i].value)};
        copy.entries = entries;
    }
    return copy;
}

Value value_keep(Arena *arena, Value container)
{
    ASSERT(container.type == VALUE_MAP || container.type == VALUE_LIST);
    size_t size = container.count * (container.type == VALUE_MAP ? sizeof(Entry) : sizeof(Value));
    container.text = arena_copy(arena, container.text, size);
    container.capacity_log2 = 0;
    return container;
}

Value value_object(Arena *arena, const char *class_name, Value map)
{
    map.class_number = class_number(class_name);
    return value_copy(arena, map);
}

size_t value_weight(Value value)
{
    size_t weight = 8 + (holds_bytes(value) ? value.count : 0);
    EACH_ITEM (item, value)
        weight += value_weight(*item);
    EACH_ENTRY (entry, value)
        weight += strlen(entry->key) + value_weight(entry->value);
    return weight;
}

const char *value_describe(Arena *arena, Value value)
{
    switch (value.type) {
    case VALUE_BOOL:
        return value.boolean ? "true" : "false";
    case VALUE_INT:
        return arena_format(arena, "%" PRId64, value.integer);
    case VALUE_REAL:
        return arena_format(arena, "%.15g", value.real);
    case VALUE_TEXT:
        return arena_format(arena, "\"%s\"", text_shorten(arena, value.text, 40));
    case VALUE_BYTES:
    case VALUE_JSON:
        return "bytes";
    case VALUE_LIST:
        return value.count ? "a list" : "an empty table";
    case VALUE_MAP:
        return value_class(value) ? arena_format(arena, "a %s", value_class(value)) : "a table";
    case VALUE_FUNCTION:
        return "a function";
    case VALUE_NULL:
        break;
    }
    return "nothing";
}

bool value_nests_within(Value value, int levels)
{
    if (levels == 0)
        return value.type != VALUE_LIST && value.type != VALUE_MAP;
    EACH_ITEM (item, value)
        if (!value_nests_within(*item, levels - 1))
            return false;
    EACH_ENTRY (entry, value)
        if (!value_nests_within(entry->value, levels - 1))
            return false;
    return true;
}
