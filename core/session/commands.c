#include "session/commands.h"

#include "kernel/lua/budgets.h"
#include "kernel/lua/callbacks.h"
#include "kernel/output.h"
#include "session/accounts.h"
#include "session/actions.h"
#include "session/locales.h"
#include "session/roles.h"
#include "session/types.h"
#include "session/wording.h"

/* A system's own mod is not loaded while it is off, so its commands are known only by how their names start. */
static const char *system_off_for(Call *call, const char *command)
{
    const char *system = arena_copy(call->arena, command, strcspn(command, "."));
    return value_lists(call->version->systems_off, system) ? system : NULL;
}

static Status refuse_off(Call *call, const char *system)
{
    return refuse_with(call, "system_off", "This server has switched off {system}.", {"system", v_text(system)});
}

static Status refuse_unknown(Call *call, const char *name)
{
    if (system_off_for(call, name))
        return refuse_off(call, system_off_for(call, name));
    Guess guess = {name};
    EACH_DEFINITION (other, call->version, "command")
        if (!((const Command *)other->spec)->role == !!call->player && !((const Command *)other->spec)->step)
            guess_offer(&guess, other->name);
    return refusal(call->arena, "unknown_op", "there is no op \"%s\"%s", name, guess_hint(call->arena, &guess));
}

static Status admit(Call *call, const Definition *definition)
{
    const Command *command = definition->spec;
    if (definition->off)
        return refuse_off(call, definition->off->name);
    if (!call->player && !command->role)
        return refusal(call->arena, "needs_player", "\"%s\" is for players, not for the console", command->name);
    if (call->player && command->role)
        TRY(role_require(call, call->player, command->role));
    if ((!command->transient && output_is_behind(call->host)) ||
        (definition->mod && vm_is_stopped(definition->mod->vm)))
        return refusal_busy(call->arena);
    return budget_check_player(call);
}

static Status run_script(Call *call, const ScriptFunction *function, Value *result)
{
    Value player = V_NULL;
    if (call->player)
        TRY(player_object(call, call->player, &player));
    return script_call(call, function, V_LIST(player, call->args), result);
}

static Status run_handler(Call *call)
{
    const Definition *definition = call->definition;
    if (definition->run)
        return definition->run(call);
    bool was_read_only = call->tx->read_only;
    call->tx->read_only |= ((const Command *)definition->spec)->transient;
    Status status = run_script(call, definition->function, &call->result);
    call->tx->read_only = was_read_only;
    return status;
}

static Status run_hooks(Call *call, const char *name)
{
    for (const Definition *hook = version_find(call->version, "hook", name); hook; hook = hook->next) {
        Value verdict;
        TRY(run_script(call, hook->function, &verdict));
        if (verdict.type == VALUE_BOOL && !verdict.boolean)
            return refuse(call, "not_allowed", "That is not allowed here.");
    }
    return OK;
}

Status command_run_hooks(Call *call, const char *name, Value args)
{
    Call inner = *call;
    inner.definition = version_find(call->version, "command", name);
    inner.args = args;
    return run_hooks(&inner, name);
}

static const Command *command_named(const Version *version, const char *name)
{
    static const Command UNKNOWN;
    const Definition *definition = version_find(version, "command", name);
    return definition ? definition->spec : &UNKNOWN;
}

bool command_takes_key(const Version *version, const char *name)
{
    const Command *command = command_named(version, name);
    return !command->transient && !command->secret_result;
}

Status command_run(Call *call, const char *name, Value args)
{
    const Definition *definition = version_find(call->version, "command", name);
    if (!definition || ((const Command *)definition->spec)->step)
        return refuse_unknown(call, name);
    TRY(admit(call, definition));
    Call inner = *call;
    inner.definition = definition;
    inner.args = args;
    inner.result = V_NULL;
    TRY(schema_check_fields(call->arena, definition->args, "args", &inner.args));
    const Command *command = definition->spec;
    if (command->role && !command->transient)
        TRY(action_record(&inner));
    TRY(run_hooks(&inner, name));
    TRY(run_handler(&inner));
    bool nothing = inner.result.type == VALUE_NULL || (inner.result.type == VALUE_LIST && !inner.result.count);
    call->result = nothing ? V_EMPTY_MAP : inner.result;
    return OK;
}

bool command_run_outside_transaction(Arena *arena, Session *session, const char *name, Value args)
{
    Host *host = session->host;
    const Definition *definition = version_find(host->version, "command", name);
    const Command *command = definition ? definition->spec : NULL;
    if (!command || !command->needs_no_transaction)
        return false;
    ASSERT(command->transient && !command->role && !command->step);
    Call call = {host,         host->version,           arena, .player = session->player, .session = session,
                 .args = args, .definition = definition};
    stopwatch_start(&host->stopwatch);
    Status status = admit(&call, definition);
    if (!status.error)
        status = schema_check_fields(arena, definition->args, "args", &call.args);
    if (!status.error)
        status = definition->run(&call);
    ASSERT(!status.error || status.error->refusal);
    budget_charge(host, NULL, call.player, stopwatch_read_ms(&host->stopwatch));
    return true;
}

Status command_run_additions(Call *call)
{
    for (const Definition *each = version_find(call->version, "addition", call->definition->name); each;
         each = each->next)
        TRY(each->run(call));
    return OK;
}

static const char *keep(Call *call, const char *text)
{
    return text ? arena_text(&call->version->arena, text) : NULL;
}

static Status lua_command(Call *call)
{
    const Schema *args;
    TRY(types_record(call, arg(call, "args"), &args));
    Value options = arg(call, "options");
    Command *command = ARENA_NEW(&call->version->arena, Command);
    *command = (Command){keep(call, arg_text(call, "name")),
                         .args = args->fields,
                         .role = keep(call, value_text(options, "role")),
                         .chat = keep(call, value_text(options, "chat")),
                         .returns = keep(call, value_text(options, "returns")),
                         .transient = value_bool(options, "only_reads")};
    return version_define(call, "command",
                          (Definition){command->name, .function = arg(call, "handler").function, .args = args->fields,
                                       .spec = command, .data = value_get(options, "doc")});
}

static Status lua_before(Call *call)
{
    return script_attach(call, "hook", arg_text(call, "command"), arg(call, "hook").function);
}

static Status lua_query(Call *call)
{
    const char *name = arg_text(call, "command");
    const Command *command = command_named(call->version, name);
    if (!command->name)
        return mistake(call, "there is no command \"%s\"%s", name,
                       version_hint(call->arena, call->version, "command", name));
    if (!command->role || !command->transient)
        return mistake(call, "gm.query is for admin commands that only read, and \"%s\" is not one", name);
    if (!call->player)
        return mistake(call, "gm.query runs as a player, so call it in a screen or a command");
    return command_run(call, name, arg(call, "args"));
}

static Status lua_run(Call *call)
{
    const char *name = arg_text(call, "command");
    const Definition *definition = version_find(call->version, "command", name);
    if (!definition || definition->mod != call->mod)
        return mistake(call, "Player:run is for this mod's own commands, and \"%s\" is not one", name);
    Call theirs = *call;
    TRY(player_argument(call, "self", &theirs.player));
    TRY(command_run(&theirs, name, arg(call, "args")));
    return call_return(call, theirs.result);
}

static Status lua_refuse(Call *call)
{
    const char *code = arg_text(call, "code");
    Value details = arg(call, "details");
    const char *listed =
        wording_find(call->arena, call->version, NULL, arena_format(call->arena, "server.errors.%s", code), details);
    if (listed && !value_has(call->args, "message"))
        return refusal_with(call->arena, code, listed, details);
    Value words = value_has(call->args, "message") ? arg(call, "message") : v_text(code);
    return refusal_with(call->arena, code, "{say}",
                        V_MAP({"say", v_text(translate(call->arena, call->version, NULL, words))}, {"words", words}));
}

static bool has_absent_mod(const Version *version, const Mod *mod)
{
    EACH_ITEM (name, mod->uses) {
        bool is_system = false;
        EACH_SYSTEM (system, version->setup->systems)
            is_system |= text_equal(system->name, name->text);
        if (!is_system && !value_lists(version->load_order, name->text))
            return true;
    }
    return false;
}

/* A guard that is misspelt guards nothing, so this is an error. */
static Status check_hooks(Call *call)
{
    Version *version = call->version;
    bool complete = !version->problems.count;
    EACH_DEFINITION (hook, version, "hook") {
        const Definition *command = version_find(version, "command", hook->name);
        if (!command && complete && !has_absent_mod(version, hook->mod) && !system_off_for(call, hook->name))
            version_problem(version, "%s: there is no command \"%s\"%s", hook->where, hook->name,
                            version_hint(call->arena, version, "command", hook->name));
        /* Otherwise one broken hook could stop an admin from ever replacing it. */
        if (command_named(version, hook->name)->transient || text_equal(hook->name, "reload"))
            version_problem(version, "%s: \"%s\" takes no hooks", hook->where, hook->name);
    }
    return OK;
}

static Status help(Call *call)
{
    Value list = V_EMPTY_LIST;
    EACH_DEFINITION (command, call->version, "command") {
        if (!((const Command *)command->spec)->role)
            continue;
        Buffer args = {call->arena};
        EACH_NAMED (Schema, field, command->args)
            buffer_format(&args, "%s%s%s", args.size ? " " : "", field->name, schema_is_required(field) ? "" : "?");
        Value line = V_MAP({"name", v_text(command->name)}, {"args", v_text(args.size ? args.bytes : NULL)},
                           {"doc", command->data});
        value_push(call->arena, &list, translate_fields(call->arena, call->version, call_locale(call), line));
    }
    return call_add(call, "commands", list);
}

static Status ping(Call *call)
{
    return call_add(call, "now_ms", v_int(call->now_ms));
}

const System COMMANDS_SYSTEM = {
    "commands",
    "A command is one transaction. If it refuses, fails or runs out of time, nothing that it did remains and nothing "
    "that it sent arrives.",
    .commands =
        COMMANDS({"ping", "Does nothing. Its reply follows all that was sent before.", ping, NULL, "`now_ms`",
                  .transient = true},
                 {"help", "Lists the admin commands, mods' too.", help, NULL, "`commands`", ADMIN, .transient = true}),
    .classes = CLASSES({"Refusal", "What `pcall` catches when something refuses.",
                        FIELDS({"code", SCHEMA_NAME}, {"message", SCHEMA_TEXT})}),
    .functions = FUNCTIONS(
        {"command", "Defines an op that clients and buttons can send. What the handler returns is the reply's result.",
         lua_command, PHASE_LOAD,
         FIELDS(
             {"name", SCHEMA_NAME, "By custom, your mod's name, a dot and a verb."},
             {"args", TYPE_FIELDS, .doc = "Names and their types.", DEFAULT_EMPTY},
             {"options", SCHEMA_RECORD, .type_name = "CommandOptions", .optional = true,
              .fields = FIELDS(
                  {"role", SCHEMA_NAME,
                   "Only for players with this role, admins, and `gristmill admin`, for which `player` is `nil`.",
                   .optional = true},
                  {"chat", SCHEMA_LINE,
                   "Makes it a chat command too: its name and the order of its arguments, as in `\"/roll sides\"`.",
                   .max = 200, .optional = true},
                  {"doc", SCHEMA_WORDS, "What `/help` says of it.", .max = 200, .optional = true},
                  {"returns", SCHEMA_LINE, "What its result holds, for other modders.", .max = 200, .optional = true},
                  {"only_reads", SCHEMA_BOOL,
                   "It may only read, as a screen does. It then takes no hooks, and is served while the disk is "
                   "behind.",
                   .optional = true})},
             CALLBACK("handler", "fun(player: Player, args: table): any", NULL))},
        {"before",
         "Runs before any command, the core's too, with its checked arguments. To forbid it, call `gm.refuse` or "
         "return `false`. A hook that fails forbids it as well.",
         lua_before, PHASE_LOAD,
         FIELDS({"command", SCHEMA_NAME}, CALLBACK("hook", "fun(player: Player, args: table): boolean?", NULL))},
        {"query",
         "Runs an admin command that only reads, as the player whose screen or command this is, and gives its result. "
         "It refuses unless they have its role.",
         lua_query, PHASE_READ,
         FIELDS({"command", SCHEMA_NAME}, {"args", SCHEMA_ANY, .type_name = "table", .optional = true}), "table"},
        {"Player:run", "Runs one of this mod's commands as if they had sent it, hooks and all, and gives its result.",
         lua_run, PHASE_WRITE,
         FIELDS(SELF("Player"), {"command", SCHEMA_NAME}, {"args", SCHEMA_ANY, .type_name = "table", .optional = true}),
         "table"},
        {"refuse", "Ends the handler, undoes its work and tells the player why. It does not return.", lua_refuse,
         PHASE_READ,
         FIELDS({"code", SCHEMA_NAME, "For clients and specs, such as `\"sold_out\"`."},
                {"message", SCHEMA_WORDS,
                 "For the player. By default, the text `server.errors.CODE`, if a mod has that in English.", .max = 500,
                 .optional = true},
                {"details", SCHEMA_MAP, "For the slots of that default, and for the client.", .max = 32,
                 .of = OF(SCHEMA_WORDS, .max = 500), DEFAULT_EMPTY}),
         /* So that editors do not take `x or gm.refuse()` for nil. */
         .returns = "any"}),
    .link = check_hooks,
};
