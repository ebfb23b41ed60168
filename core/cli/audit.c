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

Status audit_store(Invocation *invocation, Tx *tx)
{
    Arena *arena = invocation->arena;
    Audit audit = audit_begin(tx, arena);
    EACH_SYSTEM (system, invocation->setup.systems)
        if (system->audit)
            system->audit(&audit);
    EACH_SYSTEM (system, invocation->setup.systems)
        for (const Table *const *table = system->tables; table && *table; table++)
            audit_readable(&audit, *table);
    invocation->found_problem = audit.problems.count;
    invocation->result = value_copy(arena, V_MAP({"ok", v_bool(!audit.problems.count)}, {"rows", v_int(audit.rows)},
                                                 {"format", v_int(setup_store_format(&invocation->setup))},
                                                 {"problems", audit.problems}, {"books", audit.books}));
    if (audit.books.count)
        display(&invocation->text, book_rows(arena, audit.books));
    if (audit.problems.count)
        display(&invocation->text, V_MAP({"problems", audit.problems}));
    else
        buffer_format(&invocation->text, "All %" PRId64 " rows are sound.\n", audit.rows);
    return OK;
}

static Status audit(Invocation *invocation)
{
    return invocation_read_store(invocation, audit_store);
}

const Subcommand AUDIT = {"audit",
                          "Proves that the ledger's books balance and that the store is whole, running or not.", audit};
