#include "game/enchant/vip.h"

#include "game/enchant/scrolls.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"

const Table VIPS = {"vip", 1}; /* player → {tier, until_ms} */

static Status load(Call *call, const char *player, const Tier **tier, int64_t *until_ms)
{
    Value row;
    TRY(tx_get(call->tx, &VIPS, player, &row));
    *until_ms = value_int(row, "until_ms");
    *tier = *until_ms > call->now_ms ? table_tier(scrolls_table(call->version), value_text(row, "tier")) : NULL;
    return OK;
}

Status vip_tier(Call *call, const char *player, const Tier **tier)
{
    return load(call, player, tier, &(int64_t){0});
}

Status vip_find(Arena *arena, const OddsTable *table, const char *name, const Tier **tier)
{
    *tier = table_tier(table, name);
    if (*tier)
        return OK;
    Guess guess = {name};
    EACH_TIER (other, table)
        guess_offer(&guess, other->name);
    return refusal(arena, "unknown_tier", "there is no tier \"%s\" in config/vip/%s", name, guess_hint(arena, &guess));
}

static Value tier_view(Arena *arena, const Tier *tier)
{
    return value_copy(
        arena, V_MAP({"tier", v_text(tier->name)}, {"multiplier", v_number((double)tier->multiplier / CERTAIN)}));
}

static Status view_of(Call *call, const char *player, Value *view)
{
    const Tier *tier;
    int64_t until_ms;
    TRY(load(call, player, &tier, &until_ms));
    *view = tier ? tier_view(call->arena, tier) : V_NULL;
    if (tier)
        value_add(call->arena, view, "expires_at", time_to_script(until_ms));
    return OK;
}

Status vip_describe(Call *call)
{
    Value view;
    TRY(view_of(call, call->player, &view));
    return call_add(call, "vip", view);
}

static Status tell_mods(Call *call, const char *player)
{
    TRY(view_of(call, player, &call->result));
    return player_emit(call, "vip.changed", player, V_EMPTY_MAP);
}

static Status grant_to(Call *call, const char *player)
{
    const Tier *tier, *held;
    int64_t until_ms;
    TRY(vip_find(call->arena, scrolls_table(call->version), arg_text(call, "tier"), &tier));
    TRY(load(call, player, &held, &until_ms));
    until_ms =
        MIN((held == tier ? until_ms : call->now_ms) + arg_int(call, "duration"), call->now_ms + DURATION_MAX_MS);
    TRY(tx_put(call->tx, &VIPS, player, V_MAP({"tier", v_text(tier->name)}, {"until_ms", v_int(until_ms)})));
    TRY(timer_put(call, (TimerRow){"vip.expire", player, until_ms, v_text(player)}));
    return tell_mods(call, player);
}

static Status end(Call *call, const char *player)
{
    TRY(timer_cancel(call, "vip.expire", player));
    TRY(tx_delete(call->tx, &VIPS, player));
    return tell_mods(call, player);
}

Status vip_expire(Call *call)
{
    return end(call, call->args.text);
}

static Status grant_or_revoke(Call *call)
{
    const char *player;
    TRY(player_find(call, arg_text(call, "player"), &player));
    if (!value_has(call->args, "tier"))
        return end(call, player);
    TRY(player_require_undeleted(call, player));
    return grant_to(call, player);
}

static Status lua_give(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    return grant_to(call, player);
}

static Status lua_vip(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    return view_of(call, player, &call->result);
}

static Status lua_tiers(Call *call)
{
    call->result = V_EMPTY_LIST;
    EACH_TIER (tier, scrolls_table(call->version))
        value_push(call->arena, &call->result, tier_view(call->arena, tier));
    return OK;
}

// clang-format off
#define GRANT_FIELDS                                                                                                   \
    {"tier", SCHEMA_LINE, "Its name in `config/vip/`.", .max = 40},                                                    \
    {"duration", SCHEMA_DURATION, "It adds to the time left of the same tier, and replaces any other.", SECOND_MS}
// clang-format on

const Command VIP_COMMANDS[] = {
    {"vip.grant", "Gives a player a VIP tier for a time.", grant_or_revoke, FIELDS(PLAYER_FIELD, GRANT_FIELDS),
     "`tier`, `multiplier`, `expires_at`", ADMIN, "/vip player tier duration"},
    {"vip.revoke", "Ends a player's VIP tier now.", grant_or_revoke, FIELDS(PLAYER_FIELD), NULL, ADMIN},
    {NULL},
};

const Function VIP_FUNCTIONS[] = {
    {"vip_tiers", "The tiers in `config/vip/`.", lua_tiers, PHASE_READ, NULL, "Vip[]"},
    {"Player:vip", "Their tier, or `nil`.", lua_vip, PHASE_READ, FIELDS(SELF("Player")), "Vip?"},
    {"Player:give_vip", "Gives them a tier for a time, or refuses with `unknown_tier`.", lua_give, PHASE_WRITE,
     FIELDS(SELF("Player"), GRANT_FIELDS), "Vip"},
    {NULL},
};
