/* Lucera's enchant_items.xml. Entry n of its <chances> is for an item at +n, while its <levels> bound the level that a
 * success would give. */
#include "base/schema.h"
#include "game/enchant/import/elements.h"
#include "game/enchant/import/readers.h"
#include "game/enchant/xml/fields.h"

#include <math.h>
#include <strings.h>

static const char *const TYPES[KIND_COUNT] = {"WEAPON", "WEAPON", "ARMOR", "FULL_ARMOR", "JEWELRY"};

static const XmlElement *chances_of_type(const XmlElement *element, const char *type)
{
    EACH_CHILD (chances, element, "chances")
        if (element_text(chances, "type") && !strcasecmp(element_text(chances, "type"), type) && chances->children)
            return chances;
    return NULL;
}

static double read_factor(Import *import, const XmlElement *element)
{
    const XmlAttribute *bonus = xml_attribute(element, "chance_bonus");
    char *end = NULL;
    double factor = 1 + (bonus ? strtod(bonus->value, &end) : 0);
    if (bonus && (*end || !isfinite(factor) || factor < 0)) {
        field_reject(&import->reader, bonus, "a fraction, such as 0.1");
        return 1;
    }
    if (factor != 1)
        import_assume(
            import,
            "chance_bonus multiplies, as in Lucera's code: 0.1 makes 50%% into 55%%. It is worked into the rows.");
    return factor;
}

/* False if the file has none for that kind. */
static bool read_chances(Import *import, const XmlElement *element, ForeignScroll *scroll, Kind kind)
{
    const XmlElement *chances = chances_of_type(element, TYPES[kind]);
    if (!chances && kind > KIND_ARMOR && (chances = chances_of_type(element, TYPES[KIND_ARMOR])))
        import_assume(import, "Where a scroll has no chances for %s, those for ARMOR apply.", TYPES[kind]);
    if (!chances)
        return false;
    element_expect(import, chances, NAMES("type"), NAMES("chance"));
    double factor = read_factor(import, element);
    int level = 0, cap = scroll->caps[kind_target(kind)];
    EACH_CHILD (chance, chances, "chance") {
        element_expect(import, chance, NAMES("val"), NULL);
        const char *text = element_text(chance, "val");
        if (level < LEVEL_LIMIT)
            scroll->chances[kind][level++] = foreign_chance(import, chance->line, text ? text : "", factor);
    }
    if (level && (level < cap || cap == NO_CAP))
        import_assume(import, "Past the end of a list of chances, its last applies.");
    for (int later = level; level && later < LEVEL_LIMIT; later++)
        scroll->chances[kind][later] = scroll->chances[kind][level - 1];
    return level;
}

static void read_terms(Import *import, const XmlElement *element, ForeignScroll *scroll)
{
    static const OnFail ON_FAIL[] = {FAIL_CRYSTALIZE, FAIL_RESET, FAIL_KEEP};
    XmlReader *reader = &import->reader;
    const XmlElement *levels = element_child(element, "levels");
    int on_fail = field_choice(reader, element, "on_fail", NAMES("CRYSTALIZE", "RESET", "NONE"));
    scroll->on_fail = on_fail < 0 ? FAIL_KEEP : ON_FAIL[on_fail];
    if (scroll->on_fail == FAIL_RESET)
        scroll->reset_level = field_whole(reader, element, "reset_lvl", 0, FIELD_MAX_LEVEL, 0);
    scroll->increment = field_whole(reader, element, "increment", 1, LEVEL_LIMIT, 1);
    if (!levels) {
        import_assume(import, "A scroll with no <levels> has no cap. Lucera takes that from its other settings.");
        return;
    }
    element_expect(import, levels, NAMES("min", "max"), NULL);
    scroll->min_level = MAX(field_whole(reader, levels, "min", 0, FIELD_MAX_LEVEL, 0) - scroll->increment, 0);
    for (Target target = 0; target < TARGET_COUNT; target++)
        scroll->caps[target] = field_whole(reader, levels, "max", 0, FIELD_MAX_LEVEL, NO_CAP);
    if (scroll->increment > 1)
        import_assume(import, "A scroll that would jump past its cap stops at it. Lucera refuses the attempt.");
}

static void read_scroll(Import *import, const XmlElement *element, bool for_weapons)
{
    ForeignScroll *scroll = element_scroll(import, element, "grade");
    if (!scroll)
        return;
    scroll->for_weapons = for_weapons;
    read_terms(import, element, scroll);
    bool infallible = element_flag(import, element, "infallible", false);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        for (int level = 0; infallible && level < LEVEL_LIMIT; level++)
            scroll->chances[kind][level] = CERTAIN;
        if (infallible || !foreign_takes(scroll, kind) || read_chances(import, element, scroll, kind))
            continue;
        import_leave_out(import, element->line, "scroll %d for %s, whose chances are not in this file", scroll->id,
                         TYPES[kind]);
        return;
    }
    foreign_add(import, scroll);
}

void lucera_read(Import *import, const XmlElement *root)
{
    element_expect(import, root, NULL, NAMES("scroll"));
    EACH_CHILD (element, root, "scroll") {
        element_expect(import, element,
                       NAMES("id", "infallible", "on_fail", "reset_lvl", "increment", "chance_bonus", "grade"),
                       NAMES("levels", "items_restrict", "chances"));
        const XmlElement *restriction = element_child(element, "items_restrict");
        const char *id = element_text(element, "id"), *type = element_text(restriction, "type");
        int target = name_index(NAMES("WEAPON", "ARMOR", "ALL"), type ? type : "ALL");
        if (target < 0 || (restriction && restriction->children)) {
            import_leave_out(import, element->line, "scroll %s, which is for items that this game does not have",
                             text_shorten(import->reader.arena, id ? id : "?", 20));
            continue;
        }
        if (target != 1)
            read_scroll(import, element, true);
        if (target != 0)
            read_scroll(import, element, false);
    }
}
