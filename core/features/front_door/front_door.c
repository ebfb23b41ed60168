#include "features/front_door/front_door.h"

#include "kernel/host.h"
#include "session/locales.h"

enum { MAX_TITLE = 60, MAX_TAGLINE = 200 };

static const char KIND[] = "front door", DEFAULT_TITLE[] = "Gristmill";

static Status lua_game(Call *call)
{
    version_append(call, KIND, (Definition){.name = "game", .data = arg(call, "options")});
    return OK;
}

/* The last call of gm.game that gives this field, or NULL. */
static const Definition *giver_of(const Version *version, const char *field)
{
    const Definition *last = NULL;
    EACH_DEFINITION (door, version, KIND)
        if (value_has(door->data, field))
            last = door;
    return last;
}

/* The admin's word comes before any mod's. */
static Value setting(const Version *version, const char *field, Value otherwise)
{
    Value configured = value_get(version_config(version, "server"), field);
    if (configured.count)
        return configured;
    const Definition *giver = giver_of(version, field);
    return giver ? value_get(giver->data, field) : otherwise;
}

static Status check_lobby(Call *call)
{
    const Definition *giver = giver_of(call->version, "lobby");
    const char *lobby = giver ? value_text(giver->data, "lobby") : NULL;
    if (lobby && !version_find(call->version, "screen", lobby))
        version_problem(call->version, "%s: lobby: there is no screen \"%s\"%s", giver->where, lobby,
                        version_hint(call->arena, call->version, "screen", lobby));
    return OK;
}

/* It is in every language, since the server does not know that of a browser which has yet to log in. */
static Value describe(Arena *arena, const Version *version)
{
    Value game = V_EMPTY_MAP, languages = V_EMPTY_MAP;
    Value words = V_MAP({"title", setting(version, "title", v_text(DEFAULT_TITLE))},
                        {"tagline", setting(version, "tagline", v_text(""))});
    value_add(arena, &languages, "en", translate_fields(arena, version, NULL, words));
    EACH_DEFINITION (locale, version, "locale")
        value_set(arena, &languages, locale->name, translate_fields(arena, version, locale->name, words));
    value_add(arena, &game, "words", languages);
    value_add(arena, &game, "backdrop", setting(version, "backdrop", v_text("meadow")));
    if (giver_of(version, "lobby"))
        value_add(arena, &game, "lobby", setting(version, "lobby", V_NULL));
    return game;
}

static Status catalog(Call *call)
{
    return call_add(call, "game", describe(call->arena, call->version));
}

static void serve(Host *host, HttpRequest *request)
{
    Arena arena = {0};
    http_respond_json(request, 200, describe(&arena, host->version));
    arena_free(&arena);
}

static Value icon(Arena *arena, int side, const char *purpose)
{
    return value_copy(arena, V_MAP({"src", v_text(arena_format(arena, "/icon-%d.png", side))},
                                   {"sizes", v_text(arena_format(arena, "%dx%d", side, side))},
                                   {"type", v_text("image/png")}, {"purpose", v_text(purpose)}));
}

/* The first language that the browser asks for and the mods have, or NULL. */
static const char *wanted_locale(Arena *arena, const Version *version, HttpRequest *request)
{
    EACH_ITEM (wish, http_header_items(arena, request, "Accept-Language", ",")) {
        const char *tag = arena_copy(arena, wish->text, strcspn(wish->text, "; "));
        if (version_find(version, "locale", tag))
            return tag;
    }
    return NULL;
}

/* What a phone puts on its home screen. */
static void serve_manifest(Host *host, HttpRequest *request)
{
    SCRATCH(arena);
    const Version *version = host->version;
    const char *locale = wanted_locale(&arena, version, request);
    const char *title = translate(&arena, version, locale, setting(version, "title", v_text(DEFAULT_TITLE)));
    Value icons = V_LIST(icon(&arena, 192, "any"), icon(&arena, 512, "any"), icon(&arena, 512, "maskable"));
    http_respond_json(request, 200,
                      V_MAP({"id", v_text("/")}, {"name", v_text(title)}, {"start_url", v_text("/")},
                            {"display", v_text("standalone")}, {"background_color", v_text("#62cbe6")},
                            {"icons", icons}));
}

static const Schema GAME_FIELDS[] = {
    {"title", SCHEMA_WORDS, "Over the login form and the lobby, in the browser's tab and on a home screen.",
     .max = MAX_TITLE, .optional = true},
    {"tagline", SCHEMA_WORDS, "Under the title.", .max = MAX_TAGLINE, .optional = true},
    {"backdrop", SCHEMA_CHOICE, "The picture behind them.", .choices = NAMES("meadow", "night"), .optional = true},
    {"lobby", SCHEMA_NAME, "The screen that a player sees while they are in no room.", .optional = true},
    {NULL},
};

const System FRONT_DOOR_SYSTEM = {
    .name = "front_door",
    .functions = FUNCTIONS({.name = "game",
                            .doc = "Gives the game its own front door. Of each field, the mod that loads last has its "
                                   "way, and `server.title` and `server.tagline` in the config come before all mods.",
                            .run = lua_game,
                            .phase = PHASE_LOAD,
                            .params = FIELDS({"options", SCHEMA_RECORD, .fields = GAME_FIELDS})}),
    .routes = ROUTES({"/api/game", "GET", serve}, {"/manifest.webmanifest", "GET", serve_manifest}),
    .link = check_lobby,
    .catalog = catalog,
};
