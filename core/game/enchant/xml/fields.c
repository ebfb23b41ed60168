#include "game/enchant/xml/fields.h"

#include "base/compose.h"
#include "game/enchant/rules/odds.h"

#include <ctype.h>

enum { MAX_MULTIPLIER = 10 };

static const int64_t TOO_LARGE = INT64_C(1000000000000);

static void check_name(XmlReader *reader, const XmlElement *element, const XmlAttribute *attribute,
                       const char *const *known)
{
    Guess guess = {attribute->name};
    Value names = V_EMPTY_LIST;
    for (; known && *known; known++) {
        if (text_equal(*known, attribute->name))
            return;
        guess_offer(&guess, *known);
        value_push(reader->arena, &names, v_text(*known));
    }
    const char *fix = guess_hint(reader->arena, &guess);
    if (!*fix)
        fix = names.count ? arena_format(reader->arena, "; it takes %s", text_join(reader->arena, names, ", "))
                          : "; it takes none";
    xml_complain(reader, attribute->line, "unknown attribute \"%s\" on <%s>%s",
                 text_shorten(reader->arena, attribute->name, 64), element->name, fix);
}

static bool knows(const char *const *known, const char *name)
{
    while (known && *known && !text_equal(*known, name))
        known++;
    return known && *known;
}

void fields_check(XmlReader *reader, const XmlElement *element, const char *const *known, const char *const *required,
                  const char *child)
{
    for (const XmlAttribute *attribute = element->attributes; attribute; attribute = attribute->next)
        if (!knows(known, attribute->name))
            check_name(reader, element, attribute, known);
    for (; required && *required; required++)
        if (!xml_attribute(element, *required))
            xml_complain(reader, element->line, "<%s> lacks %s; add %s=\"...\"", element->name, *required, *required);
    for (const XmlElement *each = element->children; each; each = each->next)
        if (!text_equal(each->name, child))
            xml_complain(reader, each->line, "unknown element <%s> in <%s>; %s",
                         text_shorten(reader->arena, each->name, 64), element->name,
                         child ? arena_format(reader->arena, "did you mean <%s>?", child) : "it holds none");
}

const XmlElement *fields_first(XmlReader *reader, const XmlDocument *document, const char *name)
{
    const XmlElement *root = document->root;
    bool holds_one = false;
    for (const XmlElement *each = root ? root->children : NULL; each; each = each->next)
        holds_one |= text_equal(each->name, name);
    if (root && !holds_one && text_equal(root->name, name))
        return root;
    if (!root || (!root->children && !root->attributes))
        return NULL;
    if (!holds_one)
        xml_complain(
            reader, root->line,
            "there is no <%s> that can be read; if this is another server's format, try gristmill enchant import",
            name);
    fields_check(reader, root, NULL, NULL, name);
    return root->children;
}

void field_reject(XmlReader *reader, const XmlAttribute *attribute, const char *wanted)
{
    xml_complain(reader, attribute->line, "%s=\"%s\" must be %s", attribute->name,
                 text_shorten(reader->arena, attribute->value, 40), wanted);
}

/* Takes digits, and gives -1 if there are none. */
static int64_t take_whole(const char **text)
{
    int64_t number = isdigit((unsigned char)**text) ? 0 : -1;
    for (; isdigit((unsigned char)**text); ++*text)
        number = MIN(number * 10 + (**text - '0'), TOO_LARGE);
    return number;
}

int field_whole(XmlReader *reader, const XmlElement *element, const char *name, int least, int most, int fallback)
{
    const XmlAttribute *attribute = xml_attribute(element, name);
    if (!attribute)
        return fallback;
    const char *text = attribute->value + (attribute->value[0] == '+');
    int64_t number = take_whole(&text);
    if (!*text && number >= least && number <= most)
        return (int)number;
    field_reject(reader, attribute, arena_format(reader->arena, "a whole number from %d to %d", least, most));
    return fallback;
}

bool levels_parse(const char *text, int *from, int *to)
{
    int64_t first = take_whole(&text), last = first;
    text += strspn(text, " ");
    size_t dash = *text == '-' ? 1 : text_starts(text, "–") ? strlen("–") : 0;
    if (dash) {
        text += dash + strspn(text + dash, " ");
        last = take_whole(&text);
    }
    *from = (int)MIN(first, FIELD_MAX_LEVEL);
    *to = (int)MIN(last, FIELD_MAX_LEVEL);
    return !*text && first >= 1 && first <= last && last <= FIELD_MAX_LEVEL;
}

/* Reads a number with a point or a comma, in tenths of 1 / `unit`. If a digit beyond those is not 0, the last one is
 * not 0 either, so what is just past a bound stays past it. */
static bool take_decimal(const char **text, int64_t unit, int64_t *tenths)
{
    int sign = **text == '-' ? -1 : 1;
    *text += **text == '-' || **text == '+';
    int64_t whole = take_whole(text), place = unit;
    bool has_digits = whole >= 0;
    *tenths = MIN(MAX(whole, 0), CERTAIN) * unit * 10;
    if (**text == '.' || **text == ',') {
        for (++*text; isdigit((unsigned char)**text); ++*text, place /= 10) {
            *tenths += place ? (**text - '0') * place : **text != '0' && *tenths % 10 == 0;
            has_digits = true;
        }
    }
    *tenths *= sign;
    return has_digits;
}

static int32_t rounded(int64_t tenths)
{
    return (int32_t)((tenths + (tenths < 0 ? -5 : 5)) / 10);
}

int32_t field_percent(XmlReader *reader, const XmlElement *element, const char *name, int least, int32_t fallback)
{
    const XmlAttribute *attribute = xml_attribute(element, name);
    if (!attribute)
        return fallback;
    int64_t tenths;
    const char *text = attribute->value;
    bool is_number = take_decimal(&text, PERCENT, &tenths);
    text += strspn(text, " ");
    if (!is_number || text[*text == '%'] || tenths < (int64_t)least * PERCENT * 10 || tenths > (int64_t)CERTAIN * 10)
        field_reject(reader, attribute, arena_format(reader->arena, "a percentage from %d to 100, such as 25", least));
    else if (tenths && !rounded(tenths))
        field_reject(reader, attribute, "0 or at least 0.0001, which is one in a million");
    else
        return rounded(tenths);
    return fallback;
}

int32_t field_multiplier(XmlReader *reader, const XmlElement *element, const char *name, int32_t fallback)
{
    const XmlAttribute *attribute = xml_attribute(element, name);
    if (!attribute)
        return fallback;
    int64_t tenths;
    const char *text = attribute->value;
    if (take_decimal(&text, CERTAIN, &tenths) && !*text && tenths >= 10 &&
        tenths <= (int64_t)MAX_MULTIPLIER * CERTAIN * 10)
        return rounded(tenths);
    field_reject(reader, attribute, "a multiplier above 0.5 and up to 10, such as 1.2 for a fifth more");
    return fallback;
}

int field_choice(XmlReader *reader, const XmlElement *element, const char *name, const char *const *choices)
{
    const XmlAttribute *attribute = xml_attribute(element, name);
    int index = attribute ? name_index(choices, attribute->value) : -1;
    if (!attribute || index >= 0)
        return index;
    Buffer wanted = {reader->arena};
    for (const char *const *choice = choices; *choice; choice++)
        buffer_format(&wanted, "%s%s", choice == choices ? "one of " : ", ", *choice);
    field_reject(reader, attribute, buffer_text(&wanted));
    return -1;
}
