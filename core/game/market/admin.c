#include "game/market/admin.h"

#include "game/exchange/exchange.h"
#include "game/golem/holdings.h"
#include "game/market/driver.h"
#include "game/market/goods.h"
#include "game/market/protocol/exchange_audit.h"
#include "game/market/protocol/home_audit.h"
#include "game/market/protocol/mail.h"
#include "game/market/protocol/pending.h"
#include "game/market/protocol/settlement.h"
#include "game/market/report.h"
#include "game/market/trade.h"
#include "kernel/time/time.h"
#include "session/accounts.h"

enum { MAX_PENDING_SHOWN = 200 };

static Value party_line(Call *call, Party party)
{
    return party.server ? v_text(arena_format(call->arena, "%s@%s",
                                              party.name     ? party.name
                                              : party.player ? party.player
                                                             : "console",
                                              party.server))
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
    bool done = outcome_moves_golem(&outcome), sold = done && outcome.kind == BUY;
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
    return call_return(call, V_MAP({"open", v_bool(!why)}, {"why_closed", v_text(why)}, {"pending", lines},
                                   {"conflicts", v_bool(market_of(call->host)->connection.has_conflicts)},
                                   {"reconciled", report_summary(call)}));
}

static Status present_conflicts(Call *call)
{
    Value claims = V_EMPTY_LIST;
    EACH_ITEM (conflict, call->args) {
        EACH_ITEM (row, value_get(*conflict, "claims")) {
            Outcome claim = outcome_read(*row);
            Value line =
                V_MAP({"golem", value_get(*conflict, "uid")}, {"hop", v_int(outcome_hop(&claim))},
                      {"kind", v_text(TRADE_KIND_IDS[claim.kind])},
                      {"holder", party_line(call, *outcome_holder(&claim))}, {"price", v_int(claim.listing.price)},
                      {"at", time_to_script(claim.at_ms)}, {"token", v_text(claim.token)},
                      {"stands", v_bool(text_equal(claim.token, value_text(*conflict, "custody")))});
            value_push(call->arena, &claims, value_copy(call->arena, line));
        }
    }
    return call_add(call, "claims", claims);
}

static Status show_conflicts(Call *call)
{
    return exchange_reply(call, settlement_list, V_EMPTY_MAP, present_conflicts);
}

static Status settle(Call *call)
{
    return trade_begin(
        call, (Intent){.kind = SETTLE, .listing = {.id = arg_text(call, "golem")}, .kept = arg_text(call, "keep")});
}

static Status reconcile(Call *call)
{
    if (market_of(call->host)->stranded)
        return refusal(call->arena, "market_closed", "%s", driver_why_closed(call));
    TRY(report_await(call, arg(call, "without")));
    return driver_prompt(call);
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
     show_pending,
     .returns = "`open`, `why_closed`, `pending`, whether there are `conflicts`, and what has been `reconciled` after "
                "a restore",
     ADMIN, .transient = true},
    {"market.conflicts", "The claims on the first 50 golems that have two histories, as when one was sold twice.",
     show_conflicts, .returns = "`claims`, each with its `golem`, `holder` and `token`. For each golem one `stands`",
     ADMIN},
    {"market.settle",
     "Gives a golem that has two histories to one holder, takes the other copies away, and reverses the other sales.",
     settle,
     FIELDS({"golem", SCHEMA_NAME},
            {"keep", SCHEMA_NAME, "The token of the claim that stands. By default, the one that the exchange goes by.",
             .optional = true}),
     "`golem`, its `holder` and their `server`, and the tokens of the sales that were `reversed`", ADMIN},
    {"market.reconcile",
     "Compares all that this server has heard with the exchange, and reports what has been made good. It is safe at "
     "any time, and a restore does not need it.",
     reconcile,
     FIELDS({"without", SCHEMA_LIST,
             "Ids of servers that are gone. The exchange does not wait for them until they have connected again.",
             .max = 256, .of = OF(SCHEMA_NAME), DEFAULT_EMPTY}),
     "`open`, `waiting_for`, how many outcomes were `uploaded` and `replayed`, and `notes` on what could not be made "
     "good",
     ADMIN},
    {NULL},
};

static Status audit_exchange(Audit *audit, Home *home, const HomeState *state, Snapshot *exchange)
{
    TRY(snapshot_open(audit->tx, state->exchange, exchange));
    home_audit_against(audit, home, exchange);
    exchange_audit(audit, exchange);
    return state->restored ? fail(audit->tx->arena, "restored", "this store was restored, and has yet to catch up")
                           : OK;
}

static Status audit_all(Audit *audit)
{
    Call call = {.arena = audit->tx->arena, .tx = audit->tx};
    Snapshot exchange = {.tx = audit->tx};
    HomeState state;
    Home home;
    TRY(goods_home(&call, &home));
    TRY(home_state(audit->tx, &state));
    home_audit(audit, &home);
    audit->is_outside = state.exchange;
    Status status = audit_exchange(audit, &home, &state, &exchange);
    snapshot_close(&exchange);
    return status;
}

void market_audit(Audit *audit)
{
    Status status = audit_all(audit);
    if (status.error)
        audit_problem(audit, "the exchange: %s", status.error->message);
    audit->is_outside = false;
}
