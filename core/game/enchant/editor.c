#include "game/enchant/editor.h"

#include "base/compose.h"
#include "base/log.h"
#include "features/reload/reload.h"
#include "game/enchant/history.h"
#include "game/enchant/rules/advice.h"
#include "game/enchant/rules/curve.h"
#include "game/enchant/scrolls.h"
#include "game/enchant/xml/splice.h"
#include "game/enchant/xml/tables.h"
#include "kernel/time/time.h"
#include "store/serial.h"

enum { MAX_LISTED_EDITS = 100 };

const Table EDITS = {"enchant_edit", 1}; /* number → {time, by, file, scroll, target, changes, table_version} */

static const char *file_of(const Scroll *scroll)
{
    return scroll->path + (text_starts(scroll->path, "config/") ? strlen("config/") : 0);
}

static Status find_scroll(Call *call, Value edit, const Scroll **scroll)
{
    Target target = (Target)name_index(TARGET_NAMES, value_text(edit, "target"));
    *scroll = table_entry(scrolls_table(call->version), value_text(edit, "scroll"), target);
    return *scroll ? OK
                   : refuse_with(call, "not_a_scroll", "There is no scroll {scroll}.",
                                 {"scroll", value_get(edit, "scroll")});
}

static Status splice(Call *call, const Scroll *scroll, Value edit, Spliced *spliced)
{
    if (value_has(edit, "stamp") && !text_equal(value_text(edit, "stamp"), scroll_stamp(call->arena, scroll)))
        return rewrite_refuse_stale(call->arena, file_of(scroll));
    return splice_scroll(call->arena, scroll, value_get(edit, "attributes"), value_get(edit, "rows"), spliced);
}

static Status record_edit(Call *call)
{
    Value edit = value_borrowed(call->args), admin, by;
    TRY(history_actor(call, &admin, &by));
    value_add(call->arena, &edit, "by", by);
    value_add(call->arena, &edit, "time", time_to_script(call->now_ms));
    value_add(call->arena, &edit, "table_version", v_text(scrolls_table(call->version)->version));
    TRY(serial_append(call->tx, &EDITS, edit, &(int64_t){0}));
    TRY(history_name_actor(call, &edit, "by"));
    value_add(call->arena, &edit, "admin", admin);
    log_info("%s changed scroll %s in %s: %s", value_text(edit, "by"), arg_text(call, "scroll"), arg_text(call, "file"),
             text_join(call->arena, arg(call, "changes"), "; "));
    TRY(call_emit(call, "enchant.edited", edit));
    return call_return(call, edit);
}

static Status edit_scroll(Call *call)
{
    const Scroll *scroll;
    Spliced spliced = {0};
    TRY(find_scroll(call, call->args, &scroll));
    if (text_starts(scroll->path, "scripts/"))
        return refusal(call->arena, "not_saved", "this scroll is a mod's; change it in %s", scroll->path);
    TRY(splice(call, scroll, call->args, &spliced));
    if (!spliced.changes.count)
        return refuse(call, "no_change", "That changes nothing.");
    Value edit = V_MAP({"file", v_text(scroll->path)}, {"scroll", arg(call, "scroll")}, {"target", arg(call, "target")},
                       {"changes", spliced.changes});
    return reload_rewrite(call, (Rewrite){.path = file_of(scroll),
                                          .before = scroll->document->bytes,
                                          .after = spliced.bytes,
                                          .saved = record_edit,
                                          .args = edit});
}

/* Below its `minLevel`, a scroll is helped along by the first one of its grade that starts from +0. */
static Climb climb_with(const OddsTable *table, const Scroll *scroll, Kind kind)
{
    Climb climb = {kind, NO_VIP};
    EACH_SCROLL (other, table)
        if (scroll->min_level && !climb.leg_count && !other->min_level && other->grade == scroll->grade &&
            scroll_takes(other, kind) && !other->items.count)
            climb.legs[climb.leg_count++] = (ClimbLeg){other, scroll->min_level};
    climb.legs[climb.leg_count++] = (ClimbLeg){scroll, LEVEL_LIMIT};
    return climb;
}

static Value points_of(Call *call, const Scroll *scroll, Kind kind)
{
    Climb climb = climb_with(scrolls_table(call->version), scroll, kind);
    Value points = V_EMPTY_LIST;
    Odds odds;
    for (int level = scroll->min_level; scroll_odds(scroll, kind, level, NO_VIP, &odds); level++) {
        ClimbCost cost;
        bool reachable = !climb_cost(call->arena, &climb, level + 1, &cost).error && cost.scrolls < 1e15;
        Value point = V_MAP({"level", v_int(level + 1)}, {"chance", percent_value(odds.chance)},
                            {"on_failure", odds_level_value(odds.on_failure)},
                            {"scrolls", reachable ? v_number(cost.scrolls) : V_NULL},
                            {"items_lost", reachable ? v_number(cost.items_lost) : V_NULL});
        value_push(call->arena, &points, value_copy(call->arena, point));
    }
    return points;
}

/* `in_force` gives the stamp, and says which kinds it takes, since that can depend on other files. */
static Value study(Call *call, const Scroll *scroll, const Scroll *in_force)
{
    Value view = scroll_view(call->arena, scroll), curves = V_EMPTY_MAP, warnings = V_EMPTY_LIST;
    Scroll whole = *scroll;
    whole.takes_jewels = in_force->takes_jewels;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        if (scroll_takes(&whole, kind))
            value_add(call->arena, &curves, KIND_NAMES[kind], points_of(call, &whole, kind));
    advice_for(call->arena, scrolls_table(call->version), &whole, &warnings);
    value_add(call->arena, &view, "stamp", v_text(scroll_stamp(call->arena, in_force)));
    value_add(call->arena, &view, "safe_max", v_int(scroll->safe_max));
    value_add(call->arena, &view, "safe_max_full", v_int(scroll->safe_max_full));
    value_add(call->arena, &view, "curves", curves);
    value_add(call->arena, &view, "warnings", warnings);
    return view;
}

static Status lua_preview(Call *call)
{
    const Scroll *scroll;
    Spliced spliced = {0};
    TRY(find_scroll(call, arg(call, "edit"), &scroll));
    TRY(splice(call, scroll, arg(call, "edit"), &spliced));
    const Scroll *changed = scroll;
    if (spliced.changes.count) {
        XmlReader reader = {call->arena, .problems = V_EMPTY_LIST, .warnings = V_EMPTY_LIST};
        OddsTable table = {0};
        tables_read_scrolls(&reader, V_MAP({file_of(scroll), spliced.bytes}), scroll->server_cap, &table);
        if (reader.problems.count)
            return refuse_with(call, "bad_edit", "{list}",
                               {"list", v_text(text_join(call->arena, reader.problems, "\n"))});
        changed = table_entry(&table, scroll->id, scroll->target);
    }
    call->result = study(call, changed, scroll);
    value_add(call->arena, &call->result, "changes", spliced.changes);
    return OK;
}

static Status list_edits(Call *call)
{
    Value edits = V_EMPTY_LIST;
    Scan scan = {&EDITS, .reverse = true};
    while (edits.count < MAX_LISTED_EDITS && scan_next(call->tx, &scan)) {
        TRY(history_name_actor(call, &scan.value, "by"));
        value_push(call->arena, &edits, scan.value);
    }
    TRY(scan.status);
    return call->mod ? call_return(call, edits) : call_add(call, "edits", edits);
}

/* Only those of enchanting's own files: a modder's broken file does not hold up an edit. */
static Status lua_problems(Call *call)
{
    call->result = V_EMPTY_LIST;
    EACH_ITEM (problem, reload_problems(call->host))
        if (strstr(problem->text, "config/enchant") || strstr(problem->text, "config/vip"))
            value_push(call->arena, &call->result, v_text(arena_text(call->arena, problem->text)));
    return OK;
}

// clang-format off
#define ATTRIBUTES {"attributes", SCHEMA_MAP, "As they are written in the XML. An empty one is removed.", .max = 20,   \
                    .of = OF(SCHEMA_TEXT, .max = 1000), DEFAULT_EMPTY}
// clang-format on

static const Schema EDIT[] = {
    {"scroll", SCHEMA_NAME, "Its item id.", .numbered = true},
    {"target", SCHEMA_CHOICE, .choices = TARGET_NAMES},
    {"stamp", SCHEMA_NAME, "Of the file as it was seen, from `gm.enchant.preview`.", .optional = true},
    ATTRIBUTES,
    {"rows", SCHEMA_LIST, "The rows to change.", 0, SCROLL_MAX_ROWS, DEFAULT_EMPTY,
     .of = OF(SCHEMA_RECORD, .type_name = "RowEdit",
              .fields = FIELDS({"level", SCHEMA_LINE, "As in `\"5\"` or `\"4-6\"`. A new one adds a row.", .max = 20,
                                .numbered = true},
                               ATTRIBUTES, {"remove", SCHEMA_BOOL, .optional = true}))},
    {NULL},
};

const Command EDITOR_COMMANDS[] = {
    {"enchant.edit", "Changes a scroll, saves its file with comments and layout kept, and puts it in force.",
     edit_scroll, EDIT, "`changes`, `file`, `table_version`", ADMIN},
    {"enchant.edits", "The latest 100 edits, newest first.", list_edits, NULL, "`edits`", ADMIN, .transient = true},
    {NULL},
};

const Function EDITOR_FUNCTIONS[] = {
    {"enchant.preview",
     "A scroll as it would be after `enchant.edit`, or with no changes as it is. Refuses with `bad_edit` or "
     "`file_changed`.",
     lua_preview, PHASE_READ, FIELDS({"edit", SCHEMA_RECORD, .fields = EDIT, .type_name = "ScrollEdit"}),
     "ScrollPreview"},
    {"enchant.problems",
     "Why the enchant and VIP files on disk are not in force: usually nothing. A screen is not drawn again for this.",
     lua_problems, PHASE_READ, NULL, "string[]"},
    {"enchant.edits", "The latest 100 edits, newest first.", list_edits, PHASE_READ, NULL, "event.enchant.edited[]"},
    {NULL},
};
