#include "game/colony/config.h"

#include "base/json.h"
#include "game/colony/sim/state.h"
#include "host/content/items.h"
#include "host/content/locales.h"
#include "host/version/config.h"
#include "host/world/rooms.h"

enum { MAX_SIDE = 8 };

// clang-format off
#define AMOUNTS(name, doc) {name, SCHEMA_MAP, doc, .of = OF(SCHEMA_INT, .max = MAX_STOCK), DEFAULT_EMPTY}
#define SHOWN_NAME {"name", SCHEMA_LINE, "What players call it.", .max = 100}
// clang-format on

static const Schema RESOURCE = {NULL, SCHEMA_RECORD,
                                .fields = FIELDS({"id", SCHEMA_NAME, "Also the id of an item."}, ITEM_FIELDS)};

static const Schema NODE = {NULL, SCHEMA_RECORD,
                            .fields =
                                FIELDS(SHOWN_NAME, {"resource", SCHEMA_NAME, "What it gives."},
                                       {"amount", SCHEMA_INT, "From each harvest.", 1, 1000000},
                                       {"harvests", SCHEMA_INT, "Before it runs out.", 1, 1000000},
                                       {"respawn", SCHEMA_DURATION,
                                        "Until it is back; up to a quarter longer, by chance.", SECOND_MS, 30 * DAY_MS},
                                       {"count", SCHEMA_INT, "On a new map.", 0, MAX_NODES})};

static const Schema BUILDING = {
    NULL, SCHEMA_RECORD,
    .fields = FIELDS(SHOWN_NAME, {"width", SCHEMA_INT, "In tiles.", 1, MAX_SIDE},
                     {"height", SCHEMA_INT, "In tiles.", 1, MAX_SIDE}, AMOUNTS("cost", "Of each resource."),
                     {"placeable", SCHEMA_BOOL, "Players may build it.", DEFAULT_BOOL(true)})};

const Schema COLONY_CONFIG = {
    NULL, SCHEMA_RECORD,
    .fields = FIELDS(
        {"max_members", SCHEMA_INT, "Players in one colony.", 1, 64, DEFAULT_INT(8)},
        {"max_founded", SCHEMA_INT, "Colonies that one player may found.", 0, 50, DEFAULT_INT(3)},
        {"walk_speed", SCHEMA_NUMBER, "Tiles a second.", 1, 30, DEFAULT_INT(5)},
        {"reach", SCHEMA_NUMBER, "How far E reaches, in tiles.", 0.5, 100, DEFAULT_REAL(1.5)},
        {"harvest_cooldown", SCHEMA_DURATION, "Between one player's harvests.", 0, MINUTE_MS, DEFAULT_TEXT("600ms")},
        AMOUNTS("starting_stock", "What a new colony's Mill holds."),
        {"resources", SCHEMA_LIST, "What the Mill stores, in the order shown.", 1, MAX_RESOURCES, .of = &RESOURCE},
        {"nodes", SCHEMA_MAP, "What players gather from.", 0, MAX_NODE_KINDS, .of = &NODE, DEFAULT_EMPTY},
        {"buildings", SCHEMA_MAP, "It must have `mill`. A new size applies to new buildings.", 1, MAX_BUILDING_KINDS,
         .of = &BUILDING})};

Value colony_config(const Version *version)
{
    return version_config(version, "colony");
}

Value colony_rules(const Version *version)
{
    return version_find(version, "rules", "colony")->data;
}

static void complain(Call *call, const char *key, const char *complaint)
{
    version_problem(call->version, "%s: %s %s", config_where(call, "colony", key), key, complaint);
}

static void check_id(Call *call, const char *key, const char *id)
{
    if (strlen(id) >= KIND_SIZE)
        complain(call, key, arena_format(call->arena, "needs an id of at most %d characters", KIND_SIZE - 1));
}

static void check_resource(Call *call, Value resources, const char *key, const char *id)
{
    Guess guess = {id};
    EACH_ITEM (known, resources)
        guess_offer(&guess, known->text);
    if (!value_lists(resources, id))
        complain(call, key,
                 arena_format(call->arena, "names \"%s\", which is not in resources%s", id,
                              guess_hint(call->arena, &guess)));
}

static void check_amounts(Call *call, Value resources, const char *key, Value amounts)
{
    EACH_ENTRY (amount, amounts)
        check_resource(call, resources, arena_format(call->arena, "%s.%s", key, amount->key), amount->key);
}

static Value define_resources(Call *call)
{
    Value ids = V_EMPTY_LIST;
    EACH_ITEM (resource, arg(call, "resources")) {
        const char *key = arena_format(call->arena, "resources[%u]", ids.count + 1), *id = value_text(*resource, "id");
        const char *where = config_where(call, "colony", key);
        check_id(call, key, id);
        Status status = item_define(call, id, *resource, where);
        if (status.error)
            version_problem(call->version, "%s: %s", where, status.error->message);
        value_push(call->arena, &ids, v_text(id));
    }
    return ids;
}

static Value node_rules(Call *call, Value resources)
{
    Value rules = V_EMPTY_MAP;
    int64_t total = 0;
    EACH_ENTRY (entry, arg(call, "nodes")) {
        Value node = entry->value;
        check_id(call, arena_format(call->arena, "nodes.%s", entry->key), entry->key);
        check_resource(call, resources, arena_format(call->arena, "nodes.%s.resource", entry->key),
                       value_text(node, "resource"));
        total += value_int(node, "count");
        Value rule = V_MAP({"resource", value_get(node, "resource")}, {"amount", value_get(node, "amount")},
                           {"harvests", value_get(node, "harvests")},
                           {"respawn_ticks", v_int(value_int(node, "respawn") * ROOM_TICKS_PER_SECOND / SECOND_MS)});
        value_add(call->arena, &rules, entry->key, value_copy(call->arena, rule));
    }
    if (total > MAX_NODES)
        complain(call, "nodes",
                 arena_format(call->arena, "has counts that add up to %d; the most is %d", (int)total, MAX_NODES));
    return rules;
}

static Value building_rules(Call *call, Value resources)
{
    Value rules = V_EMPTY_MAP;
    EACH_ENTRY (entry, arg(call, "buildings")) {
        Value building = entry->value;
        check_id(call, arena_format(call->arena, "buildings.%s", entry->key), entry->key);
        check_amounts(call, resources, arena_format(call->arena, "buildings.%s.cost", entry->key),
                      value_get(building, "cost"));
        Value rule = V_MAP({"width", value_get(building, "width")}, {"height", value_get(building, "height")},
                           {"placeable", value_get(building, "placeable")}, {"cost", value_get(building, "cost")});
        value_add(call->arena, &rules, entry->key, value_copy(call->arena, rule));
    }
    if (!value_has(rules, MILL))
        complain(call, "buildings", "must have " MILL ", which every colony starts with");
    return rules;
}

Status colony_configure(Call *call)
{
    Value resources = define_resources(call), nodes = node_rules(call, resources),
          buildings = building_rules(call, resources);
    check_amounts(call, resources, "starting_stock", arg(call, "starting_stock"));
    EACH_ENTRY (building, buildings)
        TRY(look_define(call, "building", building->key, V_NULL));
    EACH_ENTRY (node, nodes) {
        TRY(look_define(call, "node", node->key, V_NULL));
        TRY(look_define(call, "node", arena_format(call->arena, "%s.spent", node->key), V_NULL));
    }
    Value rules = V_MAP({"resources", resources}, {"nodes", nodes}, {"buildings", buildings}),
          json = json_encode(call->arena, rules);
    Value stamp = v_text(id_of(call->arena, json.text, json.count));
    return version_define(call, "rules", (Definition){"colony", .data = V_MAP({"rules", rules}, {"stamp", stamp})});
}

Value colony_founding(Arena *arena, const Version *version, int64_t seed)
{
    Value config = colony_config(version), counts = V_EMPTY_MAP;
    EACH_ENTRY (node, value_get(config, "nodes"))
        value_add(arena, &counts, node->key, value_get(node->value, "count"));
    return value_copy(arena, V_MAP({"type", v_text("found")}, {"seed", v_int(seed)},
                                   {"rules", value_get(colony_rules(version), "rules")}, {"nodes", counts},
                                   {"stock", value_get(config, "starting_stock")}));
}

static Value named_kinds(Call *call, const char *group)
{
    Value kinds = V_EMPTY_MAP;
    EACH_ENTRY (entry, value_get(colony_config(call->version), group)) {
        Value kind = value_copy(call->arena, entry->value);
        value_set(
            call->arena, &kind, "name",
            translate_name(call->arena, call->version, call_locale(call), group, entry->key, value_get(kind, "name")));
        value_add(call->arena, &kinds, entry->key, kind);
    }
    return kinds;
}

Status colony_catalog(Call *call)
{
    Value config = colony_config(call->version);
    return call_add(call, "colony",
                    V_MAP({"walk_speed", value_get(config, "walk_speed")}, {"reach", value_get(config, "reach")},
                          {"harvest_cooldown_ms", value_get(config, "harvest_cooldown")},
                          {"resources", value_get(value_get(colony_rules(call->version), "rules"), "resources")},
                          {"buildings", named_kinds(call, "buildings")}, {"nodes", named_kinds(call, "nodes")}));
}
