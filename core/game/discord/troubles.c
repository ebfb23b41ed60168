#include "game/discord/troubles.h"

#include "base/log.h"
#include "game/discord/wire.h"

enum { MAX_LISTED = 50 };

const Table DISCORD_TROUBLES = {"discord_trouble", 1};

const Schema TROUBLE_FIELDS[] = {
    {"channel", SCHEMA_NAME, "Whose it is, such as `\"colony.ID\"`. Absent if no channel can be reached.",
     .optional = true},
    {"cause", SCHEMA_CHOICE, "`needs_thread` is a forum's webhook with no `thread_id`.", .choices = WIRE_CAUSES},
    {"reason", SCHEMA_TEXT, "In Discord's words."},
    {NULL},
};

static Value view(Arena *arena, const char *channel, Value row)
{
    return value_copy(arena, V_MAP({"channel", v_text(text_equal(channel, WHOLE_SERVER) ? NULL : channel)},
                                   {"cause", value_get(row, "cause")}, {"reason", value_get(row, "reason")}));
}

Status troubles_find(Tx *tx, const char *channel, Value *trouble)
{
    TRY(tx_get(tx, &DISCORD_TROUBLES, channel, trouble));
    *trouble = trouble->type == VALUE_NULL ? V_NULL : view(tx->arena, channel, *trouble);
    return OK;
}

Status troubles_note(Call *call, const char *channel, const char *cause, const char *reason)
{
    Value known, row = V_MAP({"cause", v_text(cause)}, {"reason", v_text(reason)});
    TRY(troubles_find(call->tx, channel, &known));
    if (text_equal(value_text(known, "reason"), reason))
        return OK;
    TRY(tx_put(call->tx, &DISCORD_TROUBLES, channel, row));
    if (text_equal(channel, WHOLE_SERVER)) {
        log_error("Discord cannot be reached, so posts wait: %s", reason);
        return OK;
    }
    log_warn("Discord refuses a post to %s: %s", channel, reason);
    return call_emit(call, "discord.refused", view(call->arena, channel, row));
}

Status troubles_clear(Call *call, const char *channel)
{
    Value known;
    TRY(troubles_find(call->tx, channel, &known));
    return known.type == VALUE_NULL ? OK : tx_delete(call->tx, &DISCORD_TROUBLES, channel);
}

Status troubles_list(Tx *tx, Value *troubles)
{
    Scan scan = {&DISCORD_TROUBLES};
    for (*troubles = V_EMPTY_LIST; troubles->count < MAX_LISTED && scan_next(tx, &scan);)
        value_push(tx->arena, troubles, view(tx->arena, scan.key, scan.value));
    return scan.status;
}
