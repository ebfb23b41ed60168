#include "script/internal.h"

#include <unistd.h>

bool watchdog_expired(const Watchdog *watchdog)
{
    return watchdog->spent_ms > watchdog->budget_ms;
}

static void interrupt(lua_State *lua, lua_Debug *position)
{
    profile_sample(lua);
    raise_if_spent(lua);
}

/* If this takes away a later tick's `interrupt`, the next tick puts that back. */
static void sample(lua_State *lua, lua_Debug *position)
{
    lua_sethook(lua, NULL, 0, 0);
    profile_sample(lua);
}

static void tick(int signal, siginfo_t *info, void *context)
{
    Watchdog *watchdog = info->si_code == SI_TIMER ? info->si_value.sival_ptr : NULL;
    Frame *frame = watchdog ? watchdog->top : NULL;
    if (!frame)
        return;
    int elapsed_ms = WATCHDOG_TICK_MS * (1 + info->si_overrun);
    bool warned = watchdog_expired(watchdog);
    watchdog->spent_ms += elapsed_ms;
    frame->unbooked_ms += elapsed_ms;
    if (frame->vm->abandoned)
        return;
    /* Lua makes its hooks safe to set from a signal handler. Setting one visits every call on the stack, which in
     * endless recursion takes longer than a tick: so none is set twice, and a frame that has been found that deep,
     * and has a traceback, is sampled no more. A run that counts its work has a hook of its own. */
    lua_State *lua = frame->vm->lua;
    if (!watchdog_expired(watchdog)) {
        if (!lua_gethook(lua) && !frame->traceback.count && !frame->run->loading)
            lua_sethook(lua, sample, LUA_MASKCOUNT | LUA_MASKRET, 1);
        return;
    }
    if (lua_gethook(lua) != interrupt)
        lua_sethook(lua, interrupt, LUA_MASKCOUNT, 1);
    if (!warned || !frame->in_lua)
        return;
    watchdog->grace_spent_ms += elapsed_ms;
    if (watchdog->grace_spent_ms >= WATCHDOG_GRACE_MS) {
        watchdog->grace_spent_ms = 0;
        frame->in_lua = false;
        siglongjmp(frame->escape, 1);
    }
}

Watchdog *watchdog_new(void)
{
    /* With SA_NODEFER the signal mask never changes, so a jump has none to restore. */
    sigaction(SIGVTALRM, &(struct sigaction){.sa_sigaction = tick, .sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER},
              NULL);
    Watchdog *watchdog = NEW(Watchdog);
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM, .sigev_value.sival_ptr = watchdog};
    event._sigev_un._tid = gettid();
    struct timespec period = {0, WATCHDOG_TICK_MS * 1000000L};
    ASSERT(timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &watchdog->timer) == 0);
    ASSERT(timer_settime(watchdog->timer, 0, &(struct itimerspec){period, period}, NULL) == 0);
    return watchdog;
}

void watchdog_free(Watchdog *watchdog)
{
    if (watchdog)
        timer_delete(watchdog->timer);
    free(watchdog);
}
