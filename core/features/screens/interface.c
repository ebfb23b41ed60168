#include "features/screens/interface.h"

#include "features/screens/widgets.h"
#include "kernel/version/mods.h"
#include "session/accounts.h"
#include "session/locales.h"
#include "session/roles.h"
#include "session/session.h"
#include "session/types.h"

#include <ctype.h>

enum { MAX_ANNOUNCEMENTS = 20, MAX_MESSAGE_LENGTH = 500 };

static const Schema MENU_ENTRY[] = {
    {"label", SCHEMA_WORDS, "By default, from the screen's name.", .max = 40, .optional = true},
    {"icon", ICON, .optional = true},
    {"color", SCHEMA_COLOR, "Of its tile, and of the windows that it leads to.", .optional = true},
    {"order", SCHEMA_INT, "Lower comes first, and one without comes last. The shipped screens count in tens.", .min = 0,
     .max = 1000, .optional = true},
    {"key", SCHEMA_CHOICE, "A key that opens it.", .optional = true,
     .choices = NAMES("c", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "t", "u", "v", "x", "y", "z")},
    {NULL},
};

/* "fishing.board" is listed as "Fishing board". */
static Value label_from(Arena *arena, const char *name)
{
    char *label = arena_text(arena, name);
    for (char *gap = label; (gap = strpbrk(gap, "._"));)
        *gap = ' ';
    label[0] = (char)toupper((unsigned char)label[0]);
    return v_text(label);
}

static Value without_key(Arena *arena, Value menu)
{
    Value kept = V_EMPTY_MAP;
    EACH_ENTRY (entry, menu)
        if (!text_equal(entry->key, "key"))
            value_add(arena, &kept, entry->key, entry->value);
    return kept;
}

static Status menu_entry(Call *call, Value options, const Schema *args, Value *menu)
{
    bool listed = !value_has(options, "hud");
    EACH_NAMED (Schema, field, args)
        listed &= !schema_is_required(field);
    *menu = value_get(options, "menu");
    if (menu->type == VALUE_NULL || menu->type == VALUE_BOOL)
        *menu = (menu->type == VALUE_BOOL ? menu->boolean : listed) ? V_EMPTY_MAP : V_NULL;
    if (menu->type == VALUE_NULL)
        return OK;
    Status status = schema_check_fields(call->arena, MENU_ENTRY, "menu", menu);
    if (status.error)
        return mistake(call, "gm.screen: %s", status.error->message);
    EACH_DEFINITION (other, call->version, "screen")
        if (value_has(*menu, "key") && !text_equal(other->name, arg_text(call, "name")) &&
            text_equal(value_text(*menu, "key"), value_text(value_get(other->data, "menu"), "key"))) {
            version_warn(call->version, "%s: the key \"%s\" already opens %s, so this screen has none",
                         vm_where(call->arena, call->mod->vm), value_text(*menu, "key"), other->name);
            *menu = without_key(call->arena, *menu);
        }
    if (!value_has(*menu, "label"))
        value_add(call->arena, menu, "label", label_from(call->arena, arg_text(call, "name")));
    return OK;
}

static Status lua_screen(Call *call)
{
    Value options = arg(call, "options"), menu;
    const Schema *args;
    TRY(types_record(call, value_get(options, "args"), &args));
    TRY(menu_entry(call, options, args->fields, &menu));
    Value data = V_MAP({"menu", menu.type == VALUE_NULL ? v_bool(false) : menu}, {"hud", value_get(options, "hud")},
                       {"role", value_get(options, "role")});
    return version_define(call, "screen",
                          (Definition){.name = arg_text(call, "name"),
                                       .function = arg(call, "draw").function,
                                       .args = args->fields,
                                       .data = data});
}

static Status catalog(Call *call)
{
    Value screens = V_EMPTY_LIST;
    EACH_DEFINITION (screen, call->version, "screen") {
        Value menu = value_get(screen->data, "menu"), listed = V_EMPTY_MAP;
        bool allowed = true;
        if (value_has(screen->data, "role"))
            TRY(role_held(call, call->player, value_text(screen->data, "role"), &allowed));
        value_add(call->arena, &listed, "name", v_text(screen->name));
        if (menu.type == VALUE_MAP)
            value_add(call->arena, &listed, "menu",
                      translate_fields(call->arena, call->version, call_locale(call), menu));
        if (value_has(screen->data, "hud"))
            value_add(call->arena, &listed, "hud", value_get(screen->data, "hud"));
        if (allowed)
            value_push(call->arena, &screens, listed);
    }
    return call_add(call, "screens", screens);
}

static Status find_screen(Call *call, const Definition **screen)
{
    const char *name = arg_text(call, "screen");
    *screen = version_find(call->version, "screen", name);
    if (!*screen)
        return mistake(call, "there is no screen \"%s\"%s", name,
                       version_hint(call->arena, call->version, "screen", name));
    return OK;
}

static Status lua_close(Call *call)
{
    const char *player;
    if (arg_text(call, "screen"))
        TRY(find_screen(call, &(const Definition *){NULL}));
    TRY(player_argument(call, "self", &player));
    return call_send(call, player, "screen.hide", V_MAP({"name", arg(call, "screen")}));
}

static Status lua_open(Call *call)
{
    const char *player, *name = arg_text(call, "screen");
    const Definition *screen;
    TRY(find_screen(call, &screen));
    Value args = arg(call, "args");
    Status fits = schema_check_fields(call->arena, screen->args, "args", &args);
    if (fits.error)
        return mistake(call, "Player:open: %s", fits.error->message);
    TRY(player_argument(call, "self", &player));
    return call_send(call, player, "screen.show", V_MAP({"name", v_text(name)}, {"args", args}));
}

/* A number is sent as text too. */
static Value words_argument(Call *call)
{
    Value words = arg(call, "text");
    return words.type == VALUE_MAP ? words : v_text(translate(call->arena, call->version, NULL, words));
}

static Status lua_toast(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    return call_send(call, player, "toast", V_MAP({"text", words_argument(call)}, {"style", arg(call, "style")}));
}

static Status lua_tell(Call *call)
{
    const char *player;
    TRY(player_argument(call, "self", &player));
    return call_send(call, player, "chat", V_MAP({"text", words_argument(call)}));
}

static Status lua_announce(Call *call)
{
    if (++mod_tally(call, call->mod)->announcements > MAX_ANNOUNCEMENTS)
        return mistake(call, "a mod may make at most %d announcements in one transaction", MAX_ANNOUNCEMENTS);
    return call_broadcast(call, V_NULL, "announcement", V_MAP({"text", words_argument(call)}));
}

// clang-format off
#define MESSAGE {"text", SCHEMA_WORDS, .max = MAX_MESSAGE_LENGTH}
// clang-format on

const System INTERFACE_SYSTEM = {
    .name = "interface",
    .doc = "Messages are sent once the transaction is on disk, and only to players who are connected.",
    .classes = CLASSES({"MenuEntry", "How a screen is listed.", MENU_ENTRY}),
    .functions = FUNCTIONS(
        {.name = "screen",
         .doc = "Defines a screen. It may only read, and is drawn again whenever something that it read changes. "
                "Return `nil` "
                "to show nothing. It hides nothing by itself: each command that its buttons send must check what it "
                "needs.",
         .run = lua_screen,
         .defines = "screen",
         .phase = PHASE_LOAD,
         .params = FIELDS(
             {"name", SCHEMA_NAME},
             {"options", SCHEMA_RECORD, .type_name = "ScreenOptions", DEFAULT_EMPTY,
              .fields = FIELDS({"menu", SCHEMA_ANY,
                                "`false` to leave it out of the menu, where it is by default unless it is in the HUD "
                                "or needs arguments.",
                                .type_name = "MenuEntry|boolean", .optional = true},
                               {"hud", SCHEMA_CHOICE, "Keeps it on show there.", .optional = true,
                                .choices = NAMES("top_left", "top", "top_right", "left", "right", "bottom")},
                               {"role", SCHEMA_NAME, "Only for players with this role, and admins.", .optional = true},
                               {"args", TYPE_FIELDS, .doc = "Names and their types.", DEFAULT_EMPTY})},
             CALLBACK("draw", "fun(player: Player, args: table): Widget?", NULL))},
        {.name = "announce",
         .doc = "Shows a line to everyone.",
         .run = lua_announce,
         .phase = PHASE_WRITE,
         .params = FIELDS(MESSAGE)},
        {.name = "Player:open",
         .doc = "Opens a screen for them.",
         .run = lua_open,
         .phase = PHASE_WRITE,
         .params = FIELDS(SELF("Player"), {"screen", SCHEMA_NAME},
                          {"args", SCHEMA_ANY, .type_name = "table", .optional = true})},
        {.name = "Player:close",
         .doc = "Closes a screen in their window, with those that it led to. If another led to it, they go back there.",
         .run = lua_close,
         .phase = PHASE_WRITE,
         .params = FIELDS(SELF("Player"), {"screen", SCHEMA_NAME, "By default, the whole window.", .optional = true})},
        {.name = "Player:toast",
         .doc = "Shows them a passing note, above any window.",
         .run = lua_toast,
         .phase = PHASE_WRITE,
         .params =
             FIELDS(SELF("Player"), MESSAGE,
                    {"style", SCHEMA_CHOICE, "`urgent` sounds an alarm and stays longer: for what needs them at once.",
                     .choices = NAMES("info", "good", "bad", "urgent"), DEFAULT_TEXT("info")})},
        {.name = "Player:tell",
         .doc = "Writes a line in their chat.",
         .run = lua_tell,
         .phase = PHASE_WRITE,
         .params = FIELDS(SELF("Player"), MESSAGE)}),
    .catalog = catalog,
};
