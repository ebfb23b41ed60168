#include "base/value.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>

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
    if (container->count >= container->capacity) {
        container->capacity = MAX(container->count * 2, 4);
        char *grown = arena_alloc(arena, container->capacity * element_size);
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
    return strcmp(((const Entry *)a)->key, ((const Entry *)b)->key);
}

void value_sort(Value *map)
{
    if (map->count < 2)
        return;
    ASSERT(map->type == VALUE_MAP && map->capacity);
    qsort((void *)map->entries, map->count, sizeof(Entry), compare_keys);
}

Value value_copy(Arena *arena, Value value)
{
    Value copy = value;
    copy.capacity = 0;
    copy.class_name = value.class_name ? arena_text(arena, value.class_name) : NULL;
    if (value.type == VALUE_TEXT || value.type == VALUE_BYTES) {
        copy.text = arena_copy(arena, value.text, value.count);
    } else if (value.type == VALUE_LIST) {
        Value *items = ARENA_ARRAY(arena, Value, value.count);
        for (uint32_t i = 0; i < value.count; i++)
            items[i] = value_copy(arena, value.items[i]);
        copy.items = items;
    } else if (value.type == VALUE_MAP) {
        Entry *entries = ARENA_ARRAY(arena, Entry, value.count);
        for (uint32_t i = 0; i < value.count; i++)
            entries[i] = (Entry){arena_text(arena, value.entries[i].key), value_copy(arena, value.entries[i].value)};
        copy.entries = entries;
    }
    return copy;
}

Value value_object(Arena *arena, const char *class_name, Value map)
{
    map.class_name = class_name;
    return value_copy(arena, map);
}

size_t value_weight(Value value)
{
    size_t weight = 8 + (value.type == VALUE_TEXT || value.type == VALUE_BYTES ? value.count : 0);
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
        return "bytes";
    case VALUE_LIST:
        return value.count ? "a list" : "an empty table";
    case VALUE_MAP:
        return value.class_name ? arena_format(arena, "a %s", value.class_name) : "a table";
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
