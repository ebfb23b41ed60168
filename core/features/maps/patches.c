#include "features/maps/patches.h"

#include <endian.h>
#include <sodium.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define SPACE " \t\r\n"

static size_t tile_count(const Patch *patch)
{
    return (size_t)(patch->width * patch->height);
}

static const char *data_attribute(const Patch *patch, const char *name)
{
    const char *text = tmx_text(tmx_child(patch->layer, "data"), name);
    return text && *text ? text : NULL;
}

static Status check_count(const Tmx *tmx, const Patch *patch, size_t count)
{
    if (count > tile_count(patch))
        return tmx_fail(tmx, patch->element, "this holds more than the %d by %d tiles that it should",
                        (int)patch->width, (int)patch->height);
    if (count < tile_count(patch))
        return tmx_fail(tmx, patch->element, "this holds %zu tiles, and should hold %d by %d", count, (int)patch->width,
                        (int)patch->height);
    return OK;
}

static Status decode_elements(const Tmx *tmx, Patch *patch)
{
    size_t count = 0;
    EACH_CHILD (tile, patch->element, "tile") {
        int64_t gid = 0;
        if (count == tile_count(patch))
            return check_count(tmx, patch, count + 1);
        TRY(tmx_whole(tmx, tile, "gid", 0, UINT32_MAX, &gid));
        patch->gids[count++] = (uint32_t)gid;
    }
    return check_count(tmx, patch, count);
}

static Status decode_csv(const Tmx *tmx, Patch *patch)
{
    size_t count = 0;
    for (const char *at = tmx_content(tmx, patch->element); *(at += strspn(at, SPACE)); at += *at == ',') {
        char *end;
        unsigned long long gid = strtoull(at, &end, 10);
        const char *next = end + strspn(end, SPACE);
        if (*at < '0' || *at > '9' || gid > UINT32_MAX || (*next && *next != ','))
            return status_of(tmx_error(tmx, patch->element, patch_lines_to(tmx, patch, count),
                                       "expected a tile's number and then a comma, and found \"%.*s\"",
                                       (int)MIN(strcspn(at, ",\n"), 20), at));
        if (count == tile_count(patch))
            return check_count(tmx, patch, count + 1);
        patch->gids[count++] = (uint32_t)gid;
        at = next;
    }
    return check_count(tmx, patch, count);
}

/* Each of these gives the size of what it wrote; or more than `room` if there is more; or DAMAGED. */
#define DAMAGED SIZE_MAX

static size_t inflate_zlib(Value packed, void *into, size_t room)
{
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {
        .next_in = (Bytef *)packed.text, .avail_in = packed.count, .next_out = into, .avail_out = (uInt)room};
    ASSERT(inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK);
    int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result == Z_STREAM_END)
        return stream.total_out;
    return result == Z_BUF_ERROR && stream.avail_in ? room + 1 : DAMAGED;
}

static size_t inflate_zstd(Value packed, void *into, size_t room)
{
    size_t size = ZSTD_decompress(into, room, packed.text, packed.count);
    if (!ZSTD_isError(size))
        return size;
    return ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall ? room + 1 : DAMAGED;
}

static Status decode_base64(const Tmx *tmx, Patch *patch)
{
    const char *text = tmx_content(tmx, patch->element), *compression = data_attribute(patch, "compression");
    size_t size = strlen(text), room = tile_count(patch) * sizeof *patch->gids;
    unsigned char *bytes = arena_alloc(tmx->scratch, size);
    if (sodium_base642bin(bytes, size, text, size, SPACE, &size, NULL, sodium_base64_VARIANT_ORIGINAL) != 0)
        return tmx_fail(tmx, patch->element, "this layer's data is not base64; save the map again in Tiled");
    if (!compression)
        memcpy(patch->gids, bytes, MIN(size, room));
    else if (text_equal(compression, "zlib") || text_equal(compression, "gzip"))
        size = inflate_zlib(v_bytes(bytes, size), patch->gids, room);
    else if (text_equal(compression, "zstd"))
        size = inflate_zstd(v_bytes(bytes, size), patch->gids, room);
    else
        return tmx_fail(tmx, patch->element, "the compression must be gzip, zlib or zstd, not %s",
                        tmx_quote(tmx, compression));
    if (size == DAMAGED)
        return tmx_fail(tmx, patch->element, "this layer's %s data is damaged; save the map again in Tiled",
                        compression);
    for (size_t i = 0; i < tile_count(patch); i++)
        patch->gids[i] = le32toh(patch->gids[i]);
    return check_count(tmx, patch, size > room ? tile_count(patch) + 1 : size / sizeof *patch->gids);
}

Status patch_decode(const Tmx *tmx, Patch *patch)
{
    const char *encoding = data_attribute(patch, "encoding");
    patch->gids = ARENA_ARRAY(tmx->scratch, uint32_t, tile_count(patch));
    if (!encoding)
        return decode_elements(tmx, patch);
    if (text_equal(encoding, "csv"))
        return decode_csv(tmx, patch);
    if (text_equal(encoding, "base64"))
        return decode_base64(tmx, patch);
    return tmx_fail(tmx, patch->element, "the encoding must be csv or base64, not %s", tmx_quote(tmx, encoding));
}

int patch_lines_to(const Tmx *tmx, const Patch *patch, size_t index)
{
    int lines = 0;
    EACH_CHILD (tile, patch->element, "tile")
        if (!index--)
            return tmx_line(tile) - tmx_line(patch->element);
    if (!text_equal(data_attribute(patch, "encoding"), "csv"))
        return 0;
    for (const char *at = tmx_content(tmx, patch->element); *at && (index || strchr(SPACE, *at)); at++) {
        lines += *at == '\n';
        index -= *at == ',';
    }
    return lines;
}
