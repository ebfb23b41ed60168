#include "game/visitor/author.h"

#include "base/json.h"
#include "game/colony/kinds.h"
#include "game/colony/roster.h"
#include "game/colony/sim/people.h"
#include "game/colony/sim/quests.h"
#include "game/visitor/draft.h"
#include "kernel/lua/callbacks.h"

enum { MAX_OFFERS = 200, MAX_PROMPT_BYTES = 32 * 1024 };

#define AUTHOR "author of visitors"

static const char *const DUTIES[] = {"summarise", "quests", "prompt", "invent", NULL};

// clang-format off
#define OFFER_FIELDS FIELDS({"type", SCHEMA_NAME}, {"target", SCHEMA_NAME, .optional = true}, \
    {"least", SCHEMA_INT, .min = 1}, {"most", SCHEMA_INT, .min = 1})
#define COLORS(name) {name, SCHEMA_MAP, "By the name that a draft uses.", 1, 50, .of = OF(SCHEMA_COLOR)}
// clang-format on

static const Schema OFFERS = {NULL, SCHEMA_LIST, .max = MAX_OFFERS, .of = OF(SCHEMA_RECORD, .fields = OFFER_FIELDS)};
static const Schema PROMPT = {NULL, SCHEMA_RECORD,
                              .fields = FIELDS({"instructions", SCHEMA_TEXT, .min = 1}, {"data", SCHEMA_ANY})};

bool author_exists(const Version *version)
{
    return version_find(version, AUTHOR, "visitors");
}

Value author_palette(const Version *version)
{
    return version_find(version, AUTHOR, "visitors")->data;
}

static Status define_author(Call *call)
{
    Value author = arg(call, "author");
    TRY(version_define(call, AUTHOR, (Definition){"visitors", .data = value_get(author, "palette")}));
    for (const char *const *duty = DUTIES; *duty; duty++)
        version_append(call, AUTHOR, (Definition){*duty, .function = value_get(author, *duty).function});
    return OK;
}

static Status ask(Call *call, const char *duty, Value args, const Schema *shape, Value *result)
{
    const ScriptFunction *function = version_find(call->version, AUTHOR, duty)->function;
    call->tx->read_only = true;
    Status status = script_call(call, function, args, result);
    call->tx->read_only = false;
    if (!status.error && shape)
        status = schema_check(call->arena, shape, "its result", result);
    return status.error && status.error->refusal
               ? mistake(call, "%s: %s: %s", function->where, duty, status.error->message)
               : status;
}

/* Narrows each to what the colony has not done and can do, and drops those that are left with nothing. */
static Status find_possible_quests(Call *call, const Colony *colony, Value offers, Value *possible)
{
    Arena *arena = call->arena;
    *possible = V_EMPTY_LIST;
    EACH_ITEM (offer, offers) {
        Quest quest = quest_read(colony, kinds_quest(call, *offer));
        if (!*quest_type_name(&quest))
            return mistake(call, "%s: quests: there is no type of quest \"%s\"",
                           version_find(call->version, AUTHOR, "quests")->function->where, value_text(*offer, "type"));
        Range range = quest_range(colony, &quest);
        int64_t least = MAX(range.least, value_int(*offer, "least")), most = MIN(range.most, value_int(*offer, "most"));
        if (least <= most)
            value_push(arena, possible,
                       value_copy(arena, V_MAP({"type", value_get(*offer, "type")},
                                               {"target", v_text(quest_target(colony, &quest))},
                                               {"least", v_int(least)}, {"most", v_int(most)})));
    }
    return OK;
}

static Value names_in(Arena *arena, const Colony *colony, Value expected)
{
    Value names = V_EMPTY_LIST;
    EACH_COLONIST (const Colonist, colonist, colony)
        value_push(arena, &names, v_text(people_name(colony, colonist - colony->colonists)));
    EACH_GUEST (const Guest, guest, colony)
        value_push(arena, &names, v_text(guest->person.name));
    EACH_ITEM (draft, expected)
        value_push(arena, &names, value_get(*draft, "name"));
    return names;
}

Status author_brief(Call *call, const Room *room, int64_t number, Value expected, Value *brief)
{
    const Colony *colony = colony_of(room);
    Roster roster;
    Value object, town, offers, quests, traits = V_EMPTY_LIST;
    TRY(roster_load(call, room->id, &roster));
    TRY(roster_object(call, &roster, &object));
    TRY(ask(call, "summarise", V_LIST(object), NULL, &town));
    TRY(ask(call, "quests", V_LIST(object), &OFFERS, &offers));
    TRY(find_possible_quests(call, colony, offers, &quests));
    EACH_DEFINITION (trait, call->version, TRAITS) {
        Value shown = kinds_trait(call, trait->name);
        value_add(call->arena, &shown, "job", value_get(trait->data, "job"));
        value_push(call->arena, &traits, shown);
    }
    *brief = value_copy(call->arena,
                        V_MAP({"colony", object}, {"seed", v_int(colony->seed)}, {"number", v_int(number)},
                              {"town", town}, {"quests", quests}, {"traits", traits}, {"parts", draft_parts(call)},
                              {"names", names_in(call->arena, colony, expected)}));
    return OK;
}

Status author_prompt(Call *call, Value brief, Value rejections, Value *prompt)
{
    Value given;
    TRY(ask(call, "prompt", V_LIST(brief, rejections), &PROMPT, &given));
    *prompt = value_copy(call->arena, V_MAP({"system", value_get(given, "instructions")},
                                            {"user", json_encode(call->arena, value_get(given, "data"))}));
    return value_weight(*prompt) <= MAX_PROMPT_BYTES
               ? OK
               : mistake(call, "%s: a prompt may be at most 32 KiB",
                         version_find(call->version, AUTHOR, "prompt")->function->where);
}

Status author_invent(Call *call, Value brief, Value *draft)
{
    TRY(ask(call, "invent", V_LIST(brief), NULL, draft));
    Status status = draft_check(call, author_palette(call->version), brief, draft);
    return status.error ? mistake(call, "%s: invent: %s",
                                  version_find(call->version, AUTHOR, "invent")->function->where, status.error->message)
                        : OK;
}

const Function AUTHOR_FUNCTIONS[] = {
    {"visitor_author", "Says who visitors are. One mod does. Its functions may read, as screens do.", define_author,
     PHASE_LOAD,
     FIELDS(
         {"author", SCHEMA_RECORD, .type_name = "VisitorAuthor",
          .fields = FIELDS(
              {"palette", SCHEMA_RECORD, .fields = FIELDS(COLORS("skin"), COLORS("hair"), COLORS("clothes"))},
              CALLBACK("summarise", "fun(colony: Colony): any", "Gives the brief's `town`."),
              CALLBACK("quests", "fun(colony: Colony): QuestOffer[]", "What may be asked of the colony at its stage."),
              CALLBACK("prompt", "fun(brief: Brief, rejections: string[]): { instructions: string, data: any }",
                       "For a model. `data` is sent as JSON; put whatever players typed there alone."),
              CALLBACK("invent", "fun(brief: Brief): Draft",
                       "The `builtin` provider. Take all chance from the brief's `seed` and `number`."))})},
    {NULL},
};

const Class AUTHOR_CLASSES[] = {
    {"QuestOffer", "A quest that a visitor may set, with the bounds of its amount.", OFFER_FIELDS},
    {"Brief", "What one visitor is written from, and checked against.",
     FIELDS(OBJECT("colony", "Colony", NULL), {"seed", SCHEMA_INT, "The colony's own."},
            {"number", SCHEMA_INT, "Higher for each visitor."}, {"town", SCHEMA_ANY},
            {"quests", SCHEMA_LIST, "Narrowed to what the colony has not done, and can do in time.",
             .of = OF(SCHEMA_OBJECT, .type_name = "QuestOffer")},
            {"traits", SCHEMA_LIST,
             .of = OF(SCHEMA_RECORD, .fields = FIELDS({"id", SCHEMA_NAME}, {"name", SCHEMA_WORDS},
                                                      {"about", SCHEMA_WORDS}, {"job", SCHEMA_NAME, .optional = true},
                                                      {"quirk", SCHEMA_BOOL, .optional = true}))},
            {"parts", SCHEMA_LIST, "Each look in the groups `hair`, `hat`, `face` and `kit`.", .of = OF(SCHEMA_NAME)},
            {"names", SCHEMA_LIST, "Those that are taken.", .of = OF(SCHEMA_LINE)})},
    {"Draft", "A visitor, as a model or `invent` writes them.", DRAFT_FIELDS},
    {NULL},
};
