#include "features/xml/parse.h"

#include "base/text.h"

typedef struct Parse {
    Arena *arena;
    const char *root;
    XmlFault fault;
} Parse;

static const char *fix_for(const Parse *parse, int code)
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
        return arena_format(parse->arena, "; put everything inside one <%s> and </%s>", parse->root, parse->root);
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

/* What follows the first fault in the syntax is mostly its echo. */
static void hear_error(void *data, xmlError *error)
{
    Parse *parse = data;
    if (parse->fault.message || error->domain == XML_FROM_NAMESPACE ||
        (error->level < XML_ERR_ERROR && error->code != XML_WAR_UNDECLARED_ENTITY))
        return;
    const char *message = error->message ? error->message : "";
    parse->fault.line = MAX(error->line, 1);
    parse->fault.message =
        text_repair(arena_format(parse->arena, "this is not XML: %.*s%s", (int)MIN(strcspn(message, "\n"), 200),
                                 message, fix_for(parse, error->code)));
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

xmlDoc *xml_parse(Arena *arena, Value bytes, const char *root, XmlFault *fault)
{
    SCRATCH(scratch);
    Parse parse = {arena, root};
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
    if (doc && !parse.fault.message)
        return doc;
    *fault = parse.fault.message ? parse.fault : (XmlFault){1, "this is not XML"};
    xmlFreeDoc(doc);
    return NULL;
}
