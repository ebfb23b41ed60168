/* The two shapes of aCis's enchants.xml. In both, entry n of a list is the chance for an item at +n, and the list's
 * length is the cap. */
#include "base/schema.h"
#include "game/enchant/import/elements.h"
#include "game/enchant/import/readers.h"
#include "game/enchant/xml/fields.h"

enum { FULL_ARMOR_CERTAIN_TO = 4 };

/* Returns how long the list is. */
static int read_list(Import *import, const XmlElement *element, const char *name, int32_t *chances)
{
    const XmlAttribute *list = xml_attribute(element, name);
    Value entries = foreign_split(import->reader.arena, list ? list->value : "", ";");
    if (entries.count > LEVEL_LIMIT)
        import_leave_out(import, element->line, "levels above +%d, which no item reaches here", LEVEL_LIMIT);
    for (uint32_t level = 0; list && level < MIN(entries.count, LEVEL_LIMIT); level++)
        chances[level] = foreign_chance(import, list->line, entries.items[level].text, 1);
    return (int)MIN(entries.count, LEVEL_LIMIT);
}

static void add_with_cap(Import *import, ForeignScroll *scroll, int cap)
{
    for (Target target = 0; target < TARGET_COUNT; target++)
        scroll->caps[target] = cap;
    if (cap)
        foreign_add(import, scroll);
    else
        import_leave_out(import, scroll->line, "scroll %d, which has no chances", scroll->id);
}

static int read_rates(Import *import, const XmlElement *rates, ForeignScroll *scroll)
{
    element_expect(import, rates, NAMES("rate", "rateF", "rateM"), NULL);
    int lengths[KIND_COUNT];
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const char *own = kind == KIND_WEAPON ? "rateF" : kind == KIND_MAGIC ? "rateM" : "rate";
        lengths[kind] = read_list(import, rates, element_text(rates, own) ? own : "rate", scroll->chances[kind]);
    }
    for (int level = 0; level < FULL_ARMOR_CERTAIN_TO; level++)
        scroll->chances[KIND_FULL_ARMOR][level] = CERTAIN;
    if (!scroll->for_weapons)
        import_assume(import, "One-piece armor is certain up to +4, which aCis has in its code.");
    else if (lengths[KIND_WEAPON] != lengths[KIND_MAGIC])
        import_leave_out(import, rates->line, "the end of scroll %d's longer list, since all weapons have one cap here",
                         scroll->id);
    return scroll->for_weapons ? MIN(lengths[KIND_WEAPON], lengths[KIND_MAGIC]) : lengths[KIND_ARMOR];
}

static void read_settings(Import *import, const XmlElement *settings, ForeignScroll *scroll)
{
    element_expect(import, settings, NAMES("crystalize", "return"), NULL);
    if (element_flag(import, settings, "crystalize", true))
        return;
    scroll->on_fail = text_equal(element_text(settings, "return"), "-1") ? FAIL_KEEP : FAIL_RESET;
    if (scroll->on_fail == FAIL_RESET)
        scroll->reset_level = field_whole(&import->reader, settings, "return", 0, FIELD_MAX_LEVEL, 0);
}

static void read_announcement(Import *import, const XmlElement *announce, ForeignScroll *scroll, int cap)
{
    Arena *arena = import->reader.arena;
    element_expect(import, announce, NAMES("message", "enchants"), NULL);
    const char *levels = element_text(announce, "enchants"), *given = element_text(announce, "message");
    char *message = arena_text(arena, given ? given : "");
    for (char *line_break; (line_break = strstr(message, "\\n"));) {
        memmove(line_break, line_break + 2, strlen(line_break + 2) + 1);
        import_leave_out(import, announce->line, "line breaks in announcements, which are one line here");
    }
    EACH_ITEM (entry, foreign_split(arena, levels ? levels : "", ";")) {
        int level, to;
        if (!levels_parse(entry->text, &level, &to))
            xml_complain(&import->reader, announce->line, "\"%s\" is not a level",
                         text_shorten(arena, entry->text, 40));
        else if (level > cap)
            import_leave_out(import, announce->line, "scroll %d's announcements above its cap of +%d", scroll->id, cap);
        else
            scroll->announcements[level - 1] = message;
    }
}

void acis_read_scrolls(Import *import, const XmlElement *root)
{
    element_expect(import, root, NULL, NAMES("scroll"));
    EACH_CHILD (element, root, "scroll") {
        element_expect(import, element, NAMES("id", "grade", "isWeapon"), NAMES("settings", "chances", "announce"));
        ForeignScroll *scroll = element_scroll(import, element, "grade");
        if (!scroll)
            continue;
        scroll->for_weapons = element_flag(import, element, "isWeapon", false);
        int cap = element_child(element, "chances") ? read_rates(import, element_child(element, "chances"), scroll) : 0;
        EACH_CHILD (settings, element, "settings")
            read_settings(import, settings, scroll);
        EACH_CHILD (announce, element, "announce")
            read_announcement(import, announce, scroll, cap);
        add_with_cap(import, scroll, cap);
    }
}

void acis_read_enchants(Import *import, const XmlElement *root)
{
    element_expect(import, root, NULL, NAMES("enchant"));
    EACH_CHILD (element, root, "enchant") {
        element_expect(import, element, NAMES("id", "grade", "weapon", "break", "maintain", "chance"), NULL);
        ForeignScroll *scroll = element_scroll(import, element, "grade");
        if (!scroll)
            continue;
        scroll->for_weapons = element_flag(import, element, "weapon", false);
        scroll->on_fail = element_flag(import, element, "break", false)      ? FAIL_CRYSTALIZE
                          : element_flag(import, element, "maintain", false) ? FAIL_KEEP
                                                                             : FAIL_RESET;
        int cap = read_list(import, element, "chance", scroll->chances[KIND_WEAPON]);
        for (Kind kind = KIND_MAGIC; kind < KIND_COUNT; kind++)
            for (int level = 0; level < cap; level++)
                scroll->chances[kind][level] = scroll->chances[KIND_WEAPON][MAX(level - (kind == KIND_FULL_ARMOR), 0)];
        if (!scroll->for_weapons)
            import_assume(import, "One-piece armor gets each chance one level later, as in aCis's code.");
        add_with_cap(import, scroll, cap);
    }
}
