#include "game/enchant/xml/splice.h"

#include "game/enchant/xml/fields.h"
#include "game/enchant/xml/tables.h"

typedef struct Cut {
    size_t from, to;
    const char *text;
    struct Cut *next;
} Cut;

typedef struct Splicer {
    Arena *arena;
    const Scroll *scroll;
    const char *text;
    Cut *cuts; /* in order of place, and then of arrival */
    Value changes;
} Splicer;

static void cut(Splicer *splicer, size_t from, size_t to, const char *text)
{
    Cut **place = &splicer->cuts, *added = ARENA_NEW(splicer->arena, Cut);
    while (*place && ((*place)->from < from || ((*place)->from == from && (*place)->to <= to)))
        place = &(*place)->next;
    *added = (Cut){from, to, text, *place};
    *place = added;
}

static const char *escaped(Arena *arena, const char *value, char quote)
{
    Buffer text = {arena};
    for (; *value; value++) {
        if (*value == '&' || *value == '<')
            buffer_format(&text, *value == '&' ? "&amp;" : "&lt;");
        else if (*value == quote)
            buffer_format(&text, quote == '"' ? "&quot;" : "&apos;");
        else
            buffer_append(&text, value, 1);
    }
    return buffer_text(&text);
}

static const char *new_attribute(Arena *arena, const char *name, const char *value)
{
    return arena_format(arena, " %s=\"%s\"", name, escaped(arena, value, '"'));
}

static Status check_names(Arena *arena, Value attributes, const char *const *known)
{
    EACH_ENTRY (attribute, attributes) {
        int index = name_index(known, attribute->key);
        if (index < 0 || !text_equal(known[index], attribute->key))
            return refusal(arena, "bad_edit", "there is no attribute \"%s\" there", attribute->key);
        if (text_equal(attribute->key, "itemId") || text_equal(attribute->key, "target"))
            return refusal(arena, "bad_edit", "%s says which scroll this is, so change it in the file", attribute->key);
    }
    return OK;
}

static void set_attributes(Splicer *splicer, const XmlElement *element, Value attributes, const char *label)
{
    Arena *arena = splicer->arena;
    EACH_ENTRY (wanted, attributes) {
        const XmlAttribute *old = xml_attribute(element, wanted->key);
        const char *value = xml_trim(arena, wanted->value.text), *before = old ? old->value : "";
        if (text_equal(value, before))
            continue;
        if (!old)
            cut(splicer, element->attributes_end, element->attributes_end, new_attribute(arena, wanted->key, value));
        else if (!*value)
            cut(splicer, old->start, old->value_end + 1, "");
        else
            cut(splicer, old->value_start, old->value_end, escaped(arena, value, splicer->text[old->value_end]));
        value_push(arena, &splicer->changes,
                   v_text(arena_format(arena, "%s%s \"%s\" → \"%s\"", label, wanted->key, before, value)));
    }
}

/* Where the line break and indent before an element start. Its own start, if it is not first on its line. */
static size_t lead_start(const char *text, const XmlElement *element)
{
    size_t at = element->start;
    while (at && (text[at - 1] == ' ' || text[at - 1] == '\t'))
        at--;
    if (!at || (text[at - 1] != '\n' && text[at - 1] != '\r'))
        return element->start;
    return at > 1 && text_starts(text + at - 2, "\r\n") ? at - 2 : at - 1;
}

/* The end of the line if only a comment comes before it, so that the comment stays with what it is about. */
static size_t past_remark(const char *text, size_t from)
{
    const char *at = text + from + strspn(text + from, " \t");
    if (text_starts(at, "<!--"))
        at = strstr(at + strlen("<!--"), "-->") + strlen("-->");
    at += strspn(at, " \t");
    return *at == '\r' || *at == '\n' ? (size_t)(at - text) : from;
}

static void remove_row(Splicer *splicer, const XmlElement *row, const char *label)
{
    const char *text = splicer->text;
    size_t line_end = row->end + strspn(text + row->end, " \t");
    bool is_last_on_line = text[line_end] == '\r' || text[line_end] == '\n';
    cut(splicer, is_last_on_line ? lead_start(text, row) : row->start, row->end, "");
    value_push(splicer->arena, &splicer->changes, v_text(arena_format(splicer->arena, "%sremoved", label)));
}

static void add_row(Splicer *splicer, int level, const char *levels, Value attributes, const char *label)
{
    Arena *arena = splicer->arena;
    const ChanceRow *below = NULL;
    EACH_ROW (row, splicer->scroll)
        below = row->from < level ? row : below;
    Buffer fields = {arena};
    for (const char *const *name = ROW_ATTRIBUTES; *name; name++) {
        const char *value = value_text(attributes, *name);
        value = xml_trim(arena, value ? value : name == ROW_ATTRIBUTES ? levels : "");
        buffer_format(&fields, "%s", *value ? new_attribute(arena, *name, value) : "");
    }
    const XmlElement *model = (below ? below : splicer->scroll->rows)->source;
    ASSERT(model); /* a scroll without rows is refused as it is read */
    size_t lead = lead_start(splicer->text, model);
    size_t at = past_remark(splicer->text, below ? below->source->end : splicer->scroll->source->tag_end);
    cut(splicer, at, at,
        arena_format(arena, "%.*s<enchant%s />", (int)(model->start - lead), splicer->text + lead,
                     buffer_text(&fields)));
    value_push(arena, &splicer->changes, v_text(arena_format(arena, "%sadded%s", label, buffer_text(&fields))));
}

static Status change_row(Splicer *splicer, Value change, Value *done)
{
    Arena *arena = splicer->arena;
    const char *levels = xml_trim(arena, value_text(change, "level"));
    Value attributes = value_get(change, "attributes");
    int from, to;
    TRY(check_names(arena, attributes, ROW_ATTRIBUTES));
    if (!levels_parse(levels, &from, &to))
        return refusal(arena, "bad_edit", "\"%s\" is not a level from 1, or a range such as 4-6", levels);
    const char *label = arena_format(arena, from == to ? "level %d: " : "level %d-%d: ", from, to);
    if (value_lists(*done, label))
        return refusal(arena, "bad_edit", "%sis listed twice", label);
    value_push(arena, done, v_text(label));
    const XmlElement *old = NULL;
    EACH_ROW (row, splicer->scroll)
        old = row->from == from && row->to == to ? row->source : old;
    if (old && value_bool(change, "remove"))
        remove_row(splicer, old, label);
    else if (old)
        set_attributes(splicer, old, attributes, label);
    else if (!value_bool(change, "remove"))
        add_row(splicer, from, levels, attributes, label);
    return OK;
}

Status splice_scroll(Arena *arena, const Scroll *scroll, Value attributes, Value rows, Spliced *spliced)
{
    Splicer splicer = {arena, scroll, scroll->document->text, .changes = V_EMPTY_LIST};
    Value done = V_EMPTY_LIST;
    TRY(check_names(arena, attributes, SCROLL_ATTRIBUTES));
    set_attributes(&splicer, scroll->source, attributes, "");
    EACH_ITEM (row, rows)
        TRY(change_row(&splicer, *row, &done));
    Buffer text = {arena};
    size_t copied = 0;
    for (const Cut *each = splicer.cuts; each; each = each->next) {
        ASSERT(each->from >= copied);
        buffer_append(&text, splicer.text + copied, each->from - copied);
        buffer_format(&text, "%s", each->text);
        copied = each->to;
    }
    buffer_format(&text, "%s", splicer.text + copied);
    *spliced = (Spliced){xml_encode(arena, scroll->document, buffer_text(&text)), splicer.changes};
    return OK;
}
