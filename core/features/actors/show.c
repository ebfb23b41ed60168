#include "features/actors/show.h"

#include "kernel/time/time.h"
#include "session/locales.h"

const Schema PROGRESS_FIELDS[] = {
    {"from", SCRIPT_TIME, .doc = "When it is empty."},
    {"to", SCRIPT_TIME, .doc = "When it is full."},
    {"label", SCHEMA_WORDS, .max = SHOWN_MAX_TEXT, .optional = true},
    {"color", SCHEMA_COLOR, .optional = true},
    {NULL},
};

const Schema OFFER_FIELDS[] = {
    {"only", SCHEMA_NAME, "The id of the one player whom it is for.", .optional = true},
    {"except", SCHEMA_NAME, "The id of the one whom it is not for.", .optional = true},
    {"nobody", SCHEMA_BOOL, .optional = true},
    {NULL},
};

const Schema OFFER = {.type = SCHEMA_RECORD, .type_name = "Audience", .fields = OFFER_FIELDS};

const Schema ACTOR_CHANGE[] = {ACTOR_CHANGE_FIELDS, {NULL}};

const Schema AVATAR_CHANGE[] = {
    {"speed", SCHEMA_NUMBER, "Tiles a second, in place of the room's.", 0.05, 1000, .optional = true},
    {"color", SCHEMA_COLOR, "Of their clothes, their name and their dot on the minimap.", .optional = true},
    CAPTION_FIELD,
    PROGRESS_FIELD,
    OFFERS_FIELD,
    {"without", SCHEMA_LIST, "Verbs that they cannot do.", 0, 32, .of = OF(SCHEMA_NAME), .optional = true},
    {"guide", SCHEMA_RECORD, "An arrow that shows them the way to a spot, or to a player.", .type_name = "Guide",
     .optional = true,
     .fields = FIELDS({"x", SCHEMA_NUMBER, .optional = true}, {"y", SCHEMA_NUMBER, .optional = true},
                      {"player", SCHEMA_NAME, "The id of one who is in the room.", .optional = true},
                      {"label", SCHEMA_WORDS, .max = SHOWN_MAX_TEXT, .optional = true})},
    {NULL},
};

Value show_pick(Arena *arena, const Schema *fields, Value options)
{
    Value picked = V_EMPTY_MAP;
    EACH_ENTRY (option, options)
        if (schema_field(fields, option->key))
            value_add(arena, &picked, option->key, option->value);
    return picked;
}

Status show_check_names(Call *call, const Schema *fields, Value names)
{
    EACH_ITEM (name, names) {
        Guess guess = {name->text};
        EACH_NAMED (Schema, field, fields)
            guess_offer(&guess, field->name);
        if (!schema_field(fields, name->text))
            return mistake(call, "there is no setting \"%s\" to reset%s", name->text, guess_hint(call->arena, &guess));
    }
    return OK;
}

static Value times_in_ms(Arena *arena, Value map)
{
    Value converted = V_EMPTY_MAP;
    EACH_ENTRY (entry, map) {
        if (value_lists(V_LIST(v_text("from"), v_text("to"), v_text("countdown")), entry->key))
            value_add(arena, &converted, arena_format(arena, "%s_ms", entry->key),
                      v_int(time_from_script(entry->value)));
        else
            value_add(arena, &converted, entry->key, entry->value);
    }
    return converted;
}

Value show_for_client(Call *call, const char *locale, Value shown)
{
    Arena *arena = call->arena;
    Value sent = translate_fields(arena, call->version, locale, times_in_ms(arena, shown));
    for (const char *const *key = NAMES("progress", "guide"); *key; key++)
        if (value_has(sent, *key))
            value_set(arena, &sent, *key,
                      translate_fields(arena, call->version, locale, times_in_ms(arena, value_get(sent, *key))));
    return sent;
}
