#include "game/enchant/scrolls.h"

#include "features/items/items.h"
#include "game/enchant/catalogue.h"
#include "game/enchant/rules/advice.h"
#include "game/enchant/rules/profit.h"
#include "game/enchant/xml/tables.h"
#include "kernel/version/config.h"
#include "kernel/version/mod_files.h"

#include <inttypes.h>

const OddsTable *scrolls_table(const Version *version)
{
    const Definition *definition = version_find(version, "odds", "enchant");
    return definition ? definition->last->spec : NULL;
}

#define MOD_FILE "scroll file"

static void define_item(Call *call, const Scroll *scroll, Value names)
{
    if (version_find(call->version, "scroll", scroll->id))
        return;
    Value shown = value_get(value_get(enchant_config(call->version), "scrolls"), scroll->id);
    shown = shown.count ? shown : value_get(names, scroll->id);
    Value by_number = V_MAP({WORDS_KEY, v_text("server.enchant.scroll")}, {"values", V_MAP({"id", v_text(scroll->id)})},
                            {"else", v_text(arena_format(call->arena, "Scroll %s", scroll->id))});
    Value item = V_MAP({"name", shown.count ? value_get(shown, "name") : by_number},
                       {"icon", value_has(shown, "icon") ? value_get(shown, "icon") : v_text("scroll")},
                       {"color", value_has(shown, "color") ? value_get(shown, "color") : v_text("#c9a86a")});
    const char *where = arena_format(call->arena, "%s:%d", scroll->path, scroll->line);
    Status status = item_define(call, scroll->id, item, where);
    if (status.error)
        version_problem(call->version, "%s: %s; give this scroll another itemId", where, status.error->message);
    version_append(call, "scroll", (Definition){scroll->id, .where = where});
}

static int max_level(const Version *version)
{
    return (int)value_int(enchant_config(version), "max_level");
}

/* Reads the config's files and those that mods have named so far. The table is in force only if they are sound. */
static const OddsTable *read_table(Call *call)
{
    Version *version = call->version;
    XmlReader reader = {&version->arena, .problems = V_EMPTY_LIST, .warnings = V_EMPTY_LIST};
    Value scrolls = config_folder(call, "enchant"), tiers = config_folder(call, "vip");
    EACH_DEFINITION (file, version, MOD_FILE)
        value_add(call->arena, &scrolls, file->name, file->data);
    OddsTable *table = ARENA_NEW(&version->arena, OddsTable);
    tables_read_scrolls(&reader, scrolls, max_level(version), table);
    tables_read_tiers(&reader, tiers, table);
    table->version =
        sources_id(&version->arena, (Sources){.config = V_LIST(scrolls, tiers), .scripts = v_int(max_level(version))});
    EACH_SCROLL (scroll, table)
        if (!reader.problems.count)
            advice_for(call->arena, table, scroll, &reader.warnings);
    EACH_ITEM (problem, reader.problems)
        version_problem(version, "%s", problem->text);
    EACH_ITEM (warning, reader.warnings)
        version_warn(version, "%s", warning->text);
    if (!reader.problems.count)
        version_append(call, "odds", (Definition){"enchant", .spec = table});
    return table;
}

void scrolls_configure(Call *call)
{
    const OddsTable *table = read_table(call);
    EACH_SCROLL (scroll, table)
        define_item(call, scroll, V_NULL);
}

/* The file is read alone here, so that its items exist as the mod goes on loading, and with the rest at the end. */
static Status lua_scroll(Call *call)
{
    Value bytes, names = arg(call, "names");
    TRY(mod_read(call, call->mod, arg_text(call, "file"), &bytes));
    const char *path = arena_format(call->arena, "scripts/%s/%s", call->mod->name, arg_text(call, "file"));
    XmlReader reader = {call->arena, .problems = V_EMPTY_LIST, .warnings = V_EMPTY_LIST};
    OddsTable table = {0};
    tables_read_scrolls(&reader, V_MAP({path, bytes}), max_level(call->version), &table);
    EACH_ITEM (problem, reader.problems)
        version_problem(call->version, "%s", problem->text);
    if (reader.problems.count)
        return mistake(call, "%s has mistakes", path);
    Value ids = V_EMPTY_LIST;
    EACH_SCROLL (scroll, &table) {
        const Definition *taken = version_find(call->version, "scroll", scroll->id);
        if (taken)
            return mistake(call, "the scroll %s is already defined, at %s; give yours another itemId", scroll->id,
                           taken->where);
        value_push(call->arena, &ids, v_text(scroll->id));
    }
    EACH_ENTRY (name, names)
        if (!value_lists(ids, name->key))
            return mistake(call, "%s has no scroll with the itemId \"%s\"", path, name->key);
    EACH_SCROLL (scroll, &table)
        define_item(call, scroll, names);
    return version_define(call, MOD_FILE, (Definition){.name = path, .data = bytes});
}

static void check_items(Call *call, const Scroll *scroll)
{
    EACH_ITEM (id, scroll->items) {
        const Design *design = catalogue_find(call->version, id->text);
        if (!design)
            version_warn(call->version, "%s:%d: scroll %s: there is no gear \"%s\" in config/enchant.lua%s",
                         scroll->path, scroll->line, scroll->id, id->text,
                         version_hint(call->arena, call->version, "gear", id->text));
        else if (design->grade != scroll->grade)
            version_warn(call->version, "%s:%d: scroll %s: it will not work on \"%s\", whose grade is %s", scroll->path,
                         scroll->line, scroll->id, id->text, GRADE_NAMES[design->grade]);
    }
}

static void check_some_gear_fits(Call *call, const Scroll *scroll)
{
    EACH_DEFINITION (gear, call->version, "gear")
        if (scroll_fits(scroll, gear->spec))
            return;
    version_warn(call->version,
                 "%s:%d: scroll %s: it works on nothing, since no gear has its grade, %s, and its target, %s%s",
                 scroll->path, scroll->line, scroll->id, GRADE_NAMES[scroll->grade], TARGET_NAMES[scroll->target],
                 scroll->items.count ? ", and is among its items" : "");
}

static void check_profit(Call *call, const OddsTable *table, const Design *design)
{
    Value prices = value_get(catalogue_grade(call->version, design->grade), "prices");
    PricedScroll *offers = ARENA_ARRAY(call->arena, PricedScroll, prices.count + 1);
    size_t count = 0;
    EACH_SCROLL (scroll, table)
        if (scroll_fits(scroll, design) && value_has(prices, scroll->id))
            offers[count++] = (PricedScroll){scroll, value_int(prices, scroll->id)};
    for (size_t i = 0; i <= table->tier_count; i++) {
        const Tier *tier = i ? &table->tiers[i - 1] : NULL;
        Profit profit = profit_of(design, offers, count, tier ? tier->multiplier : NO_VIP);
        if (!profit.culprit)
            continue;
        const Scroll *scroll = profit.culprit->scroll;
        const char *key = arena_format(call->arena, "grades.%s.prices.%s", GRADE_NAMES[design->grade], scroll->id);
        version_problem(call->version,
                        "%s: at a price of %" PRId64 " for scroll %s (%s:%d), enchanting \"%s\" until it breaks%s%s "
                        "returns %.1f more crystals than the scrolls cost; raise the prices of this grade",
                        config_where(call, "enchant", key), profit.culprit->price, scroll->id, scroll->path,
                        scroll->line, design->id, tier ? " as a VIP of the tier " : "", tier ? tier->name : "",
                        profit.crystals);
        return;
    }
}

static void warn_of_foreign_settings(Version *version)
{
    EACH_ITEM (path, version->sources.other_config)
        if (text_starts(path->text, "enchant/") &&
            (text_ends(path->text, ".properties") || text_ends(path->text, ".ini")))
            version_warn(version,
                         "config/%s:1: this looks like the settings of aCis, L2jBrasil or an old Lucera, which are not "
                         "read here. "
                         "Convert it with: gristmill enchant import config/%s --to imported",
                         path->text, path->text);
}

void scrolls_link(Call *call)
{
    warn_of_foreign_settings(call->version);
    if (scrolls_table(call->version) && version_all(call->version, MOD_FILE)->count)
        read_table(call);
    const OddsTable *table = scrolls_table(call->version);
    if (!table)
        return;
    EACH_SCROLL (scroll, table) {
        check_items(call, scroll);
        check_some_gear_fits(call, scroll);
    }
    EACH_DEFINITION (gear, call->version, "gear")
        check_profit(call, table, gear->spec);
}

static Value attributes_of(Arena *arena, const XmlElement *element)
{
    Value attributes = V_EMPTY_MAP;
    for (const XmlAttribute *each = element->attributes; each; each = each->next)
        value_add(arena, &attributes, each->name, v_text(each->value));
    return attributes;
}

const char *scroll_stamp(Arena *arena, const Scroll *scroll)
{
    return id_of(arena, scroll->document->bytes.text, scroll->document->bytes.count);
}

static Value summary_of(Arena *arena, const Scroll *scroll)
{
    return value_copy(arena, V_MAP({"id", v_text(scroll->id)}, {"target", v_text(TARGET_NAMES[scroll->target])},
                                   {"grade", v_text(GRADE_NAMES[scroll->grade])},
                                   {"on_fail", v_text(ON_FAIL_NAMES[scroll->on_fail])}, {"file", v_text(scroll->path)},
                                   {"line", v_int(scroll->line)}));
}

Value scroll_view(Arena *arena, const Scroll *scroll)
{
    Value view = summary_of(arena, scroll), rows = V_EMPTY_LIST;
    EACH_ROW (row, scroll) {
        const char *level = arena_format(arena, row->from == row->to ? "%d" : "%d-%d", row->from, row->to);
        value_push(
            arena, &rows,
            value_copy(arena, V_MAP({"level", v_text(level)}, {"attributes", attributes_of(arena, row->source)})));
    }
    value_add(arena, &view, "attributes", attributes_of(arena, scroll->source));
    value_add(arena, &view, "rows", rows);
    return view;
}

static Status lua_scrolls(Call *call)
{
    call->result = V_EMPTY_LIST;
    EACH_SCROLL (scroll, scrolls_table(call->version))
        value_push(call->arena, &call->result, summary_of(call->arena, scroll));
    return OK;
}

static Status lua_offers(Call *call)
{
    call->result = V_EMPTY_LIST;
    for (Grade grade = 0; grade < GRADE_COUNT; grade++) {
        Value numbers = catalogue_grade(call->version, grade);
        EACH_DEFINITION (scroll, call->version, "scroll") {
            Value price = value_get(value_get(numbers, "prices"), scroll->name);
            Value offer = V_MAP({"scroll", v_text(scroll->name)}, {"grade", v_text(GRADE_NAMES[grade])},
                                {"crystal", value_get(value_get(numbers, "crystal"), "id")}, {"price", price});
            if (price.type != VALUE_NULL)
                value_push(call->arena, &call->result, value_copy(call->arena, offer));
        }
    }
    return OK;
}

const Function SCROLL_FUNCTIONS[] = {
    {.name = "scroll",
     .doc = "Defines the scrolls in one of this mod's XML files, which has the format of those in `config/enchant/`.",
     .run = lua_scroll,
     .phase = PHASE_LOAD,
     .params = FIELDS({"file", SCHEMA_LINE, "Its path from the mod's folder.", .max = 500},
                      {"names", SCHEMA_MAP, "How each is shown, by its `itemId`.", DEFAULT_EMPTY,
                       .of = OF(SCHEMA_RECORD, .type_name = "ScrollName",
                                .fields = FIELDS({"name", SCHEMA_WORDS, .max = 60}, {"icon", ICON, .optional = true},
                                                 {"color", SCHEMA_COLOR, .optional = true}))})},
    {"scrolls", "Each `<scroll>` in force, in the order of the files.", lua_scrolls, PHASE_READ, NULL, "Scroll[]"},
    {"scroll_offers", "The scrolls that have a price in crystals, by grade.", lua_offers, PHASE_READ, NULL,
     "ScrollOffer[]"},
    {NULL},
};
