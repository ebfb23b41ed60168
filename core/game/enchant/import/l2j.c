/* The two files of L2J Mobius and L2J Server. A scroll names a scroll group, which gives each slot of gear a group of
 * rates, by the level that the item has. What a scroll is for and what its failure does are in neither file. */
#include "base/schema.h"
#include "game/enchant/import/elements.h"
#include "game/enchant/import/readers.h"
#include "game/enchant/xml/fields.h"

/* The slots that each of our kinds stands for. The first decides. */
static const char *const *const SLOTS[KIND_COUNT] = {
    [KIND_WEAPON] = NAMES("rhand", "lrhand"),
    [KIND_MAGIC] = NAMES("rhand", "lrhand"),
    [KIND_ARMOR] = NAMES("chest", "legs", "head", "feet", "gloves", "lhand"),
    [KIND_FULL_ARMOR] = NAMES("fullarmor", "onepiece"),
    [KIND_JEWEL] = NAMES("neck", "rear", "lear", "rfinger", "lfinger"),
};

static const XmlElement *find_by(const XmlElement *root, const char *name, const char *attribute, const char *value)
{
    EACH_CHILD (element, root, name)
        if (text_equal(element_text(element, attribute), value))
            return element;
    return NULL;
}

static const char *rates_for_slot(Import *import, const XmlElement *group, const char *slot, Kind kind)
{
    EACH_CHILD (binding, group, "enchantRate") {
        EACH_CHILD (item, binding, "item") {
            element_expect(import, item, NAMES("slot", "magicWeapon"), NULL);
            const char *slots = element_text(item, "id") ? NULL : element_text(item, "slot");
            if (slots && value_lists(foreign_split(import->reader.arena, slots, ";"), slot) &&
                element_flag(import, item, "magicWeapon", kind == KIND_MAGIC) == (kind == KIND_MAGIC))
                return element_text(binding, "group");
        }
    }
    return NULL;
}

static const XmlElement *rates_for_kind(Import *import, const XmlElement *root, const XmlElement *group, Kind kind)
{
    const char *name = NULL;
    for (const char *const *slot = SLOTS[kind]; *slot; slot++) {
        const char *other = rates_for_slot(import, group, *slot, kind);
        if (name && other && !text_equal(name, other))
            import_leave_out(import, group->line, "%s for the slot %s, since all %s has one curve here, which is %s",
                             other, *slot, KIND_NAMES[kind], name);
        name = name ? name : other;
    }
    return name ? find_by(root, "enchantRateGroup", "name", name) : NULL;
}

/* Returns the first level that has no chance, at which their server refuses. The first row for a level counts. */
static int read_rates(Import *import, const XmlElement *rates, int32_t *chances)
{
    bool given[LEVEL_LIMIT + 1] = {0};
    element_expect(import, rates, NAMES("name"), NAMES("current"));
    EACH_CHILD (row, rates, "current") {
        element_expect(import, row, NAMES("enchant", "chance"), NULL);
        const char *range = element_text(row, "enchant"), *chance = element_text(row, "chance");
        char *end;
        long from = strtol(range ? range : "-1", &end, 10), to = *end == '-' ? strtol(end + 1, &end, 10) : from;
        if (from < 0 || to < from || *end || end == range || !chance) {
            xml_complain(&import->reader, row->line, "<current> needs enchant, such as \"0-3\", and chance");
            continue;
        }
        for (long level = from; level <= to && level < LEVEL_LIMIT; level++) {
            chances[level] = given[level] ? chances[level] : foreign_chance(import, row->line, chance, 1);
            given[level] = true;
        }
    }
    int end = 0;
    while (given[end])
        end++;
    return end;
}

/* False if the groups leave out some kind of gear that it is for. */
static bool read_group(Import *import, const XmlDocument *groups, const char *id, ForeignScroll *scroll)
{
    const XmlElement *group = find_by(groups->root, "enchantScrollGroup", "id", id ? id : "0");
    import->reader.path = groups->path;
    for (Kind kind = 0; group && kind < KIND_COUNT; kind++) {
        if (!foreign_takes(scroll, kind))
            continue;
        const XmlElement *rates = rates_for_kind(import, groups->root, group, kind);
        int end = rates ? read_rates(import, rates, scroll->chances[kind]) : 0, *cap = &scroll->caps[kind_target(kind)];
        if (!end)
            return false;
        if (end < LEVEL_LIMIT && (*cap == NO_CAP || end < *cap))
            *cap = end;
    }
    return group;
}

static void read_scroll(Import *import, const XmlElement *element, const XmlDocument *groups)
{
    XmlReader *reader = &import->reader;
    element_expect(import, element,
                   NAMES("id", "targetGrade", "minEnchant", "maxEnchant", "bonusRate", "scrollGroupId"), NAMES("item"));
    ForeignScroll *scroll = element_scroll(import, element, "targetGrade");
    if (!scroll)
        return;
    if (!well_known_is_for_weapons(scroll->id, &scroll->for_weapons) || element->children) {
        import_leave_out(import, element->line, "scroll %d, since %s", scroll->id,
                         element->children
                             ? "it is for items that this game does not have"
                             : "these files do not say what it is for, and its id is not a well-known one");
        return;
    }
    scroll->on_fail = family_of(scroll->id) == FAMILY_BLESSED ? FAIL_RESET : FAIL_CRYSTALIZE;
    scroll->min_level = field_whole(reader, element, "minEnchant", 0, FIELD_MAX_LEVEL, 0);
    for (Target target = 0; target < TARGET_COUNT; target++)
        scroll->caps[target] = field_whole(reader, element, "maxEnchant", 0, FIELD_MAX_LEVEL, NO_CAP);
    if (element_text(element, "bonusRate"))
        scroll->bonus = foreign_chance(import, element->line, element_text(element, "bonusRate"), 1);
    bool has_rates = read_group(import, groups, element_text(element, "scrollGroupId"), scroll);
    reader->path = scroll->path;
    if (has_rates)
        foreign_add(import, scroll);
    else
        import_leave_out(import, element->line, "scroll %d, whose group lacks the rates for some of its gear",
                         scroll->id);
}

void l2j_read(Import *import, const XmlDocument *items, const XmlDocument *groups)
{
    import->reader.path = groups->path;
    element_expect(import, groups->root, NULL, NAMES("enchantRateGroup", "enchantScrollGroup"));
    elements_note_comments(import, groups);
    import->reader.path = items->path;
    element_expect(import, items->root, NULL, NAMES("enchant"));
    import_assume(import,
                  "What each scroll is for, and its failure, follow from its well-known id: a blessed scroll resets "
                  "the item to +0, and any other breaks it.");
    EACH_CHILD (element, items->root, "enchant")
        read_scroll(import, element, groups);
}
