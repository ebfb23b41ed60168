/* What scripts may use: time for each player and each mod, and room in the store. */
#pragma once

#include "kernel/host.h"
#include "kernel/version/mods.h"

enum { MOD_MAX_TIMERS = 50000 };

extern const System SCRIPTS_SYSTEM;

/* Whoever starts a transaction pays for all of its time: a mod for its timers and the updates of its screens, and
 * otherwise a player. Either may be NULL. */
void budget_charge(Host *host, const char *mod, const char *player, double ms);
/* Refuses with `busy` while `call->player` has had more than their share. */
Status budget_check_player(Call *call);
/* False while it has had more than its share, just after a slow call, or while it is waiting for a new Lua state. */
bool budget_mod_may_run(Host *host, const Mod *mod);

/* Counts one call into a mod against that mod too, whoever pays for the transaction. */
void budget_charge_call(Call *call, const ScriptFunction *function, int ms);
/* False while the mod has had more than its share of others' transactions. That is counted, and logged once. */
bool budget_admit(Call *call, Mod *mod);
/* Adds `throttled`, `slowest` and `waiting_events` to a map, for admins. */
Status budget_describe(Call *call, const Mod *mod, Value *fields);

/* For specs: the most that any mod has done in one transaction, which is what scripts.call_budget limits. */
typedef struct Meter {
    bool on;
    Work heaviest;
    char where[200]; /* the last function that it ran there */
} Meter;

Meter *budget_meter(const Host *host);
/* What that may take on a slow server: about three times what the shipped screens take on a small cloud machine. */
double work_estimate_ms(Work work);

/* Counts rows that are added or removed for `mod`, which is NULL for the core. Fails if a script is asking, and
 * that would take its mod over a limit. */
Status budget_charge_storage(Call *call, const char *mod, int64_t bytes, int timers);
/* `{bytes, timers}`, or null. */
Status budget_storage_used(Call *call, const char *mod, Value *used);
