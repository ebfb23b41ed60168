#include "game/golem/income.h"

#include "features/world/avatars.h"
#include "game/golem/content.h"
#include "game/golem/dex.h"
#include "game/golem/keeper.h"
#include "game/golem/storage.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "session/session.h"

#define WORKPLACE "room of full income"

/* Incomes that one transaction works out again. Each reads up to twelve golems. */
enum { REVISED_AT_ONCE = 50 };

const Table GOLEM_EARNERS = {"golem_earner", 1};
const Table GOLEM_ABSENCES = {"golem_absence", 1};
const Table GOLEM_INCOME_TERMS = {"golem_income_terms", 1};

Status income_define_workplace(Call *call, const char *kind)
{
    return version_define(call, WORKPLACE, (Definition){.name = kind});
}

Status income_multipliers(Call *call, const char *player, Multipliers *multipliers)
{
    Dex dex;
    Keeper keeper;
    TRY(dex_load(call, player, &dex));
    TRY(keeper_load(call, player, &keeper));
    *multipliers = worth_multipliers(golem_rules(call->version), dex.produced, keeper.rebirths);
    return OK;
}

/* A pedestal whose golem is in a thief's hands earns nothing, but is in use. */
static Status base_power(Call *call, const char *player, Total *power, bool *in_use)
{
    Scan scan = {&GOLEM_PEDESTALS, KEY(call->tx, "%s/", player)};
    *power = *in_use = 0;
    while (scan_next(call->tx, &scan)) {
        Golem golem;
        TRY(golem_load(call, player, scan.value.text, &golem));
        *power += golem.place.kind == MOUNTED ? worth_power(golem_rules(call->version), &golem.genes) : 0;
        *in_use = true;
    }
    return scan.status;
}

/* What the ledger's income for a player was last set for. */
typedef struct Earner {
    Income income;
    bool was_connected;
    int64_t left_ms; /* 0 unless the income has an end */
} Earner;

static Status load_earner(Call *call, const char *player, Earner *earner)
{
    Value connected, absence;
    TRY(ledger_income(call->tx, player, &earner->income));
    TRY(tx_get(call->tx, &GOLEM_EARNERS, player, &connected));
    TRY(tx_get(call->tx, &GOLEM_ABSENCES, player, &absence));
    earner->was_connected = connected.type != VALUE_NULL;
    earner->left_ms = value_int(absence, "left_ms");
    /* A store of format 1 may have only the end. */
    if (earner->income.until_ms && !earner->left_ms) {
        earner->left_ms = earner->income.until_ms - golem_rules(call->version)->income.away_ms;
        TRY(tx_put(call->tx, &GOLEM_ABSENCES, player, V_MAP({"left_ms", v_int(earner->left_ms)})));
    }
    return OK;
}

/* `left_ms` is when they logged out, or 0 if they are connected. */
static Status work_out(Call *call, const char *player, Total power, int64_t left_ms, Income *income)
{
    const GolemRules *rules = golem_rules(call->version);
    const Avatar *avatar = avatar_of(call->host, player);
    bool present = !left_ms && avatar && version_find(call->version, WORKPLACE, avatar->room->kind_name);
    Multipliers multipliers;
    TRY(income_multipliers(call, player, &multipliers));
    *income = worth_income(rules, power, multipliers, present ? ONE : rules->income.away_share);
    income->until_ms = left_ms ? left_ms + rules->income.away_ms : 0;
    return OK;
}

static Status note_presence(Call *call, const char *player, const Earner *was, int64_t left_ms, bool in_use)
{
    bool is_earner = !left_ms && in_use;
    if (is_earner != was->was_connected)
        TRY(is_earner ? tx_put(call->tx, &GOLEM_EARNERS, player, v_bool(true))
                      : tx_delete(call->tx, &GOLEM_EARNERS, player));
    if (left_ms == was->left_ms)
        return OK;
    if (left_ms)
        return tx_put(call->tx, &GOLEM_ABSENCES, player, V_MAP({"left_ms", v_int(left_ms)}));
    return was->income.until_ms <= call->now_ms
               ? tx_put(call->tx, &GOLEM_ABSENCES, player, V_MAP({"stopped_ms", v_int(was->income.until_ms)}))
               : tx_delete(call->tx, &GOLEM_ABSENCES, player);
}

/* An income that a reload has suspended is first set going again from that moment, for where the player was then. */
static Status refresh_as_of(Call *call, const char *player, int64_t at_ms)
{
    Total power;
    bool in_use;
    Earner was;
    Income income;
    TRY(base_power(call, player, &power, &in_use));
    TRY(load_earner(call, player, &was));
    if (was.income.suspended_ms) {
        TRY(work_out(call, player, power, was.left_ms, &income));
        TRY(ledger_set_income(call->tx, player, income, was.income.suspended_ms));
        was.income = income;
    }
    if (!in_use && !was.income.net && !was.was_connected && !was.left_ms)
        return OK;
    int64_t left_ms = session_of(call->host, player) ? 0 : was.left_ms ? was.left_ms : at_ms;
    TRY(work_out(call, player, power, left_ms, &income));
    TRY(note_presence(call, player, &was, left_ms, in_use));
    if (income.net == was.income.net && income.toll == was.income.toll && income.until_ms == was.income.until_ms)
        return OK;
    return ledger_set_income(call->tx, player, income, at_ms);
}

Status income_refresh(Call *call, const char *player)
{
    return refresh_as_of(call, player, call->now_ms);
}

Status income_follow(Call *call)
{
    return income_refresh(call, value_text(arg(call, "player"), "id"));
}

Status income_stopped_ms(Call *call, const char *player, int64_t *stopped_ms)
{
    Value absence;
    TRY(tx_get(call->tx, &GOLEM_ABSENCES, player, &absence));
    *stopped_ms = value_int(absence, "stopped_ms");
    return OK;
}

Status income_recover(Call *call)
{
    Scan scan = {&GOLEM_EARNERS};
    while (scan_next(call->tx, &scan))
        TRY(refresh_as_of(call, scan.key, time_last_served_ms(call)));
    return scan.status;
}

/* Each slice's timer is due at the moment of the change, so that it goes before any that falls due afterwards. */
static Status revise(Call *call, const char *after, int64_t changed_ms)
{
    Scan scan = {&LEDGER_INCOMES, .key = after};
    for (int count = 0; count < REVISED_AT_ONCE; count++) {
        if (!scan_next(call->tx, &scan))
            return scan.status;
        TRY(income_refresh(call, scan.key));
    }
    return timer_set(call, INCOME_TIMER, "all", changed_ms,
                     V_MAP({"after", v_text(scan.key)}, {"changed_ms", v_int(changed_ms)}));
}

Status income_revise_more(Call *call)
{
    return revise(call, arg_text(call, "after"), arg_int(call, "changed_ms"));
}

/* There may be too many incomes to work out in the reload's own transaction. So that one only suspends them all, with a
 * single row, and each is then set going from that moment: by a timer, a slice at a time, or sooner if its player does
 * anything that changes it. Nobody is paid the old rate for longer, however late their turn comes. */
Status income_adopt(Call *call)
{
    Value stored, hash = v_text(golem_rules(call->version)->income.hash);
    TRY(tx_get(call->tx, &GOLEM_INCOME_TERMS, "hash", &stored));
    if (text_equal(value_as_text(stored), hash.text))
        return OK;
    TRY(tx_put(call->tx, &GOLEM_INCOME_TERMS, "hash", hash));
    TRY(ledger_suspend_incomes(call->tx));
    return revise(call, NULL, call->now_ms);
}
