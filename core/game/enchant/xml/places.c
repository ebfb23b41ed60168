#include "game/enchant/xml/places.h"

#include "base/text.h"

typedef struct Cursor {
    const char *text, *at;
    int line;
} Cursor;

static void skip(Cursor *cursor, size_t size)
{
    for (; size && *cursor->at; size--, cursor->at++)
        cursor->line += *cursor->at == '\n' || (*cursor->at == '\r' && cursor->at[1] != '\n');
}

static void skip_past(Cursor *cursor, const char *end)
{
    const char *found = strstr(cursor->at, end);
    skip(cursor, found ? (size_t)(found - cursor->at) + strlen(end) : SIZE_MAX);
}

static size_t offset(const Cursor *cursor)
{
    return (size_t)(cursor->at - cursor->text);
}

static void skip_quoted(Cursor *cursor)
{
    char quote[] = {*cursor->at, '\0'};
    skip(cursor, 1);
    skip_past(cursor, quote);
}

/* A DOCTYPE is left at its "[", and what is inside is passed over as markup of its own. */
static void skip_declaration(Cursor *cursor)
{
    for (skip(cursor, strcspn(cursor->at, "\"'[>")); *cursor->at == '"' || *cursor->at == '\'';) {
        skip_quoted(cursor);
        skip(cursor, strcspn(cursor->at, "\"'[>"));
    }
}

static void skip_to_tag(Cursor *cursor)
{
    for (;;) {
        skip(cursor, strcspn(cursor->at, "<"));
        if (text_starts(cursor->at, "<!--")) {
            skip(cursor, strlen("<!--"));
            skip_past(cursor, "-->");
        } else if (text_starts(cursor->at, "<![CDATA[")) {
            skip_past(cursor, "]]>");
        } else if (text_starts(cursor->at, "<?")) {
            skip_past(cursor, "?>");
        } else if (text_starts(cursor->at, "<!")) {
            skip_declaration(cursor);
        } else {
            return;
        }
    }
}

static bool take_name(Cursor *cursor, const char *expected)
{
    size_t size = strcspn(cursor->at, XML_SPACE "=/>");
    bool matches = expected && strlen(expected) == size && text_starts(cursor->at, expected);
    skip(cursor, size);
    return matches;
}

/* Those that the tree leaves out are passed over. */
static bool find_attributes(Cursor *cursor, XmlElement *element)
{
    XmlAttribute *wanted = element->attributes;
    for (;;) {
        element->attributes_end = offset(cursor);
        skip(cursor, strspn(cursor->at, XML_SPACE));
        if (strchr("/>", *cursor->at))
            return !wanted;
        int line = cursor->line;
        bool is_wanted = take_name(cursor, wanted ? wanted->name : NULL);
        skip(cursor, strcspn(cursor->at, "\"'"));
        size_t value_start = offset(cursor) + 1;
        skip_quoted(cursor);
        if (!wanted || !is_wanted)
            continue;
        wanted->line = line;
        wanted->start = element->attributes_end;
        wanted->value_start = value_start;
        wanted->value_end = offset(cursor) - 1;
        wanted = wanted->next;
    }
}

static bool find_element(Cursor *cursor, XmlElement *element)
{
    skip_to_tag(cursor);
    element->start = offset(cursor);
    element->line = cursor->line;
    skip(cursor, 1);
    if (!take_name(cursor, element->name) || !find_attributes(cursor, element))
        return false;
    bool is_empty = *cursor->at == '/';
    skip_past(cursor, ">");
    element->tag_end = offset(cursor);
    for (XmlElement *child = element->children; child; child = child->next)
        if (!find_element(cursor, child))
            return false;
    if (!is_empty) {
        skip_to_tag(cursor);
        skip_past(cursor, ">");
    }
    element->end = offset(cursor);
    return cursor->at[-1] == '>';
}

bool places_find(XmlDocument *document)
{
    return find_element(&(Cursor){document->text, document->text, 1}, document->root);
}
