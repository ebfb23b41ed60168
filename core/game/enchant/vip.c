#include "game/enchant/vip.h"

#include "game/enchant/scrolls.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"

/* A player's grants run one after another, the best tier first, so no grant costs them time on another. The row has
 * the first, and the rest wait behind it; each has the moment when it will end. */
const Table VIPS = {"vip", 1}; /* player → {tier, until_ms, waiting: [{tier, until_ms}]} */

typedef struct Grant {
    const char *name;
    const Tier *tier; /* NULL while nothing defines it */
    int64_t left_ms, until_ms;
} Grant;

/* Those that have not run out, in order. `grants` has room for one more. */
typedef struct Queue {
    Grant *grants;
    size_t count;
} Queue;

static Status load(Call *call, const char *player, Queue *queue)
{
    Value row;
    TRY(tx_get(call->tx, &VIPS, player, &row));
    Value waiting = value_get(row, "waiting");
    *queue = (Queue){.grants = ARENA_ARRAY(call->arena, Grant, waiting.count + 2)};
    int64_t from_ms = call->now_ms;
    for (uint32_t i = 0; i <= waiting.count; i++) {
        Value stored = i ? waiting.items[i - 1] : row;
        const char *name = value_text(stored, "tier");
        int64_t until_ms = value_int(stored, "until_ms");
        if (until_ms <= from_ms)
            continue;
        queue->grants[queue->count++] = (Grant){.name = name,
                                                .tier = table_tier(scrolls_table(call->version), name),
                                                .left_ms = until_ms - from_ms,
                                                .until_ms = until_ms};
        from_ms = until_ms;
    }
    return OK;
}

static Status save(Call *call, const char *player, const Queue *queue)
{
    Value row = V_NULL, waiting = V_EMPTY_LIST;
    int64_t until_ms = call->now_ms;
    for (size_t i = 0; i < queue->count; i++) {
        until_ms = MIN(until_ms + queue->grants[i].left_ms, call->now_ms + DURATION_MAX_MS);
        Value stored =
            value_copy(call->arena, V_MAP({"tier", v_text(queue->grants[i].name)}, {"until_ms", v_int(until_ms)}));
        if (i)
            value_push(call->arena, &waiting, stored);
        else
            row = stored;
    }
    if (!queue->count) {
        TRY(timer_cancel(call, "vip.expire", player));
        return tx_delete(call->tx, &VIPS, player);
    }
    value_add(call->arena, &row, "waiting", waiting);
    TRY(tx_put(call->tx, &VIPS, player, row));
    return timer_put(call, (TimerRow){.handler = "vip.expire",
                                      .key = player,
                                      .due_ms = value_int(row, "until_ms"),
                                      .data = v_text(player)});
}

Status vip_tier(Call *call, const char *player, const Tier **tier)
{
    Queue queue;
    TRY(load(call, player, &queue));
    *tier = NULL;
    for (size_t i = 0; i < queue.count && !*tier; i++)
        *tier = queue.grants[i].tier;
    return OK;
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
    Queue queue;
    Value waiting = V_EMPTY_LIST;
    TRY(load(call, player, &queue));
    *view = V_NULL;
    for (const Grant *grant = queue.grants; grant < queue.grants + queue.count; grant++) {
        if (!grant->tier)
            continue;
        Value shown = tier_view(call->arena, grant->tier);
        value_add(call->arena, &shown, "expires_at", time_to_script(grant->until_ms));
        if (view->type == VALUE_NULL)
            *view = shown;
        else
            value_push(call->arena, &waiting, shown);
    }
    if (view->type != VALUE_NULL)
        value_add(call->arena, view, "waiting", waiting);
    return OK;
}

Status vip_describe(Call *call)
{
    Value view;
    TRY(view_of(call, call->player, &view));
    return call_add(call, "vip", view);
}

static Status save_and_tell(Call *call, const char *player, const Queue *queue, const char *cause)
{
    TRY(save(call, player, queue));
    TRY(view_of(call, player, &call->result));
    return player_emit(call, "vip.changed", player, V_MAP({"cause", v_text(cause)}));
}

/* Takes that tier out of the queue, and gives the time that it had left. */
static int64_t take_out(Queue *queue, const Tier *tier)
{
    size_t kept = 0;
    int64_t left_ms = 0;
    for (size_t i = 0; i < queue->count; i++) {
        if (queue->grants[i].tier == tier)
            left_ms += queue->grants[i].left_ms;
        else
            queue->grants[kept++] = queue->grants[i];
    }
    queue->count = kept;
    return left_ms;
}

static int32_t worth(const Grant *grant)
{
    return grant->tier ? grant->tier->multiplier : 0;
}

static int best_first(const void *first, const void *second)
{
    const Grant *a = first, *b = second;
    return worth(a) != worth(b) ? worth(b) - worth(a) : strcmp(a->name, b->name);
}

static Status grant_to(Call *call, const char *player)
{
    const Tier *tier;
    Queue queue;
    TRY(vip_find(call->arena, scrolls_table(call->version), arg_text(call, "tier"), &tier));
    TRY(load(call, player, &queue));
    int64_t left_ms = take_out(&queue, tier) + arg_int(call, "duration");
    queue.grants[queue.count++] = (Grant){.name = tier->name, .tier = tier, .left_ms = left_ms};
    qsort(queue.grants, queue.count, sizeof *queue.grants, best_first);
    return save_and_tell(call, player, &queue, "granted");
}

Status vip_expire(Call *call)
{
    Queue queue;
    TRY(load(call, call->args.text, &queue));
    return save_and_tell(call, call->args.text, &queue, "expired");
}

static Status grant_command(Call *call)
{
    const char *player;
    TRY(player_find(call, arg_text(call, "player"), &player));
    TRY(player_require_undeleted(call, player));
    return grant_to(call, player);
}

static Status revoke_command(Call *call)
{
    const char *player;
    const Tier *tier;
    Queue queue;
    TRY(player_find(call, arg_text(call, "player"), &player));
    TRY(load(call, player, &queue));
    size_t held = queue.count;
    if (arg_text(call, "tier")) {
        TRY(vip_find(call->arena, scrolls_table(call->version), arg_text(call, "tier"), &tier));
        take_out(&queue, tier);
    } else {
        queue.count = 0;
    }
    return queue.count < held ? save_and_tell(call, player, &queue, "revoked") : view_of(call, player, &call->result);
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
    {"duration", SCHEMA_DURATION, "It adds to the time left. The best tier runs first, and any others wait.", SECOND_MS}
// clang-format on

const Command VIP_COMMANDS[] = {
    {"vip.grant", "Gives a player a VIP tier for a time.", grant_command, FIELDS(PLAYER_FIELD, GRANT_FIELDS),
     "the tier in force: `tier`, `multiplier`, `expires_at`, and those that are `waiting`", ADMIN,
     "/vip player tier duration"},
    {"vip.revoke", "Ends a player's VIP time now.", revoke_command,
     FIELDS(PLAYER_FIELD, {"tier", SCHEMA_LINE, "By default, all of theirs.", .max = 40, .optional = true}), NULL,
     ADMIN},
    {NULL},
};

const Function VIP_FUNCTIONS[] = {
    {"vip_tiers", "The tiers in `config/vip/`.", lua_tiers, PHASE_READ, NULL, "Vip[]"},
    {"Player:vip", "Their tier, or `nil`.", lua_vip, PHASE_READ, FIELDS(SELF("Player")), "Vip?"},
    {"Player:give_vip", "Gives them a tier for a time, or refuses with `unknown_tier`.", lua_give, PHASE_WRITE,
     FIELDS(SELF("Player"), GRANT_FIELDS), "Vip"},
    {NULL},
};
