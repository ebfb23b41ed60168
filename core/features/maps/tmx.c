#include "features/maps/tmx.h"

#include "kernel/version/mod_files.h"

#include <math.h>

enum { MAX_PROPERTY_DEPTH = 8 };

Element tmx_next(Element node, const char *name)
{
    while (node && (node->type != XML_ELEMENT_NODE || (name && !tmx_is(node, name))))
        node = node->next;
    return node;
}

static const char *path_of(Element element)
{
    return element->doc->_private;
}

int tmx_line(Element element)
{
    return (int)xmlGetLineNo(element);
}

const Error *tmx_error(const Tmx *tmx, Element element, int lines_below, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = text_repair(arena_vformat(tmx->scratch, format, arguments));
    va_end(arguments);
    if (!element)
        return error_new(tmx->arena, false, "bad_map", "%s", cause);
    return error_new(tmx->arena, false, "bad_map", "%s:%d: %s", path_of(element), tmx_line(element) + lines_below,
                     cause);
}

const char *tmx_quote(const Tmx *tmx, const char *text)
{
    return value_describe(tmx->scratch, v_text(text));
}

static Status parse_file(Tmx *tmx, Element from, const char *path, const char *root, xmlDoc **doc)
{
    if (text_ends(path, ".tmj") || text_ends(path, ".tsj") || text_ends(path, ".tj") || text_ends(path, ".json"))
        return tmx_fail(tmx, from, "%s is in Tiled's JSON format; save it as XML, in a .tmx, .tsx or .tx file", path);
    if (tmx->documents.count == TMX_MAX_FILES)
        return tmx_fail(tmx, from, "a map may be made of %d files", TMX_MAX_FILES);
    Value bytes = tmx->files.read(tmx->files.data, path);
    if (bytes.type == VALUE_NULL)
        return tmx_fail(tmx, from, "the mod has no file %s", path);
    if (!bytes.count)
        return tmx_fail(tmx, NULL, "%s:1: the file is empty", path);
    XmlFault fault;
    *doc = xml_parse(tmx->scratch, bytes, root, &fault);
    if (!*doc)
        return tmx_fail(tmx, NULL, "%s:%d: %s", path, fault.line, fault.message);
    (*doc)->_private = (void *)path;
    map_put(&tmx->documents, path, *doc);
    return OK;
}

Status tmx_open(Tmx *tmx, Element from, const char *path, const char *root, Element *element)
{
    const char *resolved = mod_path_beside(tmx->scratch, from ? path_of(from) : "", path);
    if (!resolved || strchr(path, ':'))
        return tmx_fail(tmx, from, "%s is outside the mod's folder; copy the file into it", path);
    xmlDoc *doc = map_get(&tmx->documents, resolved);
    if (!doc)
        TRY(parse_file(tmx, from, resolved, root, &doc));
    *element = xmlDocGetRootElement(doc);
    if (!tmx_is(*element, root))
        return tmx_fail(tmx, *element, "this should be a Tiled <%s>, and is a <%s>", root, (*element)->name);
    return OK;
}

static void free_document(void *doc)
{
    xmlFreeDoc(doc);
}

void tmx_close(Tmx *tmx)
{
    map_free(&tmx->documents, free_document);
}

const char *tmx_text(Element element, const char *attribute)
{
    for (const xmlAttr *each = element->properties; each; each = each->next)
        if (text_equal((const char *)each->name, attribute))
            return each->children && each->children->content ? (const char *)each->children->content : "";
    return NULL;
}

Status tmx_number(const Tmx *tmx, Element element, const char *attribute, double *number)
{
    const char *text = tmx_text(element, attribute);
    if (!text)
        return OK;
    char *end;
    *number = strtod(text, &end);
    if (end == text || end[strspn(end, " ")] || !(fabs(*number) <= (double)VALUE_INT_MAX))
        return tmx_fail(tmx, element, "the %s of <%s> must be a number, not %s", attribute, element->name,
                        tmx_quote(tmx, text));
    return OK;
}

Status tmx_whole(const Tmx *tmx, Element element, const char *attribute, int64_t least, int64_t most, int64_t *number)
{
    double read = (double)*number;
    TRY(tmx_number(tmx, element, attribute, &read));
    if (read != floor(read) || read < (double)least || read > (double)most) {
        const char *text = tmx_text(element, attribute);
        return tmx_fail(tmx, element, "the %s of <%s> must be a whole number from %lld to %lld, and is %.20s",
                        attribute, element->name, (long long)least, (long long)most, text ? text : "missing");
    }
    *number = (int64_t)read;
    return OK;
}

const char *tmx_content(const Tmx *tmx, Element element)
{
    Buffer content = {tmx->scratch};
    for (const xmlNode *each = element->children; each; each = each->next)
        if (each->type == XML_TEXT_NODE || each->type == XML_CDATA_SECTION_NODE)
            buffer_append(&content, each->content, strlen((const char *)each->content));
    return buffer_text(&content);
}

const char *tmx_class(Element element)
{
    const char *class = tmx_text(element, "class"), *type = tmx_text(element, "type");
    return class && *class ? class : type && *type ? type : NULL;
}

static Status read_plain_property(const Tmx *tmx, Element property, const char *type, Value *value)
{
    const char *text = tmx_text(property, "value");
    if (text_equal(type, "int") || text_equal(type, "float") || text_equal(type, "object")) {
        double number = 0;
        TRY(tmx_number(tmx, property, "value", &number));
        *value = v_number(number);
    } else if (text_equal(type, "bool")) {
        if (text && !text_equal(text, "true") && !text_equal(text, "false"))
            return tmx_fail(tmx, property, "a bool must be true or false, not %s", tmx_quote(tmx, text));
        *value = v_bool(text_equal(text, "true"));
    } else if (text_equal(type, "color") && text && *text == '#' && strlen(text) == strlen("#aarrggbb")) {
        *value = v_text(text_repair(arena_format(tmx->arena, "#%s", text + strlen("#aa"))));
    } else {
        *value = v_text(arena_text(tmx->arena, text ? text : tmx_content(tmx, property)));
    }
    return OK;
}

static Status read_properties(const Tmx *tmx, Element element, int depth, Value *properties)
{
    Element list = tmx_child(element, "properties");
    if (!list)
        return OK;
    if (depth == MAX_PROPERTY_DEPTH)
        return tmx_fail(tmx, list, "properties may be nested %d deep", MAX_PROPERTY_DEPTH);
    *properties = value_borrowed(*properties);
    EACH_CHILD (property, list, "property") {
        const char *name = tmx_text(property, "name"), *type = tmx_text(property, "type");
        Value value = V_EMPTY_MAP;
        if (!name)
            return tmx_fail(tmx, property, "this property has no name");
        TRY(text_equal(type, "class") ? read_properties(tmx, property, depth + 1, &value)
                                      : read_plain_property(tmx, property, type, &value));
        value_set(tmx->arena, properties, arena_text(tmx->arena, name), value);
        if (properties->count > TMX_MAX_PROPERTIES)
            return tmx_fail(tmx, property, "one thing may have %d properties", TMX_MAX_PROPERTIES);
    }
    return OK;
}

Status tmx_properties(const Tmx *tmx, Element element, Value *properties)
{
    return read_properties(tmx, element, 0, properties);
}
