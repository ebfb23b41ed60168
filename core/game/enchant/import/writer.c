#include "game/enchant/import/writer.h"

#include "game/enchant/xml/tables.h"

static const char *const FILE_NAMES[FAMILY_COUNT] = {"scrolls.xml", "blessed.xml", "crystall.xml", "imported.xml"};
static const char *const FAMILY_NAMES[FAMILY_COUNT] = {"Normal", "Blessed", "Crystal", "Other"};
static const char *const CAP_NAMES[TARGET_COUNT] = {"maxWeapon", "maxArmor", "maxJewel"};

/* A cap that no item could reach, such as 65535, is their way to write none. */
static int cap_of(const ForeignScroll *scroll, Target target)
{
    return scroll->caps[target] > LEVEL_LIMIT ? NO_CAP : scroll->caps[target];
}

int foreign_last_level(const ForeignScroll *scroll, Kind kind, int max_level)
{
    int cap = cap_of(scroll, kind_target(kind));
    return cap == NO_CAP ? max_level : cap;
}

/* Two hyphens would end a comment. */
static void add_comment_text(Buffer *xml, const char *text)
{
    for (; *text; text++)
        buffer_format(xml, *text == '-' && text[1] == '-' ? "%c " : "%c", (unsigned char)*text < ' ' ? ' ' : *text);
}

static void add_attribute_text(Buffer *xml, const char *text)
{
    for (; *text; text++)
        buffer_format(xml, strchr("<>&\"", *text) ? "&#%d;" : "%c", *text);
}

static bool rows_alike(const ForeignScroll *scroll, int a, int b)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        if (foreign_takes(scroll, kind) && scroll->chances[kind][a] != scroll->chances[kind][b])
            return false;
    return text_equal(scroll->announcements[a], scroll->announcements[b]);
}

static void add_row(Import *import, Buffer *xml, const ForeignScroll *scroll, int from, int to)
{
    buffer_format(xml, "    <enchant level=\"%d", from + 1);
    if (to > from)
        buffer_format(xml, "-%d", to + 1);
    buffer_format(xml, "\"");
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        if (foreign_takes(scroll, kind))
            buffer_format(xml, " %s=\"%g\"", ROW_ATTRIBUTES[1 + kind], (double)scroll->chances[kind][from] / PERCENT);
    const char *announcement = scroll->announcements[from];
    if (announcement && text_is_line(announcement) && text_length(announcement) <= ANNOUNCE_MAX_LENGTH) {
        buffer_format(xml, " announce=\"");
        add_attribute_text(xml, announcement);
        buffer_format(xml, "\"");
    } else if (announcement) {
        import_leave_out(import, scroll->line, "an announcement that is not one line of up to %d characters",
                         ANNOUNCE_MAX_LENGTH);
    }
    buffer_format(xml, " />\n");
}

static void add_terms(Buffer *xml, const ForeignScroll *scroll)
{
    buffer_format(xml, "  <scroll itemId=\"%d\" grade=\"%s\" target=\"%s\" onFail=\"%s\"", scroll->id,
                  GRADE_NAMES[scroll->grade], scroll->for_weapons ? "WEAPON" : "ARMOR", ON_FAIL_NAMES[scroll->on_fail]);
    if (scroll->on_fail == FAIL_RESET)
        buffer_format(xml, " resetLevel=\"%d\"", MIN(scroll->reset_level, LEVEL_LIMIT));
    if (scroll->increment > 1)
        buffer_format(xml, " increment=\"%d\"", scroll->increment);
    if (scroll->bonus)
        buffer_format(xml, " chanceBonus=\"%g\"", (double)scroll->bonus / PERCENT);
    if (scroll->min_level)
        buffer_format(xml, " minLevel=\"%d\"", MIN(scroll->min_level, LEVEL_LIMIT - 1));
    for (Target target = 0; target < TARGET_COUNT; target++)
        if (scroll->for_weapons == (target == TARGET_WEAPON))
            buffer_format(xml, " %s=\"%d\"", CAP_NAMES[target], cap_of(scroll, target));
    buffer_format(xml, ">\n");
}

static void add_scroll(Import *import, Buffer *xml, const ForeignScroll *scroll, int max_level)
{
    int first = MIN(scroll->min_level, LEVEL_LIMIT - 1), last = first + 1;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        last = foreign_takes(scroll, kind) ? MAX(last, foreign_last_level(scroll, kind, max_level)) : last;
    if (last > max_level)
        import_assume(
            import,
            "Items stop at +%d, which is max_level in config/enchant.lua. Raise it to %d to go as far as theirs.",
            max_level, last);
    else if (cap_of(scroll, scroll->for_weapons ? TARGET_WEAPON : TARGET_ARMOR) == NO_CAP)
        import_assume(import,
                      "A scroll with no cap stops at +%d, which is max_level in config/enchant.lua. If you raise that, "
                      "import again.",
                      max_level);
    buffer_format(xml, "\n  <!-- Grade %s, for %s", GRADE_NAMES[scroll->grade],
                  scroll->for_weapons ? "weapons" : "armor and jewels");
    buffer_format(xml, scroll->line ? ", from line %d -->\n" : " -->\n", scroll->line);
    add_terms(xml, scroll);
    for (int from = first, to; from < last; from = to + 1) {
        for (to = from; to + 1 < last && rows_alike(scroll, from, to + 1);)
            to++;
        add_row(import, xml, scroll, from, to);
    }
    buffer_format(xml, "  </scroll>\n");
}

static void add_list(Buffer *xml, const char *title, Value sentences)
{
    if (sentences.count)
        buffer_format(xml, "\n  %s:\n", title);
    EACH_ITEM (sentence, sentences) {
        buffer_format(xml, "    ");
        add_comment_text(xml, sentence->text);
        buffer_format(xml, "\n");
    }
}

Value import_write(Import *import, const char *source, int max_level)
{
    Arena *arena = import->reader.arena;
    Buffer bodies[FAMILY_COUNT] = {{arena}, {arena}, {arena}, {arena}};
    for (const ForeignScroll *scroll = import->scrolls; scroll; scroll = scroll->next)
        add_scroll(import, &bodies[family_of(scroll->id)], scroll, max_level);
    Value files = V_EMPTY_MAP;
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        if (!bodies[family].size)
            continue;
        Buffer xml = {arena};
        buffer_format(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!--\n  %s scrolls, imported from ",
                      FAMILY_NAMES[family]);
        add_comment_text(&xml, source);
        buffer_format(
            &xml,
            ".\n\n  A row's level is the one being attempted, so 5 is from +4 to +5. Chances are in percent, and a "
            "cap of 0 is none.\n  The manual's page on enchanting has every attribute.\n");
        add_list(&xml, "Assumed", import->assumed);
        add_list(&xml, "Left out", import->left_out);
        buffer_format(&xml, "-->\n<list>%s</list>\n", buffer_text(&bodies[family]));
        value_add(arena, &files, FILE_NAMES[family], v_bytes(xml.bytes, xml.size));
    }
    return files;
}
