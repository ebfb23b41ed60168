#include "features/maps/tilemap.h"
#include "unit.h"

#include <zlib.h>
#include <zstd.h>

#define TILES "{'wall': {}, 'door': {}}"
/* Tile 1 is plain, 2 a wall, 3 a door, 4 has only a property, and 5 a class that TILES lacks. */
#define TILESET_BODY                                                                                                   \
    " tilewidth='16' tileheight='16' tilecount='6'>\n<tile id='1' type='wall'/>\n<tile id='2' class='door'/>\n"        \
    "<tile id='3'><properties><property name='solid' type='bool' value='true'/></properties></tile>\n"                 \
    "<tile id='4' type='wal'/></tileset>"
#define TILESET "<tileset firstgid='1' source='../tiles/a.tsx'/>"

static Value read_file(void *files, const char *path)
{
    return value_get(*(Value *)files, path);
}

static Status read_with(Arena *arena, const char *tmx, const char *tiles, TileMap *map)
{
    Value files = V_MAP({"maps/a.tmx", v_text(tmx)}, {"tiles/a.tsx", v_text("<tileset" TILESET_BODY)},
                        {"tiles/top.tsx", v_text("<tileset objectalignment='top'" TILESET_BODY)},
                        {"maps/chest.tx", v_text("<template><tileset firstgid='7' source='../tiles/a.tsx'/>"
                                                 "<object name='chest' gid='10' width='32' height='16'><properties>"
                                                 "<property name='gold' type='int' value='5'/></properties></object>"
                                                 "</template>")});
    return tilemap_from_tiled(arena, "maps/a.tmx", (TileMapFiles){read_file, &files}, parse(arena, tiles), map);
}

/* Its body begins on line 3. */
static const char *map_of(Arena *arena, const char *attributes, const char *body)
{
    return arena_format(arena, "<map %s tilewidth='16' tileheight='16'>\n" TILESET "\n%s</map>", attributes, body);
}

static const char *small(Arena *arena, const char *body)
{
    return map_of(arena, "orientation='orthogonal' width='3' height='2'", body);
}

static const char *csv(Arena *arena, const char *numbers)
{
    return arena_format(arena, "<layer><data encoding='csv'>%s</data></layer>", numbers);
}

/* For each cell its layers' initials: `s` for a nameless one with properties, `.` for plain floor, `_` for nothing. */
static const char *picture(Arena *arena, const TileMap *map)
{
    Buffer text = {arena};
    for (int i = 0; i < map->width * map->height; i++) {
        Value layers = value_get(value_at(map->legend, map->cells[i]), "layers");
        buffer_format(&text, "%s%s", !i ? "" : i % map->width ? " " : "|", layers.count ? "" : "_");
        EACH_ITEM (layer, layers) {
            const char *name = value_text(*layer, "name");
            buffer_format(&text, "%c", name ? *name : value_get(*layer, "properties").count ? 's' : '.');
        }
    }
    return buffer_text(&text);
}

/* The picture, or the message. */
static const char *outcome(Arena *arena, const char *tmx)
{
    TileMap map;
    Status status = read_with(arena, tmx, TILES, &map);
    return status.error ? status.error->message : picture(arena, &map);
}

#define assert_reads(tmx, expected) assert_string_equal(outcome(ARENA, tmx), expected)

static Value deflated(Arena *arena, Value bytes, int window_bits)
{
    Bytef *packed = arena_alloc(arena, bytes.count + 100);
    z_stream stream = {
        .next_in = (Bytef *)bytes.text, .avail_in = bytes.count, .next_out = packed, .avail_out = bytes.count + 100};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return v_bytes(packed, stream.total_out);
}

static Value compressed(Arena *arena, const char *compression, Value bytes)
{
    if (!text_equal(compression, "zstd"))
        return *compression ? deflated(arena, bytes, text_equal(compression, "gzip") ? 31 : 15) : bytes;
    char *packed = arena_alloc(arena, bytes.count + 100);
    return v_bytes(packed, ZSTD_compress(packed, bytes.count + 100, bytes.text, bytes.count, 1));
}

static const char *base64_layer(Arena *arena, const char *compression, Value bytes)
{
    size_t size = sodium_base64_ENCODED_LEN(bytes.count, sodium_base64_VARIANT_ORIGINAL);
    const char *text = sodium_bin2base64(arena_alloc(arena, size), size, (const unsigned char *)bytes.text, bytes.count,
                                         sodium_base64_VARIANT_ORIGINAL);
    return arena_format(arena, "<layer><data encoding='base64' compression='%s'>\n   %s\n  </data></layer>",
                        compression, text);
}

static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd"};

TEST(rows_are_read_by_character)
{
    TileMap map;
    Value tiles = parse(ARENA, "{'#': {}, '.': {}, 'é': {}, '🌲': {}}");
    assert_ok(tilemap_from_rows(ARENA, parse(ARENA, "['#é🌲', '.🌲#']"), tiles, &map));
    assert_int_equal(map.width, 3);
    assert_memory_equal(map.cells, "\0\1\2\3\2\0", 6);
    assert_value(value_at(map.legend, 2), "{'layers':[{'name':'🌲','properties':{}}]}");
    const char *wide = arena_format(ARENA, "['%*s']", MAP_MAX_SIDE + 1, "");
    const char *bad[][2] = {{"['##', '#x']", "row 2: the tile \"x\" in column 2 is not in `tiles`"},
                            {"['##', '#']", "row 2: it has 1 tiles, but the first row has 2"},
                            {"['##', 5]", "row 2: it must be text, not 5"},
                            {"[]", "a map must be a list of 1 to 512 rows of text"},
                            {wide, "row 1: it has 513 tiles, and must have 1 to 512"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_string_equal(message_of(tilemap_from_rows(ARENA, parse(ARENA, bad[i][0]), tiles, &map)), bad[i][1]);
}

TEST(every_encoding_gives_the_same_map_however_its_tiles_are_flipped)
{
    const char *expected = "w . _|d s w";
    Value bytes = v_bytes("\2\0\0\x80\1\0\0\0\0\0\0\0\3\0\0\x60\4\0\0\0\2\0\0\xF0", 24);
    for (size_t i = 0; i < COUNT_OF(COMPRESSIONS); i++)
        assert_reads(small(ARENA, base64_layer(ARENA, COMPRESSIONS[i], compressed(ARENA, COMPRESSIONS[i], bytes))),
                     expected);
    assert_reads(small(ARENA, csv(ARENA, "\r\n2147483650,1,0,\r\n1610612739, 4 ,4026531842\r\n")), expected);
    assert_reads(small(ARENA,
                       "<layer><data><tile gid='2147483650'/><tile gid='1'/><tile/><tile gid='3'/><tile gid='4'/>"
                       "<tile gid='2'/></data></layer>"),
                 expected);
}

TEST(layers_stack_from_the_bottom_through_groups)
{
    const char *body =
        arena_format(ARENA, "<tileset firstgid='7'%s%s<group visible='0'><group>%s</group></group>%s", TILESET_BODY,
                     csv(ARENA, "1,1,2,2,0,0"), csv(ARENA, "0,8,1,9,0,0"), csv(ARENA, "0,2,0,4,3,0"));
    assert_reads(small(ARENA, body), ". w w|wds d _");
}

TEST(a_layer_can_say_what_its_tiles_are)
{
    assert_reads(small(ARENA, "<layer class='wall'><data encoding='csv'>1,0,3,0,0,0</data></layer>"
                              "<layer class='scenery'><data encoding='csv'>0,1,0,0,0,0</data></layer>"
                              "<layer><properties><property name='solid' type='bool' value='true'/></properties>"
                              "<data encoding='csv'>0,0,0,1,0,0</data></layer>"),
                 "w . wd|s _ _");
}

static const char *chunks_at(Arena *arena, int first_x, int second_x)
{
    return map_of(arena, "infinite='1' width='9999'",
                  arena_format(arena,
                               "<layer><data encoding='csv'><chunk x='%d' y='0' width='2' height='2'>0,0,0,2</chunk>"
                               "<chunk x='%d' y='0' width='2' height='2'>0,0,3,0</chunk></data></layer>"
                               "<objectgroup><object x='8' y='16'/></objectgroup>",
                               first_x, second_x));
}

TEST(an_infinite_map_ends_at_its_tiles_and_takes_its_objects_along)
{
    TileMap map;
    assert_ok(read_with(ARENA, chunks_at(ARENA, -2, 0), TILES, &map));
    assert_string_equal(picture(ARENA, &map), "_ _|w d");
    assert_value(value_get(value_at(map.objects, 0), "x"), "1.5");
    assert_reads(chunks_at(ARENA, 0, 2), "_ _ _|_ w d");
    assert_ok(read_with(ARENA, chunks_at(ARENA, 1000, 1512), TILES, &map));
    assert_int_equal(map.width, 512);
    assert_reads(chunks_at(ARENA, 1000, 1513),
                 "maps/a.tmx:1: this infinite map's tiles span 513 by 1, and a map may be 512 by 512");
}

/* The last object's `key`, or else its "name class x y width height properties". */
static const char *object_in(Arena *arena, const char *before, const char *objects, const char *key)
{
    TileMap map;
    const char *body = arena_format(arena, "%s<group offsetx='16'><objectgroup offsety='32'>%s</objectgroup></group>",
                                    before, objects);
    assert_ok(read_with(arena, small(arena, body), TILES, &map));
    Value object = value_at(map.objects, map.objects.count - 1);
    if (key)
        return unparse(arena, value_get(object, key));
    return arena_format(arena, "%s %s %g %g %g %g %s", value_text(object, "name"), value_text(object, "class"),
                        value_number(object, "x"), value_number(object, "y"), value_number(object, "width"),
                        value_number(object, "height"), unparse(arena, value_get(object, "properties")));
}

TEST(objects_are_boxes_in_tiles)
{
    const char *cases[][2] = {
        {"<object name='a' type='spawn' x='8' y='24'><point/></object>", "a spawn 1.5 3.5 0 0 {}"},
        {"<object class='zone' x='16' y='0' width='32' height='16'/>", " zone 2 2 2 1 {}"},
        {"<object x='16' y='0' width='32' height='16' rotation='90'/>", "  1 2 1 2 {}"},
        {"<object gid='2147483651' x='0' y='16'/>", " door 1 2 1 1 {}"},
        {"<object gid='4' type='rat' x='0' y='32' width='32' height='32'/>", " rat 1 2 2 2 {'solid':true}"},
        {"<object gid='7' x='16' y='0' width='32' height='32'/>", "  1 2 2 2 {}"},
        {"<object x='16' y='16'><polyline points='0,0 -16,8 32,-16'/></object>", "  1 2 3 1.5 {}"},
        {"<object template='chest.tx' x='0' y='16'><properties><property name='gold' type='float' "
         "value='7.5'/></properties></object>",
         "chest  1 2 2 1 {'solid':true,'gold':7.5}"},
        {"<object template='chest.tx'><properties><property name='solid' value='no'/></properties></object>"
         "<object template='chest.tx' name='b' x='0' y='16'/>",
         "b  1 2 2 1 {'solid':true,'gold':5}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(object_in(ARENA, "<tileset firstgid='7' source='../tiles/top.tsx'/>", cases[i][0], NULL),
                            cases[i][1]);
    assert_string_equal(object_in(ARENA, "", "<object x='16'><polygon points='0,0 8,16'/></object>", "points"),
                        "[{'x':2,'y':2},{'x':2.5,'y':3}]");
    assert_string_equal(object_in(ARENA, "", "\n\n<object/>", "line"), "5");
    assert_string_equal(
        object_in(ARENA, "",
                  "<object><properties><property name='tint' type='color' value='#ffa33636'/>"
                  "<property name='says'>a\nb</property><property name='loot' type='class'><properties>"
                  "<property name='n' type='int' value='2'/></properties></property></properties></object>",
                  "properties"),
        "{'tint':'#a33636','says':'a\\nb','loot':{'n':2}}");
}

TEST(a_fault_is_given_with_its_file_line_and_cause)
{
    const char *cases[][2] = {
        {map_of(ARENA, "orientation='isometric'", ""),
         "maps/a.tmx:1: this map is isometric, and only orthogonal maps can be used"},
        {map_of(ARENA, "orientation='hexagonal'", ""),
         "maps/a.tmx:1: this map is hexagonal, and only orthogonal maps can be used"},
        {map_of(ARENA, "width='513' height='1'", ""),
         "maps/a.tmx:1: the width of <map> must be a whole number from 1 to 512, and is 513"},
        {small(ARENA, csv(ARENA, "\n1,1,1,\n7,1,1")),
         "maps/a.tmx:5: the tile at 0, 1 has the number 7, which is in none of the map's tilesets"},
        {small(ARENA, csv(ARENA, "1,1,1,1,1,5")),
         "tiles/a.tsx:5: the map uses this tile, whose class \"wal\" is not in `tiles`; did you mean \"wall\"?"},
        {small(ARENA, csv(ARENA, "\n1,1,1,\n1,-1,1")),
         "maps/a.tmx:5: expected a tile's number and then a comma, and found \"-1\""},
        {small(ARENA, csv(ARENA, "1,1")), "maps/a.tmx:3: this holds 2 tiles, and should hold 3 by 2"},
        {small(ARENA, csv(ARENA, "1,1,1,1,1,1,1")),
         "maps/a.tmx:3: this holds more than the 3 by 2 tiles that it should"},
        {small(ARENA, "<layer><data encoding='base64'>#</data></layer>"),
         "maps/a.tmx:3: this layer's data is not base64; save the map again in Tiled"},
        {small(ARENA, base64_layer(ARENA, "zstd", v_text("nonsense"))),
         "maps/a.tmx:3: this layer's zstd data is damaged; save the map again in Tiled"},
        {small(ARENA, base64_layer(ARENA, "gzip", v_text("nonsense"))),
         "maps/a.tmx:3: this layer's gzip data is damaged; save the map again in Tiled"},
        {small(ARENA, "<tileset firstgid='9' source='b.tsx'/>"), "maps/a.tmx:3: the mod has no file maps/b.tsx"},
        {small(ARENA, "<tileset firstgid='9' source='../../b.tsx'/>"),
         "maps/a.tmx:3: ../../b.tsx is outside the mod's folder; copy the file into it"},
        {small(ARENA, "<tileset firstgid='9' source='a.tmx'/>"),
         "maps/a.tmx:1: this should be a Tiled <tileset>, and is a <map>"},
        {small(ARENA, "<objectgroup><object x='nan'/></objectgroup>"),
         "maps/a.tmx:3: the x of <object> must be a number, not \"nan\""},
        {"", "maps/a.tmx:1: the file is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_reads(cases[i][0], cases[i][1]);
    assert_true(text_starts(outcome(ARENA, small(ARENA, "<layer>")), "maps/a.tmx:3: this is not XML"));
}

TEST(a_map_that_inflates_past_a_limit_is_refused)
{
    size_t full = sizeof(uint32_t) * MAP_MAX_SIDE * MAP_MAX_SIDE;
    Value zeroes = v_bytes(arena_alloc(ARENA, full), full);
    for (size_t i = 0; i < COUNT_OF(COMPRESSIONS); i++)
        assert_reads(small(ARENA, base64_layer(ARENA, COMPRESSIONS[i], compressed(ARENA, COMPRESSIONS[i], zeroes))),
                     "maps/a.tmx:3: this holds more than the 3 by 2 tiles that it should");
    Buffer layers = {ARENA}, kinds = {ARENA}, numbers = {ARENA};
    for (int i = 0; i < 33; i++)
        buffer_format(&layers, "%s", base64_layer(ARENA, "zstd", compressed(ARENA, "zstd", zeroes)));
    assert_reads(map_of(ARENA, "width='512' height='512'", buffer_text(&layers)),
                 "maps/a.tmx:67: a map's layers may hold as many tiles as 32 of 512 by 512");
    for (int i = 0; i <= MAP_MAX_LEGEND; i++) {
        buffer_format(&kinds, "<tile id='%d'><properties><property name='n' value='%d'/></properties></tile>", i, i);
        buffer_format(&numbers, "%d,", i + 7);
    }
    const char *body = arena_format(ARENA, "<tileset firstgid='7'>%s</tileset>%s", buffer_text(&kinds),
                                    csv(ARENA, buffer_text(&numbers)));
    assert_true(text_starts(outcome(ARENA, map_of(ARENA, "width='251' height='1'", body)),
                            "maps/a.tmx:3: a map may have 250 kinds"));
}

TEST(without_tiles_a_tile_goes_by_its_properties)
{
    TileMap map;
    const char *set = "<tileset firstgid='7'><tile id='0' type='Rock'><properties><property name='solid' "
                      "value='1'/></properties></tile></tileset>";
    const char *tmx = small(ARENA, arena_format(ARENA, "%s%s", set, csv(ARENA, "7,1,1,1,1,1")));
    assert_ok(read_with(ARENA, tmx, "{}", &map));
    assert_string_equal(picture(ARENA, &map), "s . .|. . .");
    assert_code(read_with(ARENA, tmx, TILES, &map), "bad_map");
    assert_code(read_with(ARENA, small(ARENA, csv(ARENA, "2,1,1,1,1,1")), "{}", &map), "bad_map");
}

RUN(CASE(rows_are_read_by_character), CASE(every_encoding_gives_the_same_map_however_its_tiles_are_flipped),
    CASE(layers_stack_from_the_bottom_through_groups), CASE(a_layer_can_say_what_its_tiles_are),
    CASE(an_infinite_map_ends_at_its_tiles_and_takes_its_objects_along), CASE(objects_are_boxes_in_tiles),
    CASE(a_fault_is_given_with_its_file_line_and_cause), CASE(a_map_that_inflates_past_a_limit_is_refused),
    CASE(without_tiles_a_tile_goes_by_its_properties))
