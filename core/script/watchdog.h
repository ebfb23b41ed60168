/* Stops scripts that run too long, at no cost to those that do not.
 *
 * A timer on the thread's CPU clock raises a signal every few milliseconds of work, so a busy machine spends
 * nobody's budget. Once a run's budget is gone the handler sets a Lua hook, which raises an error at the next
 * instruction. That cannot reach a script inside one long library call, such as a pattern that backtracks, so
 * after a grace period the handler jumps out of Lua altogether and the state is abandoned, never to be entered
 * again. The jump is only made from Lua's own code: never from the allocator or a native function. */
#pragma once

enum { WATCHDOG_TICK_MS = 2, WATCHDOG_GRACE_MS = 20 };

typedef struct Watchdog Watchdog;

/* Watches the calling thread, which must also be the one to free it. */
Watchdog *watchdog_new(void);
void watchdog_free(Watchdog *watchdog);
