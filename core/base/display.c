#include "base/display.h"

#include "base/json.h"

enum { MAX_PADDED = 48 }; /* a longer cell pushes the rest of its own row along */

static bool holds_more(Value value)
{
    return (value.type == VALUE_LIST || value.type == VALUE_MAP) && value.count;
}

/* Text that could move the cursor is shown escaped. */
static const char *in_one_line(Arena *arena, Value value)
{
    if (value.type == VALUE_TEXT && text_is_line(value.text))
        return value.text;
    bool empty = value.type == VALUE_NULL || ((value.type == VALUE_LIST || value.type == VALUE_MAP) && !value.count);
    return empty ? "-" : json_encode(arena, value).text;
}

/* Gives each column's width, or null unless every row is a map. */
static Value measure(Arena *arena, Value rows)
{
    Value widths = V_EMPTY_MAP;
    if (value_has(value_at(rows, 0), "name"))
        value_set(arena, &widths, "name", v_int(0));
    EACH_ITEM (row, rows) {
        if (row->type != VALUE_MAP)
            return V_NULL;
        EACH_ENTRY (cell, *row) {
            size_t width = MIN(MAX(text_length(cell->key), text_length(in_one_line(arena, cell->value))), MAX_PADDED);
            value_set(arena, &widths, cell->key, v_int(MAX((int64_t)width, value_int(widths, cell->key))));
        }
    }
    return widths;
}

/* A NULL row is the heading. */
static void display_row(Buffer *out, Value widths, const Value *row, int indent)
{
    int gap = indent;
    EACH_ENTRY (column, widths) {
        const char *cell = in_one_line(out->arena, row ? value_get(*row, column->key) : v_text(column->key));
        buffer_format(out, "%*s%s", gap, "", cell);
        gap = MAX((int)column->value.integer - (int)text_length(cell), 0) + 2;
    }
    buffer_format(out, "\n");
}

static void display_at(Buffer *out, Value value, int indent)
{
    Value widths = value.type == VALUE_LIST ? measure(out->arena, value) : V_NULL;
    if (widths.count)
        display_row(out, widths, NULL, indent);
    EACH_ITEM (item, value) {
        if (widths.count)
            display_row(out, widths, item, indent);
        else
            buffer_format(out, "%*s%s\n", indent, "", in_one_line(out->arena, *item));
    }
    EACH_ENTRY (entry, value)
        if (!holds_more(entry->value))
            buffer_format(out, "%*s%s: %s\n", indent, "", in_one_line(out->arena, v_text(entry->key)),
                          in_one_line(out->arena, entry->value));
    EACH_ENTRY (entry, value) {
        if (!holds_more(entry->value))
            continue;
        buffer_format(out, "%*s%s:\n", indent, "", in_one_line(out->arena, v_text(entry->key)));
        display_at(out, entry->value, indent + 2);
    }
}

void display(Buffer *out, Value value)
{
    if (holds_more(value))
        display_at(out, value, 0);
    else
        buffer_format(out, "%s\n", value.type == VALUE_MAP ? "Done." : in_one_line(out->arena, value));
}
