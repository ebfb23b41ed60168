#include "features/items/items.h"

#include "features/items/price.h"
#include "kernel/version/mods.h"
#include "session/locales.h"

Status item_define_unique(Call *call, const char *id, Value fields, const char *where, const UniqueKind *kind)
{
    TRY(version_define(call, "item", (Definition){.name = id, .spec = kind, .data = fields, .where = where}));
    return look_define(call, "item", id, value_get(fields, "look"));
}

Status item_define(Call *call, const char *id, Value fields, const char *where)
{
    return item_define_unique(call, id, fields, where, NULL);
}

const UniqueKind *item_unique_kind(const Version *version, const char *id)
{
    const Definition *definition = version_find(version, "item", id);
    return definition ? definition->spec : NULL;
}

void item_allow_discarding(Call *call, const char *name, const UniqueKind *kind)
{
    version_append(call, "discardable", (Definition){.name = name, .spec = kind, .where = name});
}

const UniqueKind *item_discardable_kind(const Version *version, const Unique *unique)
{
    if (version_find(version, "item", unique->item))
        return NULL;
    EACH_DEFINITION (definition, version, "discardable") {
        const UniqueKind *kind = definition->spec;
        if (kind->recognises(unique))
            return kind;
    }
    return NULL;
}

Status item_check(Call *call, const char *id)
{
    if (item_unique_kind(call->version, id))
        return mistake(call, "each \"%s\" is unique, so it cannot be handled by count", id);
    if (version_find(call->version, "item", id))
        return OK;
    return mistake(call, "there is no item \"%s\"%s", id, version_hint(call->arena, call->version, "item", id));
}

int64_t item_limit(const Version *version, const char *item)
{
    const Definition *definition = version_find(version, "item", item);
    if (!definition)
        return 0;
    int64_t most = definition->spec ? ITEM_MAX_UNIQUES : LEDGER_MAX;
    return value_has(definition->data, "limit") ? MIN(most, value_int(definition->data, "limit")) : most;
}

Status item_room(Call *call, const char *player, const char *item, int64_t *room)
{
    const UniqueKind *kind = item_unique_kind(call->version, item);
    if (kind && kind->room)
        return kind->room(call, player, room);
    int64_t held, set_aside;
    TRY((kind ? ledger_count_uniques : ledger_balance)(call->tx, player, item, &held));
    TRY(ledger_balance(call->tx, ledger_hold_of(call->tx, player), item, &set_aside));
    *room = MAX(item_limit(call->version, item) - held - set_aside, 0);
    return OK;
}

const char *item_flow_of_mod(Call *call)
{
    return arena_format(call->arena, "mod.%s", call->mod->name);
}

static Status define_cash(Call *call)
{
    return item_define(call, CASH,
                       V_MAP({"name", v_text("Cash")}, {"icon", v_text("coins")}, {"color", v_text("#e8b339")}),
                       "the core");
}

Value item_name(Call *call, const char *id)
{
    const Definition *item = version_find(call->version, "item", id);
    return name_words(call->arena, "items", id, item ? value_get(item->data, "name") : v_text(id));
}

static Status lua_item_name(Call *call)
{
    return call_return(call, item_name(call, arg_text(call, "id")));
}

static Status lua_item_exists(Call *call)
{
    return call_return(call, v_bool(version_find(call->version, "item", arg_text(call, "id"))));
}

static Status lua_items(Call *call)
{
    call->result = V_EMPTY_LIST;
    EACH_DEFINITION (item, call->version, "item") {
        Value listed =
            V_MAP({"id", v_text(item->name)}, {"name", item_name(call, item->name)}, {"unique", v_bool(item->spec)},
                  {"usable", v_bool(value_has(item->data, "use"))}, {"use_label", value_get(item->data, "use_label")});
        value_push(call->arena, &call->result, value_copy(call->arena, listed));
    }
    return OK;
}

static Status catalog(Call *call)
{
    Value items = V_EMPTY_MAP;
    EACH_DEFINITION (item, call->version, "item") {
        Value name = translate_name(call->arena, call->version, call_locale(call), "items", item->name,
                                    value_get(item->data, "name"));
        Value shown =
            V_MAP({"name", name}, {"icon", value_get(item->data, "icon")}, {"color", value_get(item->data, "color")});
        value_add(call->arena, &items, item->name, value_copy(call->arena, shown));
    }
    return call_add(call, "items", items);
}

/* What has been minted less what has been burned is what players hold. */
static Status warn_of_orphans(Call *call)
{
    Value orphans = V_EMPTY_LIST;
    Scan flows = {.table = &LEDGER_FLOWS};
    while (scan_next(call->tx, &flows)) {
        const char *item = arena_copy(call->arena, flows.key, strcspn(flows.key, "/"));
        if (!version_find(call->version, "item", item) && !value_lists(orphans, item))
            value_push(call->arena, &orphans, v_text(item));
    }
    EACH_ITEM (item, orphans) {
        Total held = 0;
        Scan scan = {.table = &LEDGER_FLOWS, .prefix = KEY(call->tx, "%s/", item->text)};
        while (scan_next(call->tx, &scan))
            held += (strstr(scan.key, "/in/") ? 1 : -1) * total_parse(value_as_text(scan.value));
        TRY(scan.status);
        if (held)
            version_warn(
                call->version,
                "nothing defines the item \"%s\", so the %s that players own will be inert until something does",
                item->text, total_format(call->arena, held));
    }
    return flows.status;
}

static const Function ITEM_FUNCTIONS[] = {
    {.name = "items",
     .doc = "Every item that is defined, cash first. One that is `unique` cannot be handled by count.",
     .run = lua_items,
     .phase = PHASE_READ,
     .returns = "{ id: string, name: Text, unique: boolean, usable: boolean, use_label: Words? }[]"},
    {.name = "item_name",
     .doc = "An item's name, or its id if nothing defines it.",
     .run = lua_item_name,
     .phase = PHASE_READ,
     .params = FIELDS({"id", SCHEMA_NAME}),
     .returns = "Text"},
    {.name = "item_exists",
     .doc = "Whether it is defined. Players keep the items of a mod that has gone, and those cannot be given or spent.",
     .run = lua_item_exists,
     .phase = PHASE_READ,
     .params = FIELDS({"id", SCHEMA_NAME}),
     .returns = "boolean"},
    {NULL},
};

const System ITEMS_SYSTEM = {
    .name = "items",
    .doc = "Cash and items live in the ledger, which books whatever a mod gives or takes under that mod's name.",
    .functions = FUNCTION_LISTS(ITEM_FUNCTIONS, PRICE_FUNCTIONS),
    .tables = TABLES(&LEDGER_BALANCES, &LEDGER_UNIQUES, &LEDGER_HOLDINGS, &LEDGER_FLOWS),
    .audit = audit_ledger,
    .configure = define_cash,
    .adopt = warn_of_orphans,
    .catalog = catalog,
};
