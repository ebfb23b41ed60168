#include "game/enchant/attempt.h"

#include "features/items/inventory.h"
#include "game/enchant/history.h"
#include "game/enchant/holdings.h"
#include "game/enchant/scrolls.h"
#include "game/enchant/vip.h"
#include "game/enchant/wardrobe.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"
#include "session/commands.h"
#include "session/request.h"

#include <inttypes.h>
#include <math.h>

#define FLOW "enchant"

typedef struct Prospect {
    Gear gear;
    const Scroll *scroll;
    const Tier *tier;
    Odds odds;
} Prospect;

static Status find_scroll(Call *call, const char *scroll, Prospect *prospect)
{
    const Design *design = prospect->gear.design;
    TRY(table_choose(call->arena, scrolls_table(call->version), scroll, design->kind, &prospect->scroll));
    return scroll_check_fit(call->arena, prospect->scroll, design);
}

static Status work_out_odds(Call *call, Prospect *prospect)
{
    TRY(vip_tier(call, prospect->gear.owner, &prospect->tier));
    return scroll_check_odds(call->arena, prospect->scroll, prospect->gear.design->kind, prospect->gear.level,
                             prospect->tier ? prospect->tier->multiplier : NO_VIP, &prospect->odds);
}

static int64_t crystals_at_stake(const Prospect *prospect)
{
    return prospect->odds.on_failure == DESTROYED ? design_crystals(prospect->gear.design, prospect->odds.level) : 0;
}

/* Names what a success and a failure would do, so that a request can say which it was shown. */
static const char *terms_of(Arena *arena, const Prospect *prospect)
{
    return arena_format(arena, "%d_%d_%" PRId64, prospect->odds.on_success, prospect->odds.on_failure,
                        crystals_at_stake(prospect));
}

/* Every reason to refuse. A stale level comes before the cap and the chance, since it would be their cause. */
static Status check(Call *call, const char *player, Value request, Prospect *prospect)
{
    const char *scroll = value_text(request, "scroll");
    int64_t scrolls;
    TRY(gear_load(call, player, value_text(request, "item"), &prospect->gear));
    TRY(find_scroll(call, scroll, prospect));
    if (value_int(request, "level") != prospect->gear.level)
        return refuse_with(call, "stale_level", "That item is at +{level} now. Look at the odds again.",
                           {"level", v_int(prospect->gear.level)});
    TRY(work_out_odds(call, prospect));
    if (value_has(request, "chance") && llround(value_number(request, "chance") * PERCENT) != prospect->odds.chance)
        return refuse_with(call, "stale_chance", "The chance is {chance}% now. Look at the odds again.",
                           {"chance", percent_value(prospect->odds.chance)});
    if (value_has(request, "terms") && !text_equal(value_text(request, "terms"), terms_of(call->arena, prospect)))
        return refuse(call, "stale_terms", "What that scroll does has changed. Look at the odds again.");
    TRY(ledger_balance(call->tx, player, scroll, &scrolls));
    return scrolls ? OK : refuse_with(call, "no_scroll", "You have no {what}.", {"what", v_text(scroll)});
}

static const char *outcome_name(const Odds *odds, int level)
{
    if (level == DESTROYED)
        return "destroyed";
    if (level == odds->level)
        return "kept";
    return level > odds->level ? "success" : "decreased";
}

static Status report(Call *call, const Prospect *prospect, int32_t roll, int level, int64_t crystals)
{
    const Odds *odds = &prospect->odds;
    const Gear *gear = &prospect->gear;
    Value outcome = v_text(outcome_name(odds, level)), after = v_int(MAX(level, 0)), player;
    Value crystal = v_text(crystals ? gear->design->crystal : NULL);
    Value entry = V_MAP({"item", v_text(gear->uid)}, {"gear", v_text(gear->item)}, {"scroll", arg(call, "scroll")},
                        {"before", v_int(odds->level)}, {"after", after},
                        {"table_version", v_text(scrolls_table(call->version)->version)},
                        {"row_chance", percent_value(odds->row_chance)},
                        {"vip_multiplier", v_number((double)odds->multiplier / CERTAIN)},
                        {"bonus", percent_value(odds->bonus)}, {"chance", percent_value(odds->chance)},
                        {"shown_chance", arg(call, "chance")}, {"roll", percent_value(roll)}, {"outcome", outcome},
                        {"crystal", crystal}, {"crystals", v_int(crystals)}, {"handovers", v_int(gear->handovers)});
    TRY(history_add(call, &entry));
    TRY(player_object(call, call->player, &player));
    Value result = V_MAP({"attempt", value_get(entry, "attempt")}, {"outcome", outcome}, {"level", after},
                         {"before", v_int(odds->level)}, {"chance", percent_value(odds->chance)}, {"crystal", crystal},
                         {"crystals", v_int(crystals)});
    Value announcements =
        level > odds->level ? scroll_announcements(call->arena, prospect->scroll, odds) : V_EMPTY_LIST;
    Value event =
        V_MAP({"player", player}, {"item", v_text(gear->uid)}, {"gear", v_text(gear->item)},
              {"scroll", arg(call, "scroll")}, {"roll", percent_value(roll)}, {"announcements", announcements});
    value_add_all(call->arena, &event, result);
    TRY(call_emit(call, "enchant.attempted", event));
    return call_return(call, result);
}

static Status attempt(Call *call)
{
    Prospect prospect;
    Gear *gear = &prospect.gear;
    TRY(check(call, call->player, call->args, &prospect));
    TRY(ledger_burn(call->tx, call->player, prospect.scroll->id, 1, FLOW));

    int32_t roll;
    int level = odds_roll(&prospect.odds, &call->host->chance, &roll);
    int64_t crystals = level == DESTROYED ? design_crystals(gear->design, gear->level) : 0;
    if (level == DESTROYED)
        TRY(gear_burn(call, gear, FLOW));
    else if (level != gear->level)
        TRY(gear_set_level(call, gear, level));
    if (crystals)
        TRY(inventory_give(call, call->player, gear->design->crystal, crystals, FLOW));
    return report(call, &prospect, roll, level, crystals);
}

static const Schema REQUEST[] = {
    GEAR_UID("item"),
    {"scroll", SCHEMA_NAME, "The scroll's item id.", .numbered = true},
    {"level", SCHEMA_INT, "The item's level, as the player saw it.", 0, 65535},
    {"chance", SCHEMA_NUMBER, "The chance in percent, as they saw it.", 0, 100, .optional = true},
    {"terms", SCHEMA_NAME, "The `terms` of the odds that they saw.", .optional = true},
    {NULL},
};

const Command ATTEMPT_COMMANDS[] = {
    {"enchant.attempt", "Uses a scroll on a piece of gear. A refusal spends nothing.", attempt, REQUEST,
     "`outcome` (`success`, `kept`, `decreased` or `destroyed`), the new `level` (0 if destroyed), `before`, `chance`, "
     "`crystal`, `crystals`, `attempt`"},
    {NULL},
};

static Status lua_queue(Call *call)
{
    const char *player, *key = call_new_id(call);
    TRY(player_argument(call, "self", &player));
    TRY(check(call, player, arg(call, "request"), &(Prospect){0}));
    return timer_set(call, "enchant.queued", key, call->now_ms + arg_int(call, "delay"),
                     V_MAP({"player", v_text(player)}, {"request", arg(call, "request")}));
}

static Status run_as_command(Call *call)
{
    return command_run(call, "enchant.attempt", arg(call, "request"));
}

/* It is tried once. A second try, after a hook's fault, could come when the player no longer wants it. */
Status attempt_run_queued(Call *call)
{
    Call own = *call;
    Value request = arg(call, "request");
    own.player = arg_text(call, "player");
    Status status = call_attempt(&own, run_as_command);
    if (!status.error)
        return OK;
    Value error = value_get(outcome_of(&own, own.player, "enchant.attempt", status, V_NULL), "error");
    return player_emit(&own, "enchant.refused", own.player,
                       V_MAP({"item", value_get(request, "item")}, {"scroll", value_get(request, "scroll")},
                             {"code", value_get(error, "code")}, {"message", value_get(error, "message")}));
}

static Status lua_odds(Call *call)
{
    const char *player;
    Prospect prospect;
    TRY(player_argument(call, "self", &player));
    TRY(gear_load(call, player, arg_text(call, "item"), &prospect.gear));
    if (find_scroll(call, arg_text(call, "scroll"), &prospect).error)
        return OK;
    const Design *design = prospect.gear.design;
    const Odds *odds = &prospect.odds;
    Status usable = work_out_odds(call, &prospect);
    call->result = V_EMPTY_MAP;
    TRY(call_add(call, "min_level", v_int(prospect.scroll->min_level)));
    TRY(call_add(call, "cap", v_int(scroll_cap(prospect.scroll, design->kind))));
    if (usable.error)
        return usable.error->refusal ? OK : usable;
    int64_t crystals = crystals_at_stake(&prospect);
    return call_add(call, "odds",
                    V_MAP({"chance", percent_value(odds->chance)}, {"on_success", v_int(odds->on_success)},
                          {"on_failure", odds_level_value(odds->on_failure)},
                          {"attack", v_int(design_attack(design, odds->on_success))},
                          {"defence", v_int(design_defence(design, odds->on_success))},
                          {"crystal", v_text(crystals ? design->crystal : NULL)}, {"crystals", v_int(crystals)},
                          {"terms", v_text(terms_of(call->arena, &prospect))},
                          {"vip", v_text(prospect.tier ? prospect.tier->name : NULL)}));
}

const Function ATTEMPT_FUNCTIONS[] = {
    {"Player:enchant_prospect", "What a scroll would do to a piece of theirs, or `nil` if it is not for that piece.",
     lua_odds, PHASE_READ, FIELDS(SELF("Player"), GEAR_UID("item"), {"scroll", SCHEMA_NAME, .numbered = true}),
     "Prospect?"},
    {"Player:enchant",
     "Queues `enchant.attempt` as a transaction of its own, or refuses if that would be refused now. When it runs it "
     "is checked again, with the `before` hooks, and ends in `enchant.attempted` or `enchant.refused`.",
     lua_queue, PHASE_WRITE,
     FIELDS(SELF("Player"), {"request", SCHEMA_RECORD, .fields = REQUEST, .type_name = "EnchantRequest"},
            {"delay", SCHEMA_DURATION, "Until it runs.", .max = MINUTE_MS, DEFAULT_INT(0)})},
    {NULL},
};
