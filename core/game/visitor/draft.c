#include "game/visitor/draft.h"

#include "base/compose.h"
#include "game/colony/kinds.h"
#include "game/colony/sim/quests.h"
#include "game/colony/visits.h"

#include <strings.h>

#define NO_TARGET "none"

enum { MAX_DRAFT_TRAITS = 3 };

static const char *const COLORED[] = {"skin", "hair", "clothes", NULL};

const Schema DRAFT_FIELDS[] = {
    {"name", SCHEMA_LINE, .min = 2, .max = MAX_PERSON_NAME_LENGTH},
    {"lore", SCHEMA_LINE, "Their story.", 10, MAX_LORE_LENGTH},
    {"traits", SCHEMA_LIST, "Ids, of which at most one is for a job and one is a quirk.", 0, MAX_DRAFT_TRAITS,
     .of = OF(SCHEMA_NAME), DEFAULT_EMPTY},
    {"appearance", SCHEMA_RECORD, "Names from the palette, and at most one part from each group.",
     .fields = FIELDS({"skin", SCHEMA_NAME}, {"hair", SCHEMA_NAME}, {"clothes", SCHEMA_NAME},
                      {"parts", SCHEMA_LIST, .max = MAX_PARTS, .of = OF(SCHEMA_NAME), DEFAULT_EMPTY})},
    {"quest", SCHEMA_RECORD, "Within one of the brief's.",
     .fields = FIELDS({"type", SCHEMA_NAME}, {"target", SCHEMA_NAME, .optional = true},
                      {"amount", SCHEMA_INT, .max = MAX_STOCK})},
    {"plea", SCHEMA_LINE, "Why they ask it.", 2, MAX_PLEA_LENGTH},
    {NULL},
};

static bool is_part(const char *look)
{
    return strlen(look) < KIND_SIZE && (text_starts(look, "hair.") || text_starts(look, "hat.") ||
                                        text_starts(look, "face.") || text_starts(look, "kit."));
}

Value draft_parts(const Call *call)
{
    Value parts = V_EMPTY_LIST;
    EACH_ENTRY (look, version_config(call->version, "looks"))
        if (is_part(look->key))
            value_push(call->arena, &parts, v_text(look->key));
    EACH_DEFINITION (look, call->version, "look")
        if (is_part(look->name))
            value_push(call->arena, &parts, v_text(look->name));
    return parts;
}

static Value keys_of(Arena *arena, Value map)
{
    Value keys = V_EMPTY_LIST;
    EACH_ENTRY (entry, map)
        value_push(arena, &keys, v_text(entry->key));
    return keys;
}

static Value with_kinds(const Call *call, Value ids, const char *group)
{
    EACH_DEFINITION (kind, call->version, group)
        if (!value_lists(ids, kind->name))
            value_push(call->arena, &ids, v_text(kind->name));
    return ids;
}

static Value quest_types(const Call *call)
{
    Value types = V_EMPTY_LIST;
    for (const char *const *name = QUEST_NAMES; *name; name++)
        value_push(call->arena, &types, v_text(*name));
    return with_kinds(call, types, VISITOR_QUESTS);
}

static Value one_of(Arena *arena, Value choices)
{
    Value schema = V_MAP({"type", v_text("string")}, {"enum", choices});
    schema.count -= !choices.count;
    return value_copy(arena, schema);
}

static Value some_of(Arena *arena, Value choices)
{
    return value_copy(arena, V_MAP({"type", v_text("array")}, {"items", one_of(arena, choices)}));
}

static Value object_of(Arena *arena, Value properties)
{
    return value_copy(arena, V_MAP({"type", v_text("object")}, {"additionalProperties", v_bool(false)},
                                   {"required", keys_of(arena, properties)}, {"properties", properties}));
}

/* Bounds and lengths are left to the prompt and the check, since Anthropic refuses a schema that has them. */
Value draft_json_schema(const Call *call, Value palette)
{
    Arena *arena = call->arena;
    Value text = V_MAP({"type", v_text("string")}), appearance = V_EMPTY_MAP,
          targets = with_kinds(call, with_kinds(call, V_LIST(v_text(NO_TARGET)), RESOURCES), BUILDINGS);
    for (const char *const *field = COLORED; *field; field++)
        value_add(arena, &appearance, *field, one_of(arena, keys_of(arena, value_get(palette, *field))));
    value_add(arena, &appearance, "parts", some_of(arena, draft_parts(call)));
    Value quest = V_MAP({"type", one_of(arena, quest_types(call))}, {"target", one_of(arena, targets)},
                        {"amount", V_MAP({"type", v_text("integer")})});
    return object_of(
        arena, V_MAP({"name", text}, {"lore", text}, {"traits", some_of(arena, with_kinds(call, V_EMPTY_LIST, TRAITS))},
                     {"appearance", object_of(arena, appearance)}, {"quest", object_of(arena, quest)}, {"plea", text}));
}

#define reject(call, ...) refusal((call)->arena, "bad_draft", __VA_ARGS__)

/* Models vary the case of a choice. */
static Status choose(Call *call, const char *field, Value choices, Value *given)
{
    EACH_ITEM (choice, choices) {
        if (strcasecmp(choice->text, given->text) == 0) {
            *given = *choice;
            return OK;
        }
    }
    return reject(call, "%s cannot be \"%s\"; choose from %s", field, given->text,
                  text_join(call->arena, choices, ", "));
}

/* Of a checked draft, which is the caller's own copy. */
static Value *editable(Value record, const char *name)
{
    const Entry *entry = record.entries;
    while (!text_equal(entry->key, name))
        entry++;
    return (Value *)&entry->value;
}

static Status check_traits(Call *call, Value traits)
{
    int jobs = 0, quirks = 0;
    for (uint32_t i = 0; i < traits.count; i++) {
        TRY(choose(call, "a trait", with_kinds(call, V_EMPTY_LIST, TRAITS), (Value *)&traits.items[i]));
        Value trait = version_find(call->version, TRAITS, traits.items[i].text)->data;
        jobs += value_has(trait, "job");
        quirks += value_has(trait, "when");
        if (value_lists((Value){VALUE_LIST, .count = i, .items = traits.items}, traits.items[i].text))
            return reject(call, "traits has \"%s\" twice", traits.items[i].text);
    }
    if (quirks > 1 || (int)traits.count - quirks >= MAX_DRAFT_TRAITS)
        return reject(call, "traits may have at most two plain traits and one quirk");
    return jobs > 1 ? reject(call, "at most one trait may be for a job") : OK;
}

static Status check_appearance(Call *call, Value palette, Value appearance)
{
    Value parts = value_get(appearance, "parts");
    for (const char *const *field = COLORED; *field; field++)
        TRY(choose(call, *field, keys_of(call->arena, value_get(palette, *field)), editable(appearance, *field)));
    for (uint32_t i = 0; i < parts.count; i++) {
        TRY(choose(call, "a part", draft_parts(call), (Value *)&parts.items[i]));
        const char *part = parts.items[i].text;
        for (uint32_t other = 0; other < i; other++)
            if (strncmp(part, parts.items[other].text, strcspn(part, ".") + 1) == 0)
                return reject(call, "%s and %s cannot both be worn", parts.items[other].text, part);
    }
    return OK;
}

static Status check_quest(Call *call, Value offers, Value *quest)
{
    TRY(choose(call, "quest.type", quest_types(call), editable(*quest, "type")));
    const char *type = value_text(*quest, "type"),
               *target = value_has(*quest, "target") ? value_text(*quest, "target") : NO_TARGET;
    EACH_ITEM (offer, offers) {
        const char *offered = value_text(*offer, "target");
        if (!text_equal(value_text(*offer, "type"), type) || (offered && strcasecmp(offered, target) != 0))
            continue;
        /* There is only one raid to win, whatever a model takes the amount to mean. */
        int64_t least = value_int(*offer, "least"), most = value_int(*offer, "most"),
                amount = text_equal(type, QUEST_NAMES[QUEST_RAID]) ? 1 : value_int(*quest, "amount");
        if (amount < least || amount > most)
            return reject(call, "quest.amount must be from %d to %d for that quest, not %d", (int)least, (int)most,
                          (int)amount);
        *quest = value_copy(call->arena,
                            V_MAP({"type", v_text(type)}, {"target", v_text(offered)}, {"amount", v_int(amount)}));
        return OK;
    }
    return reject(call, "the quest %s (%s) is not one of those on offer: the town has done it, or cannot in time", type,
                  target);
}

/* Each run of spaces and line breaks becomes one space. */
static Value on_one_line(Arena *arena, const char *text)
{
    static const char BLANKS[] = " \t\r\n";
    Buffer line = {arena};
    while (*(text += strspn(text, BLANKS))) {
        size_t size = strcspn(text, BLANKS);
        buffer_format(&line, "%s%.*s", line.size ? " " : "", (int)size, text);
        text += size;
    }
    return v_text(buffer_text(&line));
}

Status draft_check(Call *call, Value palette, Value brief, Value *draft)
{
    *draft = value_copy(call->arena, *draft);
    EACH_ENTRY (field, *draft)
        if (field->value.type == VALUE_TEXT)
            *editable(*draft, field->key) = on_one_line(call->arena, field->value.text);
    Status status = schema_check_fields(call->arena, DRAFT_FIELDS, "the visitor", draft);
    if (status.error)
        return reject(call, "%s", status.error->message);
    EACH_ITEM (name, value_get(brief, "names"))
        if (strcasecmp(name->text, value_text(*draft, "name")) == 0)
            return reject(call, "that name is taken");
    TRY(check_traits(call, value_get(*draft, "traits")));
    TRY(check_appearance(call, palette, value_get(*draft, "appearance")));
    return check_quest(call, value_get(brief, "quests"), editable(*draft, "quest"));
}

Value draft_person(Arena *arena, Value palette, Value draft, const char *source)
{
    Value person = value_copy(arena, draft), appearance = value_get(person, "appearance");
    for (const char *const *field = COLORED; *field; field++)
        *editable(appearance, *field) = value_get(value_get(palette, *field), value_text(appearance, *field));
    value_add(arena, &person, "source", v_text(source));
    return person;
}
