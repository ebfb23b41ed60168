#include "store/audit.h"

#include "base/map.h"
#include "base/text.h"
#include "store/ledger.h"

Audit audit_begin(Tx *tx, Arena *report)
{
    return (Audit){.tx = tx,
                   .report = report,
                   .problems = V_EMPTY_LIST,
                   .outside_problems = V_EMPTY_LIST,
                   .books = V_EMPTY_MAP,
                   .tables = V_EMPTY_LIST};
}

void audit_problem(Audit *audit, const char *format, ...)
{
    Value *problems = audit->is_outside ? &audit->outside_problems : &audit->problems;
    if (problems->count >= AUDIT_MAX_PROBLEMS)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *problem = text_repair(arena_vformat(audit->report, format, arguments));
    va_end(arguments);
    if (!value_lists(*problems, problem))
        value_push(audit->report, problems, v_text(problem));
}

void audit_table(Audit *audit, const Table *table, RowCheck check, void *data)
{
    bool is_first = !value_lists(audit->tables, table->name);
    if (is_first)
        value_push(audit->report, &audit->tables, v_text(table->name));

    Tx *tx = audit->tx;
    Arena *outer = tx->arena;
    SCRATCH(row_memory);
    SCRATCH(check_memory);
    tx->arena = &check_memory;
    Scan scan = {table, .scratch = &row_memory};
    do {
        Status status = scan_next(tx, &scan) ? check(audit, scan.key, scan.value, data) : scan.status;
        if (status.error)
            audit_problem(audit, "%s/%s: %s", table->name, scan.key ? scan.key : "", status.error->message);
        audit->rows += is_first && scan.key;
        arena_free(&check_memory);
    } while (scan.key);
    tx->arena = outer;
}

static Status accept_row(Audit *audit, const char *key, Value row, void *data)
{
    return OK;
}

void audit_readable(Audit *audit, const Table *table)
{
    if (!value_lists(audit->tables, table->name))
        audit_table(audit, table, accept_row, NULL);
}

typedef struct Book {
    Total held, minted, burned;
    Value faucets, sinks;
} Book;

static Book *book_of(Audit *audit, Map *books, const char *asset)
{
    Book *book = map_get(books, asset);
    if (!book) {
        book = ARENA_NEW(audit->report, Book);
        book->faucets = book->sinks = V_EMPTY_MAP;
        map_put(books, asset, book);
    }
    return book;
}

static Status broken(Audit *audit, const char *what)
{
    return fail(audit->tx->arena, "corrupt", "%s", what);
}

static Status count_flow(Audit *audit, const char *key, Value total, void *books)
{
    const char *direction = strchr(key, '/');
    if (!direction || total.type != VALUE_TEXT)
        return broken(audit, "is not a total");
    Book *book = book_of(audit, books, arena_copy(audit->tx->arena, key, (size_t)(direction - key)));
    bool minted = text_starts(direction, "/in/");
    *(minted ? &book->minted : &book->burned) += total_parse(total.text);
    value_add(audit->report, minted ? &book->faucets : &book->sinks, arena_text(audit->report, strrchr(key, '/') + 1),
              value_copy(audit->report, total));
    return OK;
}

static Status count_balance(Audit *audit, const char *key, Value count, void *books)
{
    if (!strchr(key, '/') || value_as_int(count) < 1 || count.integer > LEDGER_MAX)
        return broken(audit, "is not a balance from 1 to 2^53 - 1");
    book_of(audit, books, strrchr(key, '/') + 1)->held += count.integer;
    return OK;
}

static const char *place_of(Tx *tx, const char *uid, Value unique)
{
    const char *owner = value_text(unique, "owner"), *item = value_text(unique, "item");
    return owner && item ? KEY(tx, "%s/%s/%s", owner, item, uid) : NULL;
}

static Status count_unique(Audit *audit, const char *uid, Value unique, void *books)
{
    const char *place = place_of(audit->tx, uid, unique);
    if (!place)
        return broken(audit, "has no owner or no item");
    book_of(audit, books, value_text(unique, "item"))->held++;
    Value holding;
    TRY(tx_get(audit->tx, &LEDGER_HOLDINGS, place, &holding));
    return holding.type == VALUE_NULL ? broken(audit, "is missing from its owner's holdings") : OK;
}

static Status check_holding(Audit *audit, const char *key, Value row, void *data)
{
    const char *uid = strchr(key, '/') ? strrchr(key, '/') + 1 : key;
    Value unique;
    TRY(tx_get(audit->tx, &LEDGER_UNIQUES, uid, &unique));
    return text_equal(place_of(audit->tx, uid, unique), key) ? OK
                                                             : broken(audit, "holds an item that is elsewhere or gone");
}

void audit_ledger(Audit *audit)
{
    Arena *arena = audit->report;
    Map books = {0};
    audit_table(audit, &LEDGER_FLOWS, count_flow, &books);
    audit_table(audit, &LEDGER_BALANCES, count_balance, &books);
    audit_table(audit, &LEDGER_UNIQUES, count_unique, &books);
    audit_table(audit, &LEDGER_HOLDINGS, check_holding, NULL);
    MAP_EACH (entry, &books) {
        const Book *book = entry->value;
        const char *held = total_format(arena, book->held), *minted = total_format(arena, book->minted),
                   *burned = total_format(arena, book->burned);
        if (book->held != book->minted - book->burned)
            audit_problem(audit, "%s: %s is held, but %s was minted and %s burned", entry->key, held, minted, burned);
        Value line = V_MAP({"held", v_text(held)}, {"minted", v_text(minted)}, {"burned", v_text(burned)},
                           {"faucets", book->faucets}, {"sinks", book->sinks});
        value_add(arena, &audit->books, text_repair(arena_text(arena, entry->key)), value_copy(arena, line));
    }
    map_free(&books, NULL);
}
