#include "game/chat/arguments.h"

#include "session/accounts.h"
#include "session/name_index.h"
#include "session/names.h"

const char *arguments_take_word(Arena *arena, const char **line, bool takes_rest)
{
    const char *start = *line + strspn(*line, " "), *quote = *start == '"' ? strchr(start + 1, '"') : NULL;
    if (quote && !(takes_rest && quote[1 + strspn(quote + 1, " ")])) {
        *line = quote + 1;
        return arena_copy(arena, start + 1, (size_t)(quote - start - 1));
    }
    size_t size = takes_rest ? strlen(start) : strcspn(start, " ");
    *line = start + size;
    while (size && start[size - 1] == ' ')
        size--;
    return size ? arena_copy(arena, start, size) : NULL;
}

static bool names_a_player(const char *param)
{
    return text_equal(param, "player") || text_ends(param, "_player");
}

static bool takes_any_words(const Schema *field)
{
    return field->type == SCHEMA_TEXT || field->type == SCHEMA_LINE || field->type == SCHEMA_NAME ||
           field->type == SCHEMA_WORDS || field->type == SCHEMA_ANY;
}

/* Whether the next word on `line`, if there is one, could be the argument `field`. */
static bool could_follow(Call *call, const Schema *field, const char *line)
{
    const char *word = arguments_take_word(call->arena, &line, false);
    if (!word || takes_any_words(field))
        return true;
    Value value = schema_read(call->arena, field, word);
    return !schema_check(call->arena, field, field->name, &value).error;
}

static Status refuse_ambiguous(Call *call, const char *first, const char *second)
{
    return refuse_with(call, "ambiguous_words", "That could be {first} or {second}. Put the name in double quotes.",
                       {"first", v_text(first)}, {"second", v_text(second)});
}

/* With Ana and Ana Maria about, "/kick Ana Mraia" is more likely a typo than a reason to kick Ana. */
static Status refuse_if_name_goes_on(Call *call, const char *name)
{
    Value longer;
    Account other;
    TRY(name_index_starting(call->tx, arena_format(call->arena, "%s ", name), 1, &longer));
    if (!longer.count)
        return OK;
    TRY(account_load(call, longer.items[0].text, &other));
    return refuse_ambiguous(call, name, other.name);
}

/* A name may hold spaces, so each run of words from here is tried as one. A run counts if a player has that name and
 * the word after it suits the next argument. If none does, the first word is passed on for the command to refuse. */
static Status take_name(Call *call, const Schema *next, const char **line, const char **name)
{
    bool quoted = (*line)[strspn(*line, " ")] == '"', found = false;
    const char *run = *name = arguments_take_word(call->arena, line, false), *rest = *line;
    while (!quoted && run && text_length(run) <= NAME_MAX_LENGTH) {
        const char *holder;
        TRY(player_named(call, run, &holder));
        if (holder && could_follow(call, next, rest)) {
            if (found)
                return refuse_ambiguous(call, *name, run);
            found = true;
            *name = run;
            *line = rest;
        }
        const char *word = arguments_take_word(call->arena, &rest, false);
        run = word ? arena_format(call->arena, "%s %s", run, word) : NULL;
    }
    bool more_follows = (*line)[strspn(*line, " ")];
    return found && more_follows && takes_any_words(next) ? refuse_if_name_goes_on(call, *name) : OK;
}

Status arguments_read(Call *call, const Schema *fields, Value params, const char *line, Value *args)
{
    *args = V_EMPTY_MAP;
    EACH_ITEM (param, params) {
        const Value *next = value_next(params, param);
        const char *typed;
        if (next && names_a_player(param->text))
            TRY(take_name(call, schema_field(fields, next->text), &line, &typed));
        else
            typed = arguments_take_word(call->arena, &line, !next);
        if (typed)
            value_set(call->arena, args, param->text,
                      schema_read(call->arena, schema_field(fields, param->text), typed));
    }
    return OK;
}
