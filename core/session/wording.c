#include "session/wording.h"

#include "base/compose.h"
#include "kernel/version/datafile.h"
#include "session/controls.h"
#include "session/session.h"

enum { MAX_TEXT_LENGTH = 2000, MAX_KEY_BYTES = 200 };

static const char *find_in(Arena *arena, const Version *version, const char *locale, const char *key)
{
    const Definition *text = version_find(version, "text", arena_format(arena, "%s/%s", locale, key));
    return text ? text->last->data.text : NULL;
}

static const char *find_pattern(Arena *arena, const Version *version, const char *locale, const char *key, Value values)
{
    const char *locales[] = {locale_language(arena, locale), ENGLISH};
    for (size_t i = 0; i < COUNT_OF(locales); i++) {
        const char *text = find_in(arena, version, locales[i], key);
        const char *form = value_number(values, "count") == 1 ? "one" : "other";
        if (text || (text = find_in(arena, version, locales[i], arena_format(arena, "%s.%s", key, form))))
            return text;
    }
    return NULL;
}

/* Each "@slot" of the pattern, with its words for this locale. `missing` may be NULL, or gets a key that nobody has. */
static Value control_slots(Arena *arena, const Version *version, const char *locale, const char *pattern,
                           const char **missing)
{
    const char *controls = locale_controls(locale);
    Value slots = V_EMPTY_MAP;
    for (const char *open = pattern; (open = strstr(open, "{@")); open++) {
        size_t size = strcspn(open + 1, "{}");
        const char *slot = arena_copy(arena, open + 1, size), *name = slot + 1;
        if (open[1 + size] != '}' || !text_is_name(name))
            continue;
        const char *key = arena_format(arena, "server.%s.%s", controls, name);
        const char *words = find_pattern(arena, version, locale, key, V_NULL);
        words = words ? words : control_in_english(controls, name);
        if (words)
            value_set(arena, &slots, slot, v_text(words));
        else if (missing)
            *missing = key;
    }
    return slots;
}

const char *wording_find(Arena *arena, const Version *version, const char *locale, const char *key, Value values)
{
    const char *pattern = find_pattern(arena, version, locale, key, values);
    if (!pattern || !strstr(pattern, "{@"))
        return pattern;
    return text_fill(arena, pattern, control_slots(arena, version, locale, pattern, NULL));
}

/* The first "{slot}" that `values` lacks, or NULL. With `collect`, each such is added to them instead. */
static const char *unfilled_slot(Arena *arena, const char *pattern, Value *values, bool collect)
{
    for (const char *open = pattern; (open = strchr(open, '{')); open++) {
        open += open[1] == '#';
        size_t size = strcspn(open + 1, "{}");
        const char *slot = arena_copy(arena, open + 1, size);
        if (open[1 + size] != '}' || !text_is_name(slot) || value_has(*values, slot))
            continue;
        if (!collect)
            return slot;
        value_add(arena, values, slot, v_bool(true));
    }
    return NULL;
}

const char *wording_complaint(Call *call, const char *key, Value values)
{
    size_t mod_size = strcspn(key, ".");
    const char *pattern = wording_find(call->arena, call->version, NULL, key, values), *own_key = key + mod_size + 1;
    if (pattern) {
        const char *slot = unfilled_slot(call->arena, pattern, &values, false);
        return slot ? arena_format(call->arena, "the text \"%s\" needs a value for {%s}", own_key, slot) : NULL;
    }
    const char *prefix = arena_format(call->arena, ENGLISH "/%.*s.", (int)mod_size, key);
    Guess guess = {own_key};
    EACH_DEFINITION (text, call->version, "text")
        if (text_starts(text->name, prefix))
            guess_offer(&guess, text->name + strlen(prefix));
    return arena_format(call->arena, "scripts/%.*s/locales/en.lua has no text \"%s\"%s", (int)mod_size, key, own_key,
                        guess_hint(call->arena, &guess));
}

static void add_texts(Call *call, const DataFile *file, const char *locale, const char *mod, const char *path,
                      Value table)
{
    EACH_ENTRY (entry, table) {
        const char *key = arena_format(call->arena, "%s%s%s", path, *path ? "." : "", entry->key);
        Value value = entry->value;
        if (value.type == VALUE_MAP && strlen(key) < MAX_KEY_BYTES) {
            add_texts(call, file, locale, mod, key, value);
        } else if (value.type == VALUE_TEXT && text_length(value.text) <= MAX_TEXT_LENGTH) {
            bool shared = text_starts(key, "server.");
            const char *name =
                arena_format(call->arena, "%s/%s%s%s", locale, shared ? "" : mod, shared ? "" : ".", key);
            version_append(call, "text",
                           (Definition){.name = name, .data = value, .where = datafile_where(call->arena, file, key)});
        } else if (value.type != VALUE_LIST || value.count) {
            version_problem(call->version, "%s: %s must be text of at most %d characters, or a table of texts",
                            datafile_where(call->arena, file, key), key, MAX_TEXT_LENGTH);
        }
    }
}

/* "pt-br" would otherwise become a language beside "pt-BR". */
static bool is_language_tag(const char *tag)
{
    size_t language = strspn(tag, "abcdefghijklmnopqrstuvwxyz");
    const char *rest = tag + language;
    bool lower_region = strlen(rest) == 3 && strspn(rest + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") < 2;
    return language >= 2 && language <= 3 && (!*rest || *rest == '-') && !lower_region && strlen(tag) < LOCALE_SIZE &&
           text_is_name(tag) && !strpbrk(tag, "._");
}

static void load_file(Call *call, const char *mod, const char *name, Value source)
{
    const char *path = arena_format(call->arena, "scripts/%s/locales/%s", mod, name);
    const char *locale = arena_copy(call->arena, name, strlen(name) - strlen(".lua"));
    DataFile file;
    if (!is_language_tag(locale)) {
        version_problem(call->version,
                        "%s:1: name this file after its language, in the same case as en.lua or pt-BR.lua", path);
    } else if (datafile_read(call, path, source, &file)) {
        add_texts(call, &file, locale, mod, "", file.value);
        if (!version_find(call->version, "locale", locale))
            version_append(call, "locale", (Definition){.name = locale});
    }
}

static void check_translation(Call *call, const Definition *text)
{
    char *key = arena_text(call->arena, strchr(text->name, '/') + 1);
    if (text_starts(text->name, ENGLISH "/") || text_starts(key, "server."))
        return;
    /* Languages differ in which texts need plural forms. */
    if (text_ends(key, ".one") || text_ends(key, ".other"))
        *strrchr(key, '.') = '\0';
    const char *english = wording_find(call->arena, call->version, NULL, key, V_NULL);
    if (!english) {
        version_warn(call->version, "%s: %s", text->where, wording_complaint(call, key, V_NULL));
        return;
    }
    Value slots = V_MAP({"count", v_bool(true)});
    unfilled_slot(call->arena, english, &slots, true);
    const char *slot = unfilled_slot(call->arena, text->data.text, &slots, false);
    if (slot)
        version_warn(call->version, "%s: the English text has no {%s}, so it may never be filled", text->where, slot);
}

static void check_controls(Call *call, const Definition *text)
{
    const char *pattern = text->data.text, *missing = NULL;
    if (!strstr(pattern, "{@"))
        return;
    const char *locale = arena_copy(call->arena, text->name, strcspn(text->name, "/"));
    control_slots(call->arena, call->version, locale_with_controls(call->arena, locale, "touch"), pattern, &missing);
    control_slots(call->arena, call->version, locale, pattern, &missing);
    if (missing)
        version_warn(call->version,
                     "%s: {@%s} is not {@walk}, {@use}, {@click} or {@Click}, and no mod has the text %s", text->where,
                     strrchr(missing, '.') + 1, missing);
}

Status wording_load(Call *call)
{
    Version *version = call->version;
    version_append(call, "locale", (Definition){.name = ENGLISH});
    EACH_ITEM (mod, version->load_order) {
        const char *folder = arena_format(call->arena, "%s/locales/", mod->text);
        EACH_ENTRY (file, version->sources.scripts)
            if (text_starts(file->key, folder) && file_role(file->key) == FILE_LUA)
                load_file(call, mod->text, file->key + strlen(folder), file->value);
    }
    if (version->problems.count)
        return OK;
    EACH_DEFINITION (use, version, "use of text") {
        const char *complaint = wording_complaint(call, use->name, use->data);
        if (complaint)
            version_problem(version, "%s: %s", use->where, complaint);
    }
    EACH_DEFINITION (text, version, "text") {
        check_translation(call, text);
        check_controls(call, text);
    }
    return OK;
}
