#include "session/locales.h"

#include "base/compose.h"
#include "kernel/version/mods.h"
#include "session/accounts.h"
#include "session/controls.h"
#include "session/session.h"
#include "session/wording.h"

enum { MAX_SLOTS = 32, MAX_NESTING = 6 };

const char *call_locale(const Call *call)
{
    const Session *session = session_of(call->host, call->player);
    return session ? session->locale : NULL;
}

/* What "{#slot}" shows: a whole number with every digit, in the language's groups of three. */
static void add_grouped(Arena *arena, const Version *version, const char *locale, const Entry *slot, Value *values)
{
    const char *mark = wording_find(arena, version, locale, "server.thousands", V_NULL);
    const char *digits = value_describe(arena, slot->value);
    Buffer grouped = {arena};
    for (size_t left = strlen(digits); left--; digits++)
        buffer_format(&grouped, "%c%s", *digits, !left || left % 3 || *digits == '-' ? "" : mark ? mark : ",");
    value_add(arena, values, arena_format(arena, "#%s", slot->key), v_text(buffer_text(&grouped)));
}

static Value with_grouped(Arena *arena, const Version *version, const char *locale, Value values)
{
    Value filled = value_copy(arena, values);
    EACH_ENTRY (slot, values)
        if (slot->value.type == VALUE_INT)
            add_grouped(arena, version, locale, slot, &filled);
    return filled;
}

/* A slot may hold translatable words in turn, but only so deep, and a player or anything else with a name. */
static const char *render(Arena *arena, const Version *version, const char *locale, Value words, int levels)
{
    const char *key = value_text(words, WORDS_KEY);
    if (!key && value_text(words, "name"))
        return value_text(words, "name");
    if (!key)
        return words.type == VALUE_TEXT ? words.text : value_describe(arena, words);
    Value given = value_get(words, "values"), values = V_EMPTY_MAP;
    const char *pattern = wording_find(arena, version, locale, key, given);
    EACH_ENTRY (slot, given)
        if (levels && values.count < MAX_SLOTS)
            value_add(arena, &values, slot->key, v_text(render(arena, version, locale, slot->value, levels - 1)));
    EACH_ENTRY (slot, pattern && strchr(pattern, '#') && given.count <= MAX_SLOTS ? given : V_NULL)
        if (slot->value.type == VALUE_INT)
            add_grouped(arena, version, locale, slot, &values);
    if (pattern)
        return text_fill(arena, pattern, values);
    return value_has(words, "else") ? render(arena, version, locale, value_get(words, "else"), levels) : key;
}

const char *translate(Arena *arena, const Version *version, const char *locale, Value words)
{
    return render(arena, version, locale, words, MAX_NESTING);
}

Value translate_fields(Arena *arena, const Version *version, const char *locale, Value map)
{
    Value translated = V_EMPTY_MAP;
    EACH_ENTRY (entry, map) {
        bool translatable = value_text(entry->value, WORDS_KEY);
        value_add(arena, &translated, entry->key,
                  translatable ? v_text(translate(arena, version, locale, entry->value)) : entry->value);
    }
    return translated;
}

Value name_words(Arena *arena, const char *group, const char *id, Value words)
{
    if (value_bool(words, "overrides"))
        return words;
    return value_object(arena, "Text",
                        V_MAP({WORDS_KEY, v_text(arena_format(arena, "server.%s.%s", group, id))}, {"else", words}));
}

Value translate_name(Arena *arena, const Version *version, const char *locale, const char *group, const char *id,
                     Value words)
{
    return v_text(translate(arena, version, locale, name_words(arena, group, id, words)));
}

Value translate_error(Arena *arena, const Version *version, const char *locale, Status status, bool reveal)
{
    const Error *error = status.error;
    const char *code = error->refusal || text_starts(error->code, "script_") ? error->code : "internal";
    const char *message =
        error->refusal || reveal ? error->message : "Something went wrong on the server. Nothing was changed.";
    Value details = error->refusal || reveal ? error->details : V_NULL, values = details;
    /* `what` is an item's id, and a player is told its name. */
    const Definition *item =
        value_text(details, "what") ? version_find(version, "item", value_text(details, "what")) : NULL;
    if (item) {
        values = value_borrowed(values);
        value_set(arena, &values, "what",
                  translate_name(arena, version, locale, "items", item->name, value_get(item->data, "name")));
    }
    const char *pattern = wording_find(arena, version, locale, arena_format(arena, "server.errors.%s", code), values);
    if (value_has(details, "words")) {
        message = translate(arena, version, locale, value_get(details, "words"));
        details = V_NULL;
    } else if (pattern && (error->refusal || !reveal)) {
        message = text_fill(arena, pattern, with_grouped(arena, version, locale, values));
    }
    Value shown = V_MAP({"code", v_text(code)}, {"message", v_text(message)});
    if (details.count)
        value_add(arena, &shown, "details", details);
    return value_copy(arena, shown);
}

static Status lua_t(Call *call)
{
    const char *key = arena_format(call->arena, "%s.%s", call->mod->name, arg_text(call, "key"));
    /* Locales are read after the mods, so a key that is used at the top of a file is checked then. */
    const char *complaint = call->host ? wording_complaint(call, key, arg(call, "values")) : NULL;
    if (!call->host)
        version_append(call, "use of text", (Definition){.name = key, .data = arg(call, "values")});
    if (complaint)
        return mistake(call, "%s", complaint);
    call->result = value_object(call->arena, "Text", V_MAP({WORDS_KEY, v_text(key)}, {"values", arg(call, "values")}));
    return OK;
}

static Status lua_translate(Call *call)
{
    const char *id;
    Account account;
    TRY(player_argument(call, "self", &id));
    TRY(account_load(call, id, &account));
    const Session *session = session_of(call->host, id);
    const char *controls = locale_controls(session ? session->locale : NULL);
    const char *locale = locale_with_controls(call->arena, account.locale, controls);
    return call_return(call, v_text(translate(call->arena, call->version, locale, arg(call, "text"))));
}

static void switch_session(Call *call)
{
    Session *session = session_of(call->host, call->player);
    const char *controls = locale_controls(session->locale);
    TEXT_STORE(session->locale, locale_with_controls(call->arena, arg_text(call, "locale"), controls));
}

static void switch_controls(Call *call)
{
    Session *session = session_of(call->host, call->player);
    TEXT_STORE(session->locale, locale_with_controls(call->arena, session->locale, arg_text(call, "controls")));
}

static Status set_controls(Call *call)
{
    call_on_commit(call, switch_controls, NO_CALL_DATA);
    return OK;
}

Status locale_require(Call *call, const char *locale)
{
    return version_find(call->version, "locale", locale)
               ? OK
               : refuse(call, "unknown_locale", "This server does not have that language.");
}

static Status set_locale(Call *call)
{
    Account account;
    TRY(locale_require(call, arg_text(call, "locale")));
    TRY(account_load(call, call->player, &account));
    account.locale = arg_text(call, "locale");
    TRY(account_save(call, &account));
    call_on_commit(call, switch_session, NO_CALL_DATA);
    return call_send(call, call->player, "catalog.changed", V_EMPTY_MAP);
}

static Status list_locales(Call *call)
{
    Value locales = V_EMPTY_LIST;
    EACH_DEFINITION (locale, call->version, "locale") {
        const Definition *named =
            version_find(call->version, "text", arena_format(call->arena, "%s/server.language", locale->name));
        const char *fallback = text_equal(locale->name, ENGLISH) ? "English" : locale->name;
        value_push(call->arena, &locales,
                   value_copy(call->arena, V_MAP({"id", v_text(locale->name)},
                                                 {"name", named ? named->last->data : v_text(fallback)})));
    }
    call->result = locales;
    return OK;
}

static Status catalog(Call *call)
{
    Call listing = *call;
    TRY(list_locales(&listing));
    const char *language = locale_language(call->arena, call_locale(call));
    if (*language)
        TRY(call_add(call, "locale", v_text(language)));
    return call_add(call, "locales", listing.result);
}

const System LOCALES_SYSTEM = {
    .name = "locales",
    .doc = "Wherever a player will read something, give plain text or the result of `gm.t`.",
    .commands = COMMANDS(
        {.name = "player.set_locale",
         .doc = "Chooses the player's language.",
         .run = set_locale,
         .args = FIELDS({"locale", SCHEMA_NAME, "One of the catalog's `locales`."})},
        {.name = "player.set_controls",
         .doc =
             "Says what this connection plays with, so that the texts sent from then on name it. It starts with keys.",
         .run = set_controls,
         .args = FIELDS({"controls", SCHEMA_CHOICE, .choices = NAMES("keys", "touch")}),
         .transient = true}),
    .classes =
        CLASSES({"Text", "Words that are put into each reader's language as they are sent. They can be stored."}),
    .functions = FUNCTIONS(
        {.name = "t",
         .doc = "A text from this mod's `locales/`. Each `{slot}` is filled from `values`, which may hold players and "
                "other "
                "texts, six deep. `{#slot}` groups the digits of a whole number. If the entry is a table of `one` and "
                "`other`, `values.count` chooses.",
         .run = lua_t,
         .phase = PHASE_ANY,
         .params = FIELDS({"key", SCHEMA_NAME},
                          {"values", SCHEMA_MAP, .max = MAX_SLOTS, .of = OF(SCHEMA_ANY), .optional = true}),
         .returns = "Text"},
        {.name = "locales",
         .doc = "The languages that the mods have texts in.",
         .run = list_locales,
         .phase = PHASE_READ,
         .returns = "{ id: string, name: string }[]"},
        {.name = "Player:translate",
         .doc = "Plain text in this player's language.",
         .run = lua_translate,
         .phase = PHASE_READ,
         .params = FIELDS(SELF("Player"), {"text", SCHEMA_WORDS}),
         .returns = "string"}),
    .link = wording_load,
    .catalog = catalog,
};
