#include "cli/subcommands.h"

const Subcommand *subcommands_all(Arena *arena, const System *const *systems)
{
    static const Subcommand *const OWN[] = {&SERVE,         &INIT,       &UPGRADE,   &CHECK,        &DOCTOR,
                                            &ADMIN_COMMAND, &CONSOLE,    &AUDIT,     &BACKUP,       &VERIFY,
                                            &RESTORE,       &MOD_NEW,    &MOD_TEST,  &MOD_PACK,     &MOD_INSTALL,
                                            &MOD_LIST,      &MOD_REMOVE, &REFERENCE, &GOLEM_ECONOMY};
    size_t count = COUNT_OF(OWN);
    EACH_SYSTEM (system, systems)
        EACH_NAMED (Subcommand, subcommand, system->subcommands)
            count++;
    Subcommand *all = ARENA_ARRAY(arena, Subcommand, count + 1), *next = all;
    for (size_t i = 0; i < COUNT_OF(OWN); i++)
        *next++ = *OWN[i];
    EACH_SYSTEM (system, systems)
        EACH_NAMED (Subcommand, subcommand, system->subcommands)
            *next++ = *subcommand;
    return all;
}
