#include "game/chat/slash.h"

#include "game/chat/arguments.h"
#include "session/commands.h"
#include "session/locales.h"
#include "session/notices.h"
#include "session/roles.h"
#include "session/session.h"

static Status declare(Call *call, const Definition *command)
{
    const char *line = ((const Command *)command->spec)->chat, *name = arguments_take_word(call->arena, &line, false);
    if (name[0] != '/' || !text_is_name(name + 1))
        return mistake(call, "write chat as a slash, a name and then the arguments, as in \"/roll sides\"");
    Value params = V_EMPTY_LIST;
    Buffer usage = {call->arena};
    buffer_format(&usage, "%s", name);
    for (const char *param; (param = arguments_take_word(call->arena, &line, false));) {
        const Schema *field = schema_field(command->args, param);
        if (!field)
            return mistake(call, "chat names \"%s\", which is not one of this command's arguments", param);
        value_push(call->arena, &params, v_text(param));
        buffer_format(&usage, schema_is_required(field) ? " <%s>" : " [%s]", param);
    }
    EACH_NAMED (Schema, field, command->args)
        if (schema_is_required(field) && !value_lists(params, field->name))
            return mistake(call, "chat must name \"%s\", which this command needs", field->name);
    Value data = V_MAP({"params", params}, {"usage", v_text(buffer_text(&usage))},
                       {"doc", command->data.type == VALUE_NULL ? v_text("") : command->data});
    return version_define(call, "chat command",
                          (Definition){name + 1, .spec = command->spec, .data = data, .where = command->where});
}

/* It is `chat.say` with the channel filled in. */
static Status declare_channel(Call *call, const Definition *channel)
{
    const char *chat = value_text(channel->data, "chat");
    Value data =
        V_MAP({"params", V_LIST(v_text("text"))}, {"usage", v_text(arena_format(call->arena, "%s <text>", chat))},
              {"doc", value_get(channel->data, value_has(channel->data, "doc") ? "doc" : "label")},
              {"channel", v_text(channel->name)});
    return version_define(call, "chat command",
                          (Definition){.name = chat + 1,
                                       .spec = version_find(call->version, "command", "chat.say")->spec,
                                       .data = data,
                                       .where = channel->where});
}

Status slash_link(Call *call)
{
    EACH_DEFINITION (command, call->version, "command") {
        Status status = ((const Command *)command->spec)->chat && !command->off ? declare(call, command) : OK;
        if (status.error)
            version_problem(call->version, "%s: %s", command->where, status.error->message);
    }
    EACH_DEFINITION (channel, call->version, "channel") {
        Status status = declare_channel(call, channel);
        if (status.error)
            version_problem(call->version, "%s: %s", channel->where, status.error->message);
    }
    return OK;
}

/* What staff do mostly shows on another's screen, so their own chat says that it was done. */
static Status confirm(Call *call, const char *typed)
{
    Value words = value_text(call->result, "answer")
                      ? value_get(call->result, "answer")
                      : notice_words(call->arena, "done", "Done: {line}", V_MAP({"line", v_text(typed)}));
    return call_send(call, call->player, "chat", V_MAP({"text", words}));
}

/* The details stay, since a client words them for the player. */
static Status with_usage(Arena *arena, const Error *invalid, const char *usage)
{
    Error *error = ARENA_NEW(arena, Error);
    *error = *invalid;
    error->message = arena_format(arena, "%s: %s", usage, invalid->message);
    error->details = invalid->details.count ? value_copy(arena, invalid->details) : V_EMPTY_MAP;
    value_add(arena, &error->details, "usage", v_text(usage));
    return status_of(error);
}

Status slash_run(Call *call, const char *typed)
{
    const char *line = typed;
    const char *name = arguments_take_word(call->arena, &line, false);
    const Definition *slash = version_find(call->version, "chat command", name + 1);
    if (!slash)
        return refuse_with(call, "unknown_command", "There is no command {name}. Type /help to list them.",
                           {"name", v_text(name)});
    const Command *command = slash->spec;
    Value args;
    /* Before the arguments, whose refusals name other players. */
    if (command->role)
        TRY(role_require(call, call->player, command->role));
    TRY(arguments_read(call, command->args, value_get(slash->data, "params"), line, &args));
    if (value_has(slash->data, "channel"))
        value_set(call->arena, &args, "channel", value_get(slash->data, "channel"));
    Status status = command_run(call, command->name, args);
    if (!status.error)
        return command->role ? confirm(call, typed) : OK;
    if (!status_is(status, "invalid_args"))
        return status;
    return with_usage(call->arena, status.error, value_text(slash->data, "usage"));
}

static Status list_allowed(Call *call, Value *list)
{
    *list = V_EMPTY_LIST;
    EACH_DEFINITION (slash, call->version, "chat command") {
        const Command *command = slash->spec;
        bool allowed = true;
        if (command->role)
            TRY(role_held(call, call->player, command->role, &allowed));
        Value line = V_MAP({"name", v_text(slash->name)}, {"usage", value_get(slash->data, "usage")},
                           {"doc", translate_name(call->arena, call->version, call_locale(call), "chat", slash->name,
                                                  value_get(slash->data, "doc"))});
        if (allowed)
            value_push(call->arena, list, value_copy(call->arena, line));
    }
    return OK;
}

Status slash_help(Call *call)
{
    Value list;
    TRY(list_allowed(call, &list));
    EACH_ITEM (slash, list) {
        const char *doc = value_text(*slash, "doc");
        const char *line = arena_format(call->arena, "%s%s%s", value_text(*slash, "usage"), *doc ? ": " : "", doc);
        TRY(call_send(call, call->player, "chat", V_MAP({"text", v_text(line)})));
    }
    return OK;
}

Status slash_catalog(Call *call)
{
    Value list;
    TRY(list_allowed(call, &list));
    return call_add(call, "chat_commands", list);
}
