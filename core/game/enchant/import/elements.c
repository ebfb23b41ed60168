#include "game/enchant/import/elements.h"

#include "base/schema.h"
#include "game/enchant/xml/fields.h"

static bool is_among(const char *const *names, const char *name)
{
    while (names && *names && !text_equal(*names, name))
        names++;
    return names && *names;
}

void element_expect(Import *import, const XmlElement *element, const char *const *attributes,
                    const char *const *children)
{
    Arena *arena = import->reader.arena;
    for (const XmlAttribute *each = element->attributes; each; each = each->next)
        if (!is_among(attributes, each->name))
            import_leave_out(import, each->line, "the attribute %s of <%s>, which has no counterpart here",
                             text_shorten(arena, each->name, 64), element->name);
    for (const XmlElement *each = element->children; each; each = each->next)
        if (!is_among(children, each->name))
            import_leave_out(import, each->line, "<%s> in <%s>, which has no counterpart here",
                             text_shorten(arena, each->name, 64), text_shorten(arena, element->name, 64));
}

const XmlElement *element_child(const XmlElement *element, const char *name)
{
    const XmlElement *last = NULL;
    EACH_CHILD (child, element, name)
        last = child;
    return last;
}

const char *element_text(const XmlElement *element, const char *name)
{
    const XmlAttribute *attribute = element ? xml_attribute(element, name) : NULL;
    return attribute ? attribute->value : NULL;
}

bool element_flag(Import *import, const XmlElement *element, const char *name, bool fallback)
{
    return element_text(element, name) ? field_choice(&import->reader, element, name, NAMES("false", "true")) == 1
                                       : fallback;
}

ForeignScroll *element_scroll(Import *import, const XmlElement *element, const char *grade)
{
    int id = field_whole(&import->reader, element, "id", 1, INT32_MAX, 0);
    const char *name = element_text(element, grade) ? element_text(element, grade) : "NONE";
    int index = MAX(name_index(GRADE_NAMES, name), name_index(NAMES("0", "1", "2", "3", "4", "5"), name));
    if (!element_text(element, "id"))
        xml_complain(&import->reader, element->line, "<%s> lacks id", element->name);
    if (index < 0) {
        import_leave_out(import, element->line, "scroll %d, since there is no grade %s here", id,
                         text_shorten(import->reader.arena, name, 20));
        return NULL;
    }
    ForeignScroll *scroll = foreign_new(import, element->line, id);
    scroll->grade = (Grade)index;
    return scroll;
}

void elements_note_comments(Import *import, const XmlDocument *document)
{
    int line = 1;
    for (const char *at = document->text, *comment_end = NULL; *at; line += *at++ == '\n') {
        if (text_starts(at, "<!--") && (!comment_end || at > comment_end))
            comment_end = strstr(at, "-->");
        bool is_entry = text_starts(at, "<scroll ") || text_starts(at, "<enchant ") || text_starts(at, "<chance") ||
                        text_starts(at, "<current ");
        if (is_entry && comment_end && at < comment_end) {
            import_leave_out(import, line, "what is commented out on line %d, which their server does not read either",
                             line);
            comment_end = NULL;
        }
    }
}
