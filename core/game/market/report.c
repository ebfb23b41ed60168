#include "game/market/report.h"

#include "base/log.h"
#include "session/deferred.h"

#include <inttypes.h>

static void keep_note(Call *call)
{
    Report *report = &market_of(call->host)->report;
    log_warn("market: %s", call_data(call, char));
    if (report->note_count++ < REPORT_MAX_NOTES) {
        report->notes = report->notes.count ? report->notes : V_EMPTY_LIST;
        value_push(&report->arena, &report->notes, v_text(arena_text(&report->arena, call_data(call, char))));
    }
}

void report_note(Call *call, const char *text)
{
    call_on_commit(call, keep_note, CALL_DATA(char, text));
}

static void keep_progress(Call *call)
{
    const Value *counts = call_data(call, Value);
    market_of(call->host)->report.uploaded += value_as_int(counts[0]);
    market_of(call->host)->report.replayed += value_as_int(counts[1]);
    market_of(call->host)->report.is_logged = false;
}

void report_progress(Call *call, int64_t uploaded, int64_t replayed)
{
    if (uploaded || replayed)
        call_on_commit(call, keep_progress,
                       CALL_DATA(Value, value_copy(call->arena, V_LIST(v_int(uploaded), v_int(replayed))).items));
}

void report_log_progress(Host *host)
{
    Report *report = &market_of(host)->report;
    if (!report->is_logged && (report->uploaded || report->replayed))
        log_info("market: reconciled, with %" PRId64 " outcomes replayed here and %" PRId64 " uploaded to the exchange",
                 report->replayed, report->uploaded);
    report->is_logged = true;
}

Value report_summary(Call *call)
{
    const Report *report = &market_of(call->host)->report;
    return value_copy(call->arena, V_MAP({"uploaded", v_int(report->uploaded)}, {"replayed", v_int(report->replayed)},
                                         {"notes", report->notes.count ? report->notes : V_EMPTY_LIST},
                                         {"more_notes_in_log", v_int(report->note_count - report->notes.count)}));
}

static void begin_waiting(Call *call)
{
    Market *market = market_of(call->host);
    Report *report = &market->report;
    report->ticket = arena_text(&report->arena, call_data(call, char));
    report->without = value_copy(&report->arena, call->args);
    report->after_call = market->connection.calls;
    market->connection.resend = true;
}

Status report_await(Call *call, Value without)
{
    const char *ticket;
    Call inner = *call;
    if (market_of(call->host)->report.ticket)
        return refuse(call, "busy", "It is reconciling already.");
    TRY(deferred_begin(call, TICKET_ENDS_WITH_PROCESS, &ticket));
    inner.args = without;
    call_on_commit(&inner, begin_waiting, CALL_DATA(char, ticket));
    return OK;
}

static void end_waiting(Call *call)
{
    Report *report = &market_of(call->host)->report;
    report->ticket = NULL;
    report->without = V_NULL;
    if (!call_data(call, Error)) {
        arena_free(&report->arena);
        *report = (Report){0};
    }
}

bool report_is_awaited(const Call *call)
{
    const Report *report = &market_of(call->host)->report;
    return report->ticket && arg_int(call, "call") > report->after_call;
}

Status report_deliver(Call *call, Status status, Value awaited)
{
    const Market *market = market_of(call->host);
    Value reply = V_MAP({"open", v_bool(market->connection.open)}, {"waiting_for", awaited});
    value_add_all(call->arena, &reply, report_summary(call));
    call_on_commit(call, end_waiting, CALL_DATA(Error, status.error));
    return deferred_settle(call, market->report.ticket, status, reply);
}
