#include "game/market/protocol/exchange_audit.h"

#include "game/market/protocol/books.h"
#include "game/market/protocol/conflicts.h"

#include <inttypes.h>

enum { PAGE_ROWS = 200 };

typedef struct Finding {
    const char *problem;
    int64_t mail; /* log entries that this row calls for, or less than none for one that is an entry */
} Finding;

typedef Status (*Inspect)(Shared *shared, const char *key, Value row, Finding *finding);

static Status holds_token(Shared *shared, const Table *table, const char *key, const char *token, bool *holds)
{
    Value row;
    TRY(shared_get(shared, table, key, &row));
    *holds &= text_equal(value_as_text(row), token);
    return OK;
}

static Status follows(Shared *shared, const Outcome *outcome, bool *holds)
{
    Outcome before;
    bool after_gap;
    if ((outcome->kind == LIST && listing_starts_trail(&outcome->listing)) || outcome->kind == SETTLE)
        return OK;
    TRY(books_step(shared, outcome->listing.uid, outcome_hop(outcome) - 1, &before));
    TRY(books_follows_gap(shared, outcome, &after_gap));
    if (after_gap && !before.token)
        return OK;
    *holds &= outcome->kind == LIST ? before.kind != LIST && text_equal(outcome_holder(&before)->home, outcome->by.home)
                                    : text_equal(before.token, outcome->listing.id);
    return OK;
}

static Status inspect_outcome(Shared *shared, const char *token, Value row, Finding *finding)
{
    Outcome outcome = outcome_read(row), custody;
    bool holds = true, settled, disputed;
    finding->mail = outcome_audience(shared->arena, &outcome).count;
    TRY(conflicts_is_settled(shared, token, &settled));
    TRY(conflicts_exist(shared, outcome.listing.uid, &disputed));
    if (!outcome_moves_golem(&outcome) || settled || disputed)
        return OK;
    finding->problem = "is done, but is not a step on its golem's one trail";
    if (!outcome.listing.uid || outcome.listing.hop < 1)
        return OK;
    TRY(holds_token(shared, &BOOKS_TRAILS, books_number_key(shared->arena, outcome.listing.uid, outcome_hop(&outcome)),
                    token, &holds));
    TRY(follows(shared, &outcome, &holds));
    TRY(books_custody(shared, outcome.listing.uid, &custody));
    finding->problem =
        holds && custody.token && outcome_hop(&custody) >= outcome_hop(&outcome) ? NULL : finding->problem;
    return OK;
}

static Status inspect_custody(Shared *shared, const char *uid, Value token, Finding *finding)
{
    Outcome outcome;
    TRY(books_outcome(shared, value_as_text(token), &outcome));
    bool holds = text_equal(outcome.listing.uid, uid), open = holds && outcome.kind == LIST;
    for (int which = 0; open && which < PRICE_KEYS_PER_LISTING; which++)
        TRY(holds_token(shared, &BOOKS_BY_PRICE, books_price_key(shared->arena, &outcome.listing, which), outcome.token,
                        &holds));
    if (open)
        TRY(holds_token(shared, &BOOKS_DUE, books_due_key(shared->arena, &outcome.listing), outcome.token, &holds));
    finding->problem = holds ? NULL : "is a golem whose outcome, or place in the indexes, is missing";
    return OK;
}

static Status inspect_index(Shared *shared, const char *key, Value id, Finding *finding)
{
    Listing listing;
    TRY(books_open_listing(shared, value_as_text(id), &listing));
    finding->problem = listing.id ? NULL : "names a listing that is not open";
    return OK;
}

static Status inspect_log(Shared *shared, const char *key, Value entry, Finding *finding)
{
    const char *home = arena_copy(shared->arena, key, strcspn(key, "/"));
    int64_t number = strtoll(key + strlen(home) + (strchr(key, '/') != NULL), NULL, 10);
    Outcome outcome;
    Value before;
    int64_t trimmed;
    TRY(books_outcome(shared, value_text(entry, "token"), &outcome));
    TRY(shared_get(shared, &BOOKS_LOGS, books_number_key(shared->arena, home, MAX(number - 1, 0)), &before));
    TRY(books_trimmed_through(shared, home, &trimmed));
    bool is_chained =
        (before.type == VALUE_NULL && number > 1 && number - 1 <= trimmed) ||
        text_equal(value_text(entry, "chain"), books_chain(shared->arena, value_text(before, "chain"), outcome.token));
    bool holds =
        is_chained && (value_bool(entry, "copy") || value_lists(outcome_audience(shared->arena, &outcome), home));
    *finding = (Finding){.problem = holds ? NULL : "is mail that does not belong there",
                         .mail = value_bool(entry, "copy") ? 0 : -1};
    return OK;
}

static Status inspect_inbox(Shared *shared, const char *key, Value token, Finding *finding)
{
    Outcome outcome;
    TRY(books_outcome(shared, value_as_text(token), &outcome));
    bool holds =
        value_lists(outcome_audience(shared->arena, &outcome), arena_copy(shared->arena, key, strcspn(key, "/")));
    *finding = (Finding){.problem = holds ? NULL : "is mail that does not belong there", .mail = -1};
    return OK;
}

static Status inspect_conflict(Shared *shared, const char *uid, Value rivals, Finding *finding)
{
    finding->problem = "is a golem with two histories; see market.conflicts";
    return OK;
}

static const struct {
    const Table *table;
    Inspect inspect;
} INSPECTED[] = {{&BOOKS_OUTCOMES, inspect_outcome}, {&BOOKS_CUSTODY, inspect_custody},
                 {&BOOKS_BY_PRICE, inspect_index},   {&BOOKS_DUE, inspect_index},
                 {&BOOKS_LOGS, inspect_log},         {&BOOKS_INBOX, inspect_inbox},
                 {&CONFLICTS, inspect_conflict}};

static Status inspect_page(Shared *shared, Value args, Value *result)
{
    Arena *arena = shared->arena;
    const Table *table = INSPECTED[value_int(args, "table")].table;
    Value rows, problems = V_EMPTY_LIST;
    const char *key = NULL;
    int64_t mail = 0;
    TRY(shared_scan(shared, (Range){.table = table, .after = value_text(args, "after"), .limit = PAGE_ROWS}, &rows));
    EACH_ITEM (row, rows) {
        Finding finding = {NULL};
        key = value_text(*row, "key");
        TRY(INSPECTED[value_int(args, "table")].inspect(shared, key, value_get(*row, "value"), &finding));
        mail += finding.mail;
        if (finding.problem)
            value_push(arena, &problems, v_text(arena_format(arena, "%s/%s: %s", table->name, key, finding.problem)));
    }
    *result = value_copy(arena, V_MAP({"problems", problems}, {"mail", v_int(mail)}, {"rows", v_int(rows.count)},
                                      {"last", v_text(key)}));
    return OK;
}

/* Gives the last key, or "" at the end. */
static void run_page(Audit *audit, const Snapshot *exchange, size_t table, char *after, int64_t *mail)
{
    SCRATCH(arena);
    Tx tx = *exchange->tx;
    Value page = V_NULL;
    tx.arena = &arena;
    Status status =
        snapshot_read(&(Snapshot){&tx, exchange->database}, inspect_page,
                      V_MAP({"table", v_int((int64_t)table)}, {"after", v_text(*after ? after : NULL)}), &page);
    if (status.error)
        audit_problem(audit, "%s: %s", INSPECTED[table].table->name, status.error->message);
    EACH_ITEM (problem, value_get(page, "problems"))
        audit_problem(audit, "%s", problem->text);
    *mail += value_int(page, "mail");
    text_store(after, TX_MAX_KEY_BYTES + 1, value_int(page, "rows") == PAGE_ROWS ? value_text(page, "last") : "");
}

void exchange_audit(Audit *audit, const Snapshot *exchange)
{
    char after[TX_MAX_KEY_BYTES + 1] = "";
    int64_t missing = 0;
    for (size_t table = 0; table < COUNT_OF(INSPECTED); table++) {
        do
            run_page(audit, exchange, table, after, &missing);
        while (*after);
    }
    if (missing)
        audit_problem(audit, "the exchange's outcomes and its homes' mail differ by %" PRId64, missing);
}
