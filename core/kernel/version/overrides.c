#include "kernel/version/overrides.h"

#include "base/compose.h"
#include "kernel/version/mods.h"

/* What is being overridden, and the function that defines such things: `maker(id, options[, callback])`. */
typedef struct Target {
    const char *title; /* as in `the item "wood"` */
    const char *key;
    const Function *maker;
    const Schema *options, *callback;
    Definition *definition;
} Target;

static const char *list_kinds(Call *call)
{
    Value kinds = V_EMPTY_LIST;
    EACH_DEFINITION (function, call->version, "function")
        if (((const Function *)function->spec)->defines)
            value_push(call->arena, &kinds, v_text(function->name));
    return text_join(call->arena, kinds, ", ");
}

static Status find_target(Call *call, Target *target)
{
    const char *kind = arg_text(call, "kind"), *id = arg_text(call, "id");
    const Definition *function = version_find(call->version, "function", kind);
    const Function *maker = function ? function->spec : NULL;
    if (!maker || !maker->defines)
        return mistake(call, "\"%s\" is not a kind that can be overridden; those are %s", kind, list_kinds(call));
    if (function->off)
        return mistake(call, "a %s needs the %s system, which is off", kind, function->off->name);
    *target = (Target){.title = arena_format(call->arena, "the %s \"%s\"", kind, id),
                       .key = arena_format(call->arena, "%s %s", kind, id),
                       .maker = maker,
                       .options = &maker->params[1],
                       .callback = maker->params[2].name ? &maker->params[2] : NULL,
                       .definition = (Definition *)version_find(call->version, maker->defines, id)};
    if (!target->definition) {
        const char *hint = version_hint(call->arena, call->version, maker->defines, id);
        return mistake(call, "there is no %s \"%s\"%s", kind, id,
                       *hint ? hint : "; if another mod defines it, list that mod in `requires`");
    }
    if (!target->callback && value_has(call->args, "draw"))
        return mistake(call, "%s takes no function", target->title);
    return OK;
}

/* Which of two mods would win depends only on their names, so neither may. `field` is NULL for the whole thing. */
static Status claim(Call *call, const Target *target, const char *field)
{
    for (const Definition *other = version_find(call->version, OVERRIDE, target->key); other; other = other->next) {
        const char *theirs = value_text(other->data, "field");
        if (other->mod == call->mod || (field && theirs && !text_equal(field, theirs)))
            continue;
        return mistake(call, "the mods %s and %s conflict over %s: %s %s at %s; remove one of them", other->mod->name,
                       call->mod->name, target->title, other->mod->name,
                       theirs ? arena_format(call->arena, "changes its %s", theirs) : "replaces it", other->where);
    }
    version_append(call, OVERRIDE,
                   (Definition){.name = target->key, .data = field ? V_MAP({"field", v_text(field)}) : V_NULL});
    return OK;
}

/* Locales translate the shipped names by id, which must not undo a new name: see name_words. */
static Value marked(Arena *arena, const Schema *field, Value value)
{
    if (field->type != SCHEMA_WORDS)
        return value;
    return value_object(arena, "Text", V_MAP({WORDS_KEY, v_text("")}, {"else", value}, {"overrides", v_bool(true)}));
}

static Status redefine(Call *call, const Target *target, Value options, Value callback)
{
    Call inner = *call;
    inner.data = target->maker->data;
    inner.args = V_EMPTY_MAP;
    value_add(call->arena, &inner.args, target->maker->params[0].name, arg(call, "id"));
    value_add(call->arena, &inner.args, target->options->name, options);
    if (target->callback)
        value_add(call->arena, &inner.args, target->callback->name, callback);
    call->version->redefining = true;
    Status status = target->maker->run(&inner);
    call->version->redefining = false;
    return status;
}

static Status lua_replace(Call *call)
{
    Target target = {NULL};
    TRY(find_target(call, &target));
    if (target.callback && !value_has(call->args, "draw"))
        return mistake(call, "to replace %s, give a function last", target.title);
    Value given = arg(call, "options"), options = V_EMPTY_MAP;
    Status status = schema_check(call->arena, target.options, "options", &given);
    if (status.error)
        return mistake(call, "gm.replace: %s", status.error->message);
    TRY(claim(call, &target, NULL));
    EACH_ENTRY (field, given)
        value_add(call->arena, &options, field->key,
                  marked(call->arena, schema_field(target.options->fields, field->key), field->value));
    return redefine(call, &target, options, arg(call, "draw"));
}

/* What is kept is in its normal form already, with durations in milliseconds, so only what is new can be checked. */
static Status change_field(Call *call, const Target *target, const Entry *given, Value *options)
{
    const Schema *field = schema_field(target->options->fields, given->key);
    if (!field) {
        Guess guess = {.typo = given->key};
        EACH_NAMED (Schema, other, target->options->fields)
            guess_offer(&guess, other->name);
        return mistake(call, "%s has no field \"%s\"%s", target->title, given->key, guess_hint(call->arena, &guess));
    }
    Value value = given->value;
    Status status = schema_check(call->arena, field, field->name, &value);
    if (status.error)
        return mistake(call, "gm.change: %s", status.error->message);
    TRY(claim(call, target, field->name));
    value_set(call->arena, options, field->name, marked(call->arena, field, value));
    return OK;
}

static Status lua_change(Call *call)
{
    Target target = {NULL};
    TRY(find_target(call, &target));
    Value given = arg(call, "options"), draw = arg(call, "draw");
    if (!given.count && draw.type == VALUE_NULL)
        return mistake(call, "gm.change: say what to change in %s", target.title);
    if (draw.type != VALUE_NULL)
        version_append(call, SCREEN_CHANGE, (Definition){.name = arg_text(call, "id"), .function = draw.function});
    if (!given.count)
        return OK;
    Definition before = *target.definition;
    Value options = value_copy(call->arena, before.data);
    EACH_ENTRY (field, given)
        TRY(change_field(call, &target, field, &options));
    TRY(redefine(call, &target, options, (Value){VALUE_FUNCTION, .function = before.function}));
    if (!value_has(given, "args"))
        target.definition->args = before.args;
    /* Whoever wrote its function goes on paying for it. */
    if (target.callback)
        target.definition->mod = before.mod;
    return OK;
}

// clang-format off
#define TARGET                                                                                                         \
    {"kind", SCHEMA_NAME, "The function that defines such things: `\"building\"`, `\"item\"`, `\"screen\"` and so on."}, \
    {"id", SCHEMA_NAME}
#define OPTIONS(doc) {"options", SCHEMA_MAP, doc, .of = OF(SCHEMA_ANY, .unchecked = true), DEFAULT_EMPTY}
// clang-format on

const System OVERRIDES_SYSTEM = {
    .name = "overriding",
    .doc =
        "A mod can [alter what is there already](overriding.md). Two mods that alter the same field refuse the reload.",
    .functions =
        FUNCTIONS({.name = "change",
                   .doc = "Sets some fields of something that the config or another mod defines, and keeps the rest.",
                   .run = lua_change,
                   .phase = PHASE_LOAD,
                   .params = FIELDS(
                       TARGET, OPTIONS("Any of those that define it."),
                       {"draw", SCHEMA_FUNCTION, "For a screen: is given what it has drawn, and returns what to show.",
                        .type_name = "fun(player: Player, args: table, view: table): Widget?", .optional = true})},
                  {.name = "replace",
                   .doc = "Defines it afresh under the same id, so that what players own and have built stays theirs.",
                   .run = lua_replace,
                   .phase = PHASE_LOAD,
                   .params = FIELDS(TARGET, OPTIONS("All that would define it."),
                                    {"draw", SCHEMA_FUNCTION, "For a screen.",
                                     .type_name = "fun(player: Player, args: table): Widget?", .optional = true})}),
};
