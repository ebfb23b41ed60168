#include "cli/options.h"

#include "base/files.h"

#include <ctype.h>
#include <limits.h>
#include <unistd.h>

const Schema COMMON_OPTIONS[] = {
    {"config", SCHEMA_TEXT, "By default ./config, or else the one that came with the program.", .min = 1,
     .optional = true, .type_name = "DIR"},
    {"scripts", SCHEMA_TEXT, "By default ./scripts, or else those that came with the program.", .min = 1,
     .optional = true, .type_name = "DIR"},
    {"data", SCHEMA_TEXT, "The store's folder.", .min = 1, DEFAULT_TEXT("data"), .type_name = "DIR"},
    {"set", SCHEMA_TEXT, "Overrides a config key, such as server.id=eu. Give it any number of times.", .optional = true,
     .type_name = "KEY=VALUE"},
    {"json", SCHEMA_BOOL, "Prints one JSON value.", .optional = true},
    {"help", SCHEMA_BOOL, "Explains the subcommand.", .optional = true},
    {NULL},
};

#define wrong_call(arena, ...) refusal(arena, "usage", __VA_ARGS__)

const char *option_spelling(Arena *arena, const Schema *option)
{
    char *value = arena_text(arena, option->type_name ? option->type_name : option->name);
    for (char *letter = value; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    if (option->positional)
        return value;
    return option->type == SCHEMA_BOOL ? arena_format(arena, "--%s", option->name)
                                       : arena_format(arena, "--%s %s", option->name, value);
}

const char *option_doc(Arena *arena, const Schema *option)
{
    if (option->fallback.type == VALUE_NULL)
        return option->doc;
    return arena_format(arena, "%s By default %s.", option->doc, value_describe(arena, option->fallback));
}

const char *options_usage(Arena *arena, const Subcommand *subcommand)
{
    Buffer usage = {arena};
    buffer_format(&usage, "gristmill %s", subcommand->name);
    EACH_NAMED (Schema, option, subcommand->options)
        buffer_format(&usage, schema_is_required(option) ? " %s" : " [%s]", option_spelling(arena, option));
    return buffer_text(&usage);
}

static Status unknown_option(Arena *arena, const Subcommand *subcommand, const char *name)
{
    Guess guess = {name};
    EACH_NAMED (Schema, option, subcommand->options)
        guess_offer(&guess, option->name);
    EACH_NAMED (Schema, option, COMMON_OPTIONS)
        guess_offer(&guess, option->name);
    return wrong_call(arena, "there is no option --%s%s", name, guess_hint(arena, &guess));
}

static Status read_override(Invocation *invocation, const char *typed)
{
    size_t size = strcspn(typed, "=");
    if (!size || !typed[size])
        return wrong_call(invocation->arena, "write --set KEY=VALUE, as in --set server.id=eu");
    value_set(invocation->arena, &invocation->setup.overrides, arena_copy(invocation->arena, typed, size),
              v_text(typed + size + 1));
    return OK;
}

/* Leaves `*words` at the last word that it took. */
static Status read_flag(Invocation *invocation, const Subcommand *subcommand, char ***words, Value *common)
{
    Arena *arena = invocation->arena;
    const char *word = **words + 2, *equals = strchr(word, '='), *name = arena_copy(arena, word, strcspn(word, "="));
    const Schema *own = schema_field(subcommand->options, name),
                 *option = own ? own : schema_field(COMMON_OPTIONS, name);
    if (!option || option->positional)
        return unknown_option(arena, subcommand, name);
    const char *typed = equals ? equals + 1 : "true";
    if (!equals && option->type != SCHEMA_BOOL)
        typed = *++*words;
    if (!typed)
        return wrong_call(arena, "--%s needs a value: %s", name, option_spelling(arena, option));
    if (text_equal(name, "set"))
        return read_override(invocation, typed);
    value_set(arena, own ? &invocation->options : common, name, schema_read(arena, option, typed));
    return OK;
}

static Status read_positional(Invocation *invocation, const Subcommand *subcommand, const char *word)
{
    EACH_NAMED (Schema, option, subcommand->options) {
        if (!option->positional || value_has(invocation->options, option->name))
            continue;
        value_set(invocation->arena, &invocation->options, option->name, schema_read(invocation->arena, option, word));
        return OK;
    }
    return wrong_call(invocation->arena, "there is one word too many: %s", word);
}

/* PREFIX/share/gristmill for an installed PREFIX/bin/gristmill, or else the source that this was built from. */
static const char *find_shipped(Arena *arena)
{
    char program[PATH_MAX] = "";
    for (int up = readlink("/proc/self/exe", program, sizeof program - 1) > 0 ? 2 : 0; up && strchr(program, '/'); up--)
        *strrchr(program, '/') = '\0';
    const char *installed = arena_format(arena, "%s/share/gristmill", program);
    return folder_exists(installed) ? installed : GRISTMILL_SOURCE;
}

static const char *choose_folder(Arena *arena, Value common, const char *shipped, const char *name)
{
    if (value_has(common, name))
        return value_text(common, name);
    return folder_exists(name) ? name : arena_format(arena, "%s/%s", shipped, name);
}

Status options_read(Invocation *invocation, const Subcommand *subcommand, char **words)
{
    Arena *arena = invocation->arena;
    Setup *setup = &invocation->setup;
    Value common = invocation->options = setup->overrides = V_EMPTY_MAP;
    for (; *words; words++)
        TRY(text_starts(*words, "--") ? read_flag(invocation, subcommand, &words, &common)
                                      : read_positional(invocation, subcommand, *words));
    Status status = schema_check_fields(arena, COMMON_OPTIONS, "the options", &common);
    if (!status.error)
        status = schema_check_fields(arena, subcommand->options, "the options", &invocation->options);
    if (status.error)
        return wrong_call(arena, "%s", status.error->message);

    invocation->json = value_bool(common, "json");
    setup->shipped = find_shipped(arena);
    setup->client = arena_format(arena, "%s/client/dist", setup->shipped);
    setup->config = choose_folder(arena, common, setup->shipped, "config");
    setup->scripts = choose_folder(arena, common, setup->shipped, "scripts");
    setup->data = value_text(common, "data");
    return OK;
}
