#include "features/screens/widgets.h"

#include "features/looks/looks.h"
#include "features/screens/view.h"

static const Schema CHILD = {NULL, SCHEMA_OBJECT, .type_name = "Widget"};

// clang-format off
#define WIDGET_FIELDS(...) FIELDS(__VA_ARGS__,                                                                         \
    {"tooltip", SCHEMA_WORDS, "Shown on hover and on focus.", .optional = true},                                       \
    {"key", SCHEMA_TEXT, "Tells it from its siblings as they come and go, so it keeps focus and typed text.", .optional = true})
#define TABLE_OF(class, ...) {"fields", SCHEMA_RECORD, .type_name = "ui." class, DEFAULT_EMPTY, .fields = __VA_ARGS__}
#define BUILDER(id, about) .name = "ui." id, .doc = about, .run = widget_build, .phase = PHASE_ANY, .returns = "Widget"
/* A function's data is all of its widget's fields. */
#define WIDGET(id, class, about, ...)                                                                                  \
    {BUILDER(id, about), .params = FIELDS(TABLE_OF(class, WIDGET_FIELDS(__VA_ARGS__))),                                \
     .data = FUNCTION_DATA(Schema, WIDGET_FIELDS(__VA_ARGS__)), .takes_children = true}
/* Its first field is given on its own, as in ui.text("Hello", { style = "muted" }). */
#define SHORT_WIDGET(id, class, about, first, ...)                                                                     \
    {BUILDER(id, about), .params = FIELDS(UNWRAP first, TABLE_OF(class, WIDGET_FIELDS(__VA_ARGS__))),                  \
     .data = FUNCTION_DATA(Schema, WIDGET_FIELDS(UNWRAP first, __VA_ARGS__))}
#define UNWRAP(...) {__VA_ARGS__}
#define CHILDREN {"children", SCHEMA_LIST, "The table's list items. `nil` and `false` are left out.", .of = &CHILD, DEFAULT_EMPTY}
#define LABEL(doc) {"label", SCHEMA_WORDS, doc, .optional = true}
#define COLOR {"color", SCHEMA_COLOR, "Its accent.", .optional = true}
#define ARGS(name, doc) {name, SCHEMA_MAP, doc, .of = OF(SCHEMA_ANY), .optional = true}
#define ACTION                                                                                                         \
    {"command", SCHEMA_NAME, "The command to send when it is pressed.", .optional = true},                             \
    {"screen", SCHEMA_NAME, "The screen to open, after the command has succeeded if there is one. Given no "          \
     "arguments, one that led here is found as it was left.", .optional = true},                                       \
    ARGS("args", "For the command, or else for the screen."),                                                          \
    ARGS("screen_args", "For the screen, after a command."),                                                           \
    {"done", SCHEMA_WORDS, "What the player is told when the command has succeeded.", .optional = true},               \
    {"shows", SCHEMA_NAME, "A field of the command's result, to show once in a box to copy from.", .optional = true},  \
    {"confirm", SCHEMA_WORDS, "A question that the player must say yes to first.", .optional = true},                  \
    {"disabled", SCHEMA_BOOL, "Shown, but cannot be pressed. The tooltip can say why.", .optional = true}
#define BUTTON_STYLE                                                                                                   \
    {"style", SCHEMA_CHOICE, "By default, primary.", .choices = NAMES("primary", "plain", "danger"), .optional = true}
#define FORM_FIELD {"name", SCHEMA_NAME, "The argument of the form's command that it fills."}, LABEL("What it asks for.")
#define REQUIRED {"required", SCHEMA_BOOL, "It cannot be left empty. By default, if its command needs it.", .optional = true}
// clang-format on

const Function WIDGETS[] = {
    WIDGET("panel", "Panel", "A titled box. At the top of a screen it is the window.",
           {"title", SCHEMA_WORDS, "Its heading.", .optional = true},
           {"icon", ICON, .doc = "Beside the title.", .optional = true}, COLOR,
           {"pinned", SCHEMA_BOOL, "Stays at the top of the window while the rest scrolls.", .optional = true},
           CHILDREN),
    WIDGET("row", "Row", "Lays its children out side by side.",
           {"align", SCHEMA_CHOICE, "Where spare room goes.", .choices = NAMES("start", "center", "end", "between"),
            .optional = true},
           CHILDREN),
    WIDGET("column", "Column", "Stacks its children.", CHILDREN),
    WIDGET("grid", "Grid", "Equal cells, such as item cards.",
           {"columns", SCHEMA_INT, "By default, as many as fit.", .min = 1, .max = 12, .optional = true}, CHILDREN),
    WIDGET("tabs", "Tabs", "Shows one of its `tab` children at a time.", CHILDREN),
    WIDGET("tab", "Tab", "One page of `tabs`.", {"label", SCHEMA_WORDS, "Its name."},
           {"icon", ICON, .doc = "Beside the label.", .optional = true}, CHILDREN),
    WIDGET("list", "List",
           "Rows, a page at a time. Give `page_size` to page through the children. To draw only one page, give "
           "`page` and `pages`, or `next` and `previous`.",
           {"page", SCHEMA_INT, "The number of the page that the children are.", .min = 1, .optional = true},
           {"pages", SCHEMA_INT,
            "How many there are. Turning to one sets the screen's argument `page`, and keeps its others.", .min = 1,
            .optional = true},
           {"page_size", SCHEMA_INT, "Children on each page.", .min = 1, .max = 200, .optional = true},
           ARGS("next", "This screen's arguments for the next page."),
           ARGS("previous", "This screen's arguments for the page before."),
           {"empty", SCHEMA_WORDS, "Shown when there are no children.", .optional = true}, CHILDREN),
    WIDGET("table", "Table", "Aligned columns. Each child is a `row` with one child for each column.",
           {"columns", SCHEMA_LIST, "The headings.", .min = 1, .max = 12, .of = OF(SCHEMA_WORDS)},
           {"empty", SCHEMA_WORDS, "Shown when there are no rows.", .optional = true}, CHILDREN),
    WIDGET("divider", "Divider", "A line between sections.", LABEL("Written on the line.")),
    SHORT_WIDGET("text", "Text", "A paragraph. It is never read as markup.",
                 ("text", SCHEMA_WORDS, "What it says. Line breaks are kept."),
                 {"style", SCHEMA_CHOICE, "How it looks.",
                  .choices = NAMES("heading", "strong", "muted", "figure", "good", "bad"), .optional = true}),
    SHORT_WIDGET("badge", "Badge", "A small coloured label.", ("text", SCHEMA_WORDS, "What it says."),
                 {"icon", ICON, .doc = "Before the text.", .optional = true}, COLOR),
    SHORT_WIDGET("icon", "Icon", "A small picture.", ("icon", ICON, .doc = "Which."), COLOR),
    SHORT_WIDGET("image", "Image", "One of a mod's images, no wider than there is room for.",
                 ("image", SCHEMA_NAME, "From `gm.image`."), LABEL("What it shows, for those who cannot see it."),
                 {"height", SCHEMA_NUMBER, "In lines of text. By default it has its own size.", .min = 1, .max = 40,
                  .optional = true}),
    WIDGET("item", "Item", "A card with an item's picture and name.",
           {"item", SCHEMA_NAME, "An item id, or \"cash\".", .optional = true},
           {"figure", FIGURE, .doc = "In place of the item's picture.", .optional = true},
           {"count", SCHEMA_INT, "How many.", .optional = true},
           {"growth", SCHEMA_RECORD, "The client counts on from `count` by itself.", .type_name = "Growth",
            .optional = true,
            .fields = FIELDS({"per_second", SCHEMA_NUMBER},
                             {"from", SCHEMA_NUMBER, "When it was `count`, as `gm.now()` counts."})},
           LABEL("In place of the item's name."), {"caption", SCHEMA_WORDS, "Under the name.", .optional = true}, COLOR,
           {"selected", SCHEMA_BOOL, "Marks it as chosen.", .optional = true}, ACTION, CHILDREN),
    WIDGET("figure", "FigureWidget", "A large picture of a thing or a person.", {"figure", FIGURE, .optional = true},
           {"person", APPEARANCE, .optional = true},
           {"silhouette", SCHEMA_BOOL, "Shows only its outline.", .optional = true},
           {"faded", SCHEMA_BOOL, "Shows it pale, in a dashed frame.", .optional = true}),
    WIDGET("reveal", "Reveal",
           "A moment of suspense, and then its children. It plays once for each `key`, so give each attempt its own, "
           "and put inside it all that would give the result away.",
           {"seconds", SCHEMA_NUMBER, "How long the wait is.", .min = 0, .max = 10, DEFAULT_INT(2)},
           LABEL("Shown during the wait."),
           {"figure", FIGURE, .doc = "What trembles during the wait.", .optional = true}, COLOR,
           {"style", SCHEMA_CHOICE, "How the children arrive: in a blaze, or with a jolt.",
            .choices = NAMES("good", "bad"), .optional = true},
           CHILDREN),
    WIDGET("button", "Button", "Sends a command, or opens a screen.", {"label", SCHEMA_WORDS, "What it says."},
           {"icon", ICON, .doc = "Before the label.", .optional = true}, BUTTON_STYLE, ACTION),
    WIDGET("link", "Link", "A button that leaves the game for a web page.", {"label", SCHEMA_WORDS, "What it says."},
           {"url", SCHEMA_LINE,
            "It works only if it starts with `https://` or `http://`, or with `/manual/` for this server's manual, "
            "which opens in a new tab.",
            .max = 4000},
           {"icon", ICON, .doc = "Before the label.", .optional = true}),
    WIDGET("form", "Form",
           "Sends a command with `args` and the values of the fields inside it. A refusal is shown in the form.",
           {"submit", SCHEMA_WORDS,
            "The label of its button. Without one it is a filter, which has a `screen` and no `command`, and applies "
            "as the player chooses or types.",
            .optional = true},
           BUTTON_STYLE, {"reset", SCHEMA_BOOL, "Clears what was typed once the command succeeds.", .optional = true},
           ACTION, CHILDREN),
    WIDGET("input", "Input", "A line of text in a form. Left empty, it is not sent.", FORM_FIELD, REQUIRED,
           {"value", SCHEMA_TEXT, "Shown until the player types.", .optional = true},
           {"placeholder", SCHEMA_WORDS, "Shown while it is empty.", .optional = true},
           {"max_length", SCHEMA_INT, "In characters.", .min = 1, .optional = true}),
    WIDGET("number", "Number", "A number in a form. Left empty, it is not sent.", FORM_FIELD, REQUIRED,
           {"value", SCHEMA_NUMBER, "Shown until the player types.", .optional = true},
           {"min", SCHEMA_NUMBER, "The least.", .optional = true},
           {"max", SCHEMA_NUMBER, "The most.", .optional = true},
           {"step", SCHEMA_NUMBER, "By default, 1.", .optional = true}),
    WIDGET(
        "select", "Select",
        "One choice in a form. The form cannot be sent without one, as when what was chosen has gone.", FORM_FIELD,
        {"options", SCHEMA_LIST, "The choices, up to 500.", .min = 0, .max = 500,
         .of = OF(SCHEMA_RECORD, .type_name = "SelectOption",
                  .fields = FIELDS({"value", SCHEMA_ANY, "What is sent."}, {"label", SCHEMA_WORDS, "What is shown."}))},
        {"value", SCHEMA_ANY, "Chosen until the player chooses; by default the first.", .optional = true}),
    WIDGET("checkbox", "Checkbox", "Yes or no in a form.", FORM_FIELD,
           {"value", SCHEMA_BOOL, "Until the player changes it.", .optional = true}),
    WIDGET("progress", "Progress", "A bar.", {"value", SCHEMA_NUMBER, "How far along."},
           {"max", SCHEMA_NUMBER, "What counts as full.", DEFAULT_INT(1)}, LABEL("Above the bar."), COLOR),
    WIDGET("countdown", "Countdown", "The time left, which the client counts down.",
           {"to", SCHEMA_NUMBER, "When it ends, as `gm.now()` counts."},
           {"from", SCHEMA_NUMBER, "When it began. Adds a bar.", .optional = true}, LABEL("Before the time.")),
    WIDGET("chart", "Chart", "A line chart.",
           {"series", SCHEMA_LIST, "The lines.", .min = 1, .max = 8,
            .of = OF(SCHEMA_RECORD, .type_name = "ChartSeries",
                     .fields = FIELDS(LABEL("For the legend."), COLOR,
                                      {"points", SCHEMA_LIST, "Pairs of x and y.", .min = 0, .max = 1000,
                                       .of = OF(SCHEMA_LIST, .min = 2, .max = 2, .of = OF(SCHEMA_NUMBER))}))},
           {"x_label", SCHEMA_WORDS, "Under the x axis.", .optional = true},
           {"y_label", SCHEMA_WORDS, "Beside the y axis.", .optional = true},
           {"x_is_time", SCHEMA_BOOL, "Shows x as dates, as `gm.now()` counts.", .optional = true}),
    {NULL},
};
