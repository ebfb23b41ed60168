#include "game/enchant/xml/document.h"

#include "game/enchant/xml/places.h"

#include <libxml/parser.h>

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

static const char *fix_for(int code)
{
    switch (code) {
    case XML_ERR_UNDECLARED_ENTITY:
    case XML_WAR_UNDECLARED_ENTITY:
        return "; entities are not expanded, so write the text itself";
    case XML_ERR_INVALID_CHAR:
    case XML_ERR_INVALID_ENCODING:
    case XML_I18N_CONV_FAILED:
        return "; save the file as UTF-8, or declare the encoding that it has";
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
    case XML_ERR_LT_IN_ATTRIBUTE:
    case XML_ERR_NAME_REQUIRED:
        return "; check the quotes before here, and write & as &amp; and < as &lt;";
    case XML_ERR_ATTRIBUTE_NOT_STARTED:
        return "; put the value in straight quotes";
    case XML_ERR_SPACE_REQUIRED:
        return "; put a plain space between attributes, and straight quotes around each value";
    case XML_ERR_DOCUMENT_END:
        return "; put everything inside one <list> and </list>";
    case XML_ERR_TAG_NAME_MISMATCH:
    case XML_ERR_TAG_NOT_FINISHED:
        return "; close each tag, and end a row with />";
    case XML_ERR_RESERVED_XML_NAME:
        return "; move <?xml ...?> to the very start of the file";
    case XML_ERR_HYPHEN_IN_COMMENT:
        return "; a comment may not have -- in it";
    default:
        return "";
    }
}

typedef struct Parse {
    XmlReader *reader;
    bool failed;
} Parse;

/* What follows the first fault in the syntax is mostly its echo. */
static void hear_error(void *data, xmlError *error)
{
    Parse *parse = data;
    if (parse->failed || error->domain == XML_FROM_NAMESPACE ||
        (error->level < XML_ERR_ERROR && error->code != XML_WAR_UNDECLARED_ENTITY))
        return;
    parse->failed = true;
    const char *message = error->message ? error->message : "";
    xml_complain(parse->reader, MAX(error->line, 1), "this is not XML: %.*s%s", (int)MIN(strcspn(message, "\n"), 200),
                 message, fix_for(error->code));
}

/* XML takes a lone CR for a line end, but libxml2 counts only LF in the line numbers that it reports. */
static Value with_lf_for_lone_cr(Arena *arena, Value bytes)
{
    xmlCharEncoding marked = xmlDetectCharEncoding((const xmlChar *)bytes.text, (int)MIN(bytes.count, 4));
    size_t width = marked == XML_CHAR_ENCODING_UTF16LE || marked == XML_CHAR_ENCODING_UTF16BE ? 2 : 1;
    size_t low = marked == XML_CHAR_ENCODING_UTF16BE;
    char cr[2] = {0}, lf[2] = {0}, *copy = arena_copy(arena, bytes.text, bytes.count);
    cr[low] = '\r';
    lf[low] = '\n';
    for (size_t at = 0; at + 2 * width <= bytes.count; at += width)
        if (!memcmp(copy + at, cr, width) && memcmp(copy + at + width, lf, width) != 0)
            copy[at + low] = '\n';
    return v_bytes(copy, bytes.count);
}

static xmlDoc *parse_bytes(XmlReader *reader, Value bytes)
{
    SCRATCH(scratch);
    Parse parse = {reader};
    bytes = with_lf_for_lone_cr(&scratch, bytes);
    xmlInitParser();
    xmlSetStructuredErrorFunc(&parse, (xmlStructuredErrorFunc)hear_error);
    xmlParserCtxt *context = xmlNewParserCtxt();
    ASSERT(context);
    context->sax->entityDecl = NULL;
    xmlDoc *doc =
        xmlCtxtReadMemory(context, bytes.text, (int)bytes.count, NULL, NULL, XML_PARSE_NONET | XML_PARSE_BIG_LINES);
    xmlFreeParserCtxt(context);
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlResetLastError();
    if (doc && !parse.failed)
        return doc;
    if (!parse.failed)
        xml_complain(reader, 1, "this is not XML");
    xmlFreeDoc(doc);
    return NULL;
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
    xmlDoc *doc = parse_bytes(reader, bytes);
    if (!doc)
        return NULL;
    document->encoding = arena_text(reader->arena, encoding_of(doc, bytes));
    document->text = convert(reader->arena, document->encoding, xmlCharEncInFunc, bytes.text, bytes.count).text;
    document->root = copy_element(reader, xmlDocGetRootElement(doc));
    xmlFreeDoc(doc);
    if (places_find(document))
        return document;
    xml_complain(reader, 1, "this is not in the encoding that it declares, %s; save it as UTF-8", document->encoding);
    return NULL;
}
