/* `gristmill golem economy`, which needs the rules of both golems and the quarry. */
#include "cli/pace/career.h"
#include "cli/subcommands.h"
#include "game/golem/content.h"
#include "game/golem/tools.h"
#include "game/quarry/settings.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 40, MILESTONES = RARITIES + 2 };

typedef struct Kind {
    const char *name;
    Habits habits;
} Kind;

static const Kind KINDS[] = {
    {"casual", {30, 1, 2}},
    {"regular", {120, 3, 12}},
    {"tireless", {1440, 1, 30}},
};

static const char *const FLOW_IDS[FLOWS] = {"mining", "income", "upkeep", "breeding", "upgrades", "rebirth"};

static void draw_bar(Buffer *text, const char *label, const char *figure, double share)
{
    buffer_format(text, "    %-14s %9s  ", label, figure);
    for (int i = 0; i < (int)ceil(MIN(share, 1) * BAR_WIDTH); i++)
        buffer_format(text, "#");
    buffer_format(text, "\n");
}

static int by_size(const void *a, const void *b)
{
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

/* Milestones are the rarities, then the last zone and the last pedestal. Null if the median player never got there. */
static Value median_days(Arena *arena, const Career *careers, size_t count, size_t milestone)
{
    int64_t *minutes = ARENA_ARRAY(arena, int64_t, count);
    for (size_t i = 0; i < count; i++) {
        const Career *career = &careers[i];
        int64_t minute = milestone <= RARITIES     ? career->reached_minute[milestone]
                         : milestone == MILESTONES ? career->last_pedestal_minute
                                                   : career->last_zone_minute;
        minutes[i] = minute ? minute : INT64_MAX;
    }
    qsort(minutes, count, sizeof *minutes, by_size);
    int64_t median = minutes[count / 2];
    return median == INT64_MAX ? V_NULL : v_number(ceil((double)median * 100 * MINUTE_MS / DAY_MS) / 100);
}

static Value chart_pace(Invocation *invocation, const GolemRules *rules, const Career *careers, size_t count)
{
    Arena *arena = invocation->arena;
    Value pace = V_EMPTY_MAP;
    double span = value_number(invocation->options, "days");
    buffer_format(&invocation->text, "  days until the median player has\n");
    for (size_t milestone = 1; milestone <= MILESTONES; milestone++) {
        const char *id = milestone <= RARITIES     ? rules->rarities[milestone].id
                         : milestone == MILESTONES ? "all_pedestals"
                                                   : "all_zones";
        Value days = median_days(arena, careers, count, milestone);
        bool reached = days.type != VALUE_NULL;
        value_add(arena, &pace, id, days);
        draw_bar(&invocation->text, id,
                 reached ? arena_format(arena, "%.2f", value_as_number(days)) : arena_format(arena, "over %.0f", span),
                 reached ? value_as_number(days) / span : 1);
    }
    return pace;
}

static Value chart_flows(Invocation *invocation, const Career *sum, size_t count, bool faucets)
{
    Value flows = V_EMPTY_MAP;
    double minted = MAX((double)(sum->flows[FROM_MINING] + sum->flows[FROM_INCOME]), 1);
    buffer_format(&invocation->text, "  %s, as a share of all cash minted\n", faucets ? "faucets" : "sinks");
    for (Flow flow = faucets ? FROM_MINING : TO_UPKEEP; flow < (faucets ? TO_UPKEEP : FLOWS); flow++) {
        double share = (double)sum->flows[flow] / minted;
        value_add(invocation->arena, &flows, FLOW_IDS[flow], v_number(round((double)sum->flows[flow] / (double)count)));
        draw_bar(&invocation->text, FLOW_IDS[flow], arena_format(invocation->arena, "%.2f%%", 100 * share), share);
    }
    return flows;
}

static Value play_kind(Invocation *invocation, const Version *version, const Kind *kind)
{
    Value options = invocation->options;
    size_t count = (size_t)value_int(options, "players");
    Career *careers = ARENA_ARRAY(invocation->arena, Career, count), sum = {0};
    Chance chance = chance_seeded((uint64_t)value_int(options, "seed"));
    Habits habits = kind->habits;
    habits.passes = value_bool(options, "passes");
    for (size_t i = 0; i < count; i++) {
        if (isatty(STDERR_FILENO))
            fprintf(stderr, "%s %zu of %zu   \r", kind->name, i + 1, count);
        careers[i] =
            career_play(golem_rules(version), quarry_config(version), habits, value_int(options, "days"), &chance);
        sum.drops += careers[i].drops;
        sum.breeds += careers[i].breeds;
        sum.rebirths += careers[i].rebirths;
        for (Flow flow = 0; flow < FLOWS; flow++)
            sum.flows[flow] += careers[i].flows[flow];
    }
    int64_t players = value_int(options, "players"), drops = sum.drops / players, breeds = sum.breeds / players,
            rebirths = sum.rebirths / players;
    buffer_format(&invocation->text, "%s: %d minutes a day; on average %d drops, %d breeds and %d rebirths\n",
                  kind->name, (int)habits.minutes, (int)drops, (int)breeds, (int)rebirths);
    Value days = chart_pace(invocation, golem_rules(version), careers, count);
    Value faucets = chart_flows(invocation, &sum, count, true), sinks = chart_flows(invocation, &sum, count, false);
    buffer_format(&invocation->text, "\n");
    return value_copy(invocation->arena, V_MAP({"minutes_a_day", v_int(habits.minutes)}, {"drops", v_int(drops)},
                                               {"breeds", v_int(breeds)}, {"rebirths", v_int(rebirths)}, {"days", days},
                                               {"faucets", faucets}, {"sinks", sinks}));
}

static Status play_all(Invocation *invocation, const Version *version)
{
    invocation->result = V_EMPTY_MAP;
    for (const Kind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++)
        value_add(invocation->arena, &invocation->result, kind->name, play_kind(invocation, version, kind));
    return OK;
}

static Status economy(Invocation *invocation)
{
    return invocation_read_version(invocation, "quarry", play_all);
}

const Subcommand GOLEM_ECONOMY = {
    "golem economy", "Plays typical players, and charts their days to each rarity and their faucets against sinks.",
    economy,
    FIELDS({"days", SCHEMA_INT, "How long.", 1, 3650, DEFAULT_INT(60), .type_name = "D"},
           {"players", SCHEMA_INT, "Of each kind.", 1, 1000, DEFAULT_INT(15), .type_name = "N"},
           {"passes", SCHEMA_BOOL, "They have Hunter's Luck and Breeder's Crest.", .optional = true}, SEED_OPTION)};
