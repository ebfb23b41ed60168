#include "features/screens/wiring.h"

#include "kernel/lua/faults.h"
#include "kernel/version/mods.h"

static void report(Call *call, const char *complaint)
{
    fault_report(call->host, "a widget",
                 fail(call->arena, "script_error", "%s: %s", vm_where(call->arena, call->mod->vm), complaint));
}

static const Definition *find_target(Call *call, Value widget, const char *kind)
{
    const char *name = value_text(widget, kind);
    const Definition *target = name ? version_find(call->version, kind, name) : NULL;
    if (name && !target)
        report(call, arena_format(call->arena, "there is no %s \"%s\"%s", kind, name,
                                  version_hint(call->arena, call->version, kind, name)));
    return target;
}

static const Schema *find_argument(Call *call, const Definition *target, const char *name)
{
    const Schema *argument = schema_field(target->args, name);
    if (argument)
        return argument;
    Guess guess = {name};
    EACH_NAMED (Schema, other, target->args)
        guess_offer(&guess, other->name);
    report(call, arena_format(call->arena, "%s has no argument \"%s\"%s", target->name, name,
                              guess_hint(call->arena, &guess)));
    return NULL;
}

static void wire_field(Call *call, const Definition *command, Value *field)
{
    const Schema *argument = find_argument(call, command, value_text(*field, "name"));
    bool is_input = text_equal(value_text(*field, "type"), "input"),
         is_number = text_equal(value_text(*field, "type"), "number");
    if (!argument || !(is_input || is_number))
        return;
    if (is_input && (argument->type == SCHEMA_INT || argument->type == SCHEMA_NUMBER))
        report(call, arena_format(call->arena, "\"%s\" is a number, so ask for it with ui.number", argument->name));
    if (schema_is_required(argument))
        value_set(call->arena, field, "required", v_bool(true));
}

/* Reading from Lua has just made these arrays, so they can be changed in place. */
static void wire_fields(Call *call, const Definition *command, Value parent)
{
    EACH_ITEM (child, value_get(parent, "children")) {
        if (value_text(*child, "name"))
            wire_field(call, command, (Value *)child);
        else if (!text_equal(value_text(*child, "type"), "form"))
            wire_fields(call, command, *child);
    }
}

void wiring_check(Call *call, Value widget)
{
    const Definition *command = find_target(call, widget, "command"), *screen = find_target(call, widget, "screen");
    const Definition *target = value_has(widget, "command") ? command : screen;
    EACH_ENTRY (argument, target ? value_get(widget, "args") : V_NULL)
        find_argument(call, target, argument->key);
    EACH_ENTRY (argument, screen ? value_get(widget, "screen_args") : V_NULL)
        find_argument(call, screen, argument->key);
    bool is_form = text_equal(value_text(widget, "type"), "form");
    if (is_form && command)
        wire_fields(call, command, widget);
    if (is_form && !value_has(widget, "submit") && value_has(widget, "command"))
        report(call, "a form with a `command` needs `submit`, the label of its button");
    find_target(call, widget, "image");
    const char *icon = value_text(widget, "icon");
    if (icon && strchr(icon, '.'))
        find_target(call, V_MAP({"image", v_text(icon)}), "image");
    /* Players may own items that nothing defines any more, so only a near miss is taken for a typo. */
    const char *item = value_text(widget, "item");
    if (item && !version_find(call->version, "item", item) && *version_hint(call->arena, call->version, "item", item))
        find_target(call, widget, "item");
}
