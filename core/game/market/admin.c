#include "game/market/admin.h"

#include "game/exchange/exchange.h"
#include "game/golem/holdings.h"
#include "game/market/driver.h"
#include "game/market/goods.h"
#include "game/market/protocol/exchange_audit.h"
#include "game/market/protocol/home_audit.h"
#include "game/market/protocol/mail.h"
#include "game/market/protocol/pending.h"
#include "game/market/report.h"
#include "game/market/trade.h"
#include "kernel/time/time.h"
#include "session/accounts.h"

enum { MAX_PENDING_SHOWN = 200 };

static Value party_line(Call *call, Party party)
{
    return party.server ? v_text(arena_format(call->arena, "%s@%s", party.name ? party.name : "console", party.server))
                        : V_NULL;
}

static Value intent_line(Call *call, const Intent *intent)
{
    return value_copy(call->arena,
                      V_MAP({"token", v_text(intent->token)}, {"kind", v_text(TRADE_KIND_IDS[intent->kind])},
                            {"by", party_line(call, intent->by)}, {"listing", v_text(intent->listing.id)},
                            {"held", v_int(intent->price)},
                            {"seconds", v_int((call->now_ms - intent->at_ms) / SECOND_MS)}));
}

static Value outcome_line(Call *call, Value row)
{
    Outcome outcome = outcome_read(row);
    bool done = outcome.decision == DONE, sold = done && outcome.kind == BUY;
    if (!outcome.token)
        return V_NULL;
    return value_copy(
        call->arena,
        V_MAP({"hop", done ? v_int(outcome_hop(&outcome)) : V_NULL}, {"kind", v_text(TRADE_KIND_IDS[outcome.kind])},
              {"outcome", v_text(DECISION_IDS[outcome.decision])}, {"at", time_to_script(outcome.at_ms)},
              {"by", party_line(call, outcome.by)}, {"seller", party_line(call, outcome.listing.seller)},
              {"price", done ? v_int(outcome.listing.price) : V_NULL}, {"fee", sold ? v_int(outcome.fee) : V_NULL},
              {"wash", sold ? v_bool(outcome.wash) : V_NULL}, {"reason", v_text(outcome.reason)},
              {"token", v_text(outcome.token)}, {"listing", v_text(outcome.listing.id)}));
}

static Status add_whereabouts(Call *call, const char *uid)
{
    Golem golem;
    Account owner;
    TRY(golem_find(call, uid, &golem));
    if (!golem.uid)
        return OK;
    const char *name = account_load(call, golem.owner, &owner).error ? golem.owner : owner.name;
    return call_add(call, "here",
                    V_MAP({"owner", v_text(name)}, {"place", v_text(PLACE_IDS[golem.place.kind])},
                          {"origin", v_text(golem.origin)}, {"created_at", time_to_script(golem.created_ms)}));
}

static Status present_trace(Call *call)
{
    const char *uid = arg_text(call, "uid"), *token = outcome_read(arg(call, "deed")).token;
    Value trail = V_EMPTY_LIST;
    Intent intent;
    Outcome heard;
    TRY(pending_get(call->tx, token ? token : uid, &intent));
    TRY(mail_heard(call->tx, token, &heard));
    TRY(add_whereabouts(call, intent.listing.uid ? intent.listing.uid : uid));
    EACH_ITEM (outcome, arg(call, "trail"))
        value_push(call->arena, &trail, outcome_line(call, *outcome));
    if (!token && !intent.token && !trail.count && !value_has(call->result, "here"))
        return refuse(call, "not_found", "No golem or token has that id.");
    if (intent.token)
        TRY(call_add(call, "pending", intent_line(call, &intent)));
    if (token) {
        TRY(call_add(call, "deed", outcome_line(call, arg(call, "deed"))));
        TRY(call_add(call, "applied_here", v_bool(heard.token)));
    }
    if (trail.count)
        TRY(call_add(call, "golem", v_text(uid)));
    TRY(call_add(call, "trail", trail));
    return call_add(call, "more", arg(call, "more"));
}

static Status trace(Call *call)
{
    return exchange_reply(
        call, browse_trail,
        V_MAP({"id", arg(call, "id")}, {"after", arg(call, "after")}, {"limit", v_int(TRAIL_MAX_OUTCOMES)}),
        present_trace);
}

static Status take_down(Call *call)
{
    return trade_begin(
        call, (Intent){.kind = REMOVE, .listing = {arg_text(call, "listing")}, .reason = arg_text(call, "reason")});
}

static Status show_pending(Call *call)
{
    const char *why = driver_why_closed(call);
    Value rows, lines = V_EMPTY_LIST;
    TRY(pending_oldest(call->tx, MAX_PENDING_SHOWN, &rows));
    EACH_ITEM (row, rows) {
        Intent intent = intent_read(*row);
        value_push(call->arena, &lines, intent_line(call, &intent));
    }
    return call_return(call, V_MAP({"open", v_bool(!why)}, {"why_closed", v_text(why)}, {"pending", lines}));
}

static Status reconcile(Call *call)
{
    if (market_of(call->host)->stranded)
        return refusal(call->arena, "market_closed", "%s", driver_why_closed(call));
    TRY(report_await(call, arg(call, "without")));
    return driver_kick(call);
}

const Command MARKET_ADMIN_COMMANDS[] = {
    {"market.trace", "Everything that the market knows of a golem, or of an operation and its golem.", trace,
     FIELDS({"id", SCHEMA_NAME, "A golem's uid, a listing's id or any other token."},
            {"after", SCHEMA_INT, "Start after this hop, when the trail has `more`.", .max = 1e15, DEFAULT_INT(0)}),
     "`trail`, oldest first, and as they apply `here`, `pending`, `deed` and `applied_here`", ADMIN},
    {"market.remove", "Sends a listing home, whichever server it is from.", take_down,
     FIELDS({"listing", SCHEMA_NAME},
            {"reason", SCHEMA_LINE, "The seller is told this.", .max = 200, .optional = true}),
     "`listing`, `golem` and `price`", ADMIN},
    {"market.pending", "Whether the market is open, and this server's oldest 200 operations that have no outcome yet.",
     show_pending, .returns = "`open`, `why_closed` and `pending`", ADMIN, .transient = true},
    {"market.reconcile", "After a restore, replays what this server or the exchange has lost. It is safe at any time.",
     reconcile,
     FIELDS({"without", SCHEMA_LIST, "Ids of servers that are gone for good, for the exchange not to wait for.",
             .max = 256, .of = OF(SCHEMA_NAME), DEFAULT_EMPTY}),
     "`open`, `waiting_for`, how many deeds were `uploaded` and `replayed`, and `notes` on what could not be made good",
     ADMIN},
    {NULL},
};

static Status audit_all(Audit *audit, Snapshot *exchange)
{
    Call call = {.arena = audit->tx->arena, .tx = audit->tx};
    HomeState state;
    Home home;
    TRY(goods_home(&call, &home));
    TRY(home_state(audit->tx, &state));
    home_audit(audit, &home);
    TRY(snapshot_open(audit->tx, state.exchange, exchange));
    home_audit_against(audit, &home, exchange);
    exchange_audit(audit, exchange);
    return state.restored ? fail(call.arena, "restored", "this store was restored, and has not been reconciled") : OK;
}

void market_audit(Audit *audit)
{
    Snapshot exchange = {audit->tx};
    Status status = audit_all(audit, &exchange);
    if (status.error)
        audit_problem(audit, "the exchange: %s", status.error->message);
    snapshot_close(&exchange);
}
