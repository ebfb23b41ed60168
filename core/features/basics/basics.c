#include "features/basics/basics.h"

#include "base/json.h"
#include "kernel/host.h"
#include "kernel/lua/bridge.h"
#include "kernel/lua/callbacks.h"
#include "kernel/lua/draws.h"
#include "kernel/lua/interest.h"
#include "kernel/version/config.h"
#include "session/types.h"

static Status lua_on(Call *call)
{
    const char *hopeless = interest_find_hopeless(arg(call, "options"));
    if (hopeless)
        return mistake(call, "where.%s must be text, a number, true or false", hopeless);
    return script_attach(call, "listener", arg_text(call, "event"), arg(call, "listener").function);
}

static Status lua_emit(Call *call)
{
    const char *name = arg_text(call, "event");
    const Definition *declared = version_find(call->version, "event", name);
    if (declared && declared->mod != call->mod)
        return mistake(call, "only %s emits \"%s\"; choose a name of your own",
                       declared->mod ? declared->mod->name : "the server itself", name);
    return call_emit(call, name, arg(call, "data"));
}

static bool is_emitted_by_a_mod(Call *call, const char *event)
{
    const char *emit = arena_format(call->arena, "emit(\"%s\"", event);
    EACH_ENTRY (file, call->version->sources.scripts)
        if (memmem(file->value.text, file->value.count, emit, strlen(emit)))
            return true;
    return false;
}

/* Mods need not declare their events, so a name that nothing declares may be right. */
static void warn_of_unknown_event(Call *call, const Definition *listener)
{
    const char *hint = version_hint(call->arena, call->version, "event", listener->name);
    if (*hint && !is_emitted_by_a_mod(call, listener->name))
        version_warn(call->version, "%s: the server has no event \"%s\"%s", listener->where, listener->name, hint);
}

static void warn_of_unknown_field(Call *call, const Definition *listener, const Schema *fields)
{
    const char *hint, *field = interest_find_unknown(call->arena, listener->data, fields, &hint);
    if (field)
        version_warn(call->version, "%s: \"%s\" has no field \"%s\", so `where` never matches%s", listener->where,
                     listener->name, field, hint);
}

static Status warn_of_typos(Call *call)
{
    EACH_DEFINITION (listener, call->version, "listener") {
        const Definition *event = version_find(call->version, "event", listener->name);
        if (!event)
            warn_of_unknown_event(call, listener);
        else if (event->args)
            warn_of_unknown_field(call, listener, event->args);
    }
    return OK;
}

static Status lua_import(Call *call)
{
    const char *name = arg_text(call, "mod");
    if (!value_lists(call->mod->uses, name))
        return mistake(call, "to import \"%s\", list it under requires or optional in scripts/%s/mod.lua", name,
                       call->mod->name);
    const Mod *other = map_get(&call->version->mods, name);
    if (other && other->state == MOD_RUNNING)
        call->result = other->exports.type == VALUE_NULL ? V_EMPTY_MAP : other->exports;
    return OK;
}

static Status lua_has(Call *call)
{
    const char *name = arg_text(call, "name");
    EACH_SYSTEM (system, call->version->setup->systems)
        if (text_equal(system->name, name))
            return call_return(call, v_bool(version_has_system(call->version, name)));
    if (!value_lists(call->mod->uses, name))
        return mistake(call, "\"%s\" is no system; if it is a mod, list it under optional in scripts/%s/mod.lua", name,
                       call->mod->name);
    const Mod *other = map_get(&call->version->mods, name);
    return call_return(call, v_bool(other && other->state == MOD_RUNNING));
}

static Status lua_config(Call *call)
{
    const char *name = arena_format(call->arena, "mods.%s", call->mod->name);
    if (version_find(call->version, "config", name))
        return mistake(call, "a mod has one config; call gm.config once, and share what it returns");
    const Schema *schema;
    TRY(types_record(call, arg(call, "fields"), &schema));
    if (!config_load(call, name, schema))
        return mistake(call, "this mod cannot load until what is said of config/mods/%s.lua is mended",
                       call->mod->name);
    call->result = version_config(call->version, name);
    return OK;
}

static Status draw_fraction(Call *call, double *fraction)
{
    uint64_t bits;
    TRY(draw_bits(call, &bits));
    *fraction = (double)(bits >> 11) / 0x1p53;
    return OK;
}

static Status lua_random(Call *call)
{
    if (!value_has(call->args, "low")) {
        double fraction;
        TRY(draw_fraction(call, &fraction));
        return call_return(call, v_number(fraction));
    }
    bool both = value_has(call->args, "high");
    int64_t low = both ? arg_int(call, "low") : 1, high = arg_int(call, both ? "high" : "low");
    if (low > high)
        return mistake(call, "gm.random: the range is empty");
    uint64_t bits, count = (uint64_t)(high - low) + 1;
    /* The few lowest draws would make the smallest results a little more likely than the rest. */
    do
        TRY(draw_bits(call, &bits));
    while (bits < -count % count);
    return call_return(call, v_int(low + (int64_t)(bits % count)));
}

static Status lua_pick(Call *call)
{
    Value weights = arg(call, "weights");
    double total = 0;
    EACH_ENTRY (entry, weights)
        total += value_as_number(entry->value);
    if (total <= 0)
        return mistake(call, "gm.pick: no weight is above 0");
    double left;
    TRY(draw_fraction(call, &left));
    left *= total;
    EACH_ENTRY (entry, weights) {
        if (value_as_number(entry->value) > 0 && left >= 0)
            call->result = v_text(entry->key);
        left -= value_as_number(entry->value);
    }
    return OK;
}

static Status lua_uid(Call *call)
{
    uint64_t bits[] = {chance_next(&call->host->script_chance), chance_next(&call->host->script_chance)};
    return call_return(call, v_text(id_of(call->arena, bits, sizeof bits)));
}

static Status lua_log(Call *call)
{
    Value details = arg(call, "details");
    const char *shown = details.type == VALUE_NULL ? "" : json_encode(call->arena, details).text;
    script_log(call->mod, call_data(call, char),
               arena_format(call->arena, "%s%s%s", arg_text(call, "message"), *shown ? " " : "", shown));
    return OK;
}

static const Schema LOG_PARAMS[] = {
    {"message", SCHEMA_TEXT},
    {"details", SCHEMA_ANY, "Written after it, as JSON.", .optional = true},
    {NULL},
};

const System BASICS_SYSTEM = {
    "basics",
    "Events, other mods, config, chance and the log.",
    .functions = FUNCTIONS(
        {"on",
         "Listens for an event. Listeners run after the handler that emitted it, in load order, and commit with it. "
         "One that fails undoes only its own work.",
         lua_on, PHASE_LOAD,
         FIELDS({"event", SCHEMA_NAME}, {"options", SCHEMA_RECORD, .fields = INTEREST_FIELDS, .optional = true},
                CALLBACK("listener", "fun(event: table)", NULL))},
        {"emit", "Queues an event of your own. If this handler fails, nobody hears it.", lua_emit, PHASE_WRITE,
         FIELDS({"event", SCHEMA_NAME}, {"data", SCHEMA_ANY, "Each listener gets a copy.", DEFAULT_EMPTY})},
        {"import",
         "What another mod's init.lua returned, or `nil` for an optional mod that is not there. Its functions run in "
         "its own state and your transaction, with copies of their arguments and their one result.",
         lua_import, PHASE_ANY, FIELDS({"mod", SCHEMA_NAME, "Listed in your mod.lua."}), "any"},
        {"has", "Whether this server runs a system, such as `\"colony\"`, or a mod.", lua_has, PHASE_ANY,
         FIELDS({"name", SCHEMA_NAME, "A mod must be listed in your mod.lua."}), "boolean"},
        {"config", "Declares this mod's settings, and returns them as admins have set them in `config/mods/NAME.lua`.",
         lua_config, PHASE_LOAD, FIELDS({"fields", TYPE_FIELDS, .doc = "Names and their types. Give each a default."}),
         "table"},
        {"random",
         "As `math.random`, but players cannot predict it. If the call is undone, that player's next try meets the "
         "same numbers.",
         lua_random, PHASE_WRITE, FIELDS({"low", SCHEMA_INT, .optional = true}, {"high", SCHEMA_INT, .optional = true}),
         "number"},
        {"pick", "Draws a key by weight, as in `gm.pick({ common = 9, rare = 1 })`.", lua_pick, PHASE_WRITE,
         FIELDS({"weights", SCHEMA_MAP, .of = OF(SCHEMA_NUMBER, .max = (double)VALUE_INT_MAX, .bounded = true)}),
         "string"},
        {"uid", "A new id that nobody can guess.", lua_uid, PHASE_WRITE, NULL, "string"},
        {"log.info", "Writes a line to the server's log, as `print` does.", lua_log, PHASE_ANY, LOG_PARAMS,
         .data = FUNCTION_DATA(char, "info")},
        {"log.warn", "Writes a warning to the server's log.", lua_log, PHASE_ANY, LOG_PARAMS,
         .data = FUNCTION_DATA(char, "warn")},
        {"log.error", "Writes an error to the server's log.", lua_log, PHASE_ANY, LOG_PARAMS,
         .data = FUNCTION_DATA(char, "error")}),
    .link = warn_of_typos,
};
