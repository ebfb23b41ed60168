#include "game/enchant/catalogue.h"

#include "features/items/items.h"
#include "kernel/version/config.h"
#include "store/ledger.h"

enum { MAX_POWER = 1000, MAX_CRYSTALS = 1000000000 };

static const Schema AMOUNT = {NULL, SCHEMA_INT, .min = 1, .max = MAX_CRYSTALS};

static const Schema DESIGN_FIELDS[] = {
    {"id", SCHEMA_NAME, "Its item id.", .numbered = true},
    {"name", SCHEMA_WORDS, "What players call it.", .max = 100},
    {"kind", SCHEMA_CHOICE, "`magic` is a weapon too, and `full-armor` is in one piece.", .choices = KIND_NAMES},
    {"grade", SCHEMA_CHOICE, "Only a scroll of this grade works on it.", .choices = GRADE_NAMES},
    {"power", SCHEMA_INT, "A weapon's attack at +0, or else its defence.", 0, MAX_POWER},
    {"crystals", SCHEMA_INT, "Its base count. With 0 it breaks into nothing.", 0, MAX_CRYSTALS, DEFAULT_INT(0)},
    {"cost", SCHEMA_MAP, "From the colony's stock. Without it, the smithy does not make it.", 1, 8, .of = &AMOUNT,
     .optional = true},
    {"level", SCHEMA_INT, "The colony's level that the smithy needs for it.", 1, 1000, DEFAULT_INT(1)},
    {"look", LOOK, .doc = "Its shape.", .optional = true},
    {NULL},
};

static const Schema GRADE_FIELDS[] = {
    {"color", SCHEMA_COLOR, "The accent of its gear and crystals.", DEFAULT_TEXT("#b9a68c")},
    {"crystal", SCHEMA_RECORD, "The item that its gear breaks into.", .optional = true,
     .fields = FIELDS({"id", SCHEMA_NAME, .numbered = true}, {"name", SCHEMA_WORDS, .max = 100})},
    {"weapon_crystals", SCHEMA_INT, "For each level of a weapon that breaks.", 0, 1000000, DEFAULT_INT(0)},
    {"armor_crystals", SCHEMA_INT, "The same for armor and jewels.", 0, 1000000, DEFAULT_INT(0)},
    {"attack", SCHEMA_INT, "For each level of a physical weapon.", 0, MAX_POWER, DEFAULT_INT(0)},
    {"magic_attack", SCHEMA_INT, "The same for a magic one.", 0, MAX_POWER, DEFAULT_INT(0)},
    {"prices", SCHEMA_MAP, "Scrolls that its crystals buy, by item id.", 0, 50, .of = &AMOUNT, DEFAULT_EMPTY},
    {NULL},
};

const Schema ENCHANT_CONFIG = {
    NULL, SCHEMA_RECORD,
    .fields = FIELDS(
        {"max_level", SCHEMA_INT, "No scroll takes an item past this.", 1, LEVEL_LIMIT, DEFAULT_INT(25)},
        {"gear_limit", SCHEMA_INT, "Pieces that one player can hold. More waits in their mailbox.", 1, 150,
         DEFAULT_INT(100)},
        {"archive_after", SCHEMA_DURATION, "An attempt then moves from the log to the archive, and cannot be undone.",
         DAY_MS, DEFAULT_TEXT("90d")},
        {"feed_every", SCHEMA_DURATION, "The time between two posts of the log to Discord.", 2 * SECOND_MS, HOUR_MS,
         DEFAULT_TEXT("3s")},
        {"grades", SCHEMA_MAP, "Under `D`, `C`, `B`, `A`, `S` or `NONE`.",
         .of = OF(SCHEMA_RECORD, .fields = GRADE_FIELDS), DEFAULT_EMPTY},
        {"gear", SCHEMA_LIST, "The catalogue.", 0, 500, .of = OF(SCHEMA_RECORD, .fields = DESIGN_FIELDS),
         DEFAULT_EMPTY},
        {"scrolls", SCHEMA_MAP, "How scrolls are shown, by item id. One that is not here is called by its number.",
         .of = OF(SCHEMA_RECORD, .fields = FIELDS({"name", SCHEMA_WORDS, "What players call it.", .max = 100},
                                                  {"color", SCHEMA_COLOR, "Its accent.", .optional = true})),
         DEFAULT_EMPTY})};

Value enchant_config(const Version *version)
{
    return version_config(version, "enchant");
}

Value catalogue_grade(const Version *version, Grade grade)
{
    return value_get(value_get(enchant_config(version), "grades"), GRADE_NAMES[grade]);
}

const Design *catalogue_find(const Version *version, const char *item)
{
    const Definition *definition = version_find(version, "gear", item);
    return definition ? definition->spec : NULL;
}

Status gear_room(Call *call, const char *player, int64_t *room)
{
    *room = value_int(enchant_config(call->version), "gear_limit");
    Scan scan = {&LEDGER_HOLDINGS, KEY(call->tx, "%s/", player)};
    while (*room && scan_next(call->tx, &scan)) {
        const char *item = scan.key + strlen(scan.prefix);
        *room -= catalogue_find(call->version, arena_copy(call->arena, item, strcspn(item, "/"))) != NULL;
    }
    return scan.status;
}

bool catalogue_is_gear(const Unique *unique)
{
    return value_has(unique->data, "enchant");
}

static const UniqueKind GEAR_KIND = {.room = gear_room, .recognises = catalogue_is_gear};

static Status define_design(Call *call, const char *id, Value fields, const char *where)
{
    static const char *const ICONS_BY_KIND[KIND_COUNT] = {"sword", "zap", "shield", "shield", "gem"};
    Kind kind = (Kind)name_index(KIND_NAMES, value_text(fields, "kind"));
    Grade grade = (Grade)name_index(GRADE_NAMES, value_text(fields, "grade"));
    Value numbers = catalogue_grade(call->version, grade);
    Design *design = ARENA_NEW(&call->version->arena, Design);
    *design = (Design){
        .id = arena_text(&call->version->arena, id),
        .kind = kind,
        .grade = grade,
        .power = value_int(fields, "power"),
        .attack_per_level = value_int(numbers, kind == KIND_MAGIC ? "magic_attack" : "attack"),
        .crystal = value_text(value_get(numbers, "crystal"), "id"),
        .base_crystals = value_int(fields, "crystals"),
        .crystals_per_level =
            value_int(numbers, kind_target(kind) == TARGET_WEAPON ? "weapon_crystals" : "armor_crystals"),
    };
    if (numbers.type == VALUE_NULL || (design->base_crystals && !design->crystal))
        return mistake(call, "\"%s\" needs grades.%s%s in config/enchant.lua", id, GRADE_NAMES[grade],
                       numbers.type == VALUE_NULL ? "" : ".crystal");
    Value item = V_MAP({"name", value_get(fields, "name")}, {"icon", v_text(ICONS_BY_KIND[kind])},
                       {"color", value_get(numbers, "color")}, {"look", value_get(fields, "look")});
    TRY(item_define_unique(call, id, item, where, &GEAR_KIND));
    return version_define(call, "gear", (Definition){id, .spec = design, .data = fields, .where = where});
}

static Status define_grade(Call *call, const Entry *grade, const char *where)
{
    int index = name_index(GRADE_NAMES, grade->key);
    Value crystal = value_get(grade->value, "crystal");
    if (index < 0 || !text_equal(GRADE_NAMES[index], grade->key))
        return mistake(call, "\"%s\" is not a grade; write D, C, B, A, S or NONE", grade->key);
    if (crystal.type == VALUE_NULL)
        return value_get(grade->value, "prices").count ? mistake(call, "prices need a crystal to be paid in") : OK;
    return item_define(call, value_text(crystal, "id"),
                       V_MAP({"name", value_get(crystal, "name")}, {"icon", v_text("gem")},
                             {"color", value_get(grade->value, "color")}),
                       where);
}

static void report(Call *call, const char *where, Status status)
{
    if (status.error)
        version_problem(call->version, "%s: %s", where, status.error->message);
}

void catalogue_configure(Call *call)
{
    Value config = enchant_config(call->version), gear = value_get(config, "gear");
    item_allow_discarding(call, "gear", &GEAR_KIND);
    EACH_ENTRY (grade, value_get(config, "grades")) {
        const char *where = config_where(call, "enchant", arena_format(call->arena, "grades.%s", grade->key));
        report(call, where, define_grade(call, grade, where));
    }
    for (uint32_t i = 0; i < gear.count; i++) {
        const char *where = config_where(call, "enchant", arena_format(call->arena, "gear[%u]", i + 1));
        report(call, where, define_design(call, value_text(gear.items[i], "id"), gear.items[i], where));
    }
}

void catalogue_link(Call *call)
{
    Version *version = call->version;
    if (!version_has_system(version, "colony") || version->problems.count)
        return;
    EACH_DEFINITION (gear, version, "gear")
        EACH_ENTRY (cost, value_get(gear->data, "cost"))
            if (!version_find(version, "item", cost->key))
                version_warn(version, "%s: nobody can make \"%s\", since there is no resource \"%s\"%s", gear->where,
                             gear->name, cost->key, version_hint(call->arena, version, "item", cost->key));
}

static Status lua_gear(Call *call)
{
    return define_design(call, arg_text(call, "id"), arg(call, "options"), NULL);
}

static Status lua_designs(Call *call)
{
    call->result = V_EMPTY_LIST;
    EACH_DEFINITION (gear, call->version, "gear") {
        const Design *design = gear->spec;
        Value shown = V_MAP({"id", v_text(gear->name)},
                            {"color", value_get(catalogue_grade(call->version, design->grade), "color")},
                            {"has_look", v_bool(value_has(gear->data, "look"))});
        EACH_ENTRY (field, gear->data)
            if (!text_equal(field->key, "look"))
                value_set(call->arena, &shown, field->key, field->value);
        value_push(call->arena, &call->result, shown);
    }
    return OK;
}

const Function CATALOGUE_FUNCTIONS[] = {
    {"gear", "Defines a kind of gear. Each piece is a unique item.", lua_gear, PHASE_LOAD,
     FIELDS({"id", SCHEMA_NAME}, {"options", SCHEMA_RECORD, .fields = DESIGN_FIELDS + 1, .type_name = "GearOptions"})},
    {"gear_designs", "Each kind of gear that is defined so far.", lua_designs, PHASE_ANY, NULL, "Design[]"},
    {NULL},
};
