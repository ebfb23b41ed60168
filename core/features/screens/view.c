#include "features/screens/view.h"

#include "features/looks/looks.h"
#include "features/screens/paging.h"
#include "features/screens/widgets.h"
#include "features/screens/wiring.h"
#include "session/locales.h"

typedef struct Finisher {
    Call *call;
    const Definition *screen;
    const char *locale;
    size_t text_bytes;
} Finisher;

static const char *type_with(const Schema *fields)
{
    const Function *widget = WIDGETS;
    while (widget->data.pointer != fields)
        widget++;
    return widget->name + strlen("ui.");
}

Status widget_build(Call *call)
{
    Value widget = V_EMPTY_MAP, fields = arg(call, "fields");
    value_add(call->arena, &widget, "type", v_text(type_with(call_data(call, Schema))));
    if (call->args.count > 1)
        value_add(call->arena, &widget, call->args.entries[0].key, call->args.entries[0].value);
    value_add_all(call->arena, &widget, fields);
    if (call->host)
        wiring_check(call, widget);
    widget.class_number = class_number("Widget");
    call->result = widget;
    return OK;
}

static Status finish_widget(Finisher *finisher, Value *widget);

static Status finish_value(Finisher *finisher, const Schema *schema, Value *value)
{
    Call *call = finisher->call;
    if (schema->type == SCHEMA_OBJECT)
        return finish_widget(finisher, value);
    if (schema->type == SCHEMA_WORDS) {
        *value = v_text(translate(call->arena, call->version, finisher->locale, *value));
        finisher->text_bytes += value->count;
    }
    if (finisher->text_bytes > VIEW_MAX_BYTES)
        return mistake(call, "it holds more than %d KiB of text", VIEW_MAX_BYTES >> 10);
    /* The check has just made these arrays, so they can be changed in place. */
    for (uint32_t i = 0; schema->type == SCHEMA_LIST && i < value->count; i++)
        TRY(finish_value(finisher, schema->of, (Value *)&value->items[i]));
    for (uint32_t i = 0; schema->type == SCHEMA_RECORD && i < value->count; i++)
        TRY(finish_value(finisher, schema_field(schema->fields, value->entries[i].key),
                         (Value *)&value->entries[i].value));
    return OK;
}

static Status finish_widget(Finisher *finisher, Value *widget)
{
    Call *call = finisher->call;
    const char *type = value_text(*widget, "type");
    const Definition *maker =
        type ? version_find(call->version, "function", arena_format(call->arena, "ui.%s", type)) : NULL;
    if (!maker || !value_is(*widget, "Widget"))
        return mistake(call, "it is %s, and not a widget made by gm.ui", value_describe(call->arena, *widget));
    Value fields = V_EMPTY_MAP;
    EACH_ENTRY (entry, *widget)
        if (!text_equal(entry->key, "type"))
            value_add(call->arena, &fields, entry->key, entry->value);
    const Schema record = {NULL, SCHEMA_RECORD, .fields = ((const Function *)maker->spec)->data.pointer};
    TRY(schema_check(call->arena, &record, type, &fields));
    if (value_has(fields, "pages") && !schema_field(finisher->screen->args, PAGE_ARGUMENT))
        return mistake(call, "a list has `pages`, so the screen needs the argument `" PAGE_ARGUMENT "`");
    TRY(finish_value(finisher, &record, &fields));
    value_add(call->arena, &fields, "type", v_text(type));
    *widget = fields;
    return OK;
}

Status view_finish(Call *call, const Definition *screen, Value *tree)
{
    Finisher finisher = {.call = call, .screen = screen, .locale = call_locale(call)};
    Status status = tree->type == VALUE_NULL ? OK : finish_widget(&finisher, tree);
    if (status.error)
        return mistake(call, "%s: what this screen returned cannot be shown: %s", screen->function->where,
                       status.error->message);
    looks_reveal(call, call->player, *tree);
    return OK;
}

const System WIDGETS_SYSTEM = {
    .name = "widgets",
    .doc = "A widget takes one table: its fields by name, and its children as list items. Every widget also takes "
           "`tooltip`, "
           "shown on hover and on focus, and `key`, which tells it from its siblings as they come and go, so that it "
           "keeps "
           "focus and typed text.",
    .classes = CLASSES({"Widget", "A part of a screen."}, {"PageRange", "One page of a long list.", PAGE_RANGE}),
    .functions = FUNCTION_LISTS(WIDGETS, PAGING_FUNCTIONS),
};
