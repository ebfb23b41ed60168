#include "game/market/protocol/inspection.h"

#include "game/market/protocol/books.h"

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

static Status follows(Shared *shared, const Deed *deed, bool *holds)
{
    Value token;
    Deed before;
    if (deed_hop(deed) == 1)
        return OK;
    TRY(shared_get(shared, &BOOKS_TRAILS, books_number_key(shared->arena, deed->listing.uid, deed_hop(deed) - 1),
                   &token));
    TRY(books_deed(shared, value_as_text(token), &before));
    *holds &= deed->kind == LIST ? before.kind != LIST && text_equal(deed_holder(&before)->home, deed->by.home)
                                 : text_equal(before.token, deed->listing.id);
    return OK;
}

static Status inspect_deed(Shared *shared, const char *token, Value row, Finding *finding)
{
    Deed deed = deed_read(row), custody;
    bool holds = true;
    finding->mail = 1 + (deed.outcome == DONE && !text_equal(deed.by.home, deed.listing.seller.home));
    if (deed.outcome != DONE)
        return OK;
    finding->problem = "is done, but is not a step on its golem's one trail";
    if (!deed.listing.uid || deed.listing.hop < 1)
        return OK;
    TRY(holds_token(shared, &BOOKS_TRAILS, books_number_key(shared->arena, deed.listing.uid, deed_hop(&deed)), token,
                    &holds));
    TRY(follows(shared, &deed, &holds));
    TRY(books_custody(shared, deed.listing.uid, &custody));
    finding->problem = holds && custody.token && deed_hop(&custody) >= deed_hop(&deed) ? NULL : finding->problem;
    return OK;
}

static Status inspect_custody(Shared *shared, const char *uid, Value token, Finding *finding)
{
    Deed deed;
    TRY(books_deed(shared, value_as_text(token), &deed));
    bool holds = text_equal(deed.listing.uid, uid), open = holds && deed.kind == LIST;
    for (int which = 0; open && which < SHELVES_PER_LISTING; which++)
        TRY(holds_token(shared, &BOOKS_SHELVES, books_shelf_key(shared->arena, &deed.listing, which), deed.token,
                        &holds));
    if (open)
        TRY(holds_token(shared, &BOOKS_DUE, books_due_key(shared->arena, &deed.listing), deed.token, &holds));
    finding->problem = holds ? NULL : "is a golem whose deed, or place on the shelves, is missing";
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
    Deed deed;
    Value before;
    TRY(books_deed(shared, value_text(entry, "token"), &deed));
    TRY(shared_get(shared, &BOOKS_LOGS, books_number_key(shared->arena, home, MAX(number - 1, 0)), &before));
    bool holds =
        (text_equal(deed.by.home, home) || text_equal(deed.listing.seller.home, home)) &&
        text_equal(value_text(entry, "chain"), books_chain(shared->arena, value_text(before, "chain"), deed.token));
    *finding = (Finding){holds ? NULL : "is mail that does not belong there", -1};
    return OK;
}

static const struct {
    const Table *table;
    Inspect inspect;
} INSPECTED[] = {{&BOOKS_DEEDS, inspect_deed},
                 {&BOOKS_CUSTODY, inspect_custody},
                 {&BOOKS_SHELVES, inspect_index},
                 {&BOOKS_DUE, inspect_index},
                 {&BOOKS_LOGS, inspect_log}};

static Status inspect_page(Shared *shared, Value args, Value *result)
{
    Arena *arena = shared->arena;
    const Table *table = INSPECTED[value_int(args, "table")].table;
    Value rows, problems = V_EMPTY_LIST;
    const char *key = NULL;
    int64_t mail = 0;
    TRY(shared_scan(shared, (Range){table, NULL, value_text(args, "after"), PAGE_ROWS}, &rows));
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

void inspection_run(Audit *audit, const Snapshot *exchange)
{
    char after[TX_MAX_KEY_BYTES + 1] = "";
    int64_t missing = 0;
    for (size_t table = 0; table < COUNT_OF(INSPECTED); table++) {
        do
            run_page(audit, exchange, table, after, &missing);
        while (*after);
    }
    if (missing)
        audit_problem(audit, "the exchange's deeds and its homes' mail differ by %" PRId64, missing);
}
