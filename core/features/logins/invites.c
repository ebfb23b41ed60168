#include "features/logins/invites.h"

#include "kernel/time/timers.h"

enum { MAX_LISTED = 200 };

static const Table INVITES = {"invite", 1}; /* code → {uses, expires_ms, note} */

Value invite_policy(const Call *call)
{
    return value_get(version_config(call->version, "server"), "sign_ups");
}

static Status withdraw(Call *call, const char *code)
{
    TRY(timer_cancel(call, "invite.expire", code));
    return tx_delete(call->tx, &INVITES, code);
}

static bool links_admit(const Call *call)
{
    return text_equal(invite_policy(call).text, "open") ||
           (text_equal(invite_policy(call).text, "invite") &&
            value_bool(version_config(call->version, "server"), "members_invite"));
}

Status invite_describe_link(Call *call, const char *code, Value *link)
{
    Call asking = *call;
    asking.player = NULL;
    asking.args = V_MAP({"code", v_text(code)});
    asking.result = V_EMPTY_MAP;
    if (code && text_is_name(code))
        TRY(call_systems(&asking, HOOK(describe_invite)));
    if (!value_has(asking.result, "to"))
        return refuse(call, "bad_invite", "That invite link is no longer good. Ask for a new one.");
    *link =
        value_copy(call->arena, V_MAP({"to", value_get(asking.result, "to")}, {"admits", v_bool(links_admit(call))}));
    return OK;
}

Status invite_admit(Call *call, const char *code, bool spend)
{
    Value row = V_NULL;
    if (text_equal(invite_policy(call).text, "open"))
        return OK;
    if (text_equal(invite_policy(call).text, "closed"))
        return refuse(call, "sign_ups_closed", "This server is not taking new players.");
    if (code && text_is_name(code))
        TRY(tx_get(call->tx, &INVITES, code, &row));
    if (row.type == VALUE_NULL && links_admit(call)) {
        Status link = invite_describe_link(call, code, &(Value){VALUE_NULL});
        if (!status_is(link, "bad_invite"))
            return link;
    }
    if (value_int(row, "expires_ms") <= call->now_ms)
        return refuse(call, "invite_needed", "Signing up here takes an invite code that is still good.");
    if (!spend)
        return OK;
    value_set(call->arena, &row, "uses", v_int(value_int(row, "uses") - 1));
    return value_int(row, "uses") ? tx_put(call->tx, &INVITES, code, row) : withdraw(call, code);
}

static Status create(Call *call)
{
    const char *code = call_new_id(call);
    int64_t expires_ms = call->now_ms + arg_int(call, "duration");
    TRY(tx_put(call->tx, &INVITES, code,
               V_MAP({"uses", arg(call, "uses")}, {"expires_ms", v_int(expires_ms)}, {"note", arg(call, "note")})));
    TRY(timer_set(call, "invite.expire", code, expires_ms, v_text(code)));
    return call_add(call, "code", v_text(code));
}

static Status revoke(Call *call)
{
    Value row;
    TRY(tx_get(call->tx, &INVITES, arg_text(call, "code"), &row));
    return row.type == VALUE_NULL ? refuse(call, "no_such_invite", "There is no such invite.")
                                  : withdraw(call, arg_text(call, "code"));
}

static Status list(Call *call)
{
    Value invites = V_EMPTY_LIST;
    Scan scan = {&INVITES};
    while (invites.count < MAX_LISTED && scan_next(call->tx, &scan)) {
        value_add(call->arena, &scan.value, "code", v_text(scan.key));
        value_push(call->arena, &invites, scan.value);
    }
    TRY(scan.status);
    return call_return(call, V_MAP({"sign_ups", invite_policy(call)}, {"invites", invites}));
}

static Status expire(Call *call)
{
    return tx_delete(call->tx, &INVITES, call->args.text);
}

const System INVITES_SYSTEM = {
    .name = "invites",
    .commands = COMMANDS({.name = "invite.create",
                          .doc = "Makes a code to sign up with, for when `server.sign_ups` is `\"invite\"`.",
                          .run = create,
                          .args = FIELDS({"uses", SCHEMA_INT, .min = 1, .max = 100000, DEFAULT_INT(1)},
                                         {"duration", SCHEMA_DURATION, .min = SECOND_MS, DEFAULT_TEXT("7d")},
                                         {"note", SCHEMA_LINE, "Who it is for.", .max = 100, .optional = true}),
                          .returns = "`code`",
                          .role = ADMIN},
                         {.name = "invite.revoke",
                          .doc = "Ends a code.",
                          .run = revoke,
                          .args = FIELDS({"code", SCHEMA_NAME}),
                          .role = ADMIN},
                         {.name = "invite.list",
                          .doc = "Up to 200 codes that are still good.",
                          .run = list,
                          .returns = "`sign_ups`, `invites`",
                          .role = ADMIN,
                          .transient = true}),
    .timers = TIMERS({"invite.expire", expire}),
    .tables = TABLES(&INVITES),
};
