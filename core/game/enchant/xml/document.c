#include "game/enchant/xml/document.h"

#include "features/xml/parse.h"
#include "game/enchant/xml/places.h"

enum { MAX_PROBLEMS = 200 };

static void report(XmlReader *reader, Value *list, int line, const char *message)
{
    if (list->count < MAX_PROBLEMS)
        value_push(reader->arena, list,
                   v_text(text_repair(arena_format(reader->arena, "%s:%d: %s", reader->path, line, message))));
}

void xml_complain(XmlReader *reader, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(reader, &reader->problems, line, arena_vformat(reader->arena, format, arguments));
    va_end(arguments);
}

void xml_warn(XmlReader *reader, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(reader, &reader->warnings, line, arena_vformat(reader->arena, format, arguments));
    va_end(arguments);
}

const char *xml_trim(Arena *arena, const char *text)
{
    text += strspn(text, XML_SPACE);
    size_t size = strlen(text);
    while (size && strchr(XML_SPACE, text[size - 1]))
        size--;
    return arena_copy(arena, text, size);
}

const XmlAttribute *xml_attribute(const XmlElement *element, const char *name)
{
    const XmlAttribute *attribute = element->attributes;
    while (attribute && !text_equal(attribute->name, name))
        attribute = attribute->next;
    return attribute;
}

static const char *encoding_of(const xmlDoc *doc, Value bytes)
{
    xmlCharEncoding marked = xmlDetectCharEncoding((const xmlChar *)bytes.text, (int)MIN(bytes.count, 4));
    if (marked == XML_CHAR_ENCODING_UTF16LE || marked == XML_CHAR_ENCODING_UTF16BE)
        return marked == XML_CHAR_ENCODING_UTF16LE ? "UTF-16LE" : "UTF-16BE";
    return doc->encoding ? (const char *)doc->encoding : "UTF-8";
}

typedef int (*Conversion)(xmlCharEncodingHandler *handler, xmlBuffer *out, xmlBuffer *in);

static Value convert(Arena *arena, const char *encoding, Conversion conversion, const char *bytes, size_t size)
{
    xmlCharEncodingHandler *handler = xmlFindCharEncodingHandler(encoding);
    xmlBuffer *in = xmlBufferCreate(), *out = xmlBufferCreateSize(4 * size + 4);
    ASSERT(in && out && xmlBufferAdd(in, (const xmlChar *)bytes, (int)size) == 0);
    if (handler) {
        conversion(handler, out, in);
        xmlCharEncCloseFunc(handler);
    }
    size_t converted = (size_t)xmlBufferLength(out);
    Value result = v_bytes(arena_copy(arena, xmlBufferContent(out), converted), converted);
    xmlBufferFree(in);
    xmlBufferFree(out);
    return result;
}

Value xml_encode(Arena *arena, const XmlDocument *document, const char *text)
{
    return convert(arena, document->encoding, xmlCharEncOutFunc, text, strlen(text));
}

static const char *full_name(Arena *arena, const xmlNs *space, const xmlChar *name)
{
    return space && space->prefix ? arena_format(arena, "%s:%s", space->prefix, name)
                                  : arena_text(arena, (const char *)name);
}

static XmlElement *copy_element(XmlReader *reader, const xmlNode *node)
{
    Arena *arena = reader->arena;
    XmlElement *element = ARENA_NEW(arena, XmlElement), **child = &element->children;
    XmlAttribute **attribute = &element->attributes;
    element->name = full_name(arena, node->ns, node->name);
    for (const xmlAttr *each = node->properties; each; each = each->next) {
        const char *name = full_name(arena, each->ns, each->name);
        const xmlChar *value = each->children ? each->children->content : NULL;
        if (text_starts(name, "xsi:"))
            continue;
        *attribute = ARENA_NEW(arena, XmlAttribute);
        **attribute = (XmlAttribute){name, xml_trim(arena, value ? (const char *)value : "")};
        attribute = &(*attribute)->next;
    }
    for (const xmlNode *each = node->children; each; each = each->next) {
        if (each->type == XML_ELEMENT_NODE) {
            *child = copy_element(reader, each);
            child = &(*child)->next;
        } else if ((each->type == XML_TEXT_NODE || each->type == XML_CDATA_SECTION_NODE) && !xmlIsBlankNode(each)) {
            const char *text = xml_trim(arena, (const char *)each->content);
            xml_complain(reader, (int)xmlGetLineNo(each->prev ? each->prev : node),
                         "stray text %s in <%s>; values go in attributes, and notes between <!-- and -->",
                         value_describe(arena, v_text(text)), element->name);
        }
    }
    return element;
}

const XmlDocument *xml_read(XmlReader *reader, Value bytes)
{
    XmlDocument *document = ARENA_NEW(reader->arena, XmlDocument);
    *document = (XmlDocument){.path = reader->path, .encoding = "UTF-8", .bytes = bytes, .text = ""};
    size_t mark = text_starts(bytes.text, "\xEF\xBB\xBF") ? 3 : 0;
    if (mark + strspn(bytes.text + mark, XML_SPACE) == bytes.count)
        return document;
    XmlFault fault;
    xmlDoc *doc = xml_parse(reader->arena, bytes, "list", &fault);
    if (!doc) {
        xml_complain(reader, fault.line, "%s", fault.message);
        return NULL;
    }
    document->encoding = arena_text(reader->arena, encoding_of(doc, bytes));
    document->text = convert(reader->arena, document->encoding, xmlCharEncInFunc, bytes.text, bytes.count).text;
    document->root = copy_element(reader, xmlDocGetRootElement(doc));
    xmlFreeDoc(doc);
    if (places_find(document))
        return document;
    xml_complain(reader, 1, "this is not in the encoding that it declares, %s; save it as UTF-8", document->encoding);
    return NULL;
}
