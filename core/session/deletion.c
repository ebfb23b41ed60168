#include "session/deletion.h"

#include "kernel/lua/faults.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"
#include "session/roles.h"

/* A system that is switched off cannot erase anything, and releases whose hooks erased less have left names behind.
 * Both wait here, and are worked off whenever a version comes into force.
 * player → the names of the systems that have yet to forget them, or `true` for all systems and the mods. */
static const Table ERASURES = {"erasure", 1};

static Status save_erasure(Call *call, const char *player, Value systems)
{
    return systems.count ? tx_put(call->tx, &ERASURES, player, systems) : tx_delete(call->tx, &ERASURES, player);
}

Status account_delete(Call *call, const char *player, const char *reason)
{
    Account account;
    TRY(player_require_undeleted(call, player));
    TRY(role_require_another_admin(call, player));
    TRY(account_load(call, player, &account));
    TRY(account_anonymise(call, &account, reason));
    Call forgetting = *call;
    forgetting.player = player;
    forgetting.args = V_MAP({"name", v_text(account.name)});
    TRY(call_systems(&forgetting, HOOK(forget_player)));
    Value switched_off = V_EMPTY_LIST;
    EACH_SYSTEM (system, call->host->setup->systems)
        if (system->forget_player && !version_has_system(call->version, system->name))
            value_push(call->arena, &switched_off, v_text(system->name));
    TRY(save_erasure(call, player, switched_off));
    return player_emit(&forgetting, "player.deleted", player, V_EMPTY_MAP);
}

static bool forget_late(const Call *call, const System *system)
{
    Call attempt = *call;
    if (!version_has_system(call->version, system->name))
        return false;
    Status status = call_attempt(&attempt, system->forget_player);
    if (status.error && !status.error->refusal)
        fault_report(call->host, arena_format(call->arena, "erasing a deleted account from %s", system->name), status);
    return !status.error;
}

/* One account in each transaction. The timer's data is the last that was tried. */
static Status erase_next(Call *call)
{
    Scan scan = {.table = &ERASURES, .key = value_as_text(call->args)};
    if (!scan_next(call->tx, &scan))
        return scan.status;
    bool everywhere = scan.value.type == VALUE_BOOL;
    Call forgetting = *call;
    forgetting.player = scan.key;
    forgetting.args = V_EMPTY_MAP;
    Value left = V_EMPTY_LIST;
    EACH_SYSTEM (system, call->host->setup->systems)
        if (system->forget_player && (everywhere || value_lists(scan.value, system->name)) &&
            !forget_late(&forgetting, system))
            value_push(call->arena, &left, v_text(system->name));
    if (everywhere)
        TRY(player_emit(&forgetting, "player.deleted", scan.key, V_EMPTY_MAP));
    TRY(save_erasure(call, scan.key, left));
    return timer_set(call, "account.erase", "next", call->now_ms, v_text(scan.key));
}

static Status resume_erasing(Call *call)
{
    Scan scan = {.table = &ERASURES};
    return scan_next(call->tx, &scan) ? timer_set(call, "account.erase", "next", call->now_ms, V_NULL) : scan.status;
}

static Status queue_deleted_accounts(Tx *tx)
{
    Scan scan = {.table = &ACCOUNTS};
    while (scan_next(tx, &scan))
        if (value_bool(scan.value, "deleted"))
            TRY(tx_put(tx, &ERASURES, scan.key, v_bool(true)));
    return scan.status;
}

static Status delete_player(Call *call)
{
    const char *player;
    TRY(player_find(call, arg_text(call, "player"), &player));
    TRY(role_require_above(call, player));
    TRY(account_delete(call, player, LOGOUT_DELETED_BY_ADMIN));
    return call_add(call, "id", v_text(player));
}

const System DELETION_SYSTEM = {
    .name = "deletion",
    .commands = COMMANDS({.name = "player.delete",
                          .doc = "Deletes an account for good, as its player could. A ban or mute stays on its name.",
                          .run = delete_player,
                          .args = FIELDS(PLAYER_FIELD),
                          .returns = "`id`",
                          .role = ADMIN}),
    .events =
        EVENTS({.name = "player.deleted",
                .doc = "An account has been deleted. Their part of each `Store:of` goes by itself: erase whatever "
                       "else you keep about them. It may come twice for one account.",
                .fields = FIELDS(OBJECT("player", "Player", "Who, without a name."))}),
    .timers = TIMERS({.name = "account.erase", .run = erase_next}),
    .tables = TABLES(&ERASURES),
    .migrations =
        (const Migration[]){{.name = "erase accounts that are already deleted", .run = queue_deleted_accounts}, {NULL}},
    .adopt = resume_erasing,
};
