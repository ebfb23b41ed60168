#include "store/record.h"

#include "base/text.h"

#include <math.h>
#include <msgpack.h>

static int append(void *buffer, const char *bytes, size_t size)
{
    buffer_append(buffer, bytes, size);
    return 0;
}

static void pack(msgpack_packer *packer, Value value)
{
    ASSERT(value.type != VALUE_FUNCTION && value.type != VALUE_JSON);
    switch (value.type) {
    case VALUE_BOOL:
        (value.boolean ? msgpack_pack_true : msgpack_pack_false)(packer);
        break;
    case VALUE_INT:
        msgpack_pack_int64(packer, value.integer);
        break;
    case VALUE_REAL:
        msgpack_pack_double(packer, value.real);
        break;
    case VALUE_TEXT:
        msgpack_pack_str_with_body(packer, value.text, value.count);
        break;
    case VALUE_BYTES:
        msgpack_pack_bin_with_body(packer, value.text, value.count);
        break;
    case VALUE_LIST:
        msgpack_pack_array(packer, value.count);
        EACH_ITEM (item, value)
            pack(packer, *item);
        break;
    case VALUE_MAP:
        msgpack_pack_map(packer, value.count);
        EACH_ENTRY (entry, value) {
            pack(packer, v_text(entry->key));
            pack(packer, entry->value);
        }
        break;
    default:
        msgpack_pack_nil(packer);
    }
}

Value record_encode(Arena *arena, const Table *table, Value value)
{
    Buffer buffer = {arena};
    msgpack_packer packer;
    msgpack_packer_init(&packer, &buffer, append);
    pack(&packer, V_LIST(v_int(table->version), value));
    return v_bytes(buffer.bytes, buffer.size);
}

static bool unpack(Arena *arena, const msgpack_object *object, Value *out);

static bool unpack_list(Arena *arena, const msgpack_object_array *array, Value *out)
{
    Value *items = ARENA_ARRAY(arena, Value, array->size);
    *out = (Value){VALUE_LIST, .count = array->size, .items = items};
    for (uint32_t i = 0; i < array->size; i++)
        if (!unpack(arena, &array->ptr[i], &items[i]))
            return false;
    return true;
}

static bool unpack_map(Arena *arena, const msgpack_object_map *map, Value *out)
{
    Entry *entries = ARENA_ARRAY(arena, Entry, map->size);
    *out = (Value){VALUE_MAP, .count = map->size, .entries = entries};
    for (uint32_t i = 0; i < map->size; i++) {
        Value key;
        if (!unpack(arena, &map->ptr[i].key, &key) || key.type != VALUE_TEXT ||
            !unpack(arena, &map->ptr[i].val, &entries[i].value))
            return false;
        entries[i].key = key.text;
    }
    return true;
}

static bool unpack(Arena *arena, const msgpack_object *object, Value *out)
{
    const msgpack_object_union *via = &object->via;
    *out = V_NULL;
    switch (object->type) {
    case MSGPACK_OBJECT_BOOLEAN:
        *out = v_bool(via->boolean);
        return true;
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        *out = v_int(via->i64);
        return true;
    case MSGPACK_OBJECT_FLOAT64:
        *out = v_number(via->f64);
        return isfinite(via->f64);
    case MSGPACK_OBJECT_STR:
        *out = (Value){VALUE_TEXT, .count = via->str.size, .text = arena_copy(arena, via->str.ptr, via->str.size)};
        return text_valid_bytes(out->text, via->str.size) == via->str.size;
    case MSGPACK_OBJECT_BIN:
        *out = v_bytes(arena_copy(arena, via->bin.ptr, via->bin.size), via->bin.size);
        return true;
    case MSGPACK_OBJECT_ARRAY:
        return unpack_list(arena, &via->array, out);
    case MSGPACK_OBJECT_MAP:
        return unpack_map(arena, &via->map, out);
    default:
        return object->type == MSGPACK_OBJECT_NIL;
    }
}

Status record_decode(Arena *arena, const Table *table, const void *bytes, size_t size, Value *out)
{
    /* Its tree takes about this much, and a zone of the default size would be 8 KiB for each small row. */
    msgpack_zone zone;
    ASSERT(msgpack_zone_init(&zone, MIN(size * 8 + 64, (size_t)MSGPACK_ZONE_CHUNK_SIZE)));
    msgpack_object tree;
    Value pair = V_NULL;
    bool whole =
        msgpack_unpack(bytes, size, NULL, &zone, &tree) == MSGPACK_UNPACK_SUCCESS && unpack(arena, &tree, &pair);
    msgpack_zone_destroy(&zone);

    int64_t version = value_as_int(value_at(pair, 0));
    if (!whole || pair.count != 2 || version < 1)
        return fail(arena, "corrupt", "a record in \"%s\" is damaged", table->name);
    if (version > table->version)
        return fail(arena, "newer_store", "a record in \"%s\" is from a newer Gristmill", table->name);
    *out = pair.items[1];
    for (int from = (int)version; from < table->version; from++) {
        ASSERT(table->upgrade);
        TRY(table->upgrade(arena, from, out));
    }
    return OK;
}
