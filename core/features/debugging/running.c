#include "features/debugging/running.h"

#include "base/compose.h"
#include "base/log.h"
#include "kernel/host.h"
#include "kernel/version/mods.h"

enum { MAX_CODE_LENGTH = 20000, MAX_LISTED = 30 };

static Status find_mod(Call *call, Mod **mod)
{
    const char *name = arg_text(call, "mod");
    *mod = map_get(&call->version->mods, name);
    if (*mod && (*mod)->state == MOD_RUNNING)
        return OK;
    Guess guess = {.typo = name};
    EACH_ITEM (other, call->version->load_order)
        guess_offer(&guess, other->text);
    return refusal(call->arena, "no_such_mod", "no mod \"%s\" is running%s", name, guess_hint(call->arena, &guess));
}

/* A slip at a prompt is an answer for whoever typed it, and no fault of the mod's. */
static Status as_refusal(Call *call, const Error *cause, Value printed)
{
    Value lines = error_traceback(cause);
    const char *message = cause->message;
    if (cause->refusal)
        message = arena_format(call->arena, "refused with %s: %s", cause->code, message);
    else if (lines.count > 1)
        message = arena_format(call->arena, "%s\n  %s", message, text_join(call->arena, lines, "\n  "));
    Error *error = ARENA_NEW(call->arena, Error);
    *error = (Error){.code = cause->code, .message = message, .details = V_EMPTY_MAP, .refusal = true};
    if (lines.count)
        value_add(call->arena, &error->details, "traceback", lines);
    if (printed.count)
        value_add(call->arena, &error->details, "printed", printed);
    return status_of(error);
}

static Status eval(Call *call)
{
    if (call->player)
        return refusal(call->arena, "console_only", "eval is for the command line alone");
    Mod *mod;
    TRY(find_mod(call, &mod));
    bool commit = value_bool(call->args, "commit");
    /* Not on commit: what is undone may still have read anything, and changed the mod's variables. */
    log_record("warn", V_MAP({"mod", v_text(mod->name)}), "eval in %s, %s: %s", mod->name,
               commit ? "to commit" : "to undo", arg_text(call, "code"));
    Value value = V_NULL, printed = V_EMPTY_LIST;
    Run run = {.arena = call->arena,
               .watchdog = call->host->watchdog,
               .budget_ms = call->version->limits.call_budget_ms,
               .context = call,
               .printed = &printed};
    Savepoint savepoint = tx_savepoint(call->tx);
    Status status = vm_eval(mod->vm, &run, arg_text(call, "code"), value_bool(call->args, "as_text"), &value);
    call->version->spoiled |= vm_is_spoiled(mod->vm);
    if (status.error)
        return as_refusal(call, status.error, printed);
    if (!commit)
        tx_rollback_to(call->tx, savepoint);
    TRY(call_add(call, "value", value));
    return printed.count ? call_add(call, "printed", printed) : OK;
}

static int by_time(const void *a, const void *b)
{
    const Value *first = a, *second = b;
    int64_t more = value_int(*second, "ms") - value_int(*first, "ms");
    more = more ? more : value_int(*second, "calls") - value_int(*first, "calls");
    return more ? (more > 0) - (more < 0) : strcmp(value_text(*first, "where"), value_text(*second, "where"));
}

static Value slowest_first(Value rows)
{
    if (rows.count)
        qsort((Value *)rows.items, rows.count, sizeof(Value), by_time);
    rows.count = MIN(rows.count, MAX_LISTED);
    return rows;
}

/* As in "command well.draw". NULL for a function that is handed over in some other way, such as an export. */
static const char *name_of(Call *call, const ScriptFunction *function)
{
    MAP_EACH (kind, &call->version->kinds)
        EACH_DEFINITION (definition, call->version, kind->key)
            if (definition->function == function)
                return arena_format(call->arena, "%s %s", kind->key, definition->name);
    return NULL;
}

static Value list_handlers(Call *call, const Mod *mod)
{
    Value rows = V_EMPTY_LIST;
    for (const ScriptFunction *function = vm_functions(mod->vm); function; function = function->next) {
        if (!function->calls)
            continue;
        Value row = V_MAP({"where", v_text(function->where)}, {"calls", v_int(function->calls)},
                          {"ms", v_int(function->spent_ms)}, {"name", v_text(name_of(call, function))});
        value_push(call->arena, &rows, value_copy(call->arena, row));
    }
    return slowest_first(rows);
}

static const char *source_at(Call *call, const char *where)
{
    const char *colon = strrchr(where, ':'), *path = arena_copy(call->arena, where, (size_t)(colon - where));
    const char *line = value_get(call->version->sources.scripts, path + strlen("scripts/")).text;
    for (long number = strtol(colon + 1, NULL, 10); line && number > 1; number--)
        line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
    line = line ? line + strspn(line, " \t") : "";
    return text_shorten(call->arena, arena_copy(call->arena, line, strcspn(line, "\r\n")), 120);
}

static Value list_lines(Call *call, const Mod *mod)
{
    Value rows = V_EMPTY_LIST;
    EACH_ENTRY (line, vm_line_times(call->arena, mod->vm))
        if (text_starts(line->key, "scripts/"))
            value_push(call->arena, &rows,
                       value_copy(call->arena, V_MAP({"where", v_text(line->key)}, {"ms", line->value})));
    rows = slowest_first(rows);
    EACH_ITEM (row, rows)
        value_add(call->arena, (Value *)row, "source", v_text(source_at(call, value_text(*row, "where"))));
    return rows;
}

static Status profile(Call *call)
{
    Mod *mod;
    TRY(find_mod(call, &mod));
    TRY(call_add(call, "handlers", list_handlers(call, mod)));
    return call_add(call, "lines", list_lines(call, mod));
}

static Status reset_profile(Call *call)
{
    Mod *mod;
    TRY(find_mod(call, &mod));
    vm_reset_profile(mod->vm);
    return OK;
}

const Command RUNNING_COMMANDS[] = {
    {.name = "eval",
     .doc = "Runs Lua in a mod's state, and logs that. It is for the command line alone.",
     .run = eval,
     .args =
         FIELDS({"mod", SCHEMA_NAME},
                {"code", SCHEMA_TEXT, "An expression, or statements. `gm` is there.", .max = MAX_CODE_LENGTH},
                {"commit", SCHEMA_BOOL, "Keeps what it writes and sends, which is otherwise undone.", .optional = true},
                {"as_text", SCHEMA_BOOL, "Gives the value written out as Lua.", .optional = true}),
     .returns = "`value`, and any lines `printed`",
     .role = ADMIN},
    {.name = "mod.profile",
     .doc = "Which of a mod's handlers and lines have taken the most time since it loaded.",
     .run = profile,
     .args = FIELDS({"mod", SCHEMA_NAME}),
     .returns =
         "`handlers`, each with `name`, `where`, `calls` and `ms`; `lines`, each with `where`, `source` and `ms`",
     .role = ADMIN,
     .transient = true},
    {.name = "mod.reset_profile",
     .doc = "Starts a mod's profile again from nothing.",
     .run = reset_profile,
     .args = FIELDS({"mod", SCHEMA_NAME}),
     .role = ADMIN},
    {NULL},
};
