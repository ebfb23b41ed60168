#include "kernel/setup.h"

Status setup_adopt_store(const Setup *setup, Tx *tx)
{
    EACH_SYSTEM (system, setup->systems)
        TRY(format_adopt(tx, system->name, system->tables, system->migrations));
    return OK;
}

int64_t setup_store_format(const Setup *setup)
{
    int64_t format = 1;
    EACH_SYSTEM (system, setup->systems) {
        for (const Table *const *table = system->tables; table && *table; table++)
            format += (*table)->version - 1;
        EACH_NAMED (Migration, migration, system->migrations)
            format++;
    }
    return format;
}
