#include "session/action_rows.h"

#include "base/json.h"
#include "session/accounts.h"
#include "session/mentions.h"
#include "session/redact.h"

enum { MAX_VALUE_LENGTH = 500 };

static bool names_a_player(const char *argument)
{
    return text_equal(argument, "player") || text_ends(argument, "_player");
}

Status mention_by_former_name(Call *call, const char *name, int64_t at_ms, Value *mention)
{
    const char *id;
    Account account;
    Status found = player_find(call, name, &id);
    *mention = v_text(status_is(found, "unknown_player") ? DELETED_NAME : name);
    if (found.error)
        return found.error->refusal ? OK : found;
    TRY(account_load(call, id, &account));
    if (account.created_ms > at_ms) {
        *mention = v_text(DELETED_NAME);
        return OK;
    }
    TRY(player_object(call, id, mention));
    *mention = mentions_to_ids(call->arena, *mention);
    return OK;
}

/* A list or a map is kept as JSON, so that a large one can be cut short. */
static Value shortened(Arena *arena, Value value)
{
    if (value.type == VALUE_LIST || value.type == VALUE_MAP)
        value = json_encode(arena, value);
    return value.type == VALUE_TEXT ? v_text(text_shorten(arena, value.text, MAX_VALUE_LENGTH)) : value;
}

static Value logged_value(Call *call, const Schema *field, Value value)
{
    Value mention;
    if (field->secret)
        return v_text("(secret)");
    if (value.type == VALUE_INT && field->type == SCHEMA_DURATION && value.integer)
        return v_text(duration_format(call->arena, value.integer * (field->in_seconds ? SECOND_MS : 1)));
    if (value.type == VALUE_TEXT && names_a_player(field->name) &&
        !mention_by_former_name(call, value.text, INT64_MAX, &mention).error && mention.type == VALUE_MAP)
        return mention;
    return shortened(call->arena, value);
}

Value action_row_new(Call *call)
{
    Value values = V_EMPTY_MAP;
    EACH_NAMED (Schema, field, call->definition->args)
        if (arg(call, field->name).type != VALUE_NULL)
            value_add(call->arena, &values, field->name, logged_value(call, field, arg(call, field->name)));
    return value_copy(call->arena, V_MAP({"at_ms", v_int(call->now_ms)}, {"by", v_text(call->player)},
                                         {"op", v_text(call->definition->name)}, {"values", values}));
}

/* Long `args` were cut off in the middle. The whole arguments before the cut are read, and the rest kept as text. */
static Value decode_args(Arena *arena, const char *json)
{
    Value values;
    size_t size = strlen(json);
    if (!json_decode(arena, json, size, VALUE_MAX_DEPTH, &values).error)
        return values;
    for (values = V_EMPTY_MAP; size > 1; size--) {
        const char *closed = json[size] == ',' ? arena_format(arena, "%.*s}", (int)size, json) : NULL;
        if (closed && !json_decode(arena, closed, size + 1, VALUE_MAX_DEPTH, &values).error)
            break;
        values = V_EMPTY_MAP;
    }
    value_set(arena, &values, "rest", v_text(json + size + (size > 1)));
    return values;
}

Status action_row_upgrade(Call *call, Value *row, bool *changed)
{
    *changed = value_has(*row, "args");
    if (!*changed)
        return OK;
    Value values = V_EMPTY_MAP;
    const char *gone = NULL;
    bool creates_player = text_equal(value_text(*row, "op"), "player.create");
    EACH_ENTRY (entry, decode_args(call->arena, value_text(*row, "args"))) {
        Value value = shortened(call->arena, entry->value);
        /* An account is made only once its password is hashed, a moment after the command. */
        bool is_created = creates_player && text_equal(entry->key, "name");
        if (value.type == VALUE_TEXT && (names_a_player(entry->key) || is_created))
            TRY(mention_by_former_name(call, value.text, value_int(*row, "at_ms") + is_created * MINUTE_MS, &value));
        if (text_equal(value_as_text(value), DELETED_NAME))
            gone = entry->value.text;
        value_add(call->arena, &values, entry->key, value);
    }
    *row = value_copy(call->arena, V_MAP({"at_ms", value_get(*row, "at_ms")}, {"by", value_get(*row, "by")},
                                         {"op", value_get(*row, "op")}, {"values", values}));
    /* This is the last place that knows the name of an account that is gone already. */
    if (gone)
        action_row_erase_name(call, row, gone);
    return OK;
}

/* An id is left alone, or a player called "cash" would take every grant of cash with them. */
static bool is_free_text(const Definition *command, const char *argument)
{
    const Schema *field = command ? schema_field(command->args, argument) : NULL;
    return !field || (field->type != SCHEMA_NAME && field->type != SCHEMA_CHOICE && field->type != SCHEMA_DURATION);
}

bool action_row_erase_name(Call *call, Value *row, const char *name)
{
    const Definition *command = version_find(call->version, "command", value_text(*row, "op"));
    Value values = V_EMPTY_MAP;
    bool found = false;
    EACH_ENTRY (entry, value_get(*row, "values")) {
        Value value = entry->value;
        if (value.type == VALUE_TEXT && is_free_text(command, entry->key) && !text_equal(value.text, DELETED_NAME))
            found |= redact_name(call->arena, &value, name);
        value_add(call->arena, &values, entry->key, value);
    }
    value_set(call->arena, row, "values", values);
    return found;
}
