#include "base/schema.h"
#include "game/enchant/xml/dialects.h"
#include "game/enchant/xml/fields.h"
#include "game/enchant/xml/tables.h"

enum { NO_CHANCE_GIVEN = -1 };

const char *const SCROLL_ATTRIBUTES[] = {"itemId",      "grade",    "target",      "onFail",   "resetLevel",
                                         "increment",   "minLevel", "maxWeapon",   "maxArmor", "maxJewel",
                                         "chanceBonus", "safeMax",  "safeMaxFull", "items",    NULL};
const char *const ROW_ATTRIBUTES[] = {"level",           "weaponChance", "magicWeaponChance", "armorChance",
                                      "fullArmorChance", "jewelChance",  "announce",          NULL};
const char *const ON_FAIL_NAMES[] = {"CRYSTALIZE", "KEEP", "DECREASE", "RESET", NULL};

static const char *const *const CHANCE_NAMES = ROW_ATTRIBUTES + 1; /* by Kind */
static const Kind FIRST_KIND[TARGET_COUNT] = {KIND_WEAPON, KIND_ARMOR, KIND_JEWEL};

static void read_chances(XmlReader *reader, const Scroll *scroll, ChanceRow *row)
{
    static const Kind DEFAULTS_TO[KIND_COUNT] = {[KIND_MAGIC] = KIND_WEAPON,
                                                 [KIND_ARMOR] = KIND_WEAPON,
                                                 [KIND_FULL_ARMOR] = KIND_ARMOR,
                                                 [KIND_JEWEL] = KIND_ARMOR};
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (xml_attribute(row->source, CHANCE_NAMES[kind]))
            row->chance[kind] = field_percent(reader, row->source, CHANCE_NAMES[kind], 0, 0);
        else
            row->chance[kind] = kind == KIND_WEAPON ? NO_CHANCE_GIVEN : row->chance[DEFAULTS_TO[kind]];
    }
    if (scroll->target < TARGET_COUNT && row->chance[FIRST_KIND[scroll->target]] == NO_CHANCE_GIVEN)
        xml_complain(reader, row->line, "this row has no chance for its scroll's target, %s; add %s=\"...\"",
                     TARGET_NAMES[scroll->target], CHANCE_NAMES[FIRST_KIND[scroll->target]]);
}

/* False if its levels are not known. */
static bool read_row(XmlReader *reader, const Scroll *scroll, const XmlElement *element, ChanceRow *row)
{
    const XmlAttribute *level = xml_attribute(element, "level"), *announce = xml_attribute(element, "announce");
    *row = (ChanceRow){.line = element->line, .source = element};
    fields_check(reader, element, ROW_ATTRIBUTES, NAMES("level"), NULL);
    read_chances(reader, scroll, row);
    row->announce = announce && *announce->value ? announce->value : NULL;
    if (row->announce && (!text_is_line(row->announce) || text_length(row->announce) > ANNOUNCE_MAX_LENGTH))
        field_reject(reader, announce, "one line of at most 200 characters");
    if (!level || levels_parse(level->value, &row->from, &row->to))
        return level;
    field_reject(reader, level, "the level being attempted, from 1, or a range such as 4-6");
    return false;
}

static int by_level(const void *first, const void *second)
{
    const ChanceRow *a = first, *b = second;
    return a->from != b->from ? a->from - b->from : a->line - b->line;
}

static void check_overlaps(XmlReader *reader, const Scroll *scroll)
{
    const ChanceRow *widest = NULL;
    EACH_ROW (row, scroll) {
        if (widest && row->from <= widest->to)
            xml_complain(reader, row->line, "level %d is also in the row on line %d; give each level one row",
                         row->from, widest->line);
        widest = widest && widest->to >= row->to ? widest : row;
    }
}

static void read_rows(XmlReader *reader, Scroll *scroll)
{
    size_t count = 0;
    for (const XmlElement *each = scroll->source->children; each; each = each->next)
        count++;
    if (!count || count > SCROLL_MAX_ROWS) {
        xml_complain(reader, scroll->line,
                     "a <scroll> needs from 1 to %d rows, such as <enchant level=\"%d\" weaponChance=\"100\" />",
                     SCROLL_MAX_ROWS, scroll->min_level + 1);
        return;
    }
    ChanceRow *rows = ARENA_ARRAY(reader->arena, ChanceRow, count);
    for (const XmlElement *each = scroll->source->children; each; each = each->next)
        scroll->row_count +=
            text_equal(each->name, "enchant") && read_row(reader, scroll, each, &rows[scroll->row_count]);
    qsort(rows, scroll->row_count, sizeof *rows, by_level);
    scroll->rows = rows;
    check_overlaps(reader, scroll);
    if (scroll->row_count == count && rows[0].from > scroll->min_level + 1)
        xml_complain(reader, rows[0].line,
                     "the first row is for level %d, but this scroll can attempt level %d; add a row for that, or set "
                     "minLevel=\"%d\"",
                     rows[0].from, scroll->min_level + 1, rows[0].from - 1);
}

static Value read_items(XmlReader *reader, const XmlElement *element)
{
    const XmlAttribute *attribute = xml_attribute(element, "items");
    Value items = V_EMPTY_LIST;
    bool sound = true;
    for (const char *rest = attribute ? attribute->value : ""; *rest; rest += *rest == ',') {
        size_t size = strcspn(rest, ",");
        const char *id = xml_trim(reader->arena, arena_copy(reader->arena, rest, size));
        sound &= text_is_name(id);
        value_push(reader->arena, &items, v_text(id));
        rest += size;
    }
    if (!sound)
        field_reject(reader, attribute, "item ids with commas between them");
    return items;
}

static const char *read_id(XmlReader *reader, const XmlElement *element)
{
    int id = field_whole(reader, element, "itemId", 1, INT32_MAX, 0);
    if (id >= FIRST_RESERVED_ID && id <= LAST_RESERVED_ID)
        xml_complain(reader, xml_attribute(element, "itemId")->line,
                     "itemId=\"%d\" is in %d-%d, which is reserved for augmentation; choose another", id,
                     FIRST_RESERVED_ID, LAST_RESERVED_ID);
    return id ? arena_format(reader->arena, "%d", id) : NULL;
}

static OnFail read_on_fail(XmlReader *reader, const XmlElement *element)
{
    const XmlAttribute *attribute = xml_attribute(element, "onFail");
    if (attribute && name_index(NAMES("CRYSTALLIZE"), attribute->value) == 0)
        return FAIL_CRYSTALIZE;
    int index = field_choice(reader, element, "onFail", ON_FAIL_NAMES);
    return (OnFail)MAX(index, 0);
}

static int read_level(XmlReader *reader, const Scroll *scroll, const char *name, int fallback)
{
    return field_whole(reader, scroll->source, name, 0, FIELD_MAX_LEVEL, fallback);
}

/* An id or a target that cannot be read is left as NULL or TARGET_COUNT. */
static void read_scroll(XmlReader *reader, Scroll *scroll)
{
    const XmlElement *element = scroll->source;
    fields_check(reader, element, SCROLL_ATTRIBUTES, NAMES("itemId", "grade", "target", "onFail"), "enchant");
    scroll->id = read_id(reader, element);
    int grade = field_choice(reader, element, "grade", GRADE_NAMES);
    int target = field_choice(reader, element, "target", TARGET_NAMES);
    scroll->grade = (Grade)MAX(grade, 0);
    scroll->target = target < 0 ? TARGET_COUNT : (Target)target;
    scroll->on_fail = read_on_fail(reader, element);
    scroll->increment = field_whole(reader, element, "increment", 1, LEVEL_LIMIT, 1);
    scroll->bonus = field_percent(reader, element, "chanceBonus", -100, 0);
    scroll->min_level = read_level(reader, scroll, "minLevel", 0);
    scroll->reset_level = read_level(reader, scroll, "resetLevel", 0);
    scroll->safe_max = read_level(reader, scroll, "safeMax", 0);
    scroll->safe_max_full = read_level(reader, scroll, "safeMaxFull", scroll->safe_max);
    int *caps = scroll->own_cap;
    caps[TARGET_WEAPON] = read_level(reader, scroll, "maxWeapon", 0);
    caps[TARGET_ARMOR] = read_level(reader, scroll, "maxArmor", caps[TARGET_WEAPON]);
    caps[TARGET_JEWEL] =
        read_level(reader, scroll, "maxJewel", caps[scroll->target == TARGET_ARMOR ? TARGET_ARMOR : TARGET_WEAPON]);
    scroll->items = read_items(reader, element);
    read_rows(reader, scroll);
}

static void add_scroll(XmlReader *reader, OddsTable *table, const Scroll *scroll)
{
    if (!scroll->id || scroll->target == TARGET_COUNT)
        return;
    const Scroll *twin = table_entry(table, scroll->id, scroll->target);
    if (twin)
        xml_complain(reader, scroll->line,
                     "scroll %s for %s is also at %s:%d; to change that scroll, replace the <scroll> block there with "
                     "this one, or else give this one another itemId",
                     scroll->id, TARGET_NAMES[scroll->target], twin->path, twin->line);
    else
        table->scrolls[table->scroll_count++] = *scroll;
}

/* Files in this format often carry every column, so an attribute for other gear is named only if it differs from what
 * applies: then someone has edited the wrong one. */
static void warn_of_unused_chances(XmlReader *reader, const Scroll *scroll, const ChanceRow *row)
{
    for (Kind unused = 0; unused < KIND_COUNT; unused++) {
        const XmlAttribute *attribute = xml_attribute(row->source, CHANCE_NAMES[unused]);
        bool applies = false;
        for (Kind kind = 0; kind < KIND_COUNT; kind++)
            applies |= scroll_takes(scroll, kind) && row->chance[kind] == row->chance[unused];
        if (attribute && !applies)
            xml_warn(reader, attribute->line, "scroll %s: %s=\"%s\" does nothing here; this block takes %s", scroll->id,
                     attribute->name, attribute->value, CHANCE_NAMES[FIRST_KIND[scroll->target]]);
    }
}

static void warn_of_unused_caps(XmlReader *reader, const Scroll *scroll)
{
    static const char *const CAP_NAMES[TARGET_COUNT] = {"maxWeapon", "maxArmor", "maxJewel"};
    for (Target unused = 0; unused < TARGET_COUNT; unused++) {
        const XmlAttribute *attribute = xml_attribute(scroll->source, CAP_NAMES[unused]);
        int cap = scroll->own_cap[unused];
        if (attribute && cap && cap != scroll->own_cap[scroll->target] && !scroll_takes(scroll, FIRST_KIND[unused]))
            xml_warn(reader, attribute->line, "scroll %s: %s=\"%d\" does nothing here; this block takes %s", scroll->id,
                     attribute->name, cap, CAP_NAMES[scroll->target]);
    }
}

/* What depends on the other blocks, once all are read. */
static void finish_scroll(XmlReader *reader, const OddsTable *table, Scroll *scroll)
{
    scroll->takes_jewels = scroll->target == TARGET_ARMOR && !table_entry(table, scroll->id, TARGET_JEWEL);
    if (reader->problems.count)
        return;
    reader->path = scroll->path;
    warn_of_unused_caps(reader, scroll);
    EACH_ROW (row, scroll)
        warn_of_unused_chances(reader, scroll, row);
}

/* Its attributes are near enough to ours that a hint for each would lead the admin to change their meaning. */
static bool is_foreign(XmlReader *reader, const XmlDocument *document)
{
    Dialect dialect = dialect_of_xml(document->root);
    if (dialect)
        xml_complain(
            reader, document->root->line,
            "this is %s, which is not read here. Convert it with: gristmill enchant import %s --to imported, and "
            "then move it out of this folder",
            DIALECT_NAMES[dialect], reader->path);
    return dialect;
}

void tables_read_scrolls(XmlReader *reader, Value files, int max_level, OddsTable *table)
{
    table->scrolls = ARENA_ARRAY(reader->arena, Scroll, TABLE_MAX_SCROLLS);
    EACH_ENTRY (file, files) {
        reader->path =
            arena_format(reader->arena, "%s%s", text_starts(file->key, "scripts/") ? "" : "config/", file->key);
        const XmlDocument *document = xml_read(reader, file->value);
        if (document && is_foreign(reader, document))
            continue;
        uint32_t problems = reader->problems.count;
        const XmlElement *first = document ? fields_first(reader, document, "scroll") : NULL;
        if (document && !first && problems == reader->problems.count)
            xml_complain(reader, 1,
                         "this file is empty, as after an upload that failed; put its scrolls back, or delete it to do "
                         "without them");
        for (const XmlElement *each = first; each; each = each->next) {
            if (!text_equal(each->name, "scroll"))
                continue;
            if (table->scroll_count == TABLE_MAX_SCROLLS) {
                xml_complain(reader, each->line, "there may be at most %d <scroll> blocks in all", TABLE_MAX_SCROLLS);
                return;
            }
            Scroll scroll = {.server_cap = max_level,
                             .path = reader->path,
                             .line = each->line,
                             .source = each,
                             .document = document};
            read_scroll(reader, &scroll);
            add_scroll(reader, table, &scroll);
        }
    }
    for (Scroll *scroll = table->scrolls; scroll < table->scrolls + table->scroll_count; scroll++)
        finish_scroll(reader, table, scroll);
}
