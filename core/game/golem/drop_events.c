#include "game/golem/drop_events.h"

#include "features/screens/screens.h"
#include "game/golem/content.h"
#include "game/golem/schemas.h"
#include "kernel/time/time.h"
#include "kernel/time/window.h"

#define DROP_EVENT "drop event"

/* The stretch in which the event is running, or else its next. It may be empty. */
static Span span_of(const Definition *event, const Calendar *calendar, int64_t now_ms)
{
    int64_t starts_ms = time_from_script(value_get(event->data, "starts_at"));
    Span span = window_on_calendar(calendar, *(const Window *)event->spec, MAX(now_ms, starts_ms));
    span.from_ms = MAX(span.from_ms, starts_ms);
    if (value_has(event->data, "ends_at"))
        span.to_ms = MIN(span.to_ms, time_from_script(value_get(event->data, "ends_at")));
    return span;
}

static bool is_within(Span span, int64_t now_ms)
{
    return span.from_ms <= now_ms && now_ms < span.to_ms;
}

DropTable drop_events_table(const Version *version, const Calendar *calendar, int64_t now_ms, int64_t zone, bool lucky)
{
    DropTable table = drop_table(golem_rules(version), zone, lucky);
    EACH_DEFINITION (event, version, DROP_EVENT)
        if (is_within(span_of(event, calendar, now_ms), now_ms))
            drop_table_alter(golem_rules(version), &table, zone, event->data);
    return table;
}

static void check_event(Call *call, const GolemRules *rules, const Definition *event)
{
    EACH_ENTRY (weight, value_get(event->data, "species")) {
        const Definition *species = content_check_species(call, event->where, weight->key);
        if (species && value_int(species->data, "min_rarity") > 1)
            version_problem(call->version, "%s: \"%s\" has a min_rarity, so it cannot drop", event->where, weight->key);
    }
    EACH_ENTRY (weight, value_get(event->data, "rarities")) {
        int64_t rarity = rarity_find(rules, weight->key);
        if (!rarity || rarity > DROPPED_RARITIES)
            version_problem(call->version, "%s: \"%s\" is not a rarity that can drop; those go from %s to %s",
                            event->where, weight->key, rules->rarities[1].id, rules->rarities[DROPPED_RARITIES].id);
    }
}

void drop_events_check(Call *call, const GolemRules *rules)
{
    EACH_DEFINITION (event, call->version, DROP_EVENT)
        check_event(call, rules, event);
}

static Status lua_drop_event(Call *call)
{
    Value options = arg(call, "options");
    Window *window = ARENA_NEW(&call->version->arena, Window);
    if (!window_parse(value_text(options, "from"), value_text(options, "to"), window))
        return mistake(call, "gm.drop_event: write both from and to as \"18:00\", or both as \"sat 18:00\"");
    return version_define(call, DROP_EVENT, (Definition){arg_text(call, "id"), .spec = window, .data = options});
}

static Status lua_drop_events(Call *call)
{
    call->result = V_EMPTY_LIST;
    EACH_DEFINITION (event, call->version, DROP_EVENT) {
        Span span = span_of(event, &call->host->clock.calendar, call->now_ms);
        screen_redraw_at(call, span.from_ms);
        screen_redraw_at(call, span.to_ms);
        Value shown = V_MAP({"id", v_text(event->name)}, {"name", value_get(event->data, "name")},
                            {"ends_at", time_to_script(span.to_ms)});
        if (is_within(span, call->now_ms))
            value_push(call->arena, &call->result, value_copy(call->arena, shown));
    }
    return OK;
}

static Status lua_drop_odds(Call *call)
{
    DropTable table = drop_events_table(call->version, &call->host->clock.calendar, call->now_ms, arg_int(call, "zone"),
                                        value_bool(call->args, "lucky"));
    Value shares = V_EMPTY_LIST;
    for (int64_t rarity = 1; rarity <= DROPPED_RARITIES; rarity++)
        value_push(call->arena, &shares, v_number(drop_share(&table, rarity)));
    TRY(lua_drop_events(call)); /* for its redraws */
    return call_return(call, V_MAP({"chance", v_number(micro_to_number(table.chance))}, {"rarities", shares}));
}

const Function DROP_EVENT_FUNCTIONS[] = {
    {"drop_event",
     "Changes what rocks drop, for a stretch of each day or week. Of two weights for one thing, the later one counts.",
     lua_drop_event, PHASE_LOAD,
     FIELDS({"id", SCHEMA_NAME},
            {"options", SCHEMA_RECORD, .type_name = "DropEventOptions", .fields = DROP_EVENT_FIELDS})},
    {"drop_events", "Those that are running.", lua_drop_events, PHASE_READ, NULL,
     "{ id: string, name: Text, ends_at: number }[]"},
    {"drop_odds",
     "A rock's chance of a golem now, with events, and each rarity's share of those up to mythic. All are from 0 to 1.",
     lua_drop_odds, PHASE_READ,
     FIELDS({"zone", SCHEMA_INT, NULL, 1, ZONES}, {"lucky", SCHEMA_BOOL, "With Hunter's Luck.", DEFAULT_BOOL(false)}),
     "{ chance: number, rarities: number[] }"},
    {NULL},
};
