#include "features/assets/gltf.h"

#include "base/json.h"
#include "base/schema.h"
#include "base/text.h"

#include <endian.h>

enum { MAX_DEPTH = 32 };

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define broken(arena, ...) refusal(arena, "bad_model", __VA_ARGS__)

/* The start of a .glb, and of its first chunk, which is the JSON. */
typedef struct BinaryHeader {
    char magic[4];
    uint32_t version, bytes, json_bytes;
    char json_type[4];
} BinaryHeader;

static Status find_json(Arena *arena, Value file, Value *json)
{
    BinaryHeader header = {0};
    memcpy(&header, file.text, MIN(file.count, sizeof header));
    if (memcmp(header.magic, "glTF", sizeof header.magic) != 0) {
        size_t mark = memcmp(header.magic, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
        *json = v_bytes(file.text + mark, file.count - mark);
        return OK;
    }
    if (file.count < MAX(le32toh(header.bytes), sizeof header + le32toh(header.json_bytes)))
        return broken(arena, "is cut short; copy it again");
    *json = v_bytes(file.text + sizeof header, le32toh(header.json_bytes));
    return OK;
}

static void collect(Arena *arena, Value list, const char *field, Value *texts)
{
    EACH_ITEM (item, list)
        if (value_text(*item, field) && !text_starts(value_text(*item, field), "data:"))
            value_push(arena, texts, value_get(*item, field));
}

Status gltf_read(Arena *arena, Value file, Gltf *gltf)
{
    Value json = V_NULL, document;
    TRY(find_json(arena, file, &json));
    Status status = json_decode(arena, json.text, json.count, MAX_DEPTH, &document);
    if (status.error)
        return broken(arena, "is not glTF: %s", status.error->message);
    const char *version = value_text(value_get(document, "asset"), "version");
    if (!version || !text_starts(version, "2."))
        return broken(arena, "is not glTF 2");
    /* Their decoders are larger than the whole client. */
    for (const char *const *name = NAMES("KHR_draco_mesh_compression", "EXT_meshopt_compression",
                                         "KHR_meshopt_compression", "KHR_texture_basisu");
         *name; name++)
        if (value_lists(value_get(document, "extensionsRequired"), *name))
            return broken(arena, "needs %s; export it without compression", *name);
    if (!value_get(document, "meshes").count)
        return broken(arena, "has no mesh");
    *gltf = (Gltf){V_EMPTY_LIST, V_EMPTY_LIST, V_EMPTY_LIST};
    collect(arena, value_get(document, "buffers"), "uri", &gltf->uris);
    collect(arena, value_get(document, "images"), "uri", &gltf->uris);
    collect(arena, value_get(document, "animations"), "name", &gltf->animations);
    collect(arena, value_get(document, "nodes"), "name", &gltf->nodes);
    return OK;
}
