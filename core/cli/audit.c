#include "cli/audit.h"

#include "base/display.h"
#include "cli/subcommands.h"

#include <inttypes.h>

static Value book_rows(Arena *arena, Value books)
{
    Value rows = V_EMPTY_LIST;
    EACH_ENTRY (book, books) {
        Value row = V_MAP({"asset", v_text(book->key)});
        value_add_all(arena, &row, book->value);
        value_push(arena, &rows, row);
    }
    return rows;
}

static Status run_audit(Invocation *invocation, Tx *tx, bool outside_counts)
{
    Arena *arena = invocation->arena;
    Audit audit = audit_begin(tx, arena);
    EACH_SYSTEM (system, invocation->setup.systems)
        if (system->audit)
            system->audit(&audit);
    EACH_SYSTEM (system, invocation->setup.systems)
        for (const Table *const *table = system->tables; table && *table; table++)
            audit_readable(&audit, *table);
    Value warnings = V_EMPTY_LIST;
    EACH_ITEM (problem, audit.outside_problems)
        value_push(arena, outside_counts ? &audit.problems : &warnings, *problem);
    invocation->found_problem = audit.problems.count;
    invocation->result =
        value_copy(arena, V_MAP({"ok", v_bool(!audit.problems.count)}, {"rows", v_int(audit.rows)},
                                {"format", v_int(setup_store_format(&invocation->setup))}, {"problems", audit.problems},
                                {"warnings", warnings}, {"books", audit.books}));
    if (audit.books.count)
        display(&invocation->text, book_rows(arena, audit.books));
    if (audit.problems.count)
        display(&invocation->text, V_MAP({"problems", audit.problems}));
    else
        buffer_format(&invocation->text, "All %" PRId64 " rows are sound.\n", audit.rows);
    EACH_ITEM (warning, warnings)
        buffer_format(&invocation->text, "Warning: %s\n", warning->text);
    return OK;
}

Status audit_store(Invocation *invocation, Tx *tx)
{
    return run_audit(invocation, tx, false);
}

static Status audit_everything(Invocation *invocation, Tx *tx)
{
    return run_audit(invocation, tx, true);
}

static Status audit(Invocation *invocation)
{
    return invocation_read_store(invocation, audit_everything);
}

const Subcommand AUDIT = {"audit",
                          "Proves that the ledger's books balance and that the store is whole, running or not.", audit};
