#include "game/enchant/tools.h"

#include "base/compose.h"
#include "game/enchant/archive.h"
#include "game/enchant/chart.h"
#include "game/enchant/import/command.h"
#include "game/enchant/rules/curve.h"
#include "game/enchant/scrolls.h"
#include "game/enchant/vip.h"
#include "kernel/subcommand/invocation.h"
#include "kernel/version/build.h"

#include <errno.h>
#include <stdio.h>

typedef Status (*Tool)(Invocation *invocation, const OddsTable *table, Climb *climb);

/* The odds depend on no mod, and an admin who is tuning a price that `check` refuses still needs them. */
static Status open_table(Arena *arena, const Version *version, const OddsTable **table)
{
    bool bad_override = false;
    EACH_ITEM (problem, version->problems)
        bad_override |= text_starts(problem->text, "--set");
    *table = scrolls_table(version);
    if (*table && !bad_override)
        return OK;
    if (version->problems.count)
        return refusal(arena, "broken", "%s", text_join(arena, version->problems, "\n"));
    return refusal(arena, "system_off", "the enchant system is off in config/server.lua");
}

static Status run_on(Invocation *invocation, const Version *version, Tool tool)
{
    const OddsTable *table;
    const Tier *tier = NULL;
    TRY(open_table(invocation->arena, version, &table));
    if (value_has(invocation->options, "vip"))
        TRY(vip_find(invocation->arena, table, value_text(invocation->options, "vip"), &tier));
    Climb climb = {(Kind)name_index(KIND_NAMES, value_text(invocation->options, "item")),
                   tier ? tier->multiplier : NO_VIP};
    return tool(invocation, table, &climb);
}

static Status run(Invocation *invocation, Tool tool)
{
    Version *version = version_read(&invocation->setup, V_NULL, V_NULL);
    Status status = status_copy(invocation->arena, run_on(invocation, version, tool));
    version_free(version);
    return status;
}

static Status choose(Arena *arena, const OddsTable *table, const char *id, Kind kind, const Scroll **scroll)
{
    Status status = table_choose(arena, table, id, kind, scroll);
    if (status_is(status, "wrong_target"))
        return refusal(arena, "wrong_target", "scroll %s does not work on --item %s; it has target=\"%s\"", id,
                       KIND_NAMES[kind], TARGET_NAMES[(*scroll)->target]);
    return status;
}

static const char *failure_text(Arena *arena, const Odds *odds)
{
    if (odds->on_failure == DESTROYED)
        return "destroyed";
    return arena_format(arena, "%s +%d", odds->on_failure == odds->level ? "stays at" : "falls to", odds->on_failure);
}

static Status show_odds(Invocation *invocation, const OddsTable *table, Climb *climb)
{
    Arena *arena = invocation->arena;
    const Scroll *scroll;
    Odds odds;
    TRY(choose(arena, table, value_text(invocation->options, "scroll"), climb->kind, &scroll));
    TRY(scroll_check_odds(arena, scroll, climb->kind, (int)value_int(invocation->options, "level") - 1,
                          climb->multiplier, &odds));
    Value announcements = scroll_announcements(arena, scroll, &odds);
    invocation->result = value_copy(
        arena, V_MAP({"chance", percent_value(odds.chance)}, {"on_success", v_int(odds.on_success)},
                     {"on_failure", odds_level_value(odds.on_failure)}, {"row_chance", percent_value(odds.row_chance)},
                     {"vip_multiplier", v_number((double)odds.multiplier / CERTAIN)},
                     {"bonus", percent_value(odds.bonus)}, {"announcements", announcements}));
    Buffer *text = &invocation->text;
    buffer_format(text, "Scroll %s (%s:%d), %s at +%d\n", scroll->id, scroll->path, scroll->line,
                  KIND_NAMES[climb->kind], odds.level);
    buffer_format(text, "chance:   %g%%", (double)odds.chance / PERCENT);
    if (odds.multiplier != NO_VIP || odds.bonus)
        buffer_format(text, ", from %g%% x %g %+g", (double)odds.row_chance / PERCENT,
                      (double)odds.multiplier / CERTAIN, (double)odds.bonus / PERCENT);
    buffer_format(text, "\nsuccess:  +%d\nfailure:  %s\n", odds.on_success, failure_text(arena, &odds));
    EACH_ITEM (announcement, announcements)
        buffer_format(text, "announce: %s\n", announcement->text);
    return OK;
}

static Status read_plan(Arena *arena, const OddsTable *table, const char *plan, Climb *climb)
{
    for (long reached = 0; *plan; plan += *plan == ',') {
        plan += strspn(plan, " ");
        size_t size = strcspn(plan, ":, ");
        const char *id = arena_copy(arena, plan, size);
        char *rest = (char *)plan + size;
        long until = *rest == ':' ? strtol(rest + 1, &rest, 10) : LEVEL_LIMIT;
        plan = rest + strspn(rest, " ");
        if (!size || until <= reached || (*plan && *plan != ',') || climb->leg_count == CLIMB_MAX_LEGS)
            return refusal(arena, "usage", "write --plan as up to %d scrolls with rising levels, such as 959:4,6577",
                           CLIMB_MAX_LEGS);
        ClimbLeg *leg = &climb->legs[climb->leg_count++];
        reached = leg->until = (int)MIN(until, LEVEL_LIMIT);
        TRY(choose(arena, table, id, climb->kind, &leg->scroll));
    }
    return OK;
}

static const char *figure(Arena *arena, double number, int decimals)
{
    return number < 1e9 ? arena_format(arena, "%.*f", decimals, number) : arena_format(arena, "%.3e", number);
}

/* Adds one level to the table for people and to `levels`. */
static Status add_level(Invocation *invocation, const Climb *climb, int level, ChartPoint *point, Value *levels)
{
    static const double SHARES[] = {0.5, 0.9};
    Arena *arena = invocation->arena;
    ClimbCost cost;
    Odds odds;
    double percentiles[COUNT_OF(SHARES)];
    TRY(climb_cost(arena, climb, level, &cost));
    climb_percentiles(climb, level, SHARES, percentiles, COUNT_OF(SHARES));
    const ClimbLeg *leg = climb_odds(climb, level - 1, &odds);
    *point = (ChartPoint){.level = level,
                          .chance = leg ? (double)odds.chance / PERCENT : -1,
                          .mean = cost.scrolls,
                          .median = percentiles[0],
                          .unlucky = percentiles[1]};
    buffer_format(&invocation->text, "%+5d  %-7s %8s  %-13s %12s %11s %11s %12s\n", level, leg ? leg->scroll->id : "-",
                  leg ? arena_format(arena, "%g%%", point->chance) : "-",
                  leg && odds.chance < CERTAIN ? failure_text(arena, &odds) : "-", figure(arena, cost.scrolls, 2),
                  figure(arena, point->median, 0), figure(arena, point->unlucky, 0), figure(arena, cost.items_lost, 2));
    Value by_scroll = V_EMPTY_MAP;
    for (size_t i = 0; i < climb->leg_count; i++) {
        const char *id = climb->legs[i].scroll->id;
        value_set(arena, &by_scroll, id, v_number(value_number(by_scroll, id) + cost.by_leg[i]));
    }
    Value line = V_MAP({"level", v_int(level)}, {"chance", leg ? percent_value(odds.chance) : V_NULL},
                       {"expected_scrolls", v_number(cost.scrolls)}, {"expected_items_lost", v_number(cost.items_lost)},
                       {"median_scrolls", v_number(point->median)}, {"p90_scrolls", v_number(point->unlucky)},
                       {"by_scroll", by_scroll});
    value_push(arena, levels, value_copy(arena, line));
    return OK;
}

static Status write_chart(Arena *arena, const char *path, const char *svg)
{
    FILE *file = fopen(path, "we");
    bool written = file && fputs(svg, file) >= 0;
    if ((file && fclose(file) != 0) || !written)
        return fail(arena, "io", "%s: cannot be written: %s", path, strerror(errno));
    return OK;
}

static Status read_climb(Invocation *invocation, const OddsTable *table, Climb *climb, const char **plan)
{
    Arena *arena = invocation->arena;
    Value options = invocation->options;
    int64_t to = value_int(options, "to");
    *plan = value_text(options, value_has(options, "plan") ? "plan" : "scroll");
    climb->from = (int)value_int(options, "from");
    if (value_has(options, "scroll") == value_has(options, "plan"))
        return refusal(arena, "usage", "give either --scroll or --plan");
    if (to <= climb->from)
        return refusal(arena, "usage", "--to must be above --from");
    TRY(read_plan(arena, table, *plan, climb));
    TRY(climb_cost(arena, climb, (int)MIN(to, LEVEL_LIMIT), &(ClimbCost){0}));
    if (to > LEVEL_LIMIT)
        return refusal(arena, "unreachable", "level %d cannot be reached: no item passes +%d", LEVEL_LIMIT + 1,
                       LEVEL_LIMIT);
    return OK;
}

static Status show_curve(Invocation *invocation, const OddsTable *table, Climb *climb)
{
    Arena *arena = invocation->arena;
    Value options = invocation->options, levels = V_EMPTY_LIST;
    const char *plan, *vip = value_text(options, "vip");
    TRY(read_climb(invocation, table, climb, &plan));
    const char *title = arena_format(arena, "Scroll %s, %s from +%d%s%s", plan, KIND_NAMES[climb->kind], climb->from,
                                     vip ? ", VIP " : "", vip ? vip : "");
    buffer_format(&invocation->text,
                  "%s. A destroyed item is replaced at +0.\n\n%5s  %-7s %8s  %-13s %12s %11s %11s %12s\n", title,
                  "level", "scroll", "chance", "on failure", "scrolls", "median", "unlucky 90%", "items lost");
    ChartPoint points[LEVEL_LIMIT];
    for (int level = climb->from + 1; level <= value_int(options, "to"); level++)
        TRY(add_level(invocation, climb, level, &points[levels.count], &levels));
    invocation->result = value_copy(arena, value_at(levels, levels.count - 1));
    value_add(arena, &invocation->result, "levels", levels);
    if (climb->leg_count > 1)
        EACH_ENTRY (used, value_get(invocation->result, "by_scroll"))
            buffer_format(&invocation->text, "%s of those scrolls are %s.\n",
                          figure(arena, value_as_number(used->value), 2), used->key);
    return value_has(options, "svg")
               ? write_chart(arena, value_text(options, "svg"), chart_svg(arena, title, points, levels.count))
               : OK;
}

static Status odds_tool(Invocation *invocation)
{
    return run(invocation, show_odds);
}

static Status curve_tool(Invocation *invocation)
{
    return run(invocation, show_curve);
}

// clang-format off
#define WHOSE                                                                                                          \
    {"item", SCHEMA_CHOICE, "weapon, magic, armor, full-armor or jewel.", .choices = KIND_NAMES,                       \
     DEFAULT_TEXT("weapon"), .type_name = "KIND"},                                                                     \
    {"vip", SCHEMA_LINE, "A tier in config/vip/.", .optional = true, .type_name = "NAME"}
// clang-format on

const Subcommand ENCHANT_TOOLS[] = {
    {"enchant odds", "Shows the chance of one attempt, and what a success and a failure do.", odds_tool,
     FIELDS({"scroll", SCHEMA_NAME, "Its item id.", .type_name = "ID"},
            {"level", SCHEMA_INT, "The level being attempted: 5 is from +4 to +5.", 1, 65535, .type_name = "N"},
            WHOSE)},
    {"enchant curve", "Works out exactly how many scrolls and items each level costs.", curve_tool,
     FIELDS({"scroll", SCHEMA_NAME, "Its item id.", .optional = true, .type_name = "ID"},
            {"plan", SCHEMA_LINE, "In place of --scroll: 959:4,6577 uses 959 up to +4, then 6577.", .optional = true},
            {"to", SCHEMA_INT, "The level to reach.", 1, 65535, .type_name = "N"},
            {"from", SCHEMA_INT, "The level of the first item.", 0, LEVEL_LIMIT - 1, DEFAULT_INT(0), .type_name = "N"},
            WHOSE, {"svg", SCHEMA_TEXT, "Draws a chart there too.", .min = 1, .optional = true, .type_name = "FILE"})},
    {"enchant import", "Turns another server's enchant settings into scroll files, and shows their odds.",
     import_command,
     FIELDS({"path", SCHEMA_TEXT,
             "A file of aCis, L2J Mobius, L2J Server, Lucera or L2jBrasil, or a folder that has it.", .min = 1,
             .positional = true},
            {"to", SCHEMA_TEXT, "Where to write. No file there is replaced.", .min = 1, .type_name = "DIR"})},
    {"enchant archive", "Searches the attempts that have left the log, newest first, running or not.", archive_search,
     FIELDS({"player", SCHEMA_LINE, "A name or an id.", .max = 100, .optional = true},
            {"item", SCHEMA_NAME, "A uid.", .optional = true, .type_name = "UID"},
            {"before", SCHEMA_INT, "Only lower numbers, such as the `next` of the page before.", .min = 1,
             .optional = true, .type_name = "ATTEMPT"},
            {"limit", SCHEMA_INT, "The most on a page.", 1, 100000, DEFAULT_INT(100), .type_name = "N"})},
    {NULL},
};
