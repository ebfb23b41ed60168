#include "game/enchant/import/sources.h"

#include "base/compose.h"
#include "base/files.h"
#include "base/schema.h"
#include "game/enchant/import/elements.h"
#include "game/enchant/import/readers.h"

#include <libgen.h>

enum { MAX_FILE_BYTES = 1 << 20, MAX_FOLDER_BYTES = 64 << 20, MAX_PROBLEMS_SHOWN = 10 };

typedef struct Source {
    const char *path;
    Value bytes;
    const XmlDocument *document; /* NULL for a .properties file */
    Dialect dialect;
} Source;

/* It goes by the content, since files are renamed on their way. Every encoding of XML has a < in its first bytes. */
static Source examine(XmlReader *reader, const char *path, Value bytes)
{
    Source source = {.path = path, .bytes = bytes, .dialect = properties_dialect(reader->arena, bytes)};
    reader->path = path;
    if (!source.dialect && memchr(bytes.text, '<', MIN(bytes.count, 64)) && (source.document = xml_read(reader, bytes)))
        source.dialect = dialect_of_xml(source.document->root);
    return source;
}

/* Gives the one source in the folder, or with `only` the one of that dialect. Other files are passed over. */
static Status search(Arena *arena, const char *folder, Dialect only, Source *found)
{
    Value files, paths = V_EMPTY_LIST;
    TRY(files_read(arena, folder,
                   (FileFilter){NAMES(".xml", ".properties", ".ini"), MAX_FOLDER_BYTES, MAX_FOLDER_BYTES}, &files));
    *found = (Source){0};
    EACH_ENTRY (file, files) {
        if (!strcasestr(file->key, "enchant") && !strcasestr(file->value.text, "enchant") && files.count > 2)
            continue;
        XmlReader reader = {arena, .problems = V_EMPTY_LIST, .warnings = V_EMPTY_LIST};
        Source source = examine(&reader, arena_format(arena, "%s/%s", folder, file->key), file->value);
        if (reader.problems.count && strcasestr(file->key, "enchant"))
            return refusal(arena, "unreadable", "%s", reader.problems.items[0].text);
        if (only ? source.dialect != only : !source.dialect || source.dialect == DIALECT_L2J_GROUPS)
            continue;
        *found = source;
        value_push(arena, &paths, v_text(source.path));
    }
    if (paths.count > 1)
        return refusal(arena, "ambiguous",
                       "there are several curves in %s; name the one that the server uses, or put it in a folder of "
                       "its own:\n  %s",
                       folder, text_join(arena, paths, "\n  "));
    return OK;
}

static Status read_l2j(Import *import, const Source *one)
{
    Arena *arena = import->reader.arena;
    bool has_items = one->dialect == DIALECT_L2J_ITEMS;
    Dialect wanted = has_items ? DIALECT_L2J_GROUPS : DIALECT_L2J_ITEMS;
    Source other;
    TRY(search(arena, dirname(arena_text(arena, one->path)), wanted, &other));
    if (!other.dialect)
        return refusal(arena, "incomplete", "%s is %s, and needs %s beside it", one->path, DIALECT_NAMES[one->dialect],
                       DIALECT_NAMES[wanted]);
    const XmlDocument *items = has_items ? one->document : other.document;
    l2j_read(import, items, has_items ? other.document : one->document);
    elements_note_comments(import, items);
    return OK;
}

static Status read_source(Import *import, const Source *source)
{
    import->reader.path = source->path;
    if (source->dialect == DIALECT_L2J_ITEMS || source->dialect == DIALECT_L2J_GROUPS)
        return read_l2j(import, source);
    if (!source->document) {
        properties_read(import, source->bytes);
        return OK;
    }
    if (source->dialect == DIALECT_ACIS_SCROLLS)
        acis_read_scrolls(import, source->document->root);
    else if (source->dialect == DIALECT_ACIS_ENCHANTS)
        acis_read_enchants(import, source->document->root);
    else
        lucera_read(import, source->document->root);
    elements_note_comments(import, source->document);
    return OK;
}

static Status refuse_problems(Arena *arena, Value problems)
{
    Value shown = V_EMPTY_LIST;
    EACH_ITEM (problem, problems)
        if (shown.count < MAX_PROBLEMS_SHOWN && !value_lists(shown, problem->text))
            value_push(arena, &shown, *problem);
    return shown.count ? refusal(arena, "unreadable", "%s\nNothing was written.", text_join(arena, shown, "\n")) : OK;
}

static Status read_whole(Import *import, const char *path, const Source *source, Dialect *dialect)
{
    Arena *arena = import->reader.arena;
    if (!source->dialect)
        return refusal(
            arena, "unknown_format",
            "%s has no enchant chances in a format that is known. These are: the enchants.xml or players.properties of "
            "aCis; EnchantItemData.xml with EnchantItemGroups.xml, of L2J Mobius or L2J Server; the enchant_items.xml "
            "or "
            "enchant.properties of Lucera; and the enchant.properties of L2jBrasil",
            path);
    *dialect = source->dialect;
    TRY(read_source(import, source));
    TRY(refuse_problems(arena, import->reader.problems));
    if (!import->scrolls)
        return refusal(arena, "empty", "no scroll in %s can be carried over:\n  %s", path,
                       text_join(arena, import->left_out, "\n  "));
    return OK;
}

Status import_read_bytes(Import *import, const char *path, Value bytes, Dialect *dialect)
{
    Source source = examine(&import->reader, path, bytes);
    TRY(refuse_problems(import->reader.arena, import->reader.problems));
    if (!source.dialect && !source.document && bytes.count > strlen(bytes.text))
        return refusal(import->reader.arena, "unreadable", "%s is in UTF-16, or is not text; save it as UTF-8", path);
    return read_whole(import, path, &source, dialect);
}

Status import_read(Import *import, const char *path, Dialect *dialect)
{
    Source source;
    if (folder_exists(path)) {
        TRY(search(import->reader.arena, path, DIALECT_NONE, &source));
        return read_whole(import, path, &source, dialect);
    }
    TRY(file_read(import->reader.arena, path, MAX_FILE_BYTES, &source.bytes));
    return import_read_bytes(import, path, source.bytes, dialect);
}
